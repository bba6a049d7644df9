//! Solving again the part of a level where a route is busy for longest.
//!
//! Shortening keeps a route's way of solving a room, such as which crate it fetches. Only a new search finds another.

use std::ops::Range;

use crate::{
    effort::Effort, explorer::Explorer, guide::Guide, mending::mend, run::Run, shortening::shorten,
};

/// A stretch with keys down on fewer steps than this is no detour.
const LEAST_BUSY_STEPS: usize = 600;
/// Stretches begin and end on every so many steps, and are at most so long.
const STRIDE: usize = 16;
const LONGEST: usize = 4000;
const MOST_STEPS_SEARCHED: u64 = 200_000;

/// `None` unless the route has a detour, and another way costs less.
pub(crate) fn replace_detour(start: &Run, guide: &Guide, effort: &mut Effort) -> Option<Guide> {
    let detour = longest_detour(guide, start.stage.near())?;
    let ends = guide.runs_on(start.clone(), [detour.start, detour.end], effort.rules);
    let [before, after] = <[Run; 2]>::try_from(ends).ok()?;
    let rest = Guide::record(after, &guide.keys[detour.end..], effort.rules).0;
    let mut explorer = Explorer::aside(&before, effort.rules);
    // An untidy run that takes the same way is slower, so this leaves only other ways.
    explorer.last_step = detour.end as u64;
    let arrival =
        effort.within(MOST_STEPS_SEARCHED, |effort| mend(&rest, &before, &mut explorer, effort))?;
    let rough = Guide::between(&before, arrival, effort.rules);
    let other = shorten(&before, &rough, effort).unwrap_or(rough);
    (other.cost() < guide.cost()).then(|| {
        let keys = [&guide.keys[..detour.start], &other.keys].concat();
        Guide::record(start.clone(), &keys, effort.rules).0
    })
}

/// The steps between two places that are `near` each other, on most of which keys are down.
fn longest_detour(guide: &Guide, near: f64) -> Option<Range<usize>> {
    let (mut busy, mut marks) = (0, Vec::new());
    // Mending takes a run on step 0 to be at its guide's start.
    for (step, keys) in guide.keys.iter().enumerate().skip(1) {
        busy += usize::from(!keys.is_empty());
        let place = guide.waypoints[step].place.filter(|_| step.is_multiple_of(STRIDE));
        marks.extend(place.map(|place| (step, busy, place)));
    }
    let stretches = marks.iter().enumerate().flat_map(|(index, (from, busy_before, first))| {
        let later = marks[index..].iter().take(LONGEST / STRIDE);
        let close = later.filter(move |(.., last)| first.is_near(last, near));
        close.map(move |(to, busy, _)| (busy - busy_before, *from..*to))
    });
    let (busy, steps) = stretches.max_by_key(|(busy, _)| *busy)?;
    (busy >= LEAST_BUSY_STEPS).then_some(steps)
}
