//! A layer's cells, kept in square chunks so that a snapshot shares all that an edit left alone.

use std::sync::Arc;

use glam::IVec2;
use imbl::{OrdMap, ordmap::DiffItem};

use super::Cell;

pub const CHUNK_SIDE: i32 = 32;
const CHUNK_CELLS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// Cells with no edge, in chunks that snapshots share. Cloning it copies nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// By row, then column. None is empty.
    chunks: OrdMap<(i32, i32), Arc<Chunk>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    filled: u16,
    cells: [Cell; CHUNK_CELLS],
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellRect {
    pub fn between(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    pub fn including(self, at: IVec2) -> Self {
        Self { min: self.min.min(at), max: self.max.max(at) }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

impl Chunk {
    /// Row by row.
    pub fn cells(&self) -> &[Cell; CHUNK_CELLS] {
        &self.cells
    }

    /// The cells that aren't empty, with their places in the chunk.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        let places = (0..).map(|index| IVec2::new(index % CHUNK_SIDE, index / CHUNK_SIDE));
        places.zip(self.cells.iter().copied()).filter(|(_, cell)| !cell.is_empty())
    }

    fn index(at: IVec2) -> usize {
        (at.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + at.x.rem_euclid(CHUNK_SIDE)) as usize
    }
}

impl Grid {
    /// Columns and rows go this far from zero, both ways. Setting a cell further out does nothing.
    pub const REACH: i32 = 1 << 24;

    /// The chunk that holds a cell.
    pub fn chunk_of(at: IVec2) -> IVec2 {
        at.div_euclid(IVec2::splat(CHUNK_SIDE))
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn get(&self, at: IVec2) -> Cell {
        self.chunk(Self::chunk_of(at)).map_or(Cell::EMPTY, |chunk| chunk.cells[Chunk::index(at)])
    }

    pub fn set(&mut self, at: IVec2, cell: Cell) {
        self.set_row(at, &[cell]);
    }

    /// Sets cells rightward from `start`; far quicker than one at a time.
    pub fn set_row(&mut self, mut start: IVec2, mut cells: &[Cell]) {
        let reach = -Self::REACH..Self::REACH;
        while !cells.is_empty() && start.x < Self::REACH && reach.contains(&start.y) {
            let room = CHUNK_SIDE - start.x.rem_euclid(CHUNK_SIDE);
            let (run, rest) = cells.split_at(cells.len().min(room as usize));
            if reach.contains(&start.x) {
                self.set_in_chunk(start, run);
            }
            (start.x, cells) = (start.x + room, rest);
        }
    }

    fn set_in_chunk(&mut self, start: IVec2, run: &[Cell]) {
        let IVec2 { x, y } = Self::chunk_of(start);
        let span = Chunk::index(start)..Chunk::index(start) + run.len();
        let filled = |cells: &[Cell]| cells.iter().filter(|cell| !cell.is_empty()).count() as u16;
        if self
            .chunks
            .get(&(y, x))
            .map_or(filled(run) == 0, |chunk| chunk.cells[span.clone()] == *run)
        {
            return;
        }
        let blank = || Arc::new(Chunk { filled: 0, cells: [Cell::EMPTY; CHUNK_CELLS] });
        let chunk = Arc::make_mut(self.chunks.entry((y, x)).or_insert_with(blank));
        chunk.filled = chunk.filled + filled(run) - filled(&chunk.cells[span.clone()]);
        chunk.cells[span].copy_from_slice(run);
        if chunk.filled == 0 {
            self.chunks.remove(&(y, x));
        }
    }

    pub fn chunk(&self, chunk: IVec2) -> Option<&Arc<Chunk>> {
        self.chunks.get(&(chunk.y, chunk.x))
    }

    /// Row by row.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (IVec2, &Arc<Chunk>)> {
        self.chunks.iter().map(|(&(y, x), chunk)| (IVec2::new(x, y), chunk))
    }

    /// The chunks that hold any of `cells`, row by row, without looking at the rest of the map.
    pub fn chunks_in(&self, cells: CellRect) -> impl Iterator<Item = (IVec2, &Arc<Chunk>)> {
        let (min, max) = (Self::chunk_of(cells.min), Self::chunk_of(cells.max));
        let row_from = |y: i32| self.chunks.range((y, i32::MIN)..).next().map(|(key, _)| key.0);
        let rows = std::iter::successors(row_from(min.y), move |y| row_from(y + 1))
            .take_while(move |y| *y <= max.y);
        rows.flat_map(move |y| self.chunks.range((y, min.x)..=(y, max.x.max(min.x))))
            .map(|(&(y, x), chunk)| (IVec2::new(x, y), chunk))
    }

    /// The chunks that were added, removed or changed. It skips what the two share.
    pub fn changed_chunks<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = IVec2> + 'a {
        earlier.chunks.diff(&self.chunks).map(|item| match item {
            DiffItem::Add(key, _)
            | DiffItem::Remove(key, _)
            | DiffItem::Update { new: (key, _), .. } => IVec2::new(key.1, key.0),
        })
    }

    /// Every cell that isn't empty, chunk by chunk.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.chunks().flat_map(|(place, chunk)| {
            chunk.tiles().map(move |(at, cell)| (place * CHUNK_SIDE + at, cell))
        })
    }

    pub fn tile_count(&self) -> usize {
        self.chunks.values().map(|chunk| usize::from(chunk.filled)).sum()
    }

    /// The smallest rectangle round its tiles.
    pub fn bounds(&self) -> Option<CellRect> {
        let outer = enclose(self.chunks().map(|(place, _)| place))?;
        let rim = self
            .chunks()
            .filter(|(place, _)| place.cmpeq(outer.min).any() || place.cmpeq(outer.max).any());
        enclose(
            rim.flat_map(|(place, chunk)| {
                chunk.tiles().map(move |(at, _)| place * CHUNK_SIDE + at)
            }),
        )
    }
}

impl FromIterator<(IVec2, Cell)> for Grid {
    fn from_iter<I: IntoIterator<Item = (IVec2, Cell)>>(cells: I) -> Self {
        let mut grid = Self::default();
        cells.into_iter().for_each(|(at, cell)| grid.set(at, cell));
        grid
    }
}

fn enclose(mut places: impl Iterator<Item = IVec2>) -> Option<CellRect> {
    let first = places.next()?;
    Some(places.fold(CellRect::between(first, first), CellRect::including))
}
