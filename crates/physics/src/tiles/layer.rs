//! One grid of tiles, and finding the tiles in a region.
//!
//! Cells are kept in chunks, each with a bit for every cell that isn't empty, so air costs little to look through. Tiles
//! that reach outside their cells have bits of their own, and only those are looked for further away.

use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::{Solidity, Tile, TileKind};
use crate::Rect;
use crate::limits::{MAX_COORDINATE, TOLERANCE, rounded, signed_vector, usable_size};
use crate::memory::{bytes_of_table, unless_shared};

/// Cells along each side of a [`Chunk`].
pub const CHUNK_SIDE: usize = 32;
const SIDE: i32 = CHUNK_SIDE as i32;
/// Tiles' ladders join across a gap this tall, since outlines that are drawn by hand seldom fill the cell.
const LADDER_GAP: f64 = 2.0;

/// A square of cells, row by row. 0 is an empty cell, and `n` is the layer's kind `n − 1`.
pub type Chunk = [u16; CHUNK_SIDE * CHUNK_SIDE];

/// A bit for each cell of a chunk, by row.
type CellBits = [u32; CHUNK_SIDE];

#[derive(Clone, Debug, PartialEq)]
struct IndexedChunk {
    cells: Arc<Chunk>,
    contained: CellBits,
    overhanging: CellBits,
}

/// An endless grid of tiles. Cell (0, 0) has its top left corner at the origin; chunk (−1, 0) holds columns −32 to −1.
#[derive(Clone, Debug, PartialEq)]
pub struct TileLayer {
    /// The origin, relative to the owner.
    offset: DVec2,
    pub(crate) cell_size: DVec2,
    pub(crate) layer: u32,
    tiles: Arc<[Tile]>,
    chunks: Arc<FxHashMap<IVec2, Arc<IndexedChunk>>>,
    /// The least and greatest columns and rows that have held a tile.
    painted: Option<Rect>,
    /// What the overhanging kinds cover, relative to a cell's top left corner.
    overhang: Option<Rect>,
    pub(crate) has_hazards: bool,
    pub(crate) has_ladders: bool,
}

impl TileLayer {
    /// An empty grid, whose origin is `offset` from its owner. It stops the bodies whose mask has `layer`.
    pub fn new(offset: DVec2, cell_size: DVec2, layer: u32, kinds: &[TileKind]) -> Self {
        let mut new = Self {
            offset: signed_vector(offset, MAX_COORDINATE),
            cell_size: usable_size(cell_size),
            layer,
            tiles: Arc::default(),
            chunks: Arc::default(),
            painted: None,
            overhang: None,
            has_hazards: false,
            has_ladders: false,
        };
        new.set_kinds(kinds);
        new
    }

    /// Replaces the table of kinds, and keeps the cells. A cell whose kind is missing is empty.
    pub fn set_kinds(&mut self, kinds: &[TileKind]) {
        let tiles = kinds.iter().map(|kind| Tile::new(kind, self.cell_size)).collect();
        let old = std::mem::replace(&mut self.tiles, tiles);
        self.has_hazards = kinds.iter().any(|kind| kind.hazard);
        self.has_ladders = kinds.iter().any(|kind| kind.ladder);

        let cell = Rect { min: DVec2::ZERO, max: self.cell_size };
        let overhanging = self.tiles.iter().filter(|tile| tile.overhangs);
        self.overhang = overhanging.map(|tile| tile.figure.bounds.union(cell)).reduce(Rect::union);
        let overhangs =
            |tiles: &[Tile], index: usize| tiles.get(index).is_some_and(|it| it.overhangs);
        if (0..old.len().max(kinds.len()))
            .any(|it| overhangs(&old, it) != overhangs(&self.tiles, it))
        {
            let chunks =
                self.chunks.iter().map(|(&at, chunk)| (at, self.indexed(chunk.cells.clone())));
            self.chunks = Arc::new(chunks.collect());
        }
    }

    /// Replaces or removes one chunk.
    pub fn set_chunk(&mut self, at: IVec2, chunk: Option<Arc<Chunk>>) {
        let Some(chunk) = chunk.map(|cells| self.indexed(cells)) else {
            Arc::make_mut(&mut self.chunks).remove(&at);
            return;
        };
        let rows = chunk.contained.iter().zip(&chunk.overhanging).map(|(a, b)| a | b);
        let spans =
            (0..).zip(rows).filter(|&(_, bits)| bits != 0).map(|(row, bits): (u32, u32)| {
                let cell = |column: u32| {
                    at.as_dvec2() * f64::from(SIDE) + DVec2::new(column.into(), row.into())
                };
                Rect { min: cell(bits.trailing_zeros()), max: cell(bits.ilog2()) }
            });
        self.painted = spans.chain(self.painted).reduce(Rect::union);
        Arc::make_mut(&mut self.chunks).insert(at, chunk);
    }

    /// Replaces one cell, with a value as in a [`Chunk`].
    pub fn set_cell(&mut self, cell: IVec2, value: u16) {
        let mut cells = self.chunks.get(&chunk_of(cell)).map_or([0; _], |chunk| *chunk.cells);
        cells[index_in_chunk(cell)] = value;
        self.set_chunk(chunk_of(cell), Some(Arc::new(cells)));
    }

    fn indexed(&self, cells: Arc<Chunk>) -> Arc<IndexedChunk> {
        fn bits(cells: &Chunk, is_set: impl Fn(u16) -> bool) -> CellBits {
            let rows = cells.as_chunks::<CHUNK_SIDE>().0;
            std::array::from_fn(|row| {
                rows[row].iter().rfold(0, |bits, &it| bits << 1 | u32::from(is_set(it)))
            })
        }
        let filled = bits(&cells, |value| value != 0);
        let overhanging = match self.overhang {
            Some(_) => bits(&cells, |value| self.tile(value).is_some_and(|tile| tile.overhangs)),
            None => [0; _],
        };
        let contained = std::array::from_fn(|row| filled[row] & !overhanging[row]);
        Arc::new(IndexedChunk { cells, contained, overhanging })
    }

    /// A box round all its tiles, relative to the owner.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let Rect { min, max } = self.painted?;
        let corners = Rect { min: min * self.cell_size, max: max * self.cell_size };
        let tile = self.overhang.unwrap_or(Rect { min: DVec2::ZERO, max: self.cell_size });
        Some(corners.plus(tile).shifted(self.offset).grown(TOLERANCE))
    }

    pub(super) fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let tiles = unless_shared(&self.tiles, earlier.map(|it| &it.tiles), |tiles| {
            tiles.iter().map(|tile| size_of::<Tile>() + tile.figure.bytes()).sum()
        });
        tiles
            + unless_shared(&self.chunks, earlier.map(|it| &it.chunks), |chunks| {
                let each = chunks.iter().map(|(at, chunk)| {
                    let old = earlier.and_then(|it| it.chunks.get(at));
                    unless_shared(chunk, old, |_| size_of::<IndexedChunk>() + size_of::<Chunk>())
                });
                bytes_of_table::<(IVec2, Arc<IndexedChunk>)>(chunks.capacity())
                    + each.sum::<usize>()
            })
    }

    #[inline(always)]
    pub(super) fn at(&self, position: DVec2) -> PlacedLayer<'_> {
        PlacedLayer { layer: self, origin: position + self.offset }
    }

    fn tile(&self, value: u16) -> Option<&Tile> {
        self.tiles.get(usize::from(value).wrapping_sub(1))
    }
}

/// Which tiles a visit is looking for.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Contained { joins: bool },
    Overhanging,
}

/// A layer, where its owner is now.
#[derive(Clone, Copy)]
pub(crate) struct PlacedLayer<'a> {
    layer: &'a TileLayer,
    origin: DVec2,
}

impl Deref for PlacedLayer<'_> {
    type Target = TileLayer;

    fn deref(&self) -> &TileLayer {
        self.layer
    }
}

impl PlacedLayer<'_> {
    pub fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.origin + cell.as_dvec2() * self.cell_size
    }

    fn cell_at(&self, point: DVec2) -> IVec2 {
        let cells = (point - self.origin) / self.cell_size;
        let nearest = rounded(cells);
        nearest - IVec2::from(cells.cmplt(nearest.as_dvec2()))
    }

    /// How far above a `ladder`, which is in the world, the next one starts, if that is near enough to be part of it.
    pub fn gap_above(&self, ladder: Rect) -> Option<f64> {
        let (top, mut gap) = (ladder.middle().with_y(ladder.min.y), None::<f64>);
        let reach = LADDER_GAP.min(self.cell_size.y / 4.0);
        let probe = Rect { min: top - DVec2::Y * reach, max: top };
        let _ = self.visit(probe, |cell, tile| {
            let others = tile.ladders.iter().map(|other| other.shifted(self.corner_of(cell)));
            let above = others.filter(|it| it.meets(probe) && it.min.y < top.y - TOLERANCE);
            gap = above.map(|other| (top.y - other.max.y).max(0.0)).chain(gap).reduce(f64::min);
            ControlFlow::Continue(())
        });
        gap
    }

    /// Whether one of the `ladder`s of the tile in `cell` has nothing over it: no more ladder, and no tile to stand on instead.
    pub fn is_ladder_top(&self, cell: IVec2, ladder: Rect) -> bool {
        let above = cell - IVec2::Y;
        let chunk = self.chunks.get(&chunk_of(above));
        let tile = chunk.and_then(|chunk| self.tile(chunk.cells[index_in_chunk(above)]));
        let is_capped =
            ladder.min.y.abs() <= TOLERANCE && tile.is_some_and(|it| it.solidity != Solidity::Open);
        !is_capped && self.gap_above(ladder.shifted(self.corner_of(cell))).is_none()
    }

    /// Visits the tiles whose cells meet `region`, and the overhanging ones that may, until `visit` breaks off.
    #[inline(always)]
    pub fn visit(
        &self,
        region: Rect,
        mut visit: impl FnMut(IVec2, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_runs(region, false, |cell, _, tile| visit(cell, tile))
    }

    /// Like [`visit`](Self::visit). If it `joins`, it passes over the like blocks that follow a block in its row, and
    /// tells how many those were.
    #[inline(always)]
    pub fn visit_runs(
        &self,
        region: Rect,
        joins: bool,
        mut visit: impl FnMut(IVec2, u32, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_cells(region, Pass::Contained { joins }, &mut visit)?;
        let Some(overhang) = self.overhang else { return ControlFlow::Continue(()) };
        self.visit_cells(region.plus(overhang.negated()), Pass::Overhanging, &mut visit)
    }

    fn visit_cells(
        &self,
        region: Rect,
        pass: Pass,
        visit: &mut impl FnMut(IVec2, u32, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (first, last) = (self.cell_at(region.min), self.cell_at(region.max));
        let (from, to) = (chunk_of(first), chunk_of(last));
        if from == to {
            return self.visit_in_chunk(first, last, pass, visit);
        }
        let mut visit_chunk = |at: IVec2| {
            self.visit_in_chunk(first.max(at * SIDE), last.min(at * SIDE + (SIDE - 1)), pass, visit)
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
        pass: Pass,
        visit: &mut impl FnMut(IVec2, u32, &Tile) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(chunk) = self.chunks.get(&chunk_of(first)) else {
            return ControlFlow::Continue(());
        };
        let rows = if pass == Pass::Overhanging { &chunk.overhanging } else { &chunk.contained };
        let (from, to) = (first & (SIDE - 1), last & (SIDE - 1));
        let columns = (u32::MAX << from.x) & (u32::MAX >> (SIDE - 1 - to.x));
        for row in from.y..to.y + 1 {
            let mut filled = rows[row as usize] & columns;
            while filled != 0 {
                let cell = first - from + IVec2::new(filled.trailing_zeros() as i32, row);
                filled &= filled - 1;
                let (index, mut more) = (index_in_chunk(cell), 0);
                let Some(tile) = self.tile(chunk.cells[index]) else { continue };
                if pass == (Pass::Contained { joins: true }) && tile.is_block {
                    let rest = &chunk.cells[index + 1..][..(last.x - cell.x) as usize];
                    more = rest.iter().take_while(|it| **it == chunk.cells[index]).count() as u32;
                    filled &= u32::MAX << 1 << ((cell.x & (SIDE - 1)).cast_unsigned() + more);
                }
                visit(cell, more, tile)?;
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
