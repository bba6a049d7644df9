//! Sets of cells, kept as runs along rows so that large ones are cheap.
//!
//! Runs are kept sorted and merged, so a union is a sort and one pass, and the cost follows a
//! region's height rather than its area.

use belfry_scene::tiles::{CHUNK_SIDE, Cell, CellRect, Grid};
use glam::IVec2;

use crate::EditError;

/// One use of a tool covers at most this many cells.
pub const MAX_CELLS: i64 = 2048 * 2048;
/// And reaches at most this far, which is also the largest stamp that a file holds.
const MAX_SIDE: i32 = 8192;

/// Columns `left` to `right` of one row, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub row: i32,
    pub left: i32,
    pub right: i32,
}

impl Run {
    pub fn start(self) -> IVec2 {
        IVec2::new(self.left, self.row)
    }

    pub fn places(self) -> impl Iterator<Item = IVec2> {
        (self.left..=self.right).map(move |x| IVec2::new(x, self.row))
    }

    pub fn read(self, grid: &Grid) -> Vec<Cell> {
        let (mut cells, mut at) = (Vec::new(), self.start());
        while at.x <= self.right {
            let inside = at.rem_euclid(IVec2::splat(CHUNK_SIDE));
            let count = (CHUNK_SIDE - inside.x).min(self.right - at.x + 1);
            match grid.chunk(Grid::chunk_of(at)) {
                Some(chunk) => {
                    let first = (inside.y * CHUNK_SIDE + inside.x) as usize;
                    cells.extend_from_slice(&chunk.cells()[first..first + count as usize]);
                }
                None => cells.resize(cells.len() + count as usize, Cell::EMPTY),
            }
            at.x += count;
        }
        cells
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// In reading order. No two touch.
    runs: Vec<Run>,
}

impl Region {
    pub(super) fn of_runs(runs: impl IntoIterator<Item = Run>) -> Self {
        let mut runs: Vec<Run> = runs.into_iter().collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.row == kept.row && next.left <= kept.right + 1;
            if touches {
                kept.right = kept.right.max(next.right);
            }
            touches
        });
        Self { runs }
    }

    /// Refuses a rectangle past the limits.
    pub fn of_rects(rects: impl IntoIterator<Item = CellRect>) -> Result<Self, EditError> {
        let mut runs = Vec::new();
        for rect in rects {
            refuse_huge(rect)?;
            let run = |row| Run { row, left: rect.min.x, right: rect.max.x };
            runs.extend((rect.min.y..=rect.max.y).map(run));
            if runs.len() as i64 > MAX_CELLS {
                return Err(too_large());
            }
        }
        let region = Self::of_runs(runs);
        if region.cell_count() > MAX_CELLS { Err(too_large()) } else { Ok(region) }
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().copied()
    }

    /// With all eight neighbours of each cell.
    pub(super) fn grown(&self) -> Self {
        Self::of_runs(self.runs().flat_map(|Run { row, left, right }| {
            (row - 1..=row + 1).map(move |row| Run { row, left: left - 1, right: right + 1 })
        }))
    }

    /// Rectangles that cover it exactly. Like runs of neighbouring rows are one rectangle.
    pub fn rects(&self) -> Vec<CellRect> {
        let rect = |run: Run| CellRect { min: run.start(), max: IVec2::new(run.right, run.row) };
        let mut rects: Vec<CellRect> = self.runs().map(rect).collect();
        rects.sort_unstable_by_key(|rect| (rect.min.x, rect.max.x, rect.min.y));
        rects.dedup_by(|next, kept| {
            let follows = next.min.x == kept.min.x && next.max == kept.max + IVec2::Y;
            if follows {
                kept.max = next.max;
            }
            follows
        });
        rects
    }

    pub fn cell_count(&self) -> i64 {
        self.runs().map(|run| i64::from(run.right - run.left) + 1).sum()
    }
}

pub(super) fn refuse_huge(rect: CellRect) -> Result<(), EditError> {
    let size = rect.size();
    let fits = size.max_element() <= MAX_SIDE && i64::from(size.x) * i64::from(size.y) <= MAX_CELLS;
    if fits { Ok(()) } else { Err(too_large()) }
}

fn too_large() -> EditError {
    format!("That is past a tool's limit of {MAX_CELLS} cells at once, and {MAX_SIDE} a side.")
        .into()
}

/// Every cell from `from` to `to`, each touching the last by a side or a corner.
pub(super) fn line(from: IVec2, to: IVec2) -> Result<impl Iterator<Item = IVec2>, EditError> {
    let way = to - from;
    let steps = way.abs().max_element();
    if steps > 8 * MAX_SIDE {
        return Err(too_large());
    }
    let along = move |step: i32| way.as_dvec2() * f64::from(step) / f64::from(steps.max(1));
    Ok((0..=steps).map(move |step| from + along(step).round().as_ivec2()))
}
