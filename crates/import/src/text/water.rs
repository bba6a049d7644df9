//! From `~` cells to boxes of water, each with its waterline.
//!
//! Wet cells are joined into upright columns, each with its waterline at its top. A breadth-first
//! search from the columns that are open to the air then passes their waterlines to those under
//! ceilings. Last, neighbouring columns that are alike merge into boxes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use belfry_scene::tiles::CellRect;
use glam::IVec2;

use super::letters::{Letter, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    pub cells: CellRect,
    /// The row at whose top the waterline is. Under a ceiling it may be above the box.
    pub waterline: i32,
    /// Whether there is air over it.
    pub is_open: bool,
}

/// Boxes that cover the water without overlapping, in reading order.
pub fn pools(level: &Level<'_>) -> Vec<Pool> {
    let mut columns = columns(level);
    level_under_ceilings(&mut columns);
    let mut pools = Vec::<Pool>::new();
    let mut sorted: Vec<Pool> = columns.into_values().collect();
    sorted.sort_by_key(|column| (column.cells.min.y, column.cells.min.x));
    for column in sorted {
        let likeness = |pool: &Pool| (pool.cells.min.y, pool.cells.max.y, pool.waterline);
        match pools.last_mut() {
            Some(last)
                if last.cells.max.x + 1 == column.cells.min.x
                    && likeness(last) == likeness(&column) =>
            {
                last.cells.max.x += 1;
                last.is_open |= column.is_open;
            }
            _ => pools.push(column),
        }
    }
    pools
}

/// The column and row of each cell with water in it. Whatever stands in a pool leaves no hole.
fn wet_cells(level: &Level<'_>) -> BTreeSet<(i32, i32)> {
    let stands = |letter: Letter<'_>| {
        !letter.is_block()
            && !letter.is_slope()
            && !matches!(letter, Letter::Nothing | Letter::Water)
    };
    let is_water = |at: IVec2| level.get(at) == Letter::Water;
    let mut wet = BTreeSet::new();
    for (at, letter) in level.cells() {
        let (left, right) = (at - IVec2::X, at + IVec2::X);
        let is_shore = match letter {
            Letter::RisingSlope => is_water(left),
            Letter::FallingSlope => is_water(right),
            _ => false,
        };
        if is_shore || letter == Letter::Water {
            wet.insert((at.x, at.y));
        } else if stands(letter) && !stands(level.get(left)) {
            let run = (at.x..).map(|x| IVec2::new(x, at.y));
            let run: Vec<_> = run.take_while(|at| stands(level.get(*at))).collect();
            let ends = [left, at + IVec2::X * run.len() as i32].map(|end| level.get(end));
            let is_held = ends.iter().all(|end| *end != Letter::Nothing);
            let beside = ends.iter().filter(|end| **end == Letter::Water).count();
            let is_under = |at: &IVec2| wet.contains(&(at.x, at.y - 1));
            let is_over = |at: &IVec2| is_water(at + IVec2::Y);
            let is_within =
                beside == 2 || run.iter().any(is_under) || (beside == 1 && run.iter().any(is_over));
            if is_held && is_within {
                wet.extend(run.iter().map(|at| (at.x, at.y)));
            }
        }
    }
    wet
}

/// Upright runs of water, by column and top row. Each has its waterline at its own top.
fn columns(level: &Level<'_>) -> BTreeMap<(i32, i32), Pool> {
    let wet: Vec<_> = wet_cells(level).into_iter().map(IVec2::from).collect();
    let column = |run: &[IVec2]| {
        let cells = CellRect { min: *run.first()?, max: *run.last()? };
        let above = level.get(cells.min - IVec2::Y);
        let is_open = !above.is_block() && !above.is_slope();
        Some((cells.min.into(), Pool { cells, waterline: cells.min.y, is_open }))
    };
    wet.chunk_by(|upper, lower| upper + IVec2::Y == *lower).filter_map(column).collect()
}

/// Water under a ceiling takes the waterline of the nearest open water that it joins, so that a body
/// in a flooded tunnel is wholly under. Sealed water takes that of its highest part.
fn level_under_ceilings(columns: &mut BTreeMap<(i32, i32), Pool>) {
    let open = columns.iter().filter(|(_, column)| column.is_open).map(|(key, _)| *key);
    let mut from_the_top: Vec<_> = columns.keys().copied().collect();
    from_the_top.sort_by_key(|&(x, y)| (y, x));
    let sources: Vec<Vec<_>> =
        [open.collect()].into_iter().chain(from_the_top.into_iter().map(|key| vec![key])).collect();
    let mut levelled = BTreeSet::new();
    for keys in sources {
        let mut waiting: VecDeque<_> =
            keys.into_iter().filter(|key| levelled.insert(*key)).collect();
        while let Some(from) = waiting.pop_front().and_then(|key| columns.get(&key).copied()) {
            let CellRect { min, max } = from.cells;
            for x in [min.x - 1, min.x + 1] {
                let beside = columns.range_mut((x, i32::MIN)..=(x, max.y)).rev();
                for (key, column) in beside.take_while(|(_, column)| column.cells.max.y >= min.y) {
                    if levelled.insert(*key) {
                        column.waterline = column.waterline.min(from.waterline);
                        waiting.push_back(*key);
                    }
                }
            }
        }
    }
}
