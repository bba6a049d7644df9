//! A set of nodes that a step can run through.

use std::{
    hash::{Hash, Hasher},
    ops::{Deref, Range},
    sync::Arc,
};

use belfry_scene::{BATCH, NodeId};

use crate::hash::Unhashed;

/// More nodes than this won't all stay in the processor's cache, and are worth preloading.
pub(crate) const CROWD: usize = 256;

/// Sorted by id. Clones share it until one of them changes.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct NodeSet(Arc<Vec<NodeId>>);

impl NodeSet {
    #[inline]
    pub fn has(&self, id: NodeId) -> bool {
        self.0.binary_search(&id).is_ok()
    }

    /// Puts a node in, or takes it out.
    pub fn set(&mut self, id: NodeId, belongs: bool) {
        match (self.0.binary_search(&id), belongs) {
            (Ok(place), false) => _ = Arc::make_mut(&mut self.0).remove(place),
            (Err(place), true) => Arc::make_mut(&mut self.0).insert(place, id),
            (Ok(_), true) | (Err(_), false) => {}
        }
    }
}

impl Deref for NodeSet {
    type Target = [NodeId];

    fn deref(&self) -> &[NodeId] {
        &self.0
    }
}

/// A [`NodeSet`] whose members may each have a note: a copy of the fields that every step reads, since reading a crowd's
/// nodes would take longer than moving it does. An edit of a node throws its note away.
#[derive(Clone, Debug)]
pub(crate) struct NotedSet<Note>(Arc<Vec<(NodeId, Unhashed<Option<Note>>)>>);

impl<Note> Default for NotedSet<Note> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<Note> Hash for NotedSet<Note> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<Note: Copy + PartialEq> NotedSet<Note> {
    /// Puts a node in with no note, or takes it out.
    pub fn set(&mut self, id: NodeId, belongs: bool) {
        match (self.0.binary_search_by_key(&id, |it| it.0), belongs) {
            (Ok(place), true) => self.note(place, None),
            (Ok(place), false) => _ = Arc::make_mut(&mut self.0).remove(place),
            (Err(place), true) => Arc::make_mut(&mut self.0).insert(place, (id, Unhashed(None))),
            (Err(_), false) => {}
        }
    }

    /// The members' places, in order of id.
    pub fn places(&self) -> Range<usize> {
        0..self.0.len()
    }

    /// In a crowd, the members of the [`BATCH`] that begins at this place, if one does.
    #[inline]
    pub fn batch_from(&self, place: usize) -> Option<impl Iterator<Item = NodeId>> {
        let begins = self.0.len() > CROWD && place.is_multiple_of(BATCH);
        begins.then(|| self.0[place..].iter().take(BATCH).map(|it| it.0))
    }

    #[inline]
    pub fn get(&self, place: usize) -> (NodeId, Option<Note>) {
        let (id, Unhashed(note)) = self.0[place];
        (id, note)
    }

    pub fn note(&mut self, place: usize, note: Option<Note>) {
        if *self.0[place].1 != note {
            *Arc::make_mut(&mut self.0)[place].1 = note;
        }
    }
}

/// A few nodes, copied out so that the scene can be changed for each.
pub(crate) type NodeList = smallvec::SmallVec<[NodeId; 8]>;
