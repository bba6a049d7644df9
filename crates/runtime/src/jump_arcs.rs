//! Where a jump would go, found by making it.

use belfry_scene::{NodeId, components::CharacterBody};
use glam::DVec2;

use crate::{Actions, Input, World};

/// A fall or a jump is followed for at most this many steps.
const MAX_STEPS: usize = 180;

#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    /// Whether jump is held throughout, or tapped for one step.
    pub held: bool,
    /// −1 running left, 1 running right, 0 straight up.
    pub direction: f64,
    /// Its feet on each step, from where it leaves the ground.
    pub points: Vec<DVec2>,
    /// Whether it ends on a floor or a bounce.
    pub lands: bool,
}

impl JumpArc {
    /// The held and tapped jumps, both ways and straight up, of a body that keys drive. It first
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
        let kinds = [-1.0, 0.0, 1.0].into_iter().flat_map(|way| [(true, way), (false, way)]);
        let arcs =
            kinds.filter(|_| stands).map(|(held, way)| Self::fly(&world, body, held, way, go_on));
        arcs.collect()
    }

    fn fly(
        world: &World,
        body: NodeId,
        held: bool,
        direction: f64,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut world = world.clone();
        let settings = world.scene().document().settings.clone();
        let action = |name| Actions::named(name, &settings).unwrap_or_default().0;
        let run = match direction {
            ..0.0 => action("left"),
            0.0 => 0,
            _ => action("right"),
        };
        run_up(&mut world, body, direction);
        let mut arc =
            Self { held, direction, points: Vec::from_iter(world.position(body)), lands: false };
        while arc.points.len() <= MAX_STEPS && !arc.lands {
            go_on().then_some(())?;
            let jump = if held || arc.points.len() == 1 { action("jump") } else { 0 };
            world.step(Input { held: Actions(run | jump), ..Input::default() });
            let Some(state) = world.body(body).filter(|it| arc.leads_to(it.position)) else {
                break;
            };
            let bounces = |event: &crate::Event| matches!(event, crate::Event::Bounced { body: it, .. } if *it == body);
            arc.points.push(state.position);
            arc.lands =
                state.grounded || (state.velocity.y < 0.0 && world.events().iter().any(bounces));
        }
        Some(arc)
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
