//! A map's tilesets together, and the global ids that number their tiles.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, Flips};
use glam::DVec2;

use crate::collision::MapTileset;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
/// The fourth flag turns hexagons, and may be left set on other maps.
const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Default)]
pub struct Tiles {
    pub sets: Vec<MapTileset>,
    /// For each of `sets`, the point of a tile object that sits at the object's place.
    pub anchors: Vec<DVec2>,
    /// By its first global id, each tileset's place in `sets`, if it has one.
    pub by_first_id: BTreeMap<u32, Option<usize>>,
    /// How many cells and objects named a tile that no tileset has.
    pub unknown: usize,
}

impl Tiles {
    pub fn cell(&mut self, global_id: u32) -> Cell {
        match self.by_first_id.range(..=global_id & ID_BITS).next_back() {
            _ if global_id & ID_BITS == 0 => Cell::EMPTY,
            Some((&first, &Some(index))) => self.cell_of(index, first, global_id),
            _ => self.unknown_cell(),
        }
    }

    /// The cell for an id, given its tileset and that tileset's first id.
    pub fn cell_of(&mut self, index: usize, first: u32, global_id: u32) -> Cell {
        let is_there =
            |number: &u32| self.sets.get_mut(index).is_some_and(|set| provides(set, *number));
        let number = (global_id & ID_BITS).checked_sub(first).filter(is_there);
        let [x, y, diagonal] = [FLIP_X, FLIP_Y, FLIP_DIAGONAL].map(|flag| global_id & flag != 0);
        match number.and_then(|number| Cell::new(index, number)) {
            Some(cell) => cell.with_flips(Flips { x, y, diagonal }),
            None => self.unknown_cell(),
        }
    }

    fn unknown_cell(&mut self) -> Cell {
        self.unknown += 1;
        Cell::EMPTY
    }

    pub fn get(&self, cell: Cell) -> Option<(&MapTileset, u32)> {
        let (index, number) = cell.tile()?;
        Some((self.sets.get(index)?, number))
    }
}

/// Whether it has that tile. A sheet of unknown size has those that the map asks it for.
fn provides(set: &mut MapTileset, number: u32) -> bool {
    if set.count.is_none() && number <= Cell::MAX_TILE {
        set.tileset.tiles.entry(number).or_default();
    }
    set.count.is_none_or(|count| number < count) || set.tileset.tile(number).picture.is_some()
}
