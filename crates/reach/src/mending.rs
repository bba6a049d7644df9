//! Finding a route near one that worked: follow it as far as it goes, explore from there, and rejoin it.

use crate::{
    effort::Effort,
    explorer::Explorer,
    follower::{Aim, End, Follower},
    guide::Guide,
    run::Run,
};

/// Rounds that get no further along the guide, before the explorer has a turn.
const PATIENCE: u32 = 4;

/// `start` may be on any step, and anywhere.
pub(crate) fn mend(
    guide: &Guide,
    start: &Run,
    explorer: &mut Explorer,
    effort: &mut Effort,
) -> Option<Run> {
    let mut follower = Follower::new(guide, Aim::Arrive);
    let mut has_foothold = if start.world.steps() == 0 {
        follower.start_at(0, start.clone(), effort.rules);
        true
    } else {
        follower.offer(start, effort.rules)
    };
    explorer.offer(start, effort.rules);
    while !effort.is_spent() {
        if has_foothold {
            if let End::Goal(arrival) = follower.go_on(PATIENCE, effort) {
                return Some(*arrival);
            }
            // The last that it is offered are the first that it tries.
            follower.runs().for_each(|run| explorer.offer(run, effort.rules));
        }
        match explore(&mut follower, explorer, effort) {
            Explored::Goal(arrival) => return Some(*arrival),
            Explored::Rejoined => has_foothold = true,
            Explored::Astray => has_foothold = false,
        }
    }
    None
}

/// What a round of exploring has come to.
pub(crate) enum Explored {
    Goal(Box<Run>),
    /// The follower has a foothold further on.
    Rejoined,
    Astray,
}

pub(crate) fn explore(
    follower: &mut Follower,
    explorer: &mut Explorer,
    effort: &mut Effort,
) -> Explored {
    let known = explorer.archive.states.len();
    if let Some(arrival) = explorer.round(effort) {
        return Explored::Goal(Box::new(arrival));
    }
    let new = explorer.archive.states[known..].iter().filter_map(|state| state.run.as_ref());
    match new.filter(|run| follower.offer(run, effort.rules)).count() {
        0 => Explored::Astray,
        _ => Explored::Rejoined,
    }
}
