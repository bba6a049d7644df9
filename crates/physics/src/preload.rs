//! Bringing owners into the processor's cache a batch at a time, so that their waits for memory overlap. It changes nothing.

use std::hint::black_box;

use smallvec::SmallVec;

use crate::order::Order;
use crate::owner::Slot;
use crate::{OwnerId, Space};

/// Up to this many bodies stay in the cache from step to step. A batch as big mostly holds a body's riders too.
const TURNS_A_BATCH: usize = 256;

impl Space {
    /// For a caller that is about to move or steer each of these.
    pub fn preload(&self, owners: impl Iterator<Item = OwnerId>) {
        let slots: SmallVec<[Slot; 32]> = owners.filter_map(|it| self.slot(it)).collect();
        slots.into_iter().for_each(|slot| self.preload_owner(slot));
    }

    /// For the batch of turns that begins at this place, if one does.
    #[inline]
    pub(crate) fn preload_turns(&self, order: &Order, place: usize) {
        if order.len() > TURNS_A_BATCH && place.is_multiple_of(TURNS_A_BATCH) {
            let batch = (place..place + TURNS_A_BATCH).map_while(|place| order.get(place));
            batch.for_each(|(_, slot)| self.preload_owner(slot));
        }
    }

    #[inline(always)]
    fn preload_owner(&self, slot: Slot) {
        black_box((self.position_of(slot), self.owner(slot).proxies.len()));
        if let Some(index) = self.places[slot as usize].mover.map(|it| it as usize) {
            black_box((self.movers[index], self.clearances[index]));
        }
    }
}
