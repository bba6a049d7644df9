//! A hierarchical hash grid of boxes.
//!
//! A box is listed in every cell that it covers, on the finest level where those are few. A query looks at its own cells
//! on each level. A box that shares several cells with the query is reported from the top left one alone, so no list of
//! boxes seen is needed.

use std::collections::{HashMap, hash_map::Entry::Occupied};
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use crate::Rect;
use crate::limits::rounded;
use crate::memory::{bytes_of_table, unless_shared};
use crate::owner::Slot;

/// Cells of the finest level are 64 units wide, and each level's are 16 times those of the one before.
const FINEST_CELL: f64 = 64.0;
const BITS_A_LEVEL: u32 = 4;
const LEVELS: usize = 8;
/// A box goes in the finest level where it is no more cells across than this.
const MAX_CELLS_ACROSS: u32 = 16;

/// A block of cells on one level.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    first: [u32; 2],
    last: [u32; 2],
}

impl Block {
    fn finest(bounds: Rect) -> Self {
        let cell = |point: DVec2| (rounded(point / FINEST_CELL) + (1 << 30)).as_uvec2().into();
        Self { first: cell(bounds.min), last: cell(bounds.max) }
    }

    fn on(self, level: usize) -> Self {
        let coarsen = |[x, y]: [u32; 2]| {
            [x >> (level as u32 * BITS_A_LEVEL), y >> (level as u32 * BITS_A_LEVEL)]
        };
        Self { first: coarsen(self.first), last: coarsen(self.last) }
    }

    fn across(self, axis: usize) -> u32 {
        self.last[axis].saturating_sub(self.first[axis]).saturating_add(1)
    }

    /// The level that holds a box of these finest cells, and its cells there.
    fn home(self) -> (usize, Self) {
        let fits = |&level: &usize| {
            self.on(level).across(0).max(self.on(level).across(1)) <= MAX_CELLS_ACROSS
        };
        let level = (0..LEVELS).find(fits).unwrap_or(LEVELS - 1);
        (level, self.on(level))
    }

    fn for_each_cell(self, mut visit: impl FnMut(Cell)) {
        for row in 0..self.across(1) {
            for column in 0..self.across(0) {
                visit(Cell([self.first[0] + column, self.first[1] + row]));
            }
        }
    }

    fn has(self, Cell([x, y]): Cell) -> bool {
        (self.first[0]..=self.last[0]).contains(&x) && (self.first[1]..=self.last[1]).contains(&y)
    }

    /// Of the cells that a box shares with the block, only the top left one reports it.
    #[inline(always)]
    fn report(self, cell: Cell, entries: &Entries, visit: &mut impl FnMut(Slot)) {
        let starts = self.starts_at(cell);
        let report = |entry: &Entry| {
            if (entry.0 | starts) & Entry::BOTH == Entry::BOTH {
                visit(entry.slot());
            }
        };
        match entries {
            Entries::Few(list) => list.iter().for_each(report),
            Entries::Many(set) => set.iter().for_each(report),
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
    Few(SmallVec<[Entry; 6]>),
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
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    levels: Arc<Vec<Level>>,
}

impl Grid {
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

    /// `old` must be what was last given as `new` for this slot.
    #[inline(always)]
    pub fn update(&mut self, slot: Slot, old: Option<Rect>, new: Option<Rect>) {
        let (old, new) = (old.map(Block::finest), new.map(Block::finest));
        if old != new {
            self.rehome(slot, old, new);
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

    /// Visits once, in no useful order, every slot whose box meets `region`, and some that are only near it.
    #[inline(never)]
    pub fn visit(&self, region: Rect, mut visit: impl FnMut(Slot)) {
        let finest = Block::finest(region);
        for (level, cells) in self.levels.iter().enumerate().filter(|(_, cells)| !cells.is_empty())
        {
            let block = finest.on(level);
            if u64::from(block.across(0)) * u64::from(block.across(1)) > cells.len().max(4) as u64 {
                let inside = cells.iter().filter(|&(&cell, _)| block.has(cell));
                inside.for_each(|(&cell, entries)| block.report(cell, entries, &mut visit));
            } else {
                block.for_each_cell(|cell| {
                    if let Some(entries) = cells.get(&cell) {
                        block.report(cell, entries, &mut visit);
                    }
                });
            }
        }
    }
}
