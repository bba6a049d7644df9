//! A grid in a file: `(row, first column, "cells")` on a line, with `7*38` for a run of one cell.

use std::{collections::HashSet, fmt::Write};

use belfry_reflect::ron_file::{Element, FileError, Writer};
use glam::IVec2;

use super::{CHUNK_SIDE, Cell, Grid};
use crate::limits::MAX_CHUNKS;

/// `room` is how many more chunks the file may have.
pub(super) fn read(rows: Element<'_>, room: &mut usize) -> Result<Grid, FileError> {
    let (mut grid, mut seen) = (Grid::default(), HashSet::new());
    for row in rows.items()? {
        let (y, x, text): (i32, i32, String) = row.parse()?;
        if !seen.insert(y) {
            return Err(row.error(format!("row {y} is given twice")));
        }
        read_row(&mut grid, IVec2::new(x, y), &text, *room).map_err(|cause| row.error(cause))?;
    }
    *room -= grid.chunks().len();
    Ok(grid)
}

fn read_row(grid: &mut Grid, mut start: IVec2, text: &str, room: usize) -> Result<(), String> {
    let reach = -i64::from(Grid::REACH)..i64::from(Grid::REACH);
    let mut pending = Vec::new();
    for word in text.split_ascii_whitespace().chain([".*0"]) {
        let (cell, count) = word.split_once('*').unwrap_or((word, "1"));
        let cell = cell.parse::<Cell>().map_err(|error| error.to_string())?;
        let count: u32 =
            count.parse().map_err(|_| format!("`{word}` needs a count after its `*`"))?;
        let end = i64::from(start.x) + pending.len() as i64 + i64::from(count);
        if !reach.contains(&start.y.into()) || i64::from(start.x) < reach.start || end > reach.end {
            return Err(format!("the row is past the limit of {} cells from zero", Grid::REACH));
        }
        let too_many = grid.chunks().len() > room
            || (!cell.is_empty() && (pending.len() + count as usize) / CHUNK_SIDE as usize > room);
        if !cell.is_empty() && !too_many {
            pending.extend(std::iter::repeat_n(cell, count as usize));
            continue;
        }
        grid.set_row(start, &pending);
        pending.clear();
        start.x = end as i32;
        if too_many || grid.chunks().len() > room {
            return Err(format!(
                "the map is past the limit of {MAX_CHUNKS} blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
            ));
        }
    }
    Ok(())
}

pub(super) fn write(out: &mut Writer, grid: &Grid) {
    let chunks = grid.chunks().collect::<Vec<_>>();
    out.block("rows: [", |out| {
        for band in chunks.chunk_by(|a, b| a.0.y == b.0.y) {
            for row in 0..CHUNK_SIDE {
                let y = band[0].0.y * CHUNK_SIDE + row;
                let span = (row * CHUNK_SIDE) as usize..((row + 1) * CHUNK_SIDE) as usize;
                let cells = band.iter().flat_map(|(place, chunk)| {
                    (place.x * CHUNK_SIDE..).zip(chunk.cells()[span.clone()].iter().copied())
                });
                let (x, text) = row_text(cells.filter(|(_, cell)| !cell.is_empty()));
                if !text.is_empty() {
                    out.line(&format!("({y}, {x}, \"{text}\"),"));
                }
            }
        }
    });
}

/// The first column and the words, given each tile with its column.
fn row_text(tiles: impl Iterator<Item = (i32, Cell)>) -> (i32, String) {
    let mut tiles = tiles.peekable();
    let first = tiles.peek().map_or(0, |(x, _)| *x);
    let (mut text, mut next) = (String::new(), first);
    let mut push = |cell: Cell, count: i32| match count {
        0 => Ok(()),
        1 => write!(text, "{cell} "),
        _ => write!(text, "{cell}*{count} "),
    };
    while let Some((x, cell)) = tiles.next() {
        let mut count = 1;
        while tiles.next_if_eq(&(x + count, cell)).is_some() {
            count += 1;
        }
        push(Cell::EMPTY, x - next).and_then(|()| push(cell, count)).ok();
        next = x + count;
    }
    text.pop();
    (first, text)
}
