//! Random moves of the kinds that a player makes: a walk, a whole jump, a climb, a wait, a press.

use belfry_runtime::{Actions, Activity};
use belfry_scene::{NodeId, components::MovingPlatform};
use glam::DVec2;

use crate::{
    effort::{chance, one_of},
    flight::{Flight, MAX_FLIGHT_STEPS},
    pad::{NOTHING, Pad},
    pilot::Pilot,
    run::Stance,
    stage::own_box,
    steering::{Target, make_for},
};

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
    let is_pushing = pilot.run.body()?.activity == Activity::Push;
    if is_pushing && still == 0 && chance(pilot.rng(), 30) {
        push_on(pilot, held)?;
    }
    Some(())
}

/// Shoves a crate as far as it goes, which is mostly where it is wanted.
fn push_on(pilot: &mut Pilot, held: Actions) -> Option<()> {
    const MOST_STEPS: u32 = 900;
    let mut idle = 0;
    pilot.run.is_waiting = true;
    for _ in 0..MOST_STEPS {
        let body = pilot.play(held)?;
        idle = if body.activity == Activity::Push && body.moved.x != 0.0 { 0 } else { idle + 1 };
        if idle > 2 {
            break;
        }
    }
    pilot.run.is_waiting = false;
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
    /// Credits, and a scene that tells a story, end by themselves.
    const STEPS_OF_A_SHOW: u32 = 900;
    if chance(pilot.rng(), 30) {
        pilot.run.is_waiting = true;
        let scene = pilot.run.stage.key;
        for _ in 0..STEPS_OF_A_SHOW {
            if pilot.run.stage.key == scene {
                pilot.press(NOTHING)?;
            }
        }
        pilot.run.is_waiting = false;
    }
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
