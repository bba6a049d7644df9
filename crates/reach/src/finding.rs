//! Exploring until a run gets to the goal.
//!
//! Across scenes, most rounds go to a second explorer that starts afresh in the newest scene, so that the levels behind
//! don't take its time. The first goes on too, in case something that is needed was left in one of them.

use rustc_hash::FxHashSet;

use crate::{effort::Effort, explorer::Explorer, run::Run};

/// The second explorer gets this many steps for each of the first's.
const STEPS_AHEAD: u64 = 4;

pub(crate) fn find(start: &Run, explorer: &mut Explorer, effort: &mut Effort) -> Option<Run> {
    explorer.offer(start, effort.rules);
    let (mut scenes, mut ahead) = (FxHashSet::from_iter([start.stage.key]), None::<Explorer>);
    let (mut first_steps, mut steps_ahead) = (0, 0);
    let mut arrival = None;
    while arrival.is_none() && !effort.is_spent() {
        let (working, steps) = match &mut ahead {
            Some(ahead) if steps_ahead <= STEPS_AHEAD * first_steps => (ahead, &mut steps_ahead),
            _ => (&mut *explorer, &mut first_steps),
        };
        let (known, before) = (working.archive.states.len(), effort.progress.searched);
        arrival = working.round(effort);
        *steps += effort.progress.searched - before;
        let mut new = working.archive.states[known..].iter().filter_map(|state| state.run.as_ref());
        if let Some(entry) = new.find(|run| scenes.insert(run.stage.key)).cloned() {
            explorer.offer(&entry, effort.rules);
            let last = ahead.replace(Explorer::aside(&entry, effort.rules));
            last.into_iter().for_each(|it| explorer.learn_from(it));
        }
    }
    ahead.into_iter().for_each(|it| explorer.learn_from(it));
    arrival
}
