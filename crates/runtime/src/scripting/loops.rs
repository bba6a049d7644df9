//! The scripts that have a `loop`, and which of them need to run.
//!
//! Many loops only wait: `if pressed("action") { … }`. A call that changed nothing, and read only its own
//! fields and some actions, would do the same again. So its script sleeps until one of those changes.

use std::{collections::BTreeSet, sync::Arc};

use belfry_scene::{BATCH, NodeId};
use smallvec::SmallVec;

use super::instances::Binding;
use crate::node_set::CROWD;

#[derive(Clone, Debug, Default)]
pub(super) struct Loops {
    /// In turn order, side by side, so that a crowd's turns read memory in order.
    all: Arc<Vec<Binding>>,
    /// Places in `all`.
    awake: BTreeSet<usize>,
    /// The actions that any sleeper read, and those that went down or came up on the last step.
    watched: u64,
    last_edges: u64,
}

impl Loops {
    pub fn add(&mut self, bindings: Vec<Arc<Binding>>) {
        if !bindings.is_empty() {
            let all = Arc::make_mut(&mut self.all);
            all.extend(bindings.into_iter().map(Arc::unwrap_or_clone));
            all.sort_by(Binding::turn_order);
            self.wake_all();
        }
    }

    pub fn remove(&mut self, is_unwanted: impl Fn(&Binding) -> bool) {
        if self.all.iter().any(&is_unwanted) {
            Arc::make_mut(&mut self.all).retain(|binding| !is_unwanted(binding));
            self.wake_all();
        }
    }

    /// `edges` are the actions that go down or come up on this step. On the next, `pressed` and
    /// `released` change again.
    #[inline]
    pub fn follow_actions(&mut self, edges: u64) {
        if (edges | std::mem::replace(&mut self.last_edges, edges)) & self.watched != 0 {
            self.wake_all();
        }
    }

    /// By place. No hook changes them.
    pub fn bindings(&self) -> Arc<Vec<Binding>> {
        self.all.clone()
    }

    /// The first place from this one on whose script is awake.
    #[inline]
    pub fn next_awake(&self, from: usize) -> Option<usize> {
        if self.has_sleepers() {
            self.awake.range(from..).next().copied()
        } else {
            (from < self.all.len()).then_some(from)
        }
    }

    pub fn is_crowd(&self) -> bool {
        self.awake.len() > CROWD
    }

    /// The nodes of the next few that are awake from this place on, and the place after the last.
    pub fn next_batch(&self, from: usize) -> (SmallVec<[NodeId; BATCH]>, usize) {
        let places = std::iter::successors(self.next_awake(from), |it| self.next_awake(it + 1));
        let mut end = from;
        let places = places.take(BATCH).inspect(|place| end = place + 1);
        (places.map(|place| self.all[place].node).collect(), end)
    }

    pub fn put_to_sleep(&mut self, place: usize, actions: u64) {
        self.awake.remove(&place);
        self.watched |= actions;
    }

    #[inline]
    pub fn has_sleepers(&self) -> bool {
        self.awake.len() < self.all.len()
    }

    pub fn wake(&mut self, binding: &Binding) {
        self.awake.extend(self.all.binary_search_by(|other| other.turn_order(binding)));
    }

    pub fn wake_all(&mut self) {
        self.awake = (0..self.all.len()).collect();
        self.watched = 0;
    }
}
