//! The groups of one index: each a short list of boxes, or a grid.

use super::grid::{CellSize, Grid};
use super::packed::{PackedBox, Probe, for_each_passing};
use crate::Rect;
use crate::memory::bytes_of;
use crate::owner::Slot;

/// Up to this many boxes are quicker to look through than a grid is.
const MAX_LISTED: usize = 32;

/// A group's place in its index. It holds for as long as the group has a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GroupId(pub(super) u32);

/// The proxies that have one filter. They are all in the list, or all in the grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    /// Counts those that are hidden too.
    members: u32,
    list: Vec<(PackedBox, Slot)>,
    grid: Option<Grid>,
    cell_size: CellSize,
}

impl Group {
    pub fn is_used(&self) -> bool {
        self.members > 0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    pub all: Vec<Group>,
    pub members: usize,
    /// By slot, for the proxies that are in grids.
    boxes: Vec<PackedBox>,
}

impl Groups {
    pub fn first_unused(&self) -> Option<usize> {
        self.all.iter().position(|group| !group.is_used())
    }

    /// The group may be the one after the last.
    pub fn add(&mut self, id: GroupId, cell_size: CellSize, slot: Slot, bounds: Rect) {
        self.all.resize_with(self.all.len().max(id.0 as usize + 1), Group::default);
        let group = &mut self.all[id.0 as usize];
        (group.members, group.cell_size, self.members) =
            (group.members + 1, cell_size, self.members + 1);
        self.show(id, slot, bounds);
    }

    pub fn remove(&mut self, id: GroupId, slot: Slot) {
        self.hide(id, slot);
        let group = &mut self.all[id.0 as usize];
        (group.members, self.members) = (group.members - 1, self.members - 1);
        if !group.is_used() {
            group.grid = None;
        }
    }

    pub fn hide(&mut self, id: GroupId, slot: Slot) {
        let group = &mut self.all[id.0 as usize];
        match &mut group.grid {
            Some(grid) => grid.remove(slot, self.boxes[slot as usize]),
            None => group.list.retain(|&(_, other)| other != slot),
        }
    }

    pub fn show(&mut self, id: GroupId, slot: Slot, bounds: Rect) {
        let group = &mut self.all[id.0 as usize];
        group.list.push((PackedBox::new(bounds), slot));
        if group.grid.is_some() || group.list.len() > MAX_LISTED {
            let grid = group.grid.get_or_insert_with(|| Grid::new(group.cell_size));
            for (packed, slot) in group.list.drain(..) {
                self.boxes.resize(self.boxes.len().max(slot as usize + 1), PackedBox::default());
                self.boxes[slot as usize] = packed;
                grid.add(slot, packed);
            }
        }
    }

    #[inline(always)]
    pub fn update(&mut self, id: GroupId, slot: Slot, bounds: Rect) {
        let (group, new) = (&mut self.all[id.0 as usize], PackedBox::new(bounds));
        if let Some(grid) = &mut group.grid {
            let old = std::mem::replace(&mut self.boxes[slot as usize], new);
            grid.update(slot, old, new);
        } else if let Some(listed) = group.list.iter_mut().find(|(_, other)| *other == slot) {
            listed.0 = new;
        }
    }

    /// Returns the work that it took.
    #[inline(always)]
    pub fn visit(&self, group: &Group, probe: Probe, visit: &mut impl FnMut(Slot)) -> u64 {
        let Some(grid) = &group.grid else {
            for_each_passing(&group.list, |it| it.0.meets(probe), |it| visit(it.1));
            return group.list.len() as u64 / 4;
        };
        grid.visit(probe, &self.boxes, visit)
    }

    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let each = self.all.iter().enumerate().map(|(index, group)| {
            let old = earlier.all.get(index).and_then(|old| old.grid.as_ref());
            bytes_of(&group.list) + group.grid.as_ref().map_or(0, |grid| grid.bytes_beyond(old))
        });
        bytes_of(&self.all) + bytes_of(&self.boxes) + each.sum::<usize>()
    }
}
