//! Tilemaps, as the physics takes them.

use std::sync::Arc;

use belfry_physics::{self as physics, Solidity, Space, TileKind, TileLayerId};
use belfry_scene::{
    AssetPath, Document, Layers, NodeId,
    components::TilemapComponent,
    tiles::{CHUNK_SIDE, Cell, Chunk, Grid, TileCollision, Tilemap},
};
use glam::{DMat2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::{game::Game, parts};

const _: () = assert!(CHUNK_SIDE as usize == physics::CHUNK_SIDE);

/// How many chunks scripts may add to a scene's maps: 128 MiB or so.
const MAX_CHUNKS_ADDED: isize = 16_384;

/// One node's map in the space.
#[derive(Clone, Debug)]
pub(crate) struct LaidMap {
    source: Source,
    /// How many the map had when it was laid.
    chunks: usize,
    /// The quarter turn or mirroring that is nearest to the node's. Tiles collide only upright.
    turn: DMat2,
    /// Each solid layer's place in the map, and how far it is from the node.
    layers: Vec<(usize, DVec2)>,
    kinds: Vec<TileKind>,
    /// What the physics calls each cell that has been met so far.
    numbers: FxHashMap<Cell, u16>,
}

/// All that a [`LaidMap`] depends on, besides cells and tilesets.
#[derive(Clone, Debug, PartialEq)]
struct Source {
    path: AssetPath,
    layer: Layers,
    basis: DMat2,
    cell_size: DVec2,
    tilesets: Vec<AssetPath>,
    /// Whether each layer is solid, and its Offset.
    layers: Vec<(bool, DVec2)>,
}

impl Game {
    /// Lays, lays again or takes up an active node's map, unless it is as it should be.
    pub fn lay_map(&mut self, id: NodeId) {
        let source = self.source_of(id);
        if source.as_ref() == self.maps.get(&id).map(|laid| &laid.source) {
            return;
        }
        self.take_up_map(id);
        let (Some(source), Some((_, map))) = (source, self.document.tilemap_of(id)) else { return };
        let chunks = map.layers.iter().map(|layer| layer.cells.chunks().len()).sum();
        // Loading has checked this, but scripts can have more nodes show a map.
        let most = Document::MAX_CHUNKS_SHOWN;
        if self.chunks_laid + chunks > most {
            let cause = format!(
                "the scene's maps are past the limit of {most} blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
            );
            return self.complain(id, cause);
        }
        let mut laid = LaidMap::new(source, chunks);
        let DMat2 { x_axis, y_axis } = laid.source.basis;
        let scale = DVec2::new(x_axis.length(), y_axis.length());
        let cell_size = (laid.turn * (map.cell_size * scale)).abs();
        for (index, offset) in laid.layers.clone() {
            let layer =
                physics::TileLayer::new(offset, cell_size, laid.source.layer.0, &laid.kinds);
            self.space.set_tile_layer(layer_id(id, index), Some(layer));
            let cells = &map.layers[index].cells;
            self.work += cells.chunks().len() * physics::CHUNK_SIDE.pow(2);
            let chunks = cells.chunks().map(|(place, _)| place);
            laid.lay_chunks(&mut self.space, &self.document, layer_id(id, index), chunks);
        }
        self.maps.insert(id, Arc::new(laid));
        self.chunks_laid += chunks;
    }

    pub fn take_up_map(&mut self, id: NodeId) {
        let Some(laid) = self.maps.remove(&id) else { return };
        self.chunks_laid -= laid.chunks;
        for (index, _) in laid.layers.iter().rev() {
            self.space.set_tile_layer(layer_id(id, *index), None);
        }
    }

    fn source_of(&self, id: NodeId) -> Option<Source> {
        let (path, map) = self.document.tilemap_of(id)?;
        Some(Source {
            path: path.clone(),
            layer: self.document.scene.node(id)?.get::<TilemapComponent>()?.layer,
            basis: self.pose(id).matrix2,
            cell_size: map.cell_size,
            tilesets: map.tilesets.clone(),
            layers: map.layers.iter().map(|layer| (layer.solid, layer.offset)).collect(),
        })
    }

    /// Has the differences in maps and tilesets act.
    pub fn absorb_tiles(&mut self, before: &Document) {
        let tilesets_changed = self.document.tilesets != before.tilesets;
        if !tilesets_changed && self.document.tilemaps.ptr_eq(&before.tilemaps) {
            return;
        }
        let shown = self.document.scene.all::<TilemapComponent>().map(|(id, _)| id);
        for id in shown.collect::<Vec<_>>() {
            let is_laid =
                self.maps.get(&id).map(|laid| &laid.source) == self.source_of(id).as_ref();
            let now = self.document.clone();
            match (before.tilemap_of(id), now.tilemap_of(id)) {
                (Some((_, old)), Some((_, new))) if is_laid && !tilesets_changed => {
                    for (index, (old, new)) in old.layers.iter().zip(&new.layers).enumerate() {
                        self.relay(id, index, new.cells.changed_chunks(&old.cells));
                    }
                }
                _ => {
                    self.take_up_map(id);
                    self.rebuild(id);
                }
            }
        }
    }

    /// Every node that shows the same map changes too.
    pub fn set_map_cell(
        &mut self,
        id: NodeId,
        index: usize,
        at: IVec2,
        cell: Cell,
    ) -> Result<(), String> {
        let Some((path, map)) = self.document.tilemap_of(id) else { return Ok(()) };
        let Some(cells) = map.layers.get(index).map(|it| &it.cells).filter(|it| it.get(at) != cell)
        else {
            return Ok(());
        };
        let (path, chunks, chunk) = (path.clone(), cells.chunks().len(), Grid::chunk_of(at));
        if cells.chunk(chunk).is_none() && self.chunks_added >= MAX_CHUNKS_ADDED {
            return Err(format!(
                "scripts have laid tiles past the limit of {MAX_CHUNKS_ADDED} new blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
            ));
        }
        if let Some(map) = self.document.tilemap_mut(&path) {
            let cells = &mut map.layers[index].cells;
            cells.set(at, cell);
            self.chunks_added += cells.chunks().len().cast_signed() - chunks.cast_signed();
        }
        let showing = self.maps.iter().filter(|(_, laid)| laid.source.path == path);
        for id in showing.map(|(id, _)| *id).collect::<Vec<_>>() {
            self.work += crate::host::NODE_WORK;
            self.relay(id, index, [chunk].into_iter());
        }
        Ok(())
    }

    fn relay(&mut self, id: NodeId, index: usize, chunks: impl Iterator<Item = IVec2>) {
        if let Some(laid) = self.maps.get_mut(&id) {
            Arc::make_mut(laid).lay_chunks(
                &mut self.space,
                &self.document,
                layer_id(id, index),
                chunks,
            );
        }
    }
}

impl LaidMap {
    fn new(source: Source, chunks: usize) -> Self {
        let DMat2 { x_axis, y_axis } = source.basis;
        let x_turn = if x_axis.x.abs() >= x_axis.y.abs() { DVec2::X } else { DVec2::Y };
        let along = |unit: DVec2, axis: DVec2| if unit.dot(axis) < 0.0 { -unit } else { unit };
        let turn = DMat2::from_cols(along(x_turn, x_axis), along(x_turn.perp(), y_axis));
        let has_area = !physics::is_flattening(source.basis);
        let solid = source.layers.iter().enumerate().filter(|(_, (solid, _))| *solid && has_area);
        let layers = solid.map(|(index, (_, offset))| (index, source.basis * *offset)).collect();
        Self { source, chunks, turn, layers, kinds: Vec::new(), numbers: FxHashMap::default() }
    }

    /// Copies these chunks of one layer into the space, if it is a solid one.
    fn lay_chunks(
        &mut self,
        space: &mut Space,
        document: &Document,
        id: TileLayerId,
        places: impl Iterator<Item = IVec2>,
    ) {
        let map = document.tilemaps.get(&self.source.path);
        let Some(map) = map else { return };
        let Some(cells) = map.layers.get(id.index as usize).map(|it| &it.cells) else { return };
        let known = self.kinds.len();
        let mut places = places.peekable();
        if places.peek().is_none() {
            return;
        }
        space.edit_tile_layer(id, |layer| {
            for place in places {
                let chunk =
                    cells.chunk(place).map(|chunk| Arc::new(self.convert(document, map, chunk)));
                layer.set_chunk(self.turned(place), chunk);
            }
        });
        if self.kinds.len() > known {
            for (index, _) in &self.layers {
                let id = layer_id(NodeId(id.owner), *index);
                space.edit_tile_layer(id, |layer| layer.set_kinds(&self.kinds));
            }
        }
    }

    fn convert(&mut self, document: &Document, map: &Tilemap, chunk: &Chunk) -> physics::Chunk {
        let mut last = (Cell::EMPTY, 0);
        let upright = chunk.cells().map(|cell| {
            if cell != last.0 {
                last = (cell, self.number_of(document, map, cell));
            }
            last.1
        });
        if self.turn == DMat2::IDENTITY {
            return upright;
        }
        let mut turned = [0; _];
        for (index, number) in (0..).zip(upright) {
            let at = self.turned(IVec2::new(index % CHUNK_SIDE, index / CHUNK_SIDE));
            let at = at.rem_euclid(IVec2::splat(CHUNK_SIDE));
            turned[(at.y * CHUNK_SIDE + at.x) as usize] = number;
        }
        turned
    }

    /// Where a cell or a chunk is in the upright grid.
    fn turned(&self, place: IVec2) -> IVec2 {
        (self.turn * (place.as_dvec2() + 0.5)).floor().as_ivec2()
    }

    fn number_of(&mut self, document: &Document, map: &Tilemap, cell: Cell) -> u16 {
        if let Some(number) = self.numbers.get(&cell) {
            return *number;
        }
        let number = kind_of(document, map, cell, self.turn).map_or(0, |kind| {
            let known = self.kinds.iter().position(|known| *known == kind);
            1 + known.unwrap_or_else(|| {
                self.kinds.push(kind);
                self.kinds.len() - 1
            })
        });
        *self.numbers.entry(cell).or_insert(number.try_into().unwrap_or(0))
    }
}

/// `None` for a cell that does nothing to bodies.
fn kind_of(document: &Document, map: &Tilemap, cell: Cell, turn: DMat2) -> Option<TileKind> {
    let (tileset, number) = cell.tile()?;
    let tileset = document.tilesets.get(map.tilesets.get(tileset)?)?;
    let tile = tileset.tile(number);
    let in_cells = |corner: DVec2| turn * (corner / map.cell_size - 0.5) + 0.5;
    let outlines = tileset.outlines_in_cell(number, cell.flips(), map.cell_size).into_iter();
    let outlines: Vec<Vec<DVec2>> = outlines
        .filter(|corners| tile.is_shaped() && corners.len() >= 3)
        .map(|corners| corners.into_iter().map(in_cells).collect())
        .collect();
    let solidity = match tile.collision {
        TileCollision::Full => Solidity::Solid,
        TileCollision::OneWay => Solidity::OneWay,
        TileCollision::Outline if !outlines.is_empty() => Solidity::Solid,
        TileCollision::Outline | TileCollision::Nothing => Solidity::Open,
    };
    let (ladder, hazard, material) = (tile.ladder, tile.hazard, parts::material(tile.material));
    (solidity != Solidity::Open || ladder || hazard).then_some(TileKind {
        solidity,
        outlines,
        material,
        ladder,
        hazard,
    })
}

fn layer_id(node: NodeId, index: usize) -> TileLayerId {
    TileLayerId { owner: node.0, index: index as u32 }
}
