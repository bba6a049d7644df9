//! A scene as it started, with what is worked out from it only once.

use std::sync::OnceLock;

use belfry_scene::{Document, NodeId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::hash::{hash_change, hash_whole};

#[derive(Debug)]
pub(crate) struct StartingScene {
    document: Document,
    hash: OnceLock<u64>,
    by_name: OnceLock<FxHashMap<String, SmallVec<[NodeId; 1]>>>,
}

impl StartingScene {
    pub fn new(document: Document) -> Self {
        Self { document, hash: OnceLock::new(), by_name: OnceLock::new() }
    }

    pub fn node_count(&self) -> usize {
        self.document.scene.node_count()
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.document.scene.node(id).is_some()
    }

    /// The hash of a document that has come from this one.
    pub fn hash_of(&self, now: &Document) -> u64 {
        let at_start = self.hash.get_or_init(|| hash_whole(&self.document));
        at_start.wrapping_add(hash_change(&self.document, now))
    }

    pub fn nodes_named(&self, name: &str) -> &[NodeId] {
        let index = self.by_name.get_or_init(|| {
            let mut index = FxHashMap::<_, SmallVec<_>>::default();
            for (id, node) in self.document.scene.nodes() {
                index.entry(node.name.clone()).or_default().push(id);
            }
            index
        });
        index.get(name).map_or(&[], |ids| ids)
    }
}
