//! Making a route that chance found look like a good player's.

use belfry_runtime::Actions;

use crate::{
    detours::replace_detour,
    effort::Effort,
    guide::Guide,
    polishing::{Fault, polish},
    run::Run,
    shortening::shorten,
};

/// Of two idle presses that are close together, one polish takes out only the first.
const MOST_POLISHES: u32 = 4;

/// `None` if it finds nothing better.
pub(crate) fn tidy(start: &Run, first: &Guide, effort: &mut Effort) -> Option<Vec<Actions>> {
    let mut best = shorten(start, first, effort);
    best = replace_detour(start, best.as_ref().unwrap_or(first), effort).or(best);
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
