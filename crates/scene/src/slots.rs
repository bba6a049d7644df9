//! Where new nodes go in a scene's file, so that git can merge those of two branches.
//!
//! Git can't merge two additions between the same two lines. So a file ends in 256 comment lines,
//! `// ff00` to `// ffff`, and a new node's id starts with the digits of one of them. All that are
//! added between two loads of a scene share one slot, picked at random: however many nodes two
//! branches add, they meet only if they pick the same.

use belfry_reflect::NodeId;

use crate::Scene;

const SLOT_SHIFT: u32 = 48;
const FIRST_SLOT: u64 = 0xff00;

/// The slot that a scene is filling. It is no part of what the scene holds, so any two are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot(Option<u64>);

impl PartialEq for Slot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Scene {
    /// An id for a node that is about to be added to this scene.
    pub fn new_id(&mut self) -> NodeId {
        let random = NodeId::random().0;
        let slot = *self.slot.0.get_or_insert(FIRST_SLOT | (random >> SLOT_SHIFT));
        NodeId((slot << SLOT_SHIFT) | (random & ((1 << SLOT_SHIFT) - 1)))
    }
}

/// Each slot's lowest id, and its line.
pub(crate) fn lines() -> impl Iterator<Item = (NodeId, String)> {
    (FIRST_SLOT..=0xffff).map(|slot| {
        let note = if slot == FIRST_SLOT {
            ": new nodes go between these lines, so that git can merge them"
        } else {
            ""
        };
        (NodeId(slot << SLOT_SHIFT), format!("// {slot:x}{note}"))
    })
}
