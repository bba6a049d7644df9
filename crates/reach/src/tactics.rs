//! The ways of getting on from one waypoint of a guide to a later one.

use belfry_runtime::Actions;

use crate::{
    effort::chance,
    facts::Mover,
    flight::{Course, Flight},
    guide::{Guide, Place},
    moves::wander,
    pilot::Pilot,
    run::Run,
    steering::{Target, make_for, walk_to},
};

const MOST_STEPS_OF_WAIT: u32 = 900;
/// Having got to a waypoint, he plays this many of the guide's steps from it.
const STEPS_ON_ARRIVAL: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Tactic {
    /// The guide's keys, from so many steps later.
    Follow {
        shift: isize,
        wait: Wait,
    },
    MakeFor {
        step: usize,
        wait: u32,
    },
    /// The guide's keys or a plain walk for so many steps, and then a jump for a later waypoint.
    Hop {
        after: usize,
        walks: bool,
        to: usize,
    },
    Wander,
}

#[derive(Clone, Copy)]
pub(crate) enum Wait {
    No,
    Steps(u32),
    /// Until the next platform is where the guide had it.
    ForPlatform,
}

/// The platform that the guide's player is about to get on or, failing that, the nearest.
pub(crate) fn platform_ahead(guide: &Guide, step: usize) -> Option<&Mover> {
    const STEPS_AHEAD: usize = 150;
    let now = &guide.waypoints[step];
    let own = now.place?.ride.map(|it| it.platform);
    let rides = guide.waypoints[step..].iter().take(STEPS_AHEAD).filter_map(|it| it.place?.ride);
    let next = rides.map(|it| it.platform).find(|it| Some(*it) != own);
    let distance =
        |it: &&Mover| now.place.map_or(0, |place| it.at.distance(place.body.position) as u64);
    next.and_then(|id| now.facts.platform(id))
        .or_else(|| now.facts.platforms.iter().filter(|_| own.is_none()).min_by_key(distance))
}

pub(crate) fn play(guide: &Guide, pilot: &mut Pilot, from: usize, tactic: Tactic) -> Option<()> {
    /// For a route that ends in a fade, or a fall into its goal.
    const STEPS_PAST_THE_END: u32 = 60;
    let from = match tactic {
        Tactic::Wander => return wander(pilot, 30),
        Tactic::Hop { after, walks, to } => {
            let (target, pad) = (Target::of(&guide.waypoints[to].place?), pilot.pad());
            if walks {
                walk_to(pilot, target.now(pilot.run).x, after as u32)?;
            } else {
                guide.play(pilot, from..from + after)?;
            }
            pilot.let_go_of(pad.jump, pilot.run.held)?;
            Flight::plain(Course::To { target, after: 0 }, false).fly(pilot, &pad)?;
            return make_for(pilot, target, 0).map(drop);
        }
        Tactic::MakeFor { step, wait } => {
            pilot.hold(Actions::default(), wait)?;
            let place = guide.waypoints[step].place?;
            let has_arrived = make_for(pilot, Target::of(&place), MOST_STEPS_OF_WAIT / 2)?;
            return match (has_arrived, place.ride) {
                (false, _) => None,
                (true, None) => guide.play(pilot, step..step + STEPS_ON_ARRIVAL),
                // The platform may not be on the stretch that the guide rides.
                (true, Some(_)) => pilot.hold(Actions::default(), MOST_STEPS_OF_WAIT / 3),
            };
        }
        Tactic::Follow { shift, wait } => {
            match wait {
                Wait::No => {}
                Wait::Steps(steps) => pilot.hold(Actions::default(), steps)?,
                Wait::ForPlatform => wait_for_platform(guide, pilot, from)?,
            }
            // He may stand anywhere on a platform.
            let place = guide.waypoints[from].place.zip(Place::of(pilot.run));
            if let Some((wanted, (theirs, own))) =
                place.and_then(|(it, own)| Some((it, it.ride.zip(own.ride)?)))
                && matches!(wait, Wait::Steps(_))
                && chance(pilot.rng(), 70)
            {
                walk_to(pilot, wanted.body.position.x + own.at.x - theirs.at.x, 30)?;
            }
            from.saturating_add_signed(shift)
        }
    };
    guide.play(pilot, from..guide.steps());
    let last = pilot.run.held;
    pilot.hold(last, STEPS_PAST_THE_END)
}

fn wait_for_platform(guide: &Guide, pilot: &mut Pilot, step: usize) -> Option<()> {
    let wanted = platform_ahead(guide, step)?;
    let gap = |run: &Run| {
        let now =
            Mover::platform(run, wanted.id).filter(|it| it.is_under_way == wanted.is_under_way);
        now.map_or(f64::MAX, |it| it.at.distance(wanted.at))
    };
    for _ in 0..MOST_STEPS_OF_WAIT {
        if gap(pilot.run) <= 1.5 {
            break;
        }
        pilot.press(Actions::default())?;
    }
    Some(())
}
