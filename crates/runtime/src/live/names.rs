//! Finding nodes by name, without reading every node.

use belfry_scene::{FindError, NodeId};

use super::LiveScene;
use crate::hash::Digest;

impl LiveScene {
    /// In order of id.
    pub fn nodes_named(&self, name: &str) -> Vec<NodeId> {
        let mut found = self.start.nodes_named(name).to_vec();
        if !self.new_names.is_empty() {
            let key = Digest::of(name);
            found.extend(
                self.new_names.range((key, NodeId::MIN)..=(key, NodeId::MAX)).map(|it| it.1),
            );
            found.sort_unstable();
            found.dedup();
        }
        found.retain(|id| self.tree().node(*id).is_some_and(|node| node.name == name));
        found
    }

    pub fn find(&self, path: &str) -> Result<NodeId, FindError> {
        self.tree().find_among(path, |name| self.nodes_named(name))
    }

    /// Takes note of a node that has come, gone or been renamed.
    pub(super) fn index_name(&mut self, id: NodeId, old_name: Option<&str>) {
        old_name.into_iter().for_each(|name| _ = self.new_names.remove(&(Digest::of(name), id)));
        if let Some(node) = self.document.scene.node(id) {
            self.new_names.insert((Digest::of(node.name.as_str()), id));
        }
    }
}
