//! Random moves of the kinds that a player makes: a walk, a whole jump, a climb, a wait, a press.

use belfry_runtime::{Actions, Activity, BodyState};
use belfry_scene::{
    NodeId,
    components::{DrivenBy, MovingPlatform},
};
use fastrand::Rng;
use glam::DVec2;

use crate::{
    effort::{chance, one_of},
    pad::Pad,
    pilot::Pilot,
    run::{Run, Stance},
    stage::own_box,
    steering::{Target, make_for, way_to},
};

const NOTHING: Actions = Actions(0);
/// A flight that lasts longer is steered afresh.
const MAX_FLIGHT_STEPS: u32 = 70;

/// Makes moves until the run is over. `longest_wait` is in steps.
pub(crate) fn wander(pilot: &mut Pilot, longest_wait: u32) -> Option<()> {
    let mut way = if pilot.rng().bool() { 1.0 } else { -1.0 };
    loop {
        let Some(body) = pilot.run.body().filter(|_| !pilot.run.world.has_open_menu()) else {
            work_menu(pilot)?;
            continue;
        };
        let pad = pilot.pad();
        if chance(pilot.rng(), if body.met_wall { 40 } else { 15 }) {
            way = -way;
        }
        if let Some(action) = handle_in_reach(pilot, &pad).filter(|_| chance(pilot.rng(), 25)) {
            pilot.tap(action, NOTHING)?;
        }
        if chance(pilot.rng(), 4) {
            mash(pilot, &pad, way)?;
            continue;
        }
        match pilot.run.stance(&body) {
            Stance::Standing => move_on_ground(pilot, &pad, way, longest_wait)?,
            Stance::Climbing => climb(pilot, &pad, way)?,
            Stance::Drifting if chance(pilot.rng(), 60) => swim(pilot, &pad, way)?,
            Stance::Drifting | Stance::InAir => {
                let jump_steps =
                    if pilot.run.held.0 & pad.jump.0 == 0 { 0 } else { MAX_FLIGHT_STEPS };
                let flight = Flight { jump_steps, ..Flight::random(pilot, way) };
                flight.fly(pilot, &pad)?;
            }
        }
    }
}

fn move_on_ground(pilot: &mut Pilot, pad: &Pad, way: f64, longest_wait: u32) -> Option<()> {
    let ahead = pad.toward(way);
    if chance(pilot.rng(), 25)
        && let Some(target) = platform_nearby(pilot)
    {
        return make_for(pilot, target, 4 * longest_wait).map(drop);
    }
    let waits = if is_anything_moving(pilot) { 25 } else { 2 };
    if chance(pilot.rng(), waits) {
        let steps = pilot.rng().u32(1..=longest_wait);
        pilot.hold(NOTHING, steps)?;
    }
    match pilot.rng().u32(..100) {
        0..3 => pilot.tap(pad.jump, pad.down),
        3..6 => {
            let action = one_of(pilot.rng(), &pad.others).unwrap_or(pad.dash);
            pilot.tap(action, ahead)
        }
        6..9 if !pad.dash.is_empty() => pilot.tap(pad.dash, ahead),
        6..12 => {
            let upright = if pilot.rng().bool() { pad.up } else { pad.down };
            pilot.tap(upright, NOTHING)
        }
        12..42 => {
            let (steps, grabs) = (pilot.rng().u32(3..=50), chance(pilot.rng(), 25));
            walk(pilot, if grabs { ahead | pad.up } else { ahead }, steps)
        }
        _ => {
            run_up(pilot, pad, way)?;
            pilot.let_go_of(pad.jump, ahead)?;
            Flight::random(pilot, way).fly(pilot, pad)
        }
    }
}

/// Stops early at a wall, or on a ladder.
fn walk(pilot: &mut Pilot, held: Actions, steps: u32) -> Option<()> {
    let mut still = 0;
    for _ in 0..steps {
        let body = pilot.play(held)?;
        still = if body.moved.x == 0.0 { still + 1 } else { 0 };
        if still > 2 || body.activity == Activity::Climb {
            break;
        }
    }
    Some(())
}

/// A few steps, or on to the ledge and perhaps a little past it, where the longest jumps start.
fn run_up(pilot: &mut Pilot, pad: &Pad, way: f64) -> Option<()> {
    let ahead = pad.toward(way);
    let steps = match pilot.rng().u32(..100) {
        0..35 => 0,
        35..70 => pilot.rng().u32(1..=12),
        _ => {
            for _ in 0..20 {
                let player = pilot.run.player()?;
                if !pilot.run.world.has_floor_ahead(player, way) || pilot.play(ahead)?.met_wall {
                    break;
                }
            }
            pilot.rng().u32(..=10)
        }
    };
    walk(pilot, ahead, steps)
}

fn climb(pilot: &mut Pilot, pad: &Pad, way: f64) -> Option<()> {
    let steps = pilot.rng().u32(4..=70);
    let choice = pilot.rng().u32(..100);
    if choice >= 65 {
        pilot.let_go_of(pad.jump, NOTHING)?;
        return Flight { grabs: chance(pilot.rng(), 70), ..Flight::random(pilot, way) }
            .fly(pilot, pad);
    }
    let mut held = match choice {
        0..33 => pad.up,
        33..45 => pad.down,
        _ => pad.toward(way),
    };
    for step in 0..steps {
        let body = pilot.play(held)?;
        if pilot.run.stance(&body) != Stance::Climbing || (body.moved == DVec2::ZERO && step > 2) {
            break;
        }
        // A rope is swung by pushing the way that it goes.
        if (45..55).contains(&choice) && body.moved.x != 0.0 {
            held = pad.toward(body.moved.x);
        }
    }
    Some(())
}

fn swim(pilot: &mut Pilot, pad: &Pad, way: f64) -> Option<()> {
    let sideways = if chance(pilot.rng(), 70) { pad.toward(way) } else { NOTHING };
    let held = sideways | one_of(pilot.rng(), &[NOTHING, pad.up, pad.down, pad.jump])?;
    let steps = pilot.rng().u32(4..=30);
    pilot.let_go_of(pad.jump, held)?;
    pilot.hold(held, steps)
}

/// Any keys at all, for whatever a script makes of them.
fn mash(pilot: &mut Pilot, pad: &Pad, way: f64) -> Option<()> {
    let all = [pad.toward(way), pad.up, pad.down, pad.jump, pad.dash].into_iter();
    let chosen = all.chain(pad.others.iter().copied()).filter(|_| chance(pilot.rng(), 35));
    let held = chosen.fold(NOTHING, |all, one| all | one);
    let steps = pilot.rng().u32(2..=30);
    pilot.hold(held, steps)
}

/// For a menu that the game has opened, or a scene with no player.
fn work_menu(pilot: &mut Pilot) -> Option<()> {
    let pad = pilot.run.stage.pad("").clone();
    let other = one_of(pilot.rng(), &pad.others).unwrap_or_default();
    match one_of(pilot.rng(), &[pad.confirm, pad.confirm, pad.down, pad.jump, other, NOTHING])? {
        NOTHING => pilot.hold(NOTHING, 30),
        action => pilot.tap(action, NOTHING),
    }
}

/// The action for a lever, a door or a scripted Area that the player is in.
fn handle_in_reach(pilot: &mut Pilot, pad: &Pad) -> Option<Actions> {
    let mut areas = pilot.run.world.areas_holding(pilot.run.player()?);
    let known = areas.find_map(|area| pilot.run.stage.handles.get(&area).copied())?;
    drop(areas);
    let is_own =
        |action: &Actions| pilot.run.stage.pad("").jump == pad.jump || pad.others.contains(action);
    known.filter(is_own).or_else(|| one_of(pilot.rng(), &pad.others))
}

/// The top of a platform that he isn't on.
fn platform_nearby(pilot: &mut Pilot) -> Option<Target> {
    let (run, at) = (&*pilot.run, pilot.run.body()?.position);
    let carrier = run.world.carrier(run.player()?);
    let top = |platform: NodeId| {
        let (bounds, place) = (own_box(&run.world, platform)?, run.world.position(platform)?);
        let is_near = ((place - at).abs() * DVec2::new(1.0, 2.0)).max_element() < run.stage.near();
        let moves = run
            .world
            .document()
            .scene
            .node(platform)?
            .get::<MovingPlatform>()
            .is_none_or(|it| it.running);
        let at = bounds.middle().with_y(bounds.min.y) - place;
        (is_near && moves && carrier != Some(platform)).then_some(Target {
            at,
            platform: Some(platform),
            stance: Stance::Standing,
        })
    };
    let tops = Vec::from_iter(run.stage.platforms.iter().copied().filter_map(top));
    one_of(pilot.rng(), &tops)
}

fn is_anything_moving(pilot: &Pilot) -> bool {
    let (world, near) = (&pilot.run.world, pilot.run.stage.near());
    let Some((player, own)) = pilot.run.player().zip(pilot.run.body()) else { return false };
    world.movers().any(|(id, _)| {
        let (at, moves) = match world.body(id) {
            Some(body) => (Some(body.position), body.moved != DVec2::ZERO),
            None => (world.position(id), true),
        };
        id != player && moves && at.is_some_and(|at| (at - own.position).abs().max_element() < near)
    })
}

/// A plan for the time off the ground.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    /// For how many steps jump is held.
    pub jump_steps: u32,
    pub course: Course,
    /// Whether it reaches for ladders and ropes.
    pub grabs: bool,
    /// How many steps after the top of each rise it jumps again, or dashes. Below 0 is before the top.
    pub air_jump: Option<i32>,
    pub dash: Option<(i32, Actions)>,
    /// After a jump off a wall, whether it makes for that wall again.
    pub wall_jump: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Course {
    /// One way for so many steps, and then another.
    Blind { first: f64, steps: u32, then: f64 },
    /// Straight up for so many steps, and then for the target.
    To { target: Target, after: u32 },
}

impl Flight {
    pub fn random(pilot: &mut Pilot, way: f64) -> Self {
        let pad = pilot.pad();
        // What a script lets its body do can only be found out by trying.
        let can = pilot.run.body_settings().map_or([false; 3], |it| {
            let is_scripted = it.driven_by == DrivenBy::Script;
            [it.air_jumps > 0, it.dash_speed > 0.0, it.wall_jump != DVec2::ZERO]
                .map(|has| has || is_scripted)
        });
        let rng = pilot.rng();
        let steps = rng.u32(2..=34);
        let (first, then) = match rng.u32(..100) {
            0..45 => (way, way),
            45..53 => (0.0, 0.0),
            53..73 => (way, 0.0),
            73..90 => (0.0, way),
            _ => (way, -way),
        };
        let delay = |rng: &mut Rng| if rng.bool() { rng.i32(-2..=3) } else { rng.i32(-6..=24) };
        let upright = one_of(rng, &[NOTHING, NOTHING, pad.up]).unwrap_or_default();
        let dash = if pad.dash.is_empty() { one_of(rng, &pad.others) } else { Some(pad.dash) };
        Self {
            jump_steps: if chance(rng, 80) { MAX_FLIGHT_STEPS } else { rng.u32(1..=14) },
            course: Course::Blind { first, steps, then },
            grabs: chance(rng, 30),
            air_jump: chance(rng, if can[0] { 60 } else { 4 }).then(|| delay(rng)),
            dash: dash
                .filter(|_| chance(rng, if can[1] { 50 } else { 3 }))
                .map(|it| (delay(rng), it | upright)),
            wall_jump: chance(rng, if can[2] { 75 } else { 3 }).then(|| rng.bool()),
        }
    }

    /// One held jump.
    pub fn plain(course: Course, grabs: bool) -> Self {
        Self {
            jump_steps: MAX_FLIGHT_STEPS,
            course,
            grabs,
            air_jump: None,
            dash: None,
            wall_jump: None,
        }
    }

    /// Until he lands or takes hold.
    pub fn fly(mut self, pilot: &mut Pilot, pad: &Pad) -> Option<()> {
        let (mut body, mut rise) = (pilot.run.body()?, Rise::default());
        let mut step = 0;
        while step < MAX_FLIGHT_STEPS {
            let way = self.course.way(step, &body, pilot.run);
            let mut held = pad.toward(way) | if self.grabs && step > 3 { pad.up } else { NOTHING };
            let is_due = |delay: i32| step > 0 && rise.is_past_top_by(delay);
            let at_wall = step > 2 && body.met_wall && (is_due(0) || chance(pilot.rng(), 10));
            if let Some((_, dash)) = self.dash.take_if(|(delay, _)| {
                is_due(*delay) && self.air_jump.is_none_or(|_| rise.is_second)
            }) {
                held = held | dash;
            } else if let Some(returns) = self.wall_jump.filter(|_| at_wall) {
                pilot.let_go_of(pad.jump, held)?;
                let next = if returns { way } else { -way };
                self.course = Course::Blind { first: next, steps: 0, then: next };
                (self.jump_steps, step, rise) = (MAX_FLIGHT_STEPS, 0, Rise::default());
                // Pressing in vain at one wall mustn't go on for ever.
                self.wall_jump.take_if(|_| chance(pilot.rng(), 15));
            } else if self.air_jump.is_some_and(is_due) {
                pilot.let_go_of(pad.jump, held)?;
                (self.jump_steps, rise) =
                    (MAX_FLIGHT_STEPS, Rise { is_second: true, ..Rise::default() });
                self.air_jump.take_if(|_| chance(pilot.rng(), 70));
            }
            // Letting go once the rise is over leaves jump ready for the landing.
            if step < self.jump_steps && !rise.is_past_top_by(1) {
                held = held | pad.jump;
            }
            body = pilot.play(held)?;
            rise.follow(&body);
            step += 1;
            if matches!(pilot.run.stance(&body), Stance::Standing | Stance::Climbing) && step > 1 {
                break;
            }
        }
        Some(())
    }
}

impl Course {
    fn way(self, step: u32, body: &BodyState, run: &Run) -> f64 {
        match self {
            Self::Blind { first, steps, then } => {
                if step < steps {
                    first
                } else {
                    then
                }
            }
            Self::To { after, .. } if step < after => 0.0,
            Self::To { target, .. } => way_to(target.now(run).x, body),
        }
    }
}

/// Where a body is in one rise and fall.
#[derive(Clone, Copy, Default)]
struct Rise {
    /// Steps since the top or, below 0, until it. `None` until that can be told.
    since_top: Option<i32>,
    last_speed: Option<f64>,
    is_second: bool,
}

impl Rise {
    fn follow(&mut self, body: &BodyState) {
        let speed = body.moved.y;
        self.since_top = match self.last_speed.replace(speed) {
            _ if speed >= 0.0 => Some(self.since_top.map_or(0, |steps| (steps + 1).max(0))),
            Some(last) if speed > last => Some((speed / (speed - last)).floor() as i32),
            _ => None,
        };
    }

    fn is_past_top_by(&self, steps: i32) -> bool {
        self.since_top.is_some_and(|since| since >= steps)
    }
}
