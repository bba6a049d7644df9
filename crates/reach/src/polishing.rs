//! Taking out of a route the presses that no player would make, without changing where it goes.

use std::ops::Range;

use belfry_runtime::Actions;

use crate::{
    effort::{Effort, Share},
    facts::Facts,
    guide::{Guide, Place, replay},
    pilot::Pilot,
    run::{Outcome, Run},
};

/// A changed run must be like the route again within this many steps of the change's end.
const STEPS_TO_REJOIN: usize = 60;
/// Presses and gaps up to this long are a stutter.
const STUTTER_STEPS: usize = 4;
/// Runs are made for so many changes at a time, which bounds their memory.
const BATCH: usize = 256;
const MOST_REPLAYS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Fault {
    /// Taps of one key, where one longer press would do.
    Stutter,
    /// A press that changes nothing, such as a hop on level ground.
    IdlePress,
}

/// Within `steps`, `action` is held only on those of `held`.
#[derive(Clone)]
struct Change {
    action: Actions,
    steps: Range<usize>,
    held: Range<usize>,
}

impl Change {
    fn keys_on(&self, step: usize, keys: Actions) -> Actions {
        match (self.steps.contains(&step), self.held.contains(&step)) {
            (false, _) => keys,
            (true, false) => keys.without(self.action),
            (true, true) => keys | self.action,
        }
    }
}

/// The route's keys with as few of that fault as it can do with. `None` if none could go.
pub(crate) fn polish(
    start: &Run,
    guide: &Guide,
    fault: Fault,
    effort: &mut Effort,
) -> Option<Vec<Actions>> {
    let mut changes = Vec::from_iter(
        (0..u64::BITS as usize).flat_map(|index| changes(&guide.keys, index, fault)),
    );
    changes.sort_by_key(|it| it.steps.start);
    let mut harmless = Vec::<(&Change, usize)>::new();
    for batch in changes.chunks(BATCH) {
        let runs =
            guide.runs_on(start.clone(), batch.iter().map(|it| it.steps.start), effort.rules);
        let jobs = Vec::from_iter(batch.iter().zip(runs));
        for found in effort
            .round(jobs, |(change, run), share| Some((change, rejoins(run, guide, change, share)?)))
        {
            // Two that are harmless alone may not be so together.
            harmless.extend(
                found.filter(|(it, _)| {
                    harmless.last().is_none_or(|(_, end)| *end <= it.steps.start)
                }),
            );
        }
    }
    let (mut best, mut groups) = (None, vec![&harmless[..]]);
    for _ in 0..MOST_REPLAYS {
        let Some(group) = groups.pop().filter(|it| !it.is_empty()) else { break };
        let mut trial: Vec<Actions> = best.as_ref().unwrap_or(&guide.keys).clone();
        for (change, _) in group {
            change.steps.clone().for_each(|step| trial[step] = change.keys_on(step, trial[step]));
        }
        // A waypoint doesn't hold everything, so only a whole run is proof.
        if effort.round(vec![()], |(), share| replay(start.clone(), &trial, share)).pop()?.is_some()
        {
            best = Some(trial);
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
    best
}

/// Those that are worth trying for the action at this place in the settings.
fn changes(keys: &[Actions], index: usize, fault: Fault) -> Vec<Change> {
    let (action, mut presses, mut step) = (Actions::only(index), Vec::new(), 0);
    for same in keys.chunk_by(|a, b| a.has(index) == b.has(index)) {
        presses.extend(same[0].has(index).then_some(step..step + same.len()));
        step += same.len();
    }
    match fault {
        Fault::IdlePress => {
            presses.into_iter().map(|steps| Change { action, steps, held: 0..0 }).collect()
        }
        Fault::Stutter => {
            let is_stutter = |a: &Range<usize>, b: &Range<usize>| {
                b.start - a.end <= STUTTER_STEPS && a.len().min(b.len()) <= STUTTER_STEPS
            };
            let ways = |taps: &[Range<usize>]| {
                let (steps, length) = (
                    taps[0].start..taps[taps.len() - 1].end,
                    taps.iter().map(Range::len).sum::<usize>(),
                );
                [steps.clone(), steps.end - length..steps.end, steps.start..steps.start + length]
                    .map(|held| Change { action, steps: steps.clone(), held })
            };
            presses.chunk_by(is_stutter).filter(|taps| taps.len() > 1).flat_map(ways).collect()
        }
    }
}

/// The step on which a changed run is like the guide again.
fn rejoins(mut run: Run, guide: &Guide, change: &Change, share: &mut Share) -> Option<usize> {
    let (rules, mut has_arrived) = (share.rules, false);
    let mut watcher = |_: &mut Run, outcome| {
        has_arrived = outcome == Outcome::Arrived;
        true
    };
    let mut pilot = Pilot::new(&mut run, share, &mut watcher);
    for step in change.steps.start..guide.steps().min(change.steps.end + STEPS_TO_REJOIN) {
        if pilot.step(change.keys_on(step, guide.keys[step])).is_none() {
            break;
        }
        let (run, wanted) = (&*pilot.run, &guide.waypoints[step + 1]);
        let is_in_place = || {
            Place::of(run).zip(wanted.place).is_some_and(|(own, theirs)| {
                let [own, theirs] =
                    [own, theirs].map(|it| [it.body.position, it.body.velocity, it.body.drift]);
                own.iter().zip(theirs).all(|(own, theirs)| own.abs_diff_eq(theirs, 1e-6))
            })
        };
        let is_past = step >= change.steps.end && run.is_live() && wanted.is_live;
        if is_past
            && run.health() >= wanted.health
            && is_in_place()
            && Facts::of(run, rules).is_much_like(&wanted.facts)
        {
            return Some(step + 1);
        }
    }
    has_arrived.then_some(guide.steps())
}
