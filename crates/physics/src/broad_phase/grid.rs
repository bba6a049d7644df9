//! A hierarchical hash grid of boxes.
//!
//! A box is listed in every cell that it covers, on the finest level where those are few. A query looks at its own cells
//! on each level. A box that shares several cells with the query is reported from the top left one alone, so no list of
//! boxes seen is needed.
//!
//! Each box is listed as if it began a little further up and to the left, and each query ends as much sooner. They share a
//! cell whenever they meet, and a query the size of a small body has only one cell to look at.

use std::collections::{HashMap, hash_map::Entry::Occupied};
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use std::sync::Arc;

use glam::Vec4;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::packed::{PackedBox, Probe, for_each_passing};
use crate::memory::{bytes_of_table, unless_shared};
use crate::owner::Slot;

/// Cells further out than this count as the outermost.
const MAX_CELL: f32 = ((1 << 22) - 1) as f32;
/// A sum this large has no bits for a fraction, so its lowest bits count ones.
const ROUNDER: f32 = (3 << 22) as f32;
/// Each level's cells are 16 times as wide as those of the one before.
const BITS_A_LEVEL: u32 = 4;
const LEVELS: usize = 6;
/// How much sooner boxes begin, and queries end.
const LEAD: f32 = 24.0;
/// A box goes in the finest level where it is no more cells across than this.
const MAX_CELLS_ACROSS: u32 = 16;

/// The width of a grid's finest cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellSize {
    /// 96 units, for solid things, which bodies look for on every step.
    #[default]
    Fine,
    /// 256 units, for maps and Areas, which are often large, and bodies that are seldom looked for.
    Coarse,
}

impl CellSize {
    #[inline(always)]
    fn cells_a_unit(self) -> f32 {
        match self {
            Self::Fine => 1.0 / 96.0,
            Self::Coarse => 1.0 / 256.0,
        }
    }
}

/// A block of cells on one level.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    first: [u32; 2],
    last: [u32; 2],
}

impl Block {
    /// The first column and row and the last, each as the bits of a number.
    #[inline(always)]
    fn rounded(bounds: Vec4, size: CellSize) -> Vec4 {
        let cells = bounds * (Vec4::new(1.0, 1.0, -1.0, -1.0) * size.cells_a_unit());
        cells.max(Vec4::splat(-MAX_CELL)).min(Vec4::splat(MAX_CELL)) + ROUNDER
    }

    /// The finest cells that a box is listed in, [`rounded`](Self::rounded).
    #[inline(always)]
    fn listing(bounds: PackedBox, size: CellSize) -> Vec4 {
        Self::rounded(bounds.0 - Vec4::new(LEAD, LEAD, 0.0, 0.0), size)
    }

    #[inline(always)]
    fn of_box(bounds: PackedBox, size: CellSize) -> Self {
        let [left, top, right, bottom] = Self::listing(bounds, size).to_array().map(f32::to_bits);
        Self { first: [left, top], last: [right, bottom] }
    }

    #[inline(always)]
    fn of_query(probe: Probe, size: CellSize) -> Self {
        let cells = Self::rounded(probe.region().0 + Vec4::new(0.0, 0.0, LEAD, LEAD), size);
        let [left, top, right, bottom] = cells.to_array().map(f32::to_bits);
        Self { first: [left, top], last: [right.max(left), bottom.max(top)] }
    }

    fn on(self, level: usize) -> Self {
        let coarsen = |[x, y]: [u32; 2]| {
            [x >> (level as u32 * BITS_A_LEVEL), y >> (level as u32 * BITS_A_LEVEL)]
        };
        Self { first: coarsen(self.first), last: coarsen(self.last) }
    }

    fn across(self, axis: usize) -> u32 {
        (self.last[axis] + 1).saturating_sub(self.first[axis])
    }

    /// The level that holds a box of these finest cells, and its cells there.
    fn home(self) -> (usize, Self) {
        let fits = |&level: &usize| {
            self.on(level).across(0).max(self.on(level).across(1)) <= MAX_CELLS_ACROSS
        };
        let level = (0..LEVELS).find(fits).unwrap_or(LEVELS - 1);
        (level, self.on(level))
    }

    #[inline(always)]
    fn for_each_cell(self, mut visit: impl FnMut(Cell)) {
        for row in self.first[1]..self.last[1] + 1 {
            for column in self.first[0]..self.last[0] + 1 {
                visit(Cell([column, row]));
            }
        }
    }

    fn has(self, Cell([x, y]): Cell) -> bool {
        (self.first[0]..=self.last[0]).contains(&x) && (self.first[1]..=self.last[1]).contains(&y)
    }

    /// Of the cells that a box shares with the block, only the top left one reports it. Returns how many it looked at.
    #[inline(always)]
    fn report(
        self,
        cell: Cell,
        entries: &Entries,
        meets: impl Fn(Slot) -> bool,
        visit: &mut impl FnMut(Slot),
    ) -> usize {
        let starts = self.starts_at(cell);
        let test =
            |entry: &Entry| ((entry.0 | starts) & Entry::BOTH == Entry::BOTH) & meets(entry.slot());
        let report = |entry: &Entry| visit(entry.slot());
        match entries {
            Entries::Few(list) => {
                for_each_passing(list, test, report);
                list.len()
            }
            Entries::Many(set) => {
                set.iter().filter(|entry| test(entry)).for_each(report);
                set.len()
            }
        }
    }

    /// A bit for whether the cell is in the block's first column, and one for its first row.
    fn starts_at(self, Cell([x, y]): Cell) -> u32 {
        u32::from(x == self.first[0]) | u32::from(y == self.first[1]) << 1
    }
}

/// A slot, over two bits that say whether its box starts in this cell's column and in its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Entry(u32);

impl Entry {
    const BOTH: u32 = 0b11;

    fn new(slot: Slot, starts: u32) -> Self {
        Self(slot << 2 | starts)
    }

    fn slot(self) -> Slot {
        self.0 >> 2
    }
}

/// What is in one cell. A crowd is kept in a set, so that leaving it takes no search.
#[derive(Clone, Debug)]
enum Entries {
    Few(SmallVec<[Entry; 12]>),
    Many(FxHashSet<Entry>),
}

impl Entries {
    const MAX_FEW: usize = 64;

    fn insert(&mut self, entry: Entry) {
        match self {
            Self::Few(list) if list.len() < Self::MAX_FEW => list.push(entry),
            Self::Few(list) => *self = Self::Many(list.drain(..).chain([entry]).collect()),
            Self::Many(set) => _ = set.insert(entry),
        }
    }

    /// Returns whether any is left.
    fn remove(&mut self, entry: Entry) -> bool {
        match self {
            Self::Few(list) => {
                if let Some(index) = list.iter().position(|&other| other == entry) {
                    list.swap_remove(index);
                }
                !list.is_empty()
            }
            Self::Many(set) => {
                set.remove(&entry);
                if set.len() < Self::MAX_FEW / 4 {
                    *self = Self::Few(set.drain().collect());
                }
                true
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell([u32; 2]);

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[1]) << 32 | u64::from(self.0[0]));
    }
}

/// Puts each eight cells of a row side by side in the table, so that a crowd reads little of the memory.
#[derive(Default)]
struct CellHasher(u64);

impl Hasher for CellHasher {
    /// A [`Cell`] is only ever written whole.
    fn write(&mut self, _: &[u8]) {}

    fn write_u64(&mut self, cell: u64) {
        // The table goes by the lowest bits, and tells keys apart by the highest.
        self.0 = FxBuildHasher.hash_one(cell >> 3).wrapping_add((cell & 7) * (1 << 57 | 1));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Level = HashMap<Cell, Entries, BuildHasherDefault<CellHasher>>;

/// Clones share their cells until something crosses a cell's border.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    cell_size: CellSize,
    levels: Arc<Vec<Level>>,
}

impl Grid {
    pub fn new(cell_size: CellSize) -> Self {
        Self { cell_size, levels: Arc::default() }
    }

    pub fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let of_cell = |entries: &Entries| match entries {
            Entries::Few(list) => {
                usize::from(list.spilled()) * list.capacity() * size_of::<Entry>()
            }
            Entries::Many(set) => bytes_of_table::<Entry>(set.capacity()),
        };
        let of_level = |cells: &Level| {
            bytes_of_table::<(Cell, Entries)>(cells.capacity())
                + cells.values().map(of_cell).sum::<usize>()
        };
        unless_shared(&self.levels, earlier.map(|it| &it.levels), |it| {
            it.iter().map(of_level).sum()
        })
    }

    pub fn add(&mut self, slot: Slot, bounds: PackedBox) {
        self.rehome(slot, None, Some(Block::of_box(bounds, self.cell_size)));
    }

    /// `bounds` must be the last that it was given for this slot, as must `old` in `update`.
    pub fn remove(&mut self, slot: Slot, bounds: PackedBox) {
        self.rehome(slot, Some(Block::of_box(bounds, self.cell_size)), None);
    }

    #[inline(always)]
    pub fn update(&mut self, slot: Slot, old: PackedBox, new: PackedBox) {
        if Block::listing(old, self.cell_size) != Block::listing(new, self.cell_size) {
            self.rehome(
                slot,
                Some(Block::of_box(old, self.cell_size)),
                Some(Block::of_box(new, self.cell_size)),
            );
        }
    }

    #[inline(never)]
    fn rehome(&mut self, slot: Slot, old: Option<Block>, new: Option<Block>) {
        let levels = Arc::make_mut(&mut self.levels);
        let [old, new] = [old, new].map(|block| block.map(Block::home));
        // Most moves cross one border, and leave the other cells as they are.
        let differs = |cell, (level, block): (usize, Block), other: Option<(usize, Block)>| {
            other.is_none_or(|(its_level, other)| {
                its_level != level
                    || !other.has(cell)
                    || other.starts_at(cell) != block.starts_at(cell)
            })
        };
        if let Some(home @ (level, block)) = old {
            block.for_each_cell(|cell| {
                if differs(cell, home, new)
                    && let Occupied(mut found) = levels[level].entry(cell)
                    && !found.get_mut().remove(Entry::new(slot, block.starts_at(cell)))
                {
                    found.remove();
                }
            });
        }
        if let Some(home @ (level, block)) = new {
            levels.resize_with(levels.len().max(level + 1), Level::default);
            block.for_each_cell(|cell| {
                if differs(cell, home, old) {
                    let entry = Entry::new(slot, block.starts_at(cell));
                    levels[level]
                        .entry(cell)
                        .or_insert(Entries::Few(SmallVec::new()))
                        .insert(entry);
                }
            });
        }
    }

    /// Visits once, in no useful order, every slot whose box meets `probe`. `boxes` are by slot.
    /// Returns the work that it took.
    #[inline(never)]
    pub fn visit(&self, probe: Probe, boxes: &[PackedBox], mut visit: impl FnMut(Slot)) -> u64 {
        let (finest, mut work) = (Block::of_query(probe, self.cell_size), 0);
        let meets = |slot: Slot| boxes[slot as usize].meets(probe);
        if let [cells] = &self.levels[..]
            && finest.first == finest.last
        {
            let cell = Cell(finest.first);
            return 1 + cells.get(&cell).map_or(0, |it| finest.report(cell, it, meets, &mut visit))
                as u64;
        }
        for (level, cells) in self.levels.iter().enumerate().filter(|(_, cells)| !cells.is_empty())
        {
            let block = finest.on(level);
            if u64::from(block.across(0)) * u64::from(block.across(1)) > cells.len().max(4) as u64 {
                let inside = cells.iter().filter(|&(&cell, _)| block.has(cell));
                inside.for_each(|(&cell, entries)| {
                    work += block.report(cell, entries, meets, &mut visit)
                });
                work += cells.len();
            } else {
                block.for_each_cell(|cell| {
                    work += 1 + cells
                        .get(&cell)
                        .map_or(0, |entries| block.report(cell, entries, meets, &mut visit));
                });
            }
        }
        work as u64
    }
}
