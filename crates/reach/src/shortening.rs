//! Shortening a route, in passes that each follow it from its start and cut what corners they can.

use crate::{
    effort::Effort,
    explorer::Explorer,
    follower::{Aim, End, Follower},
    guide::Guide,
    mending::{Explored, explore},
    run::Run,
};

const MOST_PASSES: u32 = 7;
/// A pass is greedy and goes by chance, so one that gains little doesn't show that the next will.
const MOST_POOR_PASSES: u32 = 3;
/// Rounds that get no further, before a pass looks for another way.
const PATIENCE: u32 = 14;
/// What one pass may spend, for each step of its route.
const STEPS_SEARCHED_A_STEP: u64 = 60;
/// What may be spent on another way past a place, for each unit of cost that has been saved before it.
const STEPS_SEARCHED_A_GAIN: u64 = 15;
/// Where there is no other way, so many steps are left as they are.
const STEPS_LEFT_ALONE: usize = 48;

/// `None` if it finds nothing that costs less. `first` is recorded from `start`.
pub(crate) fn shorten(start: &Run, first: &Guide, effort: &mut Effort) -> Option<Guide> {
    let (mut best, mut poor_passes) = (None, 0);
    for _ in 0..MOST_PASSES {
        let guide = best.as_ref().unwrap_or(first);
        let allowed = STEPS_SEARCHED_A_STEP * guide.steps() as u64 + 20_000;
        // Each kind of follower finds gains that the other misses.
        let follower = match poor_passes % 2 {
            0 => Follower::new(guide, Aim::Improve),
            _ => Follower::wary(guide),
        };
        let run = effort.within(allowed, |effort| pass(start, guide, follower, effort));
        let (before, little) = (guide.cost(), (guide.cost() - start.cost) / 25);
        poor_passes += u32::from(run.as_ref().is_none_or(|it| it.cost > before - little));
        if let Some(run) = run.filter(|it| it.cost < before) {
            best = Some(Guide::between(start, run, effort.rules));
        }
        if poor_passes == MOST_POOR_PASSES {
            break;
        }
    }
    best
}

fn pass(start: &Run, guide: &Guide, mut follower: Follower, effort: &mut Effort) -> Option<Run> {
    let mut step = 0;
    follower.start_at(step, start.clone(), effort.rules);
    while !effort.is_spent() {
        step = match follower.go_on(PATIENCE, effort) {
            End::Goal(arrival) => return Some(*arrival),
            End::Behind(at) => at.max(step + 1),
            End::Stuck => match go_round(&mut follower, effort) {
                Explored::Goal(arrival) => return Some(*arrival),
                Explored::Rejoined => continue,
                Explored::Astray => follower.furthest().unwrap_or(step) + STEPS_LEFT_ALONE,
            },
        };
        if step >= guide.steps() {
            break;
        }
        // The guide's own run is sure to get past, but loses all that has been gained so far.
        let own = guide.runs_on(start.clone(), [step], effort.rules).pop()?;
        follower.start_at(step, own, effort.rules);
    }
    None
}

/// Explores from where the follower is stuck, until that rejoins the guide.
fn go_round(follower: &mut Follower, effort: &mut Effort) -> Explored {
    let Some(last) = follower.runs().last() else { return Explored::Astray };
    let mut explorer = Explorer::aside(last, effort.rules);
    let allowed = STEPS_SEARCHED_A_GAIN * follower.lead_so_far().max(0).cast_unsigned();
    effort.within(allowed, |effort| {
        let round = || (!effort.is_spent()).then(|| explore(follower, &mut explorer, effort));
        let found = std::iter::from_fn(round).find(|it| !matches!(it, Explored::Astray));
        found.unwrap_or(Explored::Astray)
    })
}
