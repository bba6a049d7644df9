//! The broad phase: which owners may be in a region.

use std::collections::hash_map::Entry::Occupied;

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Rect;
use crate::limits::rounded;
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

    fn for_each_cell(self, mut visit: impl FnMut([u32; 2])) {
        for row in 0..self.across(1) {
            for column in 0..self.across(0) {
                visit([self.first[0] + column, self.first[1] + row]);
            }
        }
    }

    fn has(self, [x, y]: [u32; 2]) -> bool {
        (self.first[0]..=self.last[0]).contains(&x) && (self.first[1]..=self.last[1]).contains(&y)
    }

    /// Of the cells that a box shares with the block, only the top left one reports it.
    #[inline(always)]
    fn report(self, cell: [u32; 2], entries: &[Entry], visit: &mut impl FnMut(Slot)) {
        let [left, top] = self.starts_at(cell);
        for entry in entries {
            if (entry.starts_here[0] | left) & (entry.starts_here[1] | top) {
                visit(entry.slot);
            }
        }
    }

    /// For each axis, whether `cell` is in the block's first column or row.
    fn starts_at(self, cell: [u32; 2]) -> [bool; 2] {
        [cell[0] == self.first[0], cell[1] == self.first[1]]
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    slot: Slot,
    starts_here: [bool; 2],
}

type Level = FxHashMap<(u32, u32), SmallVec<[Entry; 4]>>;

/// Clones share their cells until something crosses a cell's border.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    levels: Arc<Vec<Level>>,
    len: usize,
}

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `old` must be what was last given as `new` for this slot.
    #[inline]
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
                    && let Occupied(mut found) = levels[level].entry(cell.into())
                {
                    let entries = found.get_mut();
                    if let Some(index) = entries.iter().position(|entry| entry.slot == slot) {
                        entries.swap_remove(index);
                    }
                    if entries.is_empty() {
                        found.remove();
                    }
                }
            });
            self.len -= 1;
        }
        if let Some(home @ (level, block)) = new {
            levels.resize_with(levels.len().max(level + 1), Level::default);
            block.for_each_cell(|cell| {
                if differs(cell, home, old) {
                    let entry = Entry { slot, starts_here: block.starts_at(cell) };
                    levels[level].entry(cell.into()).or_default().push(entry);
                }
            });
            self.len += 1;
        }
    }

    /// Visits once, in no useful order, every slot whose box meets `region`, and some that are only near it.
    #[inline]
    pub fn visit(&self, region: Rect, visit: impl FnMut(Slot)) {
        if !self.is_empty() {
            self.visit_levels(region, visit);
        }
    }

    #[inline(never)]
    fn visit_levels(&self, region: Rect, mut visit: impl FnMut(Slot)) {
        let finest = Block::finest(region);
        for (level, cells) in self.levels.iter().enumerate() {
            let block = finest.on(level);
            if u64::from(block.across(0)) * u64::from(block.across(1)) > cells.len().max(4) as u64 {
                let inside = cells.iter().filter(|&(&cell, _)| block.has(cell.into()));
                inside.for_each(|(&cell, entries)| block.report(cell.into(), entries, &mut visit));
            } else {
                block.for_each_cell(|cell| {
                    if let Some(entries) = cells.get(&cell.into()) {
                        block.report(cell, entries, &mut visit);
                    }
                });
            }
        }
    }
}
