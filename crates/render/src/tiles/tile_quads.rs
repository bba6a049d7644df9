//! The quad and the mean colour of each kind of cell in a map, each worked out once.

use std::sync::Arc;

use belfry_scene::{
    Color, Document,
    tiles::{Cell, Flips, Tilemap, Tileset},
};
use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use super::DrawContext;
use crate::{atlas::Region, bounds::Bounds, draw_list::Quad};

/// A map's tilesets as they were at one time, to tell whether what was made from them still holds.
#[derive(Debug, Default)]
pub(crate) struct Tilesets(Vec<Option<Arc<Tileset>>>);

impl Tilesets {
    pub fn new(document: &Document, map: &Tilemap) -> Self {
        Self(map.tilesets.iter().map(|path| document.tilesets.get(path).cloned()).collect())
    }

    pub fn are_for(&self, document: &Document, map: &Tilemap) -> bool {
        let now = map.tilesets.iter().map(|path| document.tilesets.get(path).map(Arc::as_ptr));
        now.eq(self.0.iter().map(|tileset| tileset.as_ref().map(Arc::as_ptr)))
    }

    /// A cell's tileset, and its tile's number there.
    pub fn of(&self, cell: Cell) -> Option<(&Tileset, u32)> {
        let (tileset, number) = cell.tile()?;
        Some((self.0.get(tileset)?.as_deref()?, number))
    }
}

/// One cell's tile, measured in cells.
#[derive(Clone, Copy)]
pub(super) struct TileQuad {
    pub quad: Quad,
    pub region: Region,
    pub overhangs: bool,
    pub is_animated: bool,
}

pub(super) struct TileQuads {
    tilesets: Tilesets,
    cell_size: DVec2,
    /// All that any tile of cell 0, 0 may cover, in cells.
    extent: Bounds,
    tile_quads: FxHashMap<Cell, TileQuad>,
    colours: FxHashMap<Cell, [u8; 4]>,
}

impl TileQuads {
    pub fn new(document: &Document, map: &Tilemap) -> Self {
        let (tilesets, cell_size) = (Tilesets::new(document, map), map.cell_size);
        let mut extent = Bounds::UNIT;
        for tileset in tilesets.0.iter().flatten() {
            // No tile has the last number, so it stands for those with default settings.
            for number in tileset.tiles.keys().copied().chain([u32::MAX]) {
                for diagonal in [false, true] {
                    let flips = Flips { diagonal, ..Flips::default() };
                    let placement = place_tile(tileset, number, flips, cell_size);
                    extent = extent.union(Bounds::UNIT.through(placement));
                }
            }
        }
        let (tile_quads, colours) = Default::default();
        Self { tilesets, cell_size, extent, tile_quads, colours }
    }

    pub fn is_for(&self, document: &Document, map: &Tilemap) -> bool {
        self.cell_size == map.cell_size && self.tilesets.are_for(document, map)
    }

    /// The cells whose tiles may be seen in `seen`.
    pub fn cells_reaching(&self, seen: Bounds) -> Bounds {
        Bounds { min: seen.min - self.extent.max + 1.0, max: seen.max - self.extent.min }
    }

    /// What an animated cell shows at that time.
    pub fn shown(&self, cell: Cell, seconds: f64) -> Cell {
        let frame = || {
            let (tileset, number) = self.tilesets.of(cell)?;
            Cell::new(cell.tile()?.0, tileset.shown(number, seconds))
        };
        frame().map_or(cell, |frame| frame.with_flips(cell.flips()))
    }

    /// A tile that its tileset or picture lacks looks like a missing picture.
    pub fn tile_quad(&mut self, cell: Cell, context: &mut DrawContext<'_>) -> TileQuad {
        *self.tile_quads.entry(cell).or_insert_with(|| {
            let tile = self.tilesets.of(cell);
            let region = tile.and_then(|(tileset, number)| region_of(tileset, number, context));
            let region = region.unwrap_or(context.atlas.missing);
            let placement = tile.map_or(DAffine2::IDENTITY, |(tileset, number)| {
                place_tile(tileset, number, cell.flips(), self.cell_size)
            });
            TileQuad {
                quad: Quad::new(placement, region, Color::WHITE),
                region,
                overhangs: Bounds::UNIT.through(placement).union(Bounds::UNIT) != Bounds::UNIT,
                is_animated: tile
                    .is_some_and(|(tileset, number)| !tileset.tile(number).animation.is_empty()),
            }
        })
    }

    /// What a cell looks like from far away.
    pub fn colour(&mut self, cell: Cell, context: &mut DrawContext<'_>) -> [u8; 4] {
        if let Some(colour) = self.colours.get(&cell) {
            return *colour;
        }
        let region = self.tile_quad(cell, context).region;
        *self.colours.entry(cell).or_insert(context.atlas.mean_colour(region))
    }
}

/// Takes a tile's unit square to where it lies in cell 0, 0, measured in cells.
fn place_tile(tileset: &Tileset, number: u32, flips: Flips, cell_size: DVec2) -> DAffine2 {
    // Dividing gives exactly 1 for a tile of the cell's size, as multiplying by a reciprocal may not.
    let placement = tileset.cell_from_tile(number, flips, cell_size);
    DAffine2::from_cols(
        placement.x_axis / cell_size,
        placement.y_axis / cell_size,
        placement.translation / cell_size,
    )
}

fn region_of(tileset: &Tileset, number: u32, context: &mut DrawContext<'_>) -> Option<Region> {
    let (path, corner) = tileset.source_of(number)?;
    let Some(corner) = corner else { return context.atlas.region(path, context.pictures) };
    let (corner, size) = (corner.as_uvec2(), tileset.tile_size.as_uvec2());
    // The sheet is the whole image, with all its frames.
    let mut is_on_sheet = false;
    let region = context.atlas.part(path, context.pictures, |picture| {
        is_on_sheet = corner.saturating_add(size).cmple(picture.image.dimensions().into()).all();
        (if is_on_sheet { corner } else { glam::UVec2::ZERO }, size)
    });
    region.filter(|_| is_on_sheet)
}
