//! Grids of solid tiles.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::figure::Figure;
use crate::limits::{MAX_COORDINATE, rounded, signed_vector, usable_size};
use crate::{Material, OwnerId, Rect};

/// Cells along each side of a [`Chunk`].
pub const CHUNK_SIDE: usize = 32;
const SIDE: i32 = CHUNK_SIDE as i32;

/// A square of cells, row by row. 0 is an empty cell, and `n` is the layer's kind `n − 1`.
pub type Chunk = [u16; CHUNK_SIDE * CHUNK_SIDE];

/// A tile layer's name in a space: its tilemap's id, and a number among that tilemap's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileLayerId {
    pub owner: OwnerId,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    /// Stops nothing: for ladders and spikes.
    Open,
    #[default]
    Solid,
    OneWay,
}

/// How a tile behaves. The default is a plain brick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileKind {
    pub solidity: Solidity,
    /// Its shape, already flipped, from (0, 0) at the cell's top left to (1, 1). With no points, the whole cell.
    pub outline: Vec<DVec2>,
    pub material: Material,
    pub ladder: bool,
    pub hazard: bool,
}

/// A kind, at the layer's cell size.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub solidity: Solidity,
    pub figure: Figure,
    pub material: Material,
    pub ladder: bool,
    pub hazard: bool,
}

/// A chunk, with a bit for each cell that isn't empty, so that the air round a body costs little to look through.
#[derive(Clone, Debug)]
struct Block {
    cells: Arc<Chunk>,
    filled: [u32; CHUNK_SIDE],
}

impl Block {
    fn new(cells: Arc<Chunk>) -> Self {
        let bits = |row: &[u16]| row.iter().rfold(0, |bits, &it| bits << 1 | u32::from(it != 0));
        let filled = std::array::from_fn(|row| bits(&cells[row * CHUNK_SIDE..][..CHUNK_SIDE]));
        Self { cells, filled }
    }
}

/// An endless grid of tiles. Cell (0, 0) has its top left corner at the origin; chunk (−1, 0) holds columns −32 to −1.
#[derive(Clone, Debug)]
pub struct TileLayer {
    origin: DVec2,
    cell_size: DVec2,
    pub(crate) layer: u32,
    tiles: Arc<[Tile]>,
    chunks: Arc<FxHashMap<IVec2, Arc<Block>>>,
    pub(crate) has_hazards: bool,
    pub(crate) has_ladders: bool,
}

impl TileLayer {
    /// An empty grid that stops the bodies whose mask has `layer`.
    pub fn new(origin: DVec2, cell_size: DVec2, layer: u32, kinds: &[TileKind]) -> Self {
        let (tiles, chunks) = Default::default();
        let cell_size = usable_size(cell_size);
        let mut new = Self {
            origin: DVec2::ZERO,
            cell_size,
            layer,
            tiles,
            chunks,
            has_hazards: false,
            has_ladders: false,
        };
        new.set_origin(origin);
        new.set_kinds(kinds);
        new
    }

    pub fn set_origin(&mut self, origin: DVec2) {
        self.origin = signed_vector(origin, MAX_COORDINATE);
    }

    /// Replaces the table of kinds, and keeps the cells. A cell whose kind is missing is empty.
    pub fn set_kinds(&mut self, kinds: &[TileKind]) {
        let size = self.cell_size;
        let tile = |kind: &TileKind| Tile {
            solidity: kind.solidity,
            figure: if kind.outline.is_empty() {
                Figure::upright(Rect { min: DVec2::ZERO, max: size })
            } else {
                Figure::enclosed_by(
                    kind.outline.iter().map(|point| point.max(DVec2::ZERO).min(DVec2::ONE) * size),
                )
            },
            material: kind.material.in_range(),
            ladder: kind.ladder,
            hazard: kind.hazard,
        };
        self.tiles = kinds.iter().map(tile).collect();
        self.has_hazards = kinds.iter().any(|kind| kind.hazard);
        self.has_ladders = kinds.iter().any(|kind| kind.ladder);
    }

    /// Replaces or removes one chunk.
    pub fn set_chunk(&mut self, at: IVec2, chunk: Option<Arc<Chunk>>) {
        let chunks = Arc::make_mut(&mut self.chunks);
        match chunk {
            Some(chunk) => chunks.insert(at, Arc::new(Block::new(chunk))),
            None => chunks.remove(&at),
        };
    }

    /// Replaces one cell, with a value as in a [`Chunk`].
    pub fn set_cell(&mut self, cell: IVec2, value: u16) {
        let block = self.chunks.get(&chunk_of(cell));
        let mut cells = block.map_or([0; _], |block| *block.cells);
        cells[index_in_chunk(cell)] = value;
        self.set_chunk(chunk_of(cell), Some(Arc::new(cells)));
    }

    pub(crate) fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * self.cell_size
    }

    pub(crate) fn cell_at(&self, point: DVec2) -> IVec2 {
        let cells = (point - self.origin) / self.cell_size;
        let nearest = rounded(cells);
        nearest - IVec2::from(cells.cmplt(nearest.as_dvec2()))
    }

    fn tile(&self, value: u16) -> Option<&Tile> {
        self.tiles.get(usize::from(value).wrapping_sub(1))
    }

    /// Whether a ladder in `cell` has nothing over it: no more ladder, and no tile to stand on instead.
    pub(crate) fn is_ladder_top(&self, cell: IVec2) -> bool {
        let above = cell - IVec2::Y;
        let tile = self
            .chunks
            .get(&chunk_of(above))
            .and_then(|chunk| self.tile(chunk.cells[index_in_chunk(above)]));
        tile.is_none_or(|tile| !tile.ladder && tile.solidity == Solidity::Open)
    }

    /// Visits the tiles whose cells meet `region`, until `visit` breaks off.
    pub(crate) fn visit(
        &self,
        region: Rect,
        mut visit: impl FnMut(IVec2, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (first, last) = (self.cell_at(region.min), self.cell_at(region.max));
        let (from, to) = (chunk_of(first), chunk_of(last));
        if from == to {
            return self.visit_in_chunk(first, last, &mut visit);
        }
        let mut visit_chunk = |at: IVec2| {
            self.visit_in_chunk(first.max(at * SIDE), last.min(at * SIDE + (SIDE - 1)), &mut visit)
        };
        if (to - from + 1).as_dvec2().element_product() > self.chunks.len().max(16) as f64 {
            let inside = |at: &IVec2| at.cmpge(from).all() && at.cmple(to).all();
            let mut present: Vec<IVec2> = self.chunks.keys().copied().filter(inside).collect();
            present.sort_unstable_by_key(|at| (at.y, at.x));
            return present.into_iter().try_for_each(visit_chunk);
        }
        for y in from.y..to.y + 1 {
            for x in from.x..to.x + 1 {
                visit_chunk(IVec2::new(x, y))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn visit_in_chunk(
        &self,
        first: IVec2,
        last: IVec2,
        visit: &mut impl FnMut(IVec2, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(chunk) = self.chunks.get(&chunk_of(first)) else {
            return ControlFlow::Continue(());
        };
        let (from, to) = (first & (SIDE - 1), last & (SIDE - 1));
        let columns = (u32::MAX << from.x) & (u32::MAX >> (SIDE - 1 - to.x));
        for row in from.y..to.y + 1 {
            let mut filled = chunk.filled[row as usize] & columns;
            while filled != 0 {
                let cell = first - from + IVec2::new(filled.trailing_zeros() as i32, row);
                filled &= filled - 1;
                if let Some(tile) = self.tile(chunk.cells[index_in_chunk(cell)]) {
                    visit(cell, tile)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn chunk_of(cell: IVec2) -> IVec2 {
    cell >> SIDE.ilog2()
}

fn index_in_chunk(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}
