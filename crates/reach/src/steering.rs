//! Making straight for a place, as a player would who knew the level.

use belfry_runtime::BodyState;
use belfry_scene::NodeId;
use glam::DVec2;

use crate::{
    effort::chance,
    flight::{Course, Flight},
    guide::Place,
    pad::NOTHING,
    pilot::Pilot,
    run::{Run, Stance},
};

/// −1 or 1, or 0 if another step would get no nearer.
pub(crate) fn way_to(x: f64, body: &BodyState) -> f64 {
    let gap = x - body.position.x;
    if gap.abs() <= (body.moved.x.abs() / 2.0).max(1.4) { 0.0 } else { gap.signum() }
}

/// Walks until the player is at this x, for at most so many steps.
pub(crate) fn walk_to(pilot: &mut Pilot, x: f64, most_steps: u32) -> Option<()> {
    let (pad, mut body) = (pilot.pad(), pilot.run.body()?);
    let way = way_to(x, &body);
    for _ in 0..most_steps {
        if way == 0.0 || way_to(x, &body) != way {
            break;
        }
        body = pilot.play(pad.toward(way))?;
    }
    Some(())
}

/// Where to make for.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    /// From the platform, if it is on one.
    pub at: DVec2,
    pub platform: Option<NodeId>,
    pub stance: Stance,
}

impl Target {
    pub fn of(place: &Place) -> Self {
        let at = place.body.position - place.ride.map_or(DVec2::ZERO, |it| it.at);
        Self { at, platform: place.ride.map(|it| it.platform), stance: place.stance }
    }

    pub fn now(self, run: &Run) -> DVec2 {
        self.at + self.platform.and_then(|id| run.world.position(id)).unwrap_or_default()
    }
}

/// Walks, jumps at walls and ledges, climbs, and waits for platforms. Gives whether he got there.
pub(crate) fn make_for(pilot: &mut Pilot, target: Target, longest_wait: u32) -> Option<bool> {
    const MOST_JUMPS: u32 = 3;
    let (pad, cell) = (pilot.pad(), pilot.run.stage.cell);
    let jumps_at_ledges = chance(pilot.rng(), 80);
    let (mut jumps, mut still) = (0, 0);
    // How far short of the target a jump up to it starts, and how long he runs on past a ledge's edge.
    let (lead, overrun) = (pilot.rng().f64() * pilot.run.stage.jump.x, pilot.rng().u32(..=6));
    wait_until_in_range(pilot, target, longest_wait)?;
    while still < 4 && jumps <= MOST_JUMPS {
        let (player, body, goal) = (pilot.run.player()?, pilot.run.body()?, target.now(pilot.run));
        let (gap, way, own) =
            (goal - body.position, way_to(goal.x, &body), pilot.run.stance(&body));
        let is_aboard = target.platform.is_some()
            && Place::of(pilot.run)?.ride.map(|it| it.platform) == target.platform;
        if is_aboard || (way == 0.0 && gap.y.abs() <= 2.0) {
            return Some(true);
        }
        let (ahead, upright) = (pad.toward(way), if gap.y < 0.0 { pad.up } else { pad.down });
        let (is_above, grabs) = (gap.y < -cell / 2.0, target.stance == Stance::Climbing);
        let (held, takes_off) = match own {
            Stance::Climbing if gap.x.abs() < cell && gap.y.abs() > 2.0 => (upright, false),
            Stance::Climbing => (ahead, !is_above || still > 0 || chance(pilot.rng(), 30)),
            Stance::Drifting | Stance::InAir if grabs && gap.x.abs() < cell => {
                (ahead | pad.up, false)
            }
            Stance::Drifting | Stance::InAir => (ahead, false),
            Stance::Standing if way == 0.0 && !is_above && still == 0 => (pad.down, false),
            Stance::Standing if way == 0.0 && !is_above => (pad.down | pad.jump, false),
            Stance::Standing => {
                let is_blocked = body.met_wall && body.moved.x.abs() < 0.1 && still > 0;
                let at_ledge =
                    way != 0.0 && jumps_at_ledges && !pilot.run.world.has_floor_ahead(player, way);
                let is_in_range = is_above && gap.x.abs() <= lead.max(2.0);
                if at_ledge && !is_in_range {
                    pilot.hold(ahead, overrun)?;
                }
                (ahead, is_blocked || at_ledge || is_in_range)
            }
        };
        if takes_off {
            jumps += 1;
            pilot.let_go_of(pad.jump, ahead)?;
            let after = if is_above && chance(pilot.rng(), 20) { pilot.rng().u32(..16) } else { 0 };
            Flight { course: Course::To { target, after }, grabs, ..Flight::random(pilot, way) }
                .fly(pilot, &pad)?;
        } else {
            let after = pilot.play(held)?;
            still = if after.moved == DVec2::ZERO { still + 1 } else { 0 };
        }
    }
    Some(false)
}

/// Jumps toward `way`, and then off each wall that he comes to, until he is over the target and has landed. After a jump
/// off a wall, he makes for that wall again if he `returns`.
pub(crate) fn climb_walls(
    pilot: &mut Pilot,
    target: Target,
    mut way: f64,
    returns: bool,
) -> Option<()> {
    const MOST_STEPS: u32 = 600;
    let (pad, mut steps_in_jump) = (pilot.pad(), 0);
    pilot.let_go_of(pad.jump, pilot.run.held)?;
    for _ in 0..MOST_STEPS {
        let (body, goal) = (pilot.run.body()?, target.now(pilot.run));
        let is_held_up = matches!(pilot.run.stance(&body), Stance::Standing | Stance::Climbing);
        let is_over = body.position.y <= goal.y;
        if steps_in_jump > 2 && is_held_up {
            break;
        }
        if steps_in_jump > 2 && body.met_wall && !is_over && body.moved.y >= 0.0 {
            pilot.let_go_of(pad.jump, pad.toward(way))?;
            (way, steps_in_jump) = (if returns { way } else { -way }, 0);
        }
        pilot.press(pad.jump | pad.toward(if is_over { way_to(goal.x, &body) } else { way }))?;
        steps_in_jump += 1;
    }
    Some(())
}

/// If he or the target is on a platform, goes to the ledge and waits until a jump might do.
fn wait_until_in_range(pilot: &mut Pilot, target: Target, most_steps: u32) -> Option<()> {
    let own = Place::of(pilot.run)?;
    if own.stance != Stance::Standing || own.ride.map(|it| it.platform) == target.platform {
        return Some(());
    }
    let (pad, player) = (pilot.pad(), pilot.run.player()?);
    let range = pilot.run.stage.jump
        * DVec2::new(0.5 + 0.9 * pilot.rng().f64(), 0.6 + 0.6 * pilot.rng().f64());
    let walks = chance(pilot.rng(), 70);
    pilot.run.is_waiting = true;
    for _ in 0..most_steps {
        let (body, goal) = (pilot.run.body()?, target.now(pilot.run));
        let (gap, way) = (goal - body.position, way_to(goal.x, &body));
        if !body.grounded || (gap.x.abs() <= range.x && -gap.y <= range.y) {
            break;
        }
        let goes =
            walks && way != 0.0 && !body.met_wall && pilot.run.world.has_floor_ahead(player, way);
        pilot.press(if goes { pad.toward(way) } else { NOTHING })?;
    }
    pilot.run.is_waiting = false;
    Some(())
}
