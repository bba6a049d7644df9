//! Merging cells into boxes, for showing a map's collision.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use crate::{CHUNK_SIDE, Chunk, Rect};

const SIDE: i64 = CHUNK_SIDE as i64;

/// Neighbours of one value in a row: the first column, the column after the last, and the value.
type Run = (i64, i64, u16);

/// Covers the cells that aren't 0 with few boxes, measured in cells, each with the one value that all its cells have.
///
/// Rows are joined into runs, and equal runs on top of each other into boxes, across chunk borders too. The boxes come
/// in reading order of their top left corners.
pub fn merge_cells<'a>(chunks: impl IntoIterator<Item = (IVec2, &'a Chunk)>) -> Vec<(Rect, u16)> {
    let mut bands: BTreeMap<i32, BTreeMap<i32, &Chunk>> = BTreeMap::new();
    for (at, chunk) in chunks {
        bands.entry(at.y).or_default().insert(at.x, chunk);
    }
    let mut boxes: Vec<(Rect, u16)> = Vec::new();
    let mut above: Vec<(Run, usize)> = Vec::new();
    for (&band_y, band) in &bands {
        for row in 0..CHUNK_SIDE {
            let top = (i64::from(band_y) * SIDE + row as i64) as f64;
            let extend_or_start = |run: Run| {
                let same_above = above
                    .binary_search_by_key(&run, |&(run, _)| run)
                    .ok()
                    .map(|found| above[found].1);
                let index =
                    same_above.filter(|&index| boxes[index].0.max.y == top).unwrap_or_else(|| {
                        boxes.push((
                            Rect {
                                min: DVec2::new(run.0 as f64, top),
                                max: DVec2::new(run.1 as f64, top),
                            },
                            run.2,
                        ));
                        boxes.len() - 1
                    });
                boxes[index].0.max.y += 1.0;
                (run, index)
            };
            above = runs(band, row).into_iter().map(extend_or_start).collect();
        }
    }
    boxes
}

fn runs(band: &BTreeMap<i32, &Chunk>, row: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (&chunk_x, chunk) in band {
        let cells = &chunk[row * CHUNK_SIDE..][..CHUNK_SIDE];
        // Most rows of a large map are all rock or all air, and are taken whole.
        let width = if cells[1..] == cells[..CHUNK_SIDE - 1] { CHUNK_SIDE } else { 1 };
        for (column, &value) in (i64::from(chunk_x) * SIDE..).zip(cells.iter().step_by(width)) {
            let end = column + width as i64;
            match runs.last_mut() {
                Some(run) if run.1 == column && run.2 == value => run.1 = end,
                _ if value != 0 => runs.push((column, end, value)),
                _ => {}
            }
        }
    }
    runs
}
