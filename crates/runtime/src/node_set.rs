//! A set of nodes that a step can run through.

use std::{ops::Deref, sync::Arc};

use belfry_scene::NodeId;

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

/// A few nodes, copied out so that the scene can be changed for each.
pub(crate) type NodeList = smallvec::SmallVec<[NodeId; 8]>;
