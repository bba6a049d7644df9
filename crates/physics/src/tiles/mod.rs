//! Grids of tiles. They belong to an owner, and move with it as its Collider does.

mod kind;
mod layer;

use std::ops::ControlFlow;

use glam::DVec2;

pub(crate) use kind::Tile;
pub use kind::{Solidity, TileKind};
pub(crate) use layer::PlacedLayer;
pub use layer::{CHUNK_SIDE, Chunk, TileLayer};

use crate::filter::TileFilter;
use crate::limits::TOLERANCE;
use crate::memory::bytes_of;
use crate::owner::Slot;
use crate::{OwnerId, Rect, Space};

/// A tile layer's name in a space: its owner, and a number among that owner's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileLayerId {
    pub owner: OwnerId,
    pub index: u32,
}

/// One owner's layers. Its `filter` and `bounds` only grow, which spares each edit a look at every layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileLayers {
    /// Sorted by number.
    layers: Vec<(u32, TileLayer)>,
    pub filter: TileFilter,
    /// Relative to the owner. `None` until there is a tile.
    pub bounds: Option<Rect>,
}

impl TileLayers {
    fn find(&self, index: u32) -> Result<usize, usize> {
        self.layers.binary_search_by_key(&index, |&(index, _)| index)
    }

    fn grow_to_hold(&mut self, place: usize) {
        let layer = &self.layers[place].1;
        self.filter.layers |= layer.layer;
        self.filter.has_hazards |= layer.has_hazards;
        self.filter.has_ladders |= layer.has_ladders;
        self.bounds = self.bounds.into_iter().chain(layer.bounds()).reduce(Rect::union);
    }

    pub fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let old = |index| earlier.and_then(|it| Some(&it.layers[it.find(index).ok()?].1));
        let layers = self.layers.iter().map(|(index, layer)| layer.bytes_beyond(old(*index)));
        bytes_of(&self.layers) + layers.sum::<usize>()
    }

    /// Those that a body with `mask` meets, each with its number, for an owner at `position`.
    #[inline(always)]
    pub fn placed(
        &self,
        position: DVec2,
        mask: u32,
    ) -> impl Iterator<Item = (u32, PlacedLayer<'_>)> {
        let met = self.layers.iter().filter(move |(_, layer)| layer.layer & mask != 0);
        met.map(move |(index, layer)| (*index, layer.at(position)))
    }
}

impl Space {
    /// Adds, replaces or removes a tile layer. It follows its owner's position, but neither turns nor scales with it.
    pub fn set_tile_layer(&mut self, id: TileLayerId, layer: Option<TileLayer>) {
        let Some(slot) = self.slot_for(id.owner, layer.is_some()) else { return };
        self.edit(slot, |owner| {
            let tiles = owner.tiles.get_or_insert_default();
            let place = tiles.find(id.index).inspect(|&place| _ = tiles.layers.remove(place));
            let (Ok(place) | Err(place)) = place;
            if let Some(layer) = layer {
                // Most owners have one layer, and a list would start with room for four.
                tiles.layers.reserve_exact(usize::from(tiles.layers.is_empty()));
                tiles.layers.insert(place, (id.index, layer));
                tiles.grow_to_hold(place);
            }
            owner.tiles.take_if(|tiles| tiles.layers.is_empty());
        });
    }

    pub fn tile_layer(&self, id: TileLayerId) -> Option<&TileLayer> {
        let tiles = self.owner(self.slot(id.owner)?).tiles.as_ref()?;
        Some(&tiles.layers[tiles.find(id.index).ok()?].1)
    }

    /// Paints a layer, if it is there. A body that is painted over is lifted out on the next step.
    pub fn edit_tile_layer(&mut self, id: TileLayerId, paint: impl FnOnce(&mut TileLayer)) {
        let Some(slot) = self.slot(id.owner) else { return };
        self.edit(slot, |owner| {
            if let Some(tiles) = &mut owner.tiles
                && let Ok(place) = tiles.find(id.index)
            {
                paint(&mut tiles.layers[place].1);
                tiles.grow_to_hold(place);
            }
        });
    }

    /// Visits the layers that a body with `mask` may meet in `region`, among owners whose tiles are `wanted`. `visit`
    /// returns the work that it did, and this returns the sum.
    pub(crate) fn visit_tile_layers(
        &self,
        region: Rect,
        mask: u32,
        wanted: impl Fn(&TileFilter) -> bool,
        mut visit: impl FnMut(Slot, PlacedLayer) -> u64,
    ) -> u64 {
        let mut work = 0;
        let wanted = |filter: &TileFilter| filter.layers & mask != 0 && wanted(filter);
        let looked_at = self.broad_phase.tiles.visit(region, wanted, |slot| {
            let Some(tiles) = &self.owner(slot).tiles else { return };
            for (_, layer) in tiles.placed(self.position_of(slot), mask) {
                work += 1 + visit(slot, layer);
            }
        });
        work + looked_at
    }

    /// Whether a box overlaps an open hazard tile, or touches one that stops it.
    pub(crate) fn touches_hazard(&self, body: Slot, hull: Rect, work: &mut u64) -> bool {
        let (reach, mut hurts) = (hull.grown(2.0 * TOLERANCE), false);
        let mask = self.owner(body).filter.mask;
        *work += self.visit_tile_layers(
            reach,
            mask,
            |it| it.has_hazards,
            |slot, layer| {
                let mut tiles = 0;
                if layer.has_hazards && slot != body {
                    let search = layer.visit(reach, |cell, tile| {
                        tiles += 1;
                        let probe = if tile.solidity == Solidity::Open { hull } else { reach };
                        let hurts = tile.hazard
                            && tile.figure.overlaps_box(probe.shifted(-layer.corner_of(cell)));
                        if hurts { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                    });
                    hurts |= search.is_break();
                }
                tiles
            },
        );
        hurts
    }
}
