//! Merging a tilemap.
//!
//! A cell names its tileset by a place in the map's list, and each side may have changed that list.
//! So the lists are merged first, and the cells of all three versions are renumbered to fit; only
//! then are they compared. A tileset that one side removed stays if the merged map has its tiles.

use std::collections::HashSet;

use belfry_reflect::ron_file::{Item, align_by};
use belfry_scene::tiles::Cell;

use crate::{
    choices::{Merger, Shared, unquoted},
    fields::comments,
    lists::Slot,
    rows::{cells_text, runs},
};

impl Merger<'_> {
    /// `None` if the two have more tilesets than a map may.
    pub fn map(&mut self, maps: Shared) -> Option<Item> {
        let lists = maps.field("tilesets").shared()?;
        let slots = self.slots(lists, |base, (side, list)| {
            align_by(base, list, |old, new, same_place| {
                let is_moved = file_name(old) == file_name(new)
                    || (same_place
                        && !tiles_of(maps.base?, old).is_disjoint(&tiles_of(maps.side(side), new)));
                is_moved.then_some(0)
            })
        });
        let (mut kept, mut removed) = (Vec::new(), Vec::new());
        for slot in slots {
            let paths = slot.items(lists);
            match self.inside("Tilesets".into(), |merger| merger.whole(paths)) {
                Some(path) => kept.push((slot, path)),
                None => removed.push((slot, paths.ours.or(paths.theirs).or(paths.base)?.clone())),
            }
        }
        let first_removed = kept.len();
        let (slots, paths): (Vec<Slot>, Vec<Item>) = kept.into_iter().chain(removed).unzip();
        let list = Item { comments: comments(lists), ..lists.ours.with_items(paths) };

        let mut maps = maps.cloned();
        let fit = |map: &mut Item, place: fn(&Slot) -> Option<usize>| {
            *map.get_mut("tilesets")? = list.clone();
            renumber(map, |old| {
                slots.iter().position(|slot| place(slot) == Some(old)).unwrap_or(old)
            })
        };
        fit(&mut maps.ours, |slot| slot.ours)?;
        fit(&mut maps.theirs, |slot| slot.theirs)?;
        maps.base.as_mut().map_or(Some(()), |base| fit(base, |slot| slot.base))?;
        let mut merged = self.item(maps.borrowed().map(Some))?;

        for index in (first_removed..slots.len()).rev() {
            let is_its =
                |(cell, _): (Cell, usize)| cell.tile().is_some_and(|(set, _)| set == index);
            if !all_rows(&merged).flat_map(runs).any(is_its) {
                merged.get_mut("tilesets")?.items.remove(index);
                renumber(&mut merged, |old| old - usize::from(old > index))?;
            }
        }
        Some(merged)
    }
}

fn file_name(path: &Item) -> Option<&str> {
    unquoted(path).rsplit('/').next()
}

/// How alike two layers or stamps with different names are. A renamed one keeps most of its tiles.
pub(crate) fn likeness(old: &Item, new: &Item, same_place: bool) -> Option<usize> {
    let [old, new] = [old, new].map(|layer| tiles_by_row(rows_of(layer)));
    let shared = old.intersection(&new).count();
    (if old.is_empty() { same_place } else { 2 * shared >= old.len() }).then_some(shared)
}

fn rows_of(layer: &Item) -> impl Iterator<Item = &Item> {
    layer.get("rows").into_iter().flat_map(|rows| &rows.items)
}

fn all_rows(map: &Item) -> impl Iterator<Item = &Item> {
    map.items.iter().filter(|it| has_cells(it)).flat_map(|list| &list.items).flat_map(rows_of)
}

fn has_cells(field: &Item) -> bool {
    matches!(field.name(), "layers" | "stamps")
}

/// Each row's number with each tile that is in it: a quick sketch of a layer.
fn tiles_by_row<'a>(rows: impl Iterator<Item = &'a Item>) -> HashSet<(&'a str, (usize, u32))> {
    let of_row = |row: &'a Item| {
        runs(row)
            .filter_map(move |(cell, _)| Some((row.items.first()?.text.as_str(), cell.tile()?)))
    };
    rows.flat_map(of_row).collect()
}

/// That sketch for one tileset of a map, whatever its place in the list.
fn tiles_of<'a>(map: &'a Item, path: &Item) -> HashSet<(&'a str, u32)> {
    let index = map.get("tilesets").and_then(|list| list.items.iter().position(|it| it == path));
    let tiles = tiles_by_row(all_rows(map)).into_iter();
    tiles.filter(|(_, (set, _))| Some(*set) == index).map(|(row, (_, tile))| (row, tile)).collect()
}

fn renumber(map: &mut Item, new_place: impl Fn(usize) -> usize) -> Option<()> {
    let places = Vec::from_iter((0..Cell::MAX_TILESETS).map(new_place));
    if places.iter().copied().eq(0..Cell::MAX_TILESETS) {
        return Some(());
    }
    let renumbered = |(cell, count): (Cell, usize)| match cell.tile() {
        Some((set, tile)) => Some((Cell::new(places[set], tile)?.with_flips(cell.flips()), count)),
        None => Some((cell, count)),
    };
    let layers = map.items.iter_mut().filter(|it| has_cells(it)).flat_map(|list| &mut list.items);
    for row in layers.filter_map(|layer| layer.get_mut("rows")).flat_map(|rows| &mut rows.items) {
        let runs = runs(row).map(renumbered).collect::<Option<Vec<_>>>()?;
        row.items.get_mut(2)?.text = cells_text(runs.into_iter());
    }
    Some(())
}
