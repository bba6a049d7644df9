//! Finding the region that a fill covers.
//!
//! It is a scanline fill. A row is read once, into runs of fitting cells. Each run that is reached
//! leaves that list, and then probes the rows above and below it.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, CellRect, Grid};
use glam::IVec2;

use super::region::{Region, Run};

/// The cells that `fits`, joined by their sides to `start` inside `bound`; and whether more of them
/// lie just outside it.
pub(super) fn flood(
    grid: &Grid,
    start: IVec2,
    bound: CellRect,
    fits: impl Fn(Cell) -> bool,
) -> (Region, bool) {
    // Each row's runs of fitting cells that the fill hasn't reached yet, one cell past the bound.
    let mut unreached = BTreeMap::<i32, Vec<Run>>::new();
    let runs_of = |row: i32| {
        let mut left = bound.min.x - 1;
        let cells = Run { row, left, right: bound.max.x + 1 }.read(grid);
        let mut runs = Vec::new();
        for same in cells.chunk_by(|a, b| a == b) {
            let right = left + same.len() as i32 - 1;
            runs.extend(fits(same[0]).then_some(Run { row, left, right }));
            left = right + 1;
        }
        Region::of_runs(runs).runs().collect::<Vec<_>>()
    };
    let (mut found, mut is_open) = (Vec::new(), false);
    let mut waiting = vec![Run { row: start.y, left: start.x, right: start.x }];
    while let Some(probe) = waiting.pop() {
        let runs = unreached.entry(probe.row).or_insert_with(|| runs_of(probe.row));
        let first = runs.partition_point(|run| run.right < probe.left);
        let end = runs.partition_point(|run| run.left <= probe.right);
        for run in runs.drain(first..end) {
            if !(bound.min.y..=bound.max.y).contains(&run.row) {
                is_open = true;
                continue;
            }
            let (left, right) = (run.left.max(bound.min.x), run.right.min(bound.max.x));
            is_open |= (left, right) != (run.left, run.right);
            found.push(Run { left, right, ..run });
            waiting.extend([run.row - 1, run.row + 1].map(|row| Run { row, left, right }));
        }
    }
    (Region::of_runs(found), is_open)
}
