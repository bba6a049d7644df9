//! Measuring a tile layer: which tiles it has, how many are blocks, and where its surface lies.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, TileLayer};
use glam::{DVec2, IVec2};

use super::{MapLayer, MapTileset, objects::bounds, silhouette::Silhouette};

/// The most cells that are looked at to tell whether two layers lie in the same places.
const SAMPLES: usize = 256;

/// A tileset's place among the map's, and a tile's number in it.
pub type TileId = (usize, u32);

pub struct Survey {
    /// How often each tile is laid.
    pub tiles: BTreeMap<TileId, usize>,
    pub count: usize,
    /// The share of its cells whose art is no ornament.
    pub block_share: f64,
    /// The corners of the box round its cells, in units.
    pub corners: [DVec2; 2],
    /// The middles of some cells that have none above them, in units.
    surface: Vec<DVec2>,
    /// Roughly how wide all such cells are together.
    pub surface_width: f64,
}

impl Survey {
    pub fn of(layer: &MapLayer, sets: &[MapTileset]) -> Self {
        let mut tiles = BTreeMap::new();
        let chunks = layer.stack.iter().flat_map(|it| it.cells.chunks());
        for run in chunks.flat_map(|(_, chunk)| chunk.cells().chunk_by(Cell::eq)) {
            if let Some(id) = run[0].tile() {
                *tiles.entry(id).or_default() += run.len();
            }
        }
        let count: usize = tiles.values().sum();
        let is_block = |&(set, number): &TileId| {
            !sets[set].silhouette(number).is_ornament(sets[set].size_of(number))
        };
        let blocks: usize =
            tiles.iter().filter(|(id, _)| is_block(id)).map(|(_, count)| count).sum();
        let place = |sheet: &TileLayer, at: IVec2| sheet.offset + at.as_dvec2() * layer.cell_size;
        let corners = layer.stack.iter().filter_map(|sheet| {
            sheet.cells.bounds().map(|it| [place(sheet, it.min), place(sheet, it.max + 1)])
        });
        let (mut surface, mut surface_width) = (Vec::new(), 0.0);
        for sheet in &layer.stack {
            let (stride, before) = (sheet.cells.chunks().len() / SAMPLES + 1, surface.len());
            // A large layer is sampled by chunks, so that this takes no longer as it grows.
            for (chunk_place, chunk) in sheet.cells.chunks().step_by(stride) {
                let cells =
                    chunk.tiles().map(|(at, _)| chunk_place * belfry_scene::tiles::CHUNK_SIDE + at);
                let tops = cells.filter(|at| sheet.cells.get(*at - IVec2::Y).is_empty());
                surface.extend(tops.map(|at| place(sheet, at) + layer.cell_size / 2.0));
            }
            surface_width += ((surface.len() - before) * stride) as f64 * layer.cell_size.x;
        }
        let surface = surface.iter().copied().step_by(surface.len() / SAMPLES + 1).collect();
        let block_share = blocks as f64 / count.max(1) as f64;
        Self {
            tiles,
            count,
            block_share,
            corners: bounds(corners.flatten()),
            surface,
            surface_width,
        }
    }

    pub fn size(&self) -> DVec2 {
        self.corners[1] - self.corners[0]
    }

    pub fn bottom(&self) -> f64 {
        self.corners[1].y
    }

    /// Whether most of its surface passes the test.
    pub fn mostly(&self, test: impl Fn(DVec2) -> bool) -> bool {
        self.surface.iter().filter(|point| test(**point)).count() * 2 > self.surface.len()
    }

    /// The tile that takes up most of a layer with no gaps, from its top row down.
    pub fn sky(&self, layer: &MapLayer, sets: &[MapTileset]) -> Option<TileId> {
        const SMALLEST_MAP: usize = 100;
        let cells = (self.size() / layer.cell_size).element_product();
        let (id, count) = self.tiles.iter().max_by_key(|(_, count)| **count)?;
        let marks = sets[id.0].marks_of(id.1);
        let is_sky = self.count >= SMALLEST_MAP
            && self.count as f64 >= 0.95 * cells
            && (self.count / 2..self.count).contains(count)
            && marks.marks.clue.is_none()
            && marks.shapes.is_empty()
            && sets[id.0].silhouette(id.1) == Silhouette::Block
            && self.mostly(|point| layer.tile_at(point) == Some(*id))
            && !self.mostly(|point| layer.tile_at(point.with_y(self.bottom() - 0.5)) == Some(*id));
        is_sky.then_some(*id)
    }
}
