//! One node's tilemap, as the physics takes it.

use std::sync::Arc;

use belfry_physics::{self as physics, Solidity, Space, TileKind, TileLayerId};
use belfry_scene::{
    AssetPath, Document, Layers, NodeId,
    tiles::{CHUNK_SIDE, Cell, Chunk, TileCollision, Tilemap},
};
use glam::{DMat2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::to_physics;

const _: () = assert!(CHUNK_SIDE as usize == physics::CHUNK_SIDE);

#[derive(Clone, Debug)]
pub(super) struct MapCollider {
    pub shape: MapShape,
    /// How many the map has, in all its layers.
    pub chunks: usize,
    /// The quarter turn or mirroring that is nearest to the node's. Tiles collide only upright.
    turn: DMat2,
    /// Each solid layer's place in the map, and how far it is from the node.
    layers: Vec<(usize, DVec2)>,
    kinds: Vec<TileKind>,
    /// What the physics calls each cell that has been met so far.
    numbers: FxHashMap<Cell, u16>,
}

/// All that a [`MapCollider`] depends on, besides cells and tilesets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MapShape {
    pub path: AssetPath,
    pub layer: Layers,
    pub basis: DMat2,
    pub cell_size: DVec2,
    pub tilesets: Vec<AssetPath>,
    /// Whether each layer is solid, and its Offset.
    pub layers: Vec<(bool, DVec2)>,
}

impl MapCollider {
    pub fn new(shape: MapShape, chunks: usize) -> Self {
        let DMat2 { x_axis, y_axis } = shape.basis;
        let x_turn = if x_axis.x.abs() >= x_axis.y.abs() { DVec2::X } else { DVec2::Y };
        let along = |unit: DVec2, axis: DVec2| if unit.dot(axis) < 0.0 { -unit } else { unit };
        let turn = DMat2::from_cols(along(x_turn, x_axis), along(x_turn.perp(), y_axis));
        let has_area = !physics::is_flattening(shape.basis);
        let solid = shape.layers.iter().enumerate().filter(|(_, (solid, _))| *solid && has_area);
        let layers = solid.map(|(index, (_, offset))| (index, shape.basis * *offset)).collect();
        Self { shape, chunks, turn, layers, kinds: Vec::new(), numbers: FxHashMap::default() }
    }

    /// Adds its solid layers to the space. Returns how many chunks that took.
    pub fn add_layers(&mut self, space: &mut Space, document: &Document, node: NodeId) -> usize {
        let Some(map) = document.tilemaps.get(&self.shape.path) else { return 0 };
        let DMat2 { x_axis, y_axis } = self.shape.basis;
        let scale = DVec2::new(x_axis.length(), y_axis.length());
        let cell_size = (self.turn * (map.cell_size * scale)).abs();
        let mut chunks = 0;
        for (index, offset) in self.layers.clone() {
            let layer = physics::TileLayer::new(offset, cell_size, self.shape.layer.0, &self.kinds);
            space.set_tile_layer(layer_id(node, index), Some(layer));
            let places = map.layers[index].cells.chunks().map(|(place, _)| place);
            chunks += places.len();
            self.copy_chunks(space, document, layer_id(node, index), places);
        }
        chunks
    }

    /// Gives `node` the layers that `model` has.
    pub fn share_layers(&self, space: &mut Space, model: NodeId, node: NodeId) {
        for (index, _) in &self.layers {
            let layer = space.tile_layer(layer_id(model, *index)).cloned();
            space.set_tile_layer(layer_id(node, *index), layer);
        }
    }

    pub fn remove_layers(&self, space: &mut Space, node: NodeId) {
        for (index, _) in self.layers.iter().rev() {
            space.set_tile_layer(layer_id(node, *index), None);
        }
    }

    /// Copies these chunks of one layer into the space, if it is a solid one.
    pub fn copy_chunks(
        &mut self,
        space: &mut Space,
        document: &Document,
        id: TileLayerId,
        places: impl Iterator<Item = IVec2>,
    ) {
        let map = document.tilemaps.get(&self.shape.path);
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
    let (ladder, hazard, material) =
        (tile.ladder, tile.hazard, to_physics::material(tile.material));
    (solidity != Solidity::Open || ladder || hazard).then_some(TileKind {
        solidity,
        outlines,
        material,
        ladder,
        hazard,
    })
}

pub(super) fn layer_id(node: NodeId, index: usize) -> TileLayerId {
    TileLayerId { owner: node.0, index: index as u32 }
}
