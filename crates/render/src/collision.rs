//! A tilemap's collision as merged boxes, for showing and counting.
//!
//! Boxes are merged and kept by the band, which is one row of chunks, so a brush stroke costs the
//! bands that it touches. A box that ends a band goes on in the next if that starts with its twin.

use std::collections::BTreeMap;

use belfry_physics::{Chunk, merge_cells};
use belfry_scene::{
    Document, NodeId,
    components::Material,
    tiles::{CHUNK_SIDE, Cell, CellRect, Flips, Grid, TileCollision, TileLayer, Tilemap},
};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::tiles::Tilesets;

/// About 4 MiB of them.
const MAX_KEPT_CHUNKS: usize = 2048;

/// Merged boxes, kept from one call to the next.
#[derive(Debug, Default)]
pub struct TileCollisionCache {
    layers: FxHashMap<(NodeId, usize), MergedLayer>,
}

impl TileCollisionCache {
    /// How many boxes stop bodies in a node's map, and how many tiles they are made of. Tiles merge
    /// if they have the same collision and Material; one with Outlines counts as a box by itself.
    pub fn count(&mut self, document: &Document, node: NodeId) -> (usize, usize) {
        let Some((_, map)) = document.tilemap_of(node) else { return (0, 0) };
        let solid = map.layers.iter().enumerate().filter(|(_, layer)| layer.solid);
        solid
            .map(|(index, layer)| self.layer(document, (node, index), map, layer).count())
            .fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1))
    }

    pub(crate) fn layer(
        &mut self,
        document: &Document,
        key: (NodeId, usize),
        map: &Tilemap,
        layer: &TileLayer,
    ) -> &mut MergedLayer {
        let merged = self.layers.entry(key).or_default();
        if !merged.kinds.tilesets.are_for(document, map) {
            let kinds = Kinds { tilesets: Tilesets::new(document, map), ..Kinds::default() };
            *merged = MergedLayer { kinds, ..MergedLayer::default() };
        }
        for place in layer.cells.changed_chunks(&merged.grid) {
            merged.bands.insert(place.y, None);
            merged.kinds.of_chunks.remove(&place);
        }
        merged.grid = layer.cells.clone();
        merged
    }
}

#[derive(Debug, Default)]
pub(crate) struct MergedLayer {
    grid: Grid,
    kinds: Kinds,
    /// By row of chunks. `None` is still to be merged.
    bands: BTreeMap<i32, Option<Band>>,
}

/// Numbers the ways in which tiles collide, from 1.
#[derive(Debug, Default)]
struct Kinds {
    tilesets: Tilesets,
    all: Vec<Kind>,
    /// The cell size for which the tiles' overhang was worked out, and that overhang.
    overhang: Option<(DVec2, f64)>,
    of_cells: FxHashMap<Cell, u16>,
    /// For the bands that were merged last, which a stroke will soon have merged again.
    of_chunks: FxHashMap<IVec2, Box<Chunk>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Kind {
    collision: TileCollision,
    is_shaped: bool,
    material: Option<Material>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MergedBox {
    pub cells: CellRect,
    pub collision: TileCollision,
    /// Its tiles have their Outlines' shapes. Only then may their collision be Nothing.
    pub is_shaped: bool,
    kind: u16,
}

/// What two boxes must share for one to carry on from the other: columns, kind, and the row of the join.
type Join = (i32, i32, u16, i32);

impl MergedBox {
    fn top(&self) -> Join {
        (self.cells.min.x, self.cells.max.x, self.kind, self.cells.min.y)
    }

    fn bottom(&self) -> Join {
        (self.cells.min.x, self.cells.max.x, self.kind, self.cells.max.y + 1)
    }
}

#[derive(Debug)]
struct Band {
    boxes: Vec<MergedBox>,
    /// Where boxes touch its upper and lower edges, in order.
    tops: Vec<Join>,
    bottoms: Vec<Join>,
    shapes: usize,
    tiles: usize,
}

impl Kinds {
    fn learn_chunks(&mut self, grid: &Grid, cells: CellRect) {
        if self.of_chunks.len() > MAX_KEPT_CHUNKS {
            self.of_chunks.clear();
        }
        // Variants of a tile lie at random, so remembering only the last cell would seldom do.
        let mut recent = [(Cell::EMPTY, 0); 256];
        for (place, chunk) in grid.chunks_in(cells) {
            if self.of_chunks.contains_key(&place) {
                continue;
            }
            let kinds = chunk.cells().map(|cell| {
                let known = &mut recent[usize::from(cell.bits() as u8)];
                if known.0 != cell {
                    *known = (cell, self.of(cell));
                }
                known.1
            });
            self.of_chunks.insert(place, Box::new(kinds));
        }
    }

    fn of(&mut self, cell: Cell) -> u16 {
        *self.of_cells.entry(cell).or_insert_with(|| {
            let tile = self.tilesets.of(cell).map(|(tileset, number)| tileset.tile(number));
            let Some(tile) =
                tile.filter(|it| it.collision != TileCollision::Nothing || it.is_shaped())
            else {
                return 0;
            };
            let kind = Kind {
                collision: tile.collision,
                is_shaped: tile.is_shaped(),
                material: tile.material,
            };
            let index = self.all.iter().position(|known| *known == kind).unwrap_or_else(|| {
                self.all.push(kind);
                self.all.len() - 1
            });
            u16::try_from(index + 1).unwrap_or(u16::MAX)
        })
    }
}

impl Band {
    fn new(grid: &Grid, row: i32, kinds: &mut Kinds) -> Self {
        let (top, bottom) = (row * CHUNK_SIDE, (row + 1) * CHUNK_SIDE);
        let band = CellRect::between(IVec2::new(-Grid::REACH, top), IVec2::new(Grid::REACH, top));
        kinds.learn_chunks(grid, band);
        let known = |(place, _)| Some((place, &**kinds.of_chunks.get(&place)?));
        let boxes: Vec<_> = merge_cells(grid.chunks_in(band).filter_map(known))
            .into_iter()
            .map(|(rect, kind)| MergedBox {
                cells: CellRect { min: rect.min.as_ivec2(), max: rect.max.as_ivec2() - 1 },
                collision: kinds.all[usize::from(kind) - 1].collision,
                is_shaped: kinds.all[usize::from(kind) - 1].is_shaped,
                kind,
            })
            .collect();
        let is_whole = |merged: &&MergedBox| !merged.is_shaped;
        let stopping = boxes.iter().filter(|merged| merged.collision != TileCollision::Nothing);
        let joins_at = |row: i32, side: fn(&MergedBox) -> Join| {
            let joins = boxes.iter().filter(is_whole).map(side);
            let mut joins: Vec<_> = joins.filter(|join| join.3 == row).collect();
            joins.sort_unstable();
            joins
        };
        let area = |merged: &MergedBox| merged.cells.size().element_product() as usize;
        Self {
            tops: joins_at(top, MergedBox::top),
            bottoms: joins_at(bottom, MergedBox::bottom),
            shapes: stopping
                .clone()
                .map(|merged| if is_whole(&merged) { 1 } else { area(merged) })
                .sum(),
            tiles: stopping.map(area).sum(),
            boxes,
        }
    }
}

impl MergedLayer {
    fn bands(&mut self, first: i32, last: i32) -> impl Iterator<Item = &Band> {
        let (grid, kinds) = (&self.grid, &mut self.kinds);
        (self.bands.range_mut(first..=last))
            .map(move |(row, band)| &*band.get_or_insert_with(|| Band::new(grid, *row, kinds)))
    }

    fn count(&mut self) -> (usize, usize) {
        let (mut shapes, mut tiles, mut above) = (0, 0, &[][..]);
        for band in self.bands(i32::MIN, i32::MAX) {
            let joined = band.tops.iter().filter(|top| above.binary_search(*top).is_ok()).count();
            (shapes, tiles, above) =
                (shapes + band.shapes - joined, tiles + band.tiles, &band.bottoms);
        }
        (shapes, tiles)
    }

    /// The boxes that meet `cells`, though they may stop short outside it. `None` if there are
    /// more than `most`.
    pub fn boxes_in(&mut self, cells: CellRect, most: usize) -> Option<Vec<MergedBox>> {
        let (first, last) = (Grid::chunk_of(cells.min).y, Grid::chunk_of(cells.max).y);
        let meets = |merged: &&MergedBox| {
            merged.cells.min.cmple(cells.max).all() && cells.min.cmple(merged.cells.max).all()
        };
        let (mut boxes, mut open) = (Vec::<MergedBox>::new(), FxHashMap::default());
        for merged in self.bands(first, last).flat_map(|band| &band.boxes).filter(meets) {
            let index = open.remove(&merged.top()).unwrap_or_else(|| {
                boxes.push(*merged);
                boxes.len() - 1
            });
            boxes[index].cells.max = merged.cells.max;
            open.insert(merged.bottom(), index);
            if boxes.len() > most {
                return None;
            }
        }
        Some(boxes)
    }

    /// How many cells away from its own a tile's Outlines may reach.
    pub fn overhang(&mut self, document: &Document, map: &Tilemap) -> f64 {
        let size = map.cell_size;
        if let Some((_, overhang)) = self.kinds.overhang.filter(|(known, _)| *known == size) {
            return overhang;
        }
        let mut overhang = 0.0_f64;
        for tileset in map.tilesets.iter().filter_map(|path| document.tilesets.get(path)) {
            for (&number, _) in tileset.tiles.iter().filter(|(_, tile)| tile.is_shaped()) {
                for bits in 0..8 {
                    let flips =
                        Flips { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: bits & 4 != 0 };
                    let corners = tileset.outlines_in_cell(number, flips, size).concat();
                    let beyond = |corner: DVec2| (corner / size - 0.5).abs().max_element() - 0.5;
                    overhang = corners.into_iter().map(beyond).fold(overhang, f64::max);
                }
            }
        }
        self.kinds.overhang.insert((size, overhang)).1
    }

    pub fn tilesets(&self) -> &Tilesets {
        &self.kinds.tilesets
    }
}
