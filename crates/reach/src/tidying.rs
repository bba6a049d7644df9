//! Making a route that chance found look like a good player's.

use belfry_runtime::Actions;

use crate::{
    effort::Effort,
    follower::{Aim, Follower},
    guide::Guide,
    polishing::{Fault, polish},
    run::Run,
};

const MOST_PASSES: u32 = 5;
/// Of two idle presses that are close together, one polish takes out only the first.
const MOST_POLISHES: u32 = 4;
/// Rounds that get no further, before a pass leaves that part as it is.
const PATIENCE: u32 = 14;
/// What one pass may spend, for each step of its route.
const STEPS_SEARCHED_A_STEP: u64 = 60;

/// `None` if it finds nothing better.
pub(crate) fn tidy(start: &Run, first: &Guide, effort: &mut Effort) -> Option<Vec<Actions>> {
    let cost = |guide: &Guide| guide.waypoints[guide.steps()].cost;
    let (mut best, mut misses) = (None, 0);
    for _ in 0..MOST_PASSES {
        let guide = best.as_ref().unwrap_or(first);
        let allowed = STEPS_SEARCHED_A_STEP * guide.steps() as u64 + 20_000;
        let Some(mut run) = effort.within(allowed, |effort| shorten(start, guide, effort)) else {
            continue;
        };
        let before = cost(guide);
        if run.cost < before {
            best = Some(Guide::record(start.clone(), &run.keys().to_vec(), effort.rules).0);
        }
        // A pass is greedy and goes by chance, so one that gains little doesn't show that the next will.
        misses += u32::from(run.cost > before - before / 25);
        if misses > 1 {
            break;
        }
    }
    for (fault, passes) in [(Fault::Stutter, 1), (Fault::IdlePress, MOST_POLISHES)] {
        for _ in 0..passes {
            let Some(keys) = polish(start, best.as_ref().unwrap_or(first), fault, effort) else {
                break;
            };
            best = Some(Guide::record(start.clone(), &keys, effort.rules).0);
        }
    }
    best.map(|it| it.keys)
}

fn shorten(start: &Run, guide: &Guide, effort: &mut Effort) -> Option<Run> {
    const STEPS_LEFT_ALONE: usize = 48;
    let mut follower = Follower::new(guide, Aim::Improve);
    let (mut step, mut run) = (0, start.clone());
    while step < guide.steps() && !effort.is_spent() {
        follower.start_at(step, run, effort.rules);
        if let Some(arrival) = follower.go_on(PATIENCE, effort) {
            return Some(arrival);
        }
        // The guide's own run is sure to get past.
        step =
            (follower.furthest().unwrap_or(step).max(step) + STEPS_LEFT_ALONE).min(guide.steps());
        run = guide.runs_on(start.clone(), [step], effort.rules).pop()?;
    }
    None
}
