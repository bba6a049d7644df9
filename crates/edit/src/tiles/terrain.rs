//! Choosing a terrain's tiles by their neighbours.
//!
//! A cell's eight neighbours of the same terrain make a bit mask. Each terrain has a table from all
//! 256 masks to the tiles that suit it best, and a hash of the cell's place picks among those.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, Grid, Terrain, TerrainLayout, TerrainTile, Tileset};
use glam::IVec2;

use super::region::{Region, Run};

/// Each neighbour's place and its bit, clockwise from north.
pub const NEIGHBOURS: [(IVec2, u32); 8] = [
    (IVec2::new(0, -1), 1),
    (IVec2::new(1, -1), 2),
    (IVec2::new(1, 0), 4),
    (IVec2::new(1, 1), 8),
    (IVec2::new(0, 1), 16),
    (IVec2::new(-1, 1), 32),
    (IVec2::new(-1, 0), 64),
    (IVec2::new(-1, -1), 128),
];
const SIDES: u8 = 0b0101_0101;
/// The first tile listed for some neighbours is the usual one. Its variants get one cell in this many.
const VARIANT_RARITY: u64 = 6;

/// A terrain's tileset, by its place in the map's list, and its own place in that tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId {
    pub tileset: usize,
    pub index: usize,
}

/// Drops the neighbours that don't count: a corner counts only in a blob, and with both its sides.
pub(super) fn counted(layout: TerrainLayout, neighbours: u32) -> u8 {
    let all = neighbours as u8;
    let sides = all & SIDES;
    match layout {
        TerrainLayout::Sides => sides,
        TerrainLayout::Blob => sides | (all & sides.rotate_left(1) & sides.rotate_right(1)),
    }
}

/// Changes whether a tile is for cells that have the neighbour `bit`; a corner brings its sides.
/// With no `bit`, it puts the tile in the terrain or takes it out.
pub fn toggle_neighbour(terrain: &mut Terrain, tile: u32, bit: Option<u32>) {
    let was = terrain.tiles.iter().find(|it| it.tile == tile).map(|it| it.neighbours);
    let neighbours = match (was, bit) {
        (Some(_), None) => return terrain.tiles.retain(|it| it.tile != tile),
        (None, None) => 0,
        (Some(was), Some(bit)) if was & bit != 0 => was & !bit,
        (was, Some(bit)) => {
            let corner = bit as u8 & !SIDES;
            was.unwrap_or(0) | bit | u32::from(corner.rotate_left(1) | corner.rotate_right(1))
        }
    };
    let changed = TerrainTile { neighbours: counted(terrain.layout, neighbours).into(), tile };
    match terrain.tiles.iter_mut().find(|it| it.tile == tile) {
        Some(entry) => *entry = changed,
        None => terrain.tiles.push(changed),
    }
}

/// A number that depends only on the place, so that painting a cell again never reshuffles it.
pub(super) fn hash(at: IVec2) -> u64 {
    let mut bits = (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)) ^ 0x9e37_79b9_7f4a_7c15;
    for factor in [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
        bits = (bits ^ bits >> 31).wrapping_mul(factor);
    }
    bits ^ bits >> 31
}

/// All the terrains of one map.
#[derive(Default)]
pub(super) struct Terrains {
    of_tiles: BTreeMap<(usize, u32), TerrainId>,
    /// For each of the 256 sets of neighbours, the tiles that suit it best.
    tables: BTreeMap<TerrainId, Vec<Vec<Cell>>>,
}

impl Terrains {
    /// A tile that is in several terrains counts as `preferred`'s.
    pub fn new(tilesets: &[Option<&Tileset>], preferred: TerrainId) -> Self {
        let mut all = Self::default();
        for (tileset, set) in tilesets.iter().enumerate() {
            for (index, terrain) in set.iter().flat_map(|set| &set.terrains).enumerate() {
                let id = TerrainId { tileset, index };
                for entry in &terrain.tiles {
                    let owner = all.of_tiles.entry((tileset, entry.tile)).or_insert(id);
                    *owner = if id == preferred { id } else { *owner };
                }
                all.tables.insert(id, table(terrain, tileset));
            }
        }
        all
    }

    pub fn of(&self, cell: Cell) -> Option<TerrainId> {
        self.of_tiles.get(&cell.tile()?).copied()
    }

    fn suited(&self, id: TerrainId, neighbours: u32) -> &[Cell] {
        self.tables.get(&id).and_then(|table| table.get(neighbours as usize)).map_or(&[], |it| it)
    }

    /// `None` if the terrain has no tiles.
    pub fn choose(&self, id: TerrainId, neighbours: u32, at: IVec2) -> Option<Cell> {
        let ((usual, variants), hash) = (self.suited(id, neighbours).split_first()?, hash(at));
        let variant = variants.get((hash / VARIANT_RARITY % variants.len().max(1) as u64) as usize);
        Some(*variant.filter(|_| hash.is_multiple_of(VARIANT_RARITY)).unwrap_or(usual))
    }

    /// Chooses again each terrain tile in and round `region` that doesn't suit its neighbours.
    pub fn mend(&self, grid: &mut Grid, region: &Region) {
        for run in region.grown().runs() {
            let rows = [-1, 0, 1].map(|down| {
                let wider = Run { row: run.row + down, left: run.left - 1, right: run.right + 1 };
                wider.read(grid).into_iter().map(|cell| self.of(cell)).collect::<Vec<_>>()
            });
            let mut cells = run.read(grid);
            for ((column, at), cell) in (1..).zip(run.places()).zip(&mut cells) {
                let beside = |way: IVec2| rows[(1 + way.y) as usize][(column + way.x) as usize];
                let Some(id) = beside(IVec2::ZERO) else { continue };
                let same = NEIGHBOURS.iter().filter(|(way, _)| beside(*way) == Some(id));
                let neighbours = same.map(|(_, bit)| bit).sum();
                if !self.suited(id, neighbours).contains(cell) {
                    *cell = self.choose(id, neighbours, at).unwrap_or(*cell);
                }
            }
            grid.set_row(run.start(), &cells);
        }
    }
}

/// Where a terrain lacks a tile, the nearest stands in: a wrong side is worse than any wrong corners.
fn table(terrain: &Terrain, tileset: usize) -> Vec<Vec<Cell>> {
    let mut listed = BTreeMap::<u8, Vec<Cell>>::new();
    for entry in &terrain.tiles {
        let tiles = listed.entry(counted(terrain.layout, entry.neighbours)).or_default();
        tiles.extend(Cell::new(tileset, entry.tile));
    }
    let suited = |neighbours: u32| {
        let wanted = counted(terrain.layout, neighbours);
        let wrong = |has: u8| (((has ^ wanted) & SIDES).count_ones(), (has ^ wanted).count_ones());
        let nearest = || listed.iter().min_by_key(|(has, _)| wrong(**has)).map(|(_, tiles)| tiles);
        listed.get(&wanted).or_else(nearest).cloned().unwrap_or_default()
    };
    (0..256).map(suited).collect()
}
