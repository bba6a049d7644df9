//! Rule tiles: layers that are drawn from another by patterns of neighbours.
//!
//! What the rules lay is stored as ordinary cells, so nothing that draws or runs a map knows of them.
//! After an edit, only the cells that it can have changed are drawn again. A layer holds one tile a
//! cell, so tiles that lie over others go on further layers, which are stacked on the rules' own.

mod chance;
mod fitting;
mod pattern;

use std::{cmp::Reverse, collections::BTreeSet};

use belfry_scene::tiles::{CHUNK_SIDE, Cell, CellRect, Grid, Rules, TileLayer, Tilemap};
use fitting::{Fitter, Piece, grown};
use glam::IVec2;
pub use pattern::{MAX_BLOCK_SIDE, Pattern, Test, block_text, read_block};

use super::{layers::free_name, tilesets};
use crate::EditError;

/// Brings the layers that have rules into line with what has changed since `before`.
pub fn redraw(map: &mut Tilemap, before: &Tilemap) -> Result<(), EditError> {
    let mut before = before.clone();
    follow_rename(map, &mut before);
    let all = rules_of(map);
    // A layer whose rules have gone is an ordinary one again.
    let is_freed = |layer: &&mut TileLayer| all.iter().all(|(name, _)| *name != layer.stacked_on);
    map.layers.iter_mut().filter(is_freed).for_each(|layer| layer.stacked_on.clear());
    for (name, rules) in all {
        let Some(fitter) = Fitter::new(map, &rules)? else { continue };
        let stale = stale_cells(map, &name, &fitter, &before)?;
        draw(map, &name, &fitter, &stale)?;
    }
    Ok(())
}

/// The reverse of [`redraw`]: the cells that it drew again become as `before` has them.
pub fn take_back(map: &mut Tilemap, before: &Tilemap) -> Result<(), EditError> {
    for (name, rules) in rules_of(map) {
        let Some(fitter) = Fitter::new(map, &rules)? else { continue };
        let stale = stale_cells(map, &name, &fitter, before)?;
        for layer in map.layers.iter_mut().filter(|it| is_in_stack(it, &name)) {
            let old = before.layers.iter().find(|it| it.name == layer.name);
            for (at, _) in stale.tiles() {
                layer.cells.set(at, old.map_or(Cell::EMPTY, |it| it.cells.get(at)));
            }
        }
    }
    Ok(())
}

/// The place of the layer whose rules draw this one.
pub fn owner_of(map: &Tilemap, index: usize) -> Option<usize> {
    let layer = map.layers.get(index)?;
    let is_owner = |it: &TileLayer| it.rules.is_some() && is_in_stack(layer, &it.name);
    map.layers.iter().position(is_owner)
}

fn is_in_stack(layer: &TileLayer, name: &str) -> bool {
    layer.name == name || (layer.stacked_on == name && !name.is_empty())
}

fn rules_of(map: &Tilemap) -> Vec<(String, Rules)> {
    map.layers.iter().filter_map(|it| Some((it.name.clone(), it.rules.clone()?))).collect()
}

/// Layers name each other, so a new name is put wherever the old one was, in both maps.
fn follow_rename(map: &mut Tilemap, before: &mut Tilemap) {
    let only_in = |one: &Tilemap, other: &Tilemap| {
        let names = BTreeSet::from_iter(other.layers.iter().map(|it| &it.name));
        one.layers.iter().map(|it| &it.name).find(|it| !names.contains(it)).cloned()
    };
    let Some((old, new)) = only_in(before, map).zip(only_in(map, before)) else { return };
    let place = |map: &Tilemap, name: &str| map.layers.iter().position(|it| it.name == name);
    if old.is_empty() || place(before, &old) != place(map, &new) {
        return;
    }
    for TileLayer { name, stacked_on, rules, .. } in map.layers.iter_mut().chain(&mut before.layers)
    {
        let of_rules = rules.iter_mut().flat_map(|it| [&mut it.source, &mut it.cleared_by]);
        of_rules
            .chain([name, stacked_on])
            .filter(|it| **it == old)
            .for_each(|it| it.clone_from(&new));
    }
}

fn chunk_rect(chunk: IVec2) -> CellRect {
    CellRect { min: chunk * CHUNK_SIDE, max: (chunk + 1) * CHUNK_SIDE - 1 }
}

fn enclose(places: impl Iterator<Item = IVec2>) -> Option<CellRect> {
    places.map(|at| CellRect::between(at, at)).reduce(|all, one| all.including(one.min))
}

/// The cells to draw again, as a grid with any tile in them.
fn stale_cells(
    map: &Tilemap,
    name: &str,
    now: &Fitter<'_>,
    before: &Tilemap,
) -> Result<Grid, EditError> {
    let (mut stale, mark) = (Grid::default(), Cell::new(0, 0).unwrap_or_default());
    let old_rules =
        before.layers.iter().find(|it| it.name == name).and_then(|it| it.rules.as_ref());
    let same =
        old_rules.filter(|old| draw_alike(old, now.rules) && before.cell_size == map.cell_size);
    let Some(was) = same.map(|rules| Fitter::new(before, rules)).transpose()?.flatten() else {
        let margin = now.reach + Pattern::MAX_RADIUS;
        let drawn =
            map.layers.iter().filter(|it| is_in_stack(it, name)).flat_map(|it| it.cells.chunks());
        let rects = now.source.chunks().map(|(chunk, _)| grown(chunk_rect(chunk), margin));
        let rects = rects.chain(drawn.map(|(chunk, _)| chunk_rect(chunk)));
        for rect in rects.chain([grown(CellRect::between(IVec2::ZERO, now.rules.size), margin)]) {
            let row = vec![mark; rect.size().x as usize];
            (rect.min.y..=rect.max.y).for_each(|y| stale.set_row(rect.min.with_y(y), &row));
        }
        return Ok(stale);
    };
    for (new, old) in [(&now.source, &was.source), (&now.cleared, &was.cleared)] {
        for chunk in new.changed_chunks(old) {
            let changed = chunk_rect(chunk).cells().filter(|at| new.get(*at) != old.get(*at));
            let Some(near) = enclose(changed).map(|it| grown(it, Pattern::MAX_RADIUS)) else {
                continue;
            };
            let windows = (now.window(near), was.window(near));
            for at in near.cells() {
                let (fits, fitted) = (now.fits(&windows.0, at), was.fits(&windows.1, at));
                if fits != fitted {
                    let cells =
                        fits.into_iter().chain(fitted).flat_map(|fit| now.footprint(at, fit));
                    cells.for_each(|at| stale.set(at, mark));
                }
            }
        }
    }
    Ok(stale)
}

/// Whether they differ in names at most.
fn draw_alike(a: &Rules, b: &Rules) -> bool {
    let unnamed = |rules: &Rules| {
        let mut rules = rules.clone();
        rules.list.iter_mut().for_each(|rule| rule.name.clear());
        rules
    };
    a == b || unnamed(a) == unnamed(b)
}

fn draw(map: &mut Tilemap, name: &str, fitter: &Fitter<'_>, stale: &Grid) -> Result<(), EditError> {
    let Some(path) = fitter.rules.tileset.as_ref().filter(|_| !stale.is_empty()) else {
        return Ok(());
    };
    let tileset = tilesets::attach(map, path)?;
    let mut stack =
        Vec::from_iter((0..map.layers.len()).filter(|it| is_in_stack(&map.layers[*it], name)));
    for (chunk, cells) in stale.chunks() {
        let places = || cells.tiles().map(|(at, _)| chunk * CHUNK_SIDE + at);
        let Some(near) = enclose(places()).map(|it| grown(it, fitter.reach)) else { continue };
        let (window, mut pieces) = (fitter.window(near), Vec::new());
        near.cells().for_each(|at| fitter.lay(&window, at, &mut pieces));
        pieces.retain(|it| Grid::chunk_of(it.at) == chunk && !stale.get(it.at).is_empty());
        pieces.sort_by_key(|it| (it.at.to_array(), Reverse(it.rule)));
        for index in &stack {
            let cells = &mut map.layers[*index].cells;
            if cells.chunk(chunk).is_some() {
                places().for_each(|at| cells.set(at, Cell::EMPTY));
            }
        }
        for pile in pieces.chunk_by(|a, b| a.at == b.at) {
            let mut lowest = 0;
            for piece in pile {
                let depth = sheet_for(map, name, &mut stack, lowest, piece);
                let cell =
                    Cell::new(tileset, piece.tile).unwrap_or_default().with_flips(piece.flips);
                map.layers[stack[depth]].cells.set(piece.at, cell);
                lowest = depth + 1;
            }
        }
    }
    Ok(())
}

/// The lowest layer of the stack, from `lowest` on, that has the piece's offset and opacity. It is added if need be.
fn sheet_for(
    map: &mut Tilemap,
    name: &str,
    stack: &mut Vec<usize>,
    lowest: usize,
    piece: &Piece,
) -> usize {
    let own = stack.iter().map(|it| &map.layers[*it]).find(|it| it.name == name);
    let own = own.unwrap_or(&map.layers[stack[0]]);
    let (offset, opacity) = (own.offset + piece.nudge, own.opacity * piece.opacity);
    let suits = |depth: &usize| {
        let layer = &map.layers[stack[*depth]];
        (layer.offset, layer.opacity) == (offset, opacity)
    };
    if let Some(depth) = (lowest..stack.len()).find(suits) {
        return depth;
    }
    let TileLayer { visible, solid, tint, sort_layer, .. } = *own;
    let sheet = TileLayer {
        name: free_name(name, map.layers.iter().map(|it| &it.name)),
        stacked_on: name.into(),
        visible,
        solid,
        tint,
        sort_layer,
        offset,
        opacity,
        ..TileLayer::default()
    };
    let place = stack.last().map_or(0, |last| last + 1);
    map.layers.insert(place, sheet);
    stack.push(place);
    stack.len() - 1
}
