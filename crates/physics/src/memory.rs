//! Estimating what a clone costs to keep.

use std::sync::Arc;

use crate::owner::Owner;
use crate::{OwnerId, Space};

pub(crate) fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// `bytes` of `own`, unless it is the very same as `earlier`.
pub(crate) fn unless_shared<T: ?Sized>(
    own: &Arc<T>,
    earlier: Option<&Arc<T>>,
    bytes: impl FnOnce(&T) -> usize,
) -> usize {
    if earlier.is_some_and(|earlier| Arc::ptr_eq(own, earlier)) { 0 } else { bytes(own) }
}

/// A hash table keeps an eighth of its room empty, and has a byte of its own for each entry.
pub(crate) fn bytes_of_table<Entry>(capacity: usize) -> usize {
    (capacity * 8 / 7).next_power_of_two() * (size_of::<Entry>() + 1)
}

impl Space {
    /// About how many bytes of memory this clone holds that `earlier` doesn't share. Compare with an empty space to get all.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let owners = unless_shared(&self.owners, Some(&earlier.owners), |owners| {
            let changed = owners.iter().enumerate().map(|(slot, owner)| {
                let old = earlier.owners.get(slot);
                let is_repeat =
                    slot.checked_sub(1).is_some_and(|last| Arc::ptr_eq(owner, &owners[last]));
                if is_repeat {
                    0
                } else {
                    unless_shared(owner, old, |it| it.bytes_beyond(old.map(|it| &**it)))
                }
            });
            bytes_of(owners) + changed.sum::<usize>()
        });
        let shared = [
            owners,
            unless_shared(&self.slots, Some(&earlier.slots), |it| {
                bytes_of_table::<(OwnerId, u32)>(it.capacity())
            }),
            self.broad_phase.bytes_beyond(&earlier.broad_phase),
            self.overlaps.bytes_beyond(&earlier.overlaps),
        ];
        let copied = [
            bytes_of(&self.places),
            bytes_of(&self.movers),
            bytes_of(&self.clearances),
            bytes_of(&self.awake),
            bytes_of(&self.free_slots),
            bytes_of(&self.dirty),
            bytes_of(&self.swings),
            bytes_of(&self.report.events),
            bytes_of(&self.report.moved),
            bytes_of(&self.report.crossings),
        ];
        shared.into_iter().chain(copied).sum()
    }
}

impl Owner {
    fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let figures = [
            self.collider.as_ref().map(|it| &it.figure),
            self.area.as_ref().map(|it| &it.figure),
            self.ladder.as_ref().map(|it| &it.figure),
        ];
        let tiles = self
            .tiles
            .as_ref()
            .map(|it| it.bytes_beyond(earlier.and_then(|it| it.tiles.as_deref())));
        size_of::<Self>()
            + figures.into_iter().flatten().map(|it| it.bytes()).chain(tiles).sum::<usize>()
    }
}
