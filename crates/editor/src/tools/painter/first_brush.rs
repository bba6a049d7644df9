//! What to paint with before anything has been chosen. A sheet's first tile is often blank.

use std::collections::BTreeMap;

use belfry_edit::tiles::{Block, Paint, TerrainId};
use belfry_scene::tiles::{Cell, Tileset};
use glam::IVec2;

use super::{Painter, Target, palette::Slots};
use crate::session::Session;

/// How many cells, or tiles, are looked at.
const MAX_LOOKED_AT: usize = 4096;

impl Painter {
    /// Takes the tileset's first terrain; or else its commonest tile on the layer; or else its first full one.
    pub(super) fn take_first_brush(&mut self, session: &Session, target: &Target, index: usize) {
        let Some(tileset) = target.tileset(index) else { return };
        if let Some(first) = tileset.terrains.iter().position(|it| !it.tiles.is_empty()) {
            self.palette.turn_to(index);
            self.terrain = first;
            self.brush.paint = Paint::Terrain(TerrainId { tileset: index, index: first });
            return;
        }
        let used = commonest(target).filter(|(set, _)| *set == index).map(|(_, tile)| tile);
        let tile = used.or_else(|| fullest(session, tileset)).unwrap_or(0);
        self.palette.reveal(index, tile);
        self.brush.paint = Paint::Block(Block::single(Cell::new(index, tile).unwrap_or_default()));
    }
}

/// The tileset and the number of the tile that the layer has most of.
pub fn commonest(target: &Target) -> Option<(usize, u32)> {
    let mut counts = BTreeMap::<_, usize>::new();
    let cells = target.layer()?.cells.tiles().take(MAX_LOOKED_AT);
    cells
        .filter_map(|(_, cell)| cell.tile())
        .for_each(|tile| *counts.entry(tile).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(tile, _)| tile)
}

/// The first of those that show the most, by a few pixels of each.
fn fullest(session: &Session, tileset: &Tileset) -> Option<u32> {
    let picture = session.pictures.get(tileset.picture.as_ref()?).ok()?;
    let gaps = |tile: &u32| {
        let corner = tileset.source_of(*tile).and_then(|(_, corner)| corner).unwrap_or_default();
        let spots =
            (0..16).map(|it| corner + tileset.tile_size * (IVec2::new(it % 4, it / 4) * 2 + 1) / 8);
        let pixels = spots.map(|at| picture.image.get_pixel_checked(at.x as u32, at.y as u32));
        pixels.filter(|pixel| pixel.is_none_or(|it| it[3] == 0)).count()
    };
    (0..Slots::new(session, tileset).on_sheet).take(MAX_LOOKED_AT).min_by_key(gaps)
}
