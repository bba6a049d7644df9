//! A map by node id, whose clones share all that they don't change.
//!
//! It is a trie of the id's hexadecimal digits, which skips those that a branch's ids all have in common. Ids are random,
//! so a look-up is a few array reads with no comparisons to mispredict; in a B-tree, those were a fifth of a step. Its
//! `Arc` has no weak count, which makes changing an unshared value free of atomic writes.

use std::{fmt, ops::ControlFlow};

use belfry_reflect::NodeId;
use smallvec::{SmallVec, smallvec};
pub(crate) use triomphe::Arc as Shared;

use super::BATCH;

const DIGIT_BITS: u32 = 4;
const WIDTH: usize = 1 << DIGIT_BITS;

#[derive(Clone)]
pub(crate) struct IdMap<V> {
    root: Slot<V>,
    len: usize,
}

/// A branch has at least two slots in use, so two maps of the same ids have the same shape.
#[derive(Clone)]
enum Slot<V> {
    Empty,
    Leaf(u64, Shared<V>),
    /// Its ids have this `prefix`, and differ in the digit under it, which starts at bit `shift`.
    Branch {
        shift: u32,
        prefix: u64,
        slots: Shared<[Slot<V>; WIDTH]>,
    },
}

fn digit(id: u64, shift: u32) -> usize {
    (id >> shift) as usize % WIDTH
}

fn prefix_of(id: u64, shift: u32) -> u64 {
    id & (u64::MAX << shift << DIGIT_BITS)
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self { root: Slot::Empty, len: 0 }
    }
}

impl<V: Clone + PartialEq> IdMap<V> {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Shared<V>> {
        let mut slot = &self.root;
        while let Slot::Branch { shift, slots, .. } = slot {
            slot = &slots[digit(id.0, *shift)];
        }
        match slot {
            Slot::Leaf(own, value) if *own == id.0 => Some(value),
            _ => None,
        }
    }

    /// Looks up several ids a level at a time, so that their waits for memory overlap.
    pub fn get_together(&self, ids: &[NodeId]) -> impl Iterator<Item = &Shared<V>> {
        let mut reached: SmallVec<[&Slot<V>; BATCH]> = smallvec![&self.root; ids.len()];
        let mut goes_on = true;
        while std::mem::take(&mut goes_on) {
            for (slot, id) in reached.iter_mut().zip(ids) {
                if let Slot::Branch { shift, slots, .. } = slot {
                    let below = &slots[digit(id.0, *shift)];
                    // The reads start now, and nothing waits for them until the next level.
                    std::hint::black_box((std::mem::discriminant(below), Shared::count(slots)));
                    (*slot, goes_on) = (below, true);
                }
            }
        }
        reached.into_iter().zip(ids).filter_map(|(slot, id)| match slot {
            Slot::Leaf(own, value) if *own == id.0 => Some(value),
            _ => None,
        })
    }

    /// Copies first whatever a clone shares on the way to it.
    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut V> {
        let mut slot = &mut self.root;
        loop {
            match slot {
                Slot::Branch { shift, slots, .. } => {
                    slot = &mut Shared::make_mut(slots)[digit(id.0, *shift)]
                }
                Slot::Leaf(own, value) if *own == id.0 => return Some(Shared::make_mut(value)),
                Slot::Leaf(..) | Slot::Empty => return None,
            }
        }
    }

    pub fn insert(&mut self, id: NodeId, value: Shared<V>) {
        self.len += usize::from(self.root.insert(id.0, value));
    }

    pub fn remove(&mut self, id: NodeId) -> Option<Shared<V>> {
        let removed = self.get(id)?.clone();
        self.root.remove(id.0);
        self.len -= 1;
        Some(removed)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Shared<V>)> {
        self.root.leaves()
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        self.root.is_shared_with(&other.root)
    }

    /// The ids that only one has, or whose values differ, in order. It skips what the two share.
    pub fn differences(&self, other: &Self) -> Vec<NodeId> {
        let mut ids = Vec::new();
        let _ = self.root.compare(&other.root, &mut |id| {
            ids.push(id);
            ControlFlow::Continue(())
        });
        ids
    }
}

impl<V: Clone + PartialEq> Slot<V> {
    /// Says whether the id is new.
    fn insert(&mut self, id: u64, value: Shared<V>) -> bool {
        let known = match self {
            Self::Branch { shift, prefix, slots } if prefix_of(id, *shift) == *prefix => {
                return Shared::make_mut(slots)[digit(id, *shift)].insert(id, value);
            }
            Self::Branch { prefix: known, .. } => *known,
            Self::Leaf(known, _) if *known != id => *known,
            Self::Leaf(..) | Self::Empty => {
                return matches!(std::mem::replace(self, Self::Leaf(id, value)), Self::Empty);
            }
        };
        let shift = (known ^ id).ilog2() / DIGIT_BITS * DIGIT_BITS;
        let mut slots = [const { Self::Empty }; WIDTH];
        slots[digit(known, shift)] = std::mem::replace(self, Self::Empty);
        slots[digit(id, shift)] = Self::Leaf(id, value);
        *self = Self::Branch { shift, prefix: prefix_of(id, shift), slots: Shared::new(slots) };
        true
    }

    /// The id must be in it.
    fn remove(&mut self, id: u64) {
        let Self::Branch { shift, slots, .. } = self else { return *self = Self::Empty };
        let slots = Shared::make_mut(slots);
        slots[digit(id, *shift)].remove(id);
        let mut used = slots.iter_mut().filter(|slot| !matches!(slot, Self::Empty));
        if let (Some(only), None) = (used.next(), used.next()) {
            *self = std::mem::replace(only, Self::Empty);
        }
    }

    fn leaves(&self) -> impl Iterator<Item = (NodeId, &Shared<V>)> {
        let (mut slots, mut above) = (std::slice::from_ref(self).iter(), Vec::new());
        std::iter::from_fn(move || {
            loop {
                match slots.next() {
                    Some(Self::Leaf(id, value)) => return Some((NodeId(*id), value)),
                    Some(Self::Branch { slots: below, .. }) => {
                        above.push(std::mem::replace(&mut slots, below.iter()))
                    }
                    Some(Self::Empty) => {}
                    None => slots = above.pop()?,
                }
            }
        })
    }

    #[inline]
    fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Leaf(a, own), Self::Leaf(b, theirs)) => a == b && Shared::ptr_eq(own, theirs),
            (Self::Branch { slots: own, .. }, Self::Branch { slots: theirs, .. }) => {
                Shared::ptr_eq(own, theirs)
            }
            _ => false,
        }
    }

    fn compare(
        &self,
        other: &Self,
        differs: &mut impl FnMut(NodeId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match (self, other) {
            _ if self.is_shared_with(other) => ControlFlow::Continue(()),
            (Self::Leaf(a, own), Self::Leaf(b, theirs)) if a == b => {
                if **own == **theirs {
                    ControlFlow::Continue(())
                } else {
                    differs(NodeId(*a))
                }
            }
            (
                Self::Branch { shift, prefix, slots },
                Self::Branch { shift: its_shift, prefix: its_prefix, slots: theirs },
            ) if (shift, prefix) == (its_shift, its_prefix) => {
                let mut unshared =
                    slots.iter().zip(theirs.iter()).filter(|(a, b)| !a.is_shared_with(b));
                unshared.try_for_each(|(a, b)| a.compare(b, differs))
            }
            _ => {
                let mut theirs = other.leaves().peekable();
                for (id, own) in self.leaves() {
                    std::iter::from_fn(|| theirs.next_if(|it| it.0 < id))
                        .try_for_each(|it| differs(it.0))?;
                    let same = theirs.next_if(|it| it.0 == id);
                    if !same.is_some_and(|(_, it)| Shared::ptr_eq(own, it) || **own == **it) {
                        differs(id)?;
                    }
                }
                theirs.try_for_each(|it| differs(it.0))
            }
        }
    }
}

impl<V: Clone + PartialEq> PartialEq for IdMap<V> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len
            && self.root.compare(&other.root, &mut |_| ControlFlow::Break(())).is_continue()
    }
}

impl<V: Clone + PartialEq + fmt::Debug> fmt::Debug for IdMap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map_and_its_clones_stay_as_they_were() {
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            // Small ids, ids that differ only at the top, and random ones.
            let ids = Vec::from_iter((0..80).map(|it| {
                NodeId([it, it << 57, random.u64(..)][random.usize(..=seed as usize % 3)])
            }));
            let (mut map, mut plain) = (IdMap::default(), BTreeMap::new());
            let mut earlier = (map.clone(), plain.clone());
            for _ in 0..300 {
                let (id, value) = (ids[random.usize(..ids.len())], random.u8(..3));
                match random.u8(..8) {
                    0..3 => _ = (map.insert(id, Shared::new(value)), plain.insert(id, value)),
                    3..5 => assert_eq!(map.remove(id).map(|it| *it), plain.remove(&id)),
                    5..7 => map
                        .get_mut(id)
                        .into_iter()
                        .chain(plain.get_mut(&id))
                        .for_each(|it| *it = value),
                    _ => earlier = (map.clone(), plain.clone()),
                }
                for (map, plain) in [(&map, &plain), (&earlier.0, &earlier.1)] {
                    assert!(map.iter().map(|(id, it)| (id, **it)).eq(plain.clone()), "seed {seed}");
                    assert_eq!(
                        (map.len(), map.get(id).map(|it| &**it)),
                        (plain.len(), plain.get(&id))
                    );
                }
                let changed = BTreeSet::from_iter(
                    ids.iter().copied().filter(|id| plain.get(id) != earlier.1.get(id)),
                );
                assert_eq!(map == earlier.0, changed.is_empty());
                assert_eq!(map.differences(&earlier.0), Vec::from_iter(changed), "seed {seed}");
            }
        }
    }
}
