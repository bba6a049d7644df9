//! Merging one row of a map, cell by cell.

use std::collections::{BTreeMap, BTreeSet};

use belfry_reflect::ron_file::{Comment, Item, Shape};
use belfry_scene::tiles::Cell;

use crate::{
    Side,
    choices::{Merger, Optional, Versions, unquoted},
    fields::comments,
};

/// The runs of a row that Belfry wrote: each cell, and how many of it there are.
pub(crate) fn runs(row: &Item) -> impl Iterator<Item = (Cell, usize)> {
    row.items.get(2).map_or("", unquoted).split(' ').filter_map(|word| {
        let (cell, count) = word.split_once('*').unwrap_or((word, "1"));
        Some((cell.parse().ok()?, count.parse().ok()?))
    })
}

/// The reverse of [`runs`].
pub(crate) fn cells_text(runs: impl Iterator<Item = (Cell, usize)>) -> String {
    let word = |(cell, count): (Cell, usize)| match count {
        1 => cell.to_string(),
        _ => format!("{cell}*{count}"),
    };
    format!("\"{}\"", Vec::from_iter(runs.map(word)).join(" "))
}

/// By column.
fn tiles(row: Option<&Item>) -> BTreeMap<i64, Cell> {
    let mut column = row.and_then(|row| row.items.get(1)?.text.parse().ok()).unwrap_or(0);
    let mut tiles = BTreeMap::new();
    for (cell, count) in row.into_iter().flat_map(runs) {
        let end = column + count as i64;
        if !cell.is_empty() {
            tiles.extend((column..end).map(|column| (column, cell)));
        }
        column = end;
    }
    tiles
}

impl Merger<'_> {
    /// A row that isn't in a file is empty. All the conflicts in one row are settled together.
    pub fn row(&mut self, rows: Optional) -> Option<Item> {
        if let Some(merged) = self.unchanged_side(rows) {
            return merged.cloned();
        }
        let either = rows.ours.or(rows.theirs)?;
        let number = &either.items.first()?.text;
        let [base, ours, theirs] = [rows.base, rows.ours, rows.theirs].map(tiles);
        let cells_at = |column: &i64| {
            let [base, ours, theirs] =
                [&base, &ours, &theirs].map(|row| row.get(column).copied().unwrap_or_default());
            Versions { base, ours, theirs }
        };
        let columns: BTreeSet<i64> = ours.keys().chain(theirs.keys()).copied().collect();
        let contested: Vec<_> = columns
            .iter()
            .filter(|column| self.unchanged_side(cells_at(column)).is_none())
            .collect();
        let side = match contested[..] {
            [] => Side::Ours,
            [first, ..] => {
                let [ours, theirs] = Side::BOTH.map(|side| {
                    let cell = |column: &&i64| match *cells_at(column).side(side) {
                        Cell::EMPTY => "empty".into(),
                        tile => format!("tile {tile}"),
                    };
                    Vec::from_iter(contested.iter().take(20).map(cell)).join(", ")
                });
                let place = match contested.len() {
                    1 => format!("Row {number}, column {first}"),
                    count => format!("Row {number}, {count} cells from column {first}"),
                };
                self.inside(place, |merger| merger.ask(ours, theirs))
            }
        };

        let first = columns.first().copied().unwrap_or(0);
        let mut next = first;
        let runs = columns.iter().flat_map(|column| {
            let (cells, gap) =
                (cells_at(column), column - std::mem::replace(&mut next, column + 1));
            let cell = self.unchanged_side(cells).unwrap_or(*cells.side(side));
            (gap > 0).then_some((Cell::EMPTY, gap as usize)).into_iter().chain([(cell, 1)])
        });
        Some(Item {
            one_line: true,
            items: [number.clone(), first.to_string(), cells_text(runs)].map(Item::atom).into(),
            comments: [
                rows.shared().map_or_else(|| either.comments.clone(), comments),
                inner(rows),
            ]
            .concat(),
            ..Item::empty(Shape::Tuple)
        })
    }
}

/// The comments inside either side's row, each once.
fn inner(rows: Optional) -> Vec<Comment> {
    let [mut ours, theirs] = [rows.ours, rows.theirs].map(|row| {
        Vec::from_iter(row.into_iter().flat_map(|row| &row.items).flat_map(Item::all_comments))
    });
    ours.retain(|comment| !theirs.contains(comment));
    [ours, theirs].concat()
}
