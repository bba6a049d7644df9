//! Where a jump would go, found by making it.

use belfry_scene::{NodeId, components::CharacterBody};
use glam::DVec2;

use crate::{Actions, BodyState, Event, Input, World};

/// A fall or a jump is followed for at most this many steps.
const MAX_STEPS: usize = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JumpKind {
    Held,
    /// For one step.
    Tapped,
    /// Held, with every Air Jump made at the top of the jump before.
    AirJumps,
    /// Held, with a jump from the first wall that it meets once it has stopped rising.
    WallJump,
    /// Held, with a dash at its top.
    Dash,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    pub kind: JumpKind,
    /// −1 running left, 1 running right, 0 straight up.
    pub direction: f64,
    /// Its feet on each step, from where it leaves the ground.
    pub points: Vec<DVec2>,
    /// Whether it ends on a floor or a bounce.
    pub lands: bool,
}

impl JumpArc {
    /// The held and tapped jumps, both ways and straight up, of a player, and those of its other moves
    /// that it has. It first
    /// falls to the floor: from `from`, or from where it is. Nothing, if there is no floor to jump from.
    /// `go_on` is asked before each step; `None` if it says no.
    pub fn all(
        world: &World,
        body: NodeId,
        from: Option<DVec2>,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Vec<Self>> {
        let mut world = world.clone();
        let mut view = world.view();
        from.into_iter().for_each(|at| view.scene.set_world_position(body, at));
        world.adopt(view);
        run_up(&mut world, body, 0.0);
        let stands = (0..MAX_STEPS).take_while(|_| go_on()).any(|_| {
            world.step(Input::default());
            world.body(body).is_some_and(|state| state.grounded)
        });
        go_on().then_some(())?;
        let settings = world.scene().physics().body_settings(body.0).copied().unwrap_or_default();
        let kinds = [
            (JumpKind::Held, true),
            (JumpKind::Tapped, true),
            (JumpKind::AirJumps, settings.air_jumps > 0),
            (JumpKind::WallJump, settings.moves.wall_jump != DVec2::ZERO),
            (JumpKind::Dash, settings.moves.dash_speed > 0.0),
        ];
        let mut arcs = Vec::new();
        for way in [-1.0, 0.0, 1.0] {
            for (kind, _) in kinds.into_iter().filter(|(_, has_it)| stands && *has_it) {
                let is_sideways = matches!(kind, JumpKind::WallJump | JumpKind::Dash);
                if way != 0.0 || !is_sideways {
                    arcs.extend(Self::fly(&world, body, kind, way, go_on)?);
                }
            }
        }
        Some(arcs)
    }

    /// The inner `None` is a move that found no chance to happen.
    fn fly(
        world: &World,
        body: NodeId,
        kind: JumpKind,
        direction: f64,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Option<Self>> {
        let mut world = world.clone();
        let settings = world.scene().document().settings.clone();
        let player = world.scene().get::<CharacterBody>(body).cloned().unwrap_or_default();
        let action = |name| Actions::named(&player.action(name), &settings).unwrap_or_default().0;
        let toward = |way: f64| match way {
            ..0.0 => action("left"),
            0.0 => 0,
            _ => action("right"),
        };
        run_up(&mut world, body, direction);
        let mut arc =
            Self { kind, direction, points: Vec::from_iter(world.position(body)), lands: false };
        let (mut moves_made, mut run) = (0, toward(direction));
        while arc.points.len() <= MAX_STEPS && !arc.lands {
            go_on().then_some(())?;
            let is_first = arc.points.len() == 1;
            let at_top = world.body(body).filter(|it| !is_first && it.velocity.y >= 0.0);
            let pressed = match (kind, at_top) {
                (JumpKind::AirJumps, Some(_)) if moves_made < player.air_jumps => action("jump"),
                (JumpKind::WallJump, Some(BodyState { met_wall: true, .. })) if moves_made == 0 => {
                    action("jump")
                }
                (JumpKind::Dash, Some(_)) if moves_made == 0 => action("dash"),
                _ => 0,
            };
            let jump = if kind != JumpKind::Tapped || is_first { action("jump") } else { 0 };
            world.step(Input {
                held: Actions(run | jump),
                pressed: Actions(pressed),
                ..Input::default()
            });
            let Some(state) = world.body(body).filter(|it| arc.leads_to(it.position)) else {
                break;
            };

            let happened = |event: Event| world.events().contains(&event);
            let has_moved = match kind {
                JumpKind::Held | JumpKind::Tapped => false,
                JumpKind::AirJumps => !is_first && happened(Event::Jumped { body }),
                JumpKind::WallJump => happened(Event::WallJumped { body }),
                JumpKind::Dash => happened(Event::Dashed { body }),
            };
            moves_made += u32::from(has_moved);
            if has_moved && kind == JumpKind::WallJump {
                run = toward(-direction);
            }
            let bounces =
                |event: &Event| matches!(event, Event::Bounced { body: it, .. } if *it == body);
            arc.points.push(state.position);
            arc.lands =
                state.grounded || (state.velocity.y < 0.0 && world.events().iter().any(bounces));
        }
        Some((moves_made > 0 || matches!(kind, JumpKind::Held | JumpKind::Tapped)).then_some(arc))
    }

    /// A hazard or a script may send the body somewhere else altogether.
    fn leads_to(&self, point: DVec2) -> bool {
        self.points.last().is_some_and(|last| !crate::Sample::is_leap(*last, point))
    }

    pub fn start(&self) -> DVec2 {
        self.points.first().copied().unwrap_or_default()
    }

    pub fn end(&self) -> DVec2 {
        self.points.last().copied().unwrap_or_default()
    }

    /// Its highest point.
    pub fn top(&self) -> DVec2 {
        self.points.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default()
    }

    pub fn height(&self) -> f64 {
        self.start().y - self.top().y
    }

    pub fn distance(&self) -> f64 {
        (self.end().x - self.start().x).abs()
    }

    /// How far its feet rose over the ledge that it lands on, if that is above where it began.
    pub fn margin(&self) -> Option<f64> {
        (self.lands && self.end().y < self.start().y - 0.5).then(|| self.end().y - self.top().y)
    }
}

/// Gives the body its full speed, as if it had been running: on ice it wouldn't have it at once.
fn run_up(world: &mut World, id: NodeId, direction: f64) {
    let mut view = world.view();
    if let Some(body) = view.scene.node_mut(id).and_then(|node| node.get_mut::<CharacterBody>()) {
        (body.velocity, body.drift) = (DVec2::X * body.speed * direction, DVec2::ZERO);
    }
    world.adopt(view);
}
