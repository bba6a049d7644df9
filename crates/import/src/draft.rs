//! A scene being put together.

use std::collections::BTreeMap;

use belfry_scene::{
    Layers, Node, NodeId, Place, Scene,
    components::{Area, Shape},
};

const MAX_NODES: usize = 200_000;

/// Hands out names that differ by more than letter case: `mob`, `mob_2`, `mob_3`.
#[derive(Default)]
pub struct Names {
    /// For each name that is taken, the last number tried after it.
    taken: BTreeMap<String, usize>,
}

impl Names {
    pub fn reserve(&mut self, name: &str) {
        self.taken.entry(name.to_lowercase()).or_insert(1);
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        self.claim_with_ending(wanted, "")
    }

    /// Names with different endings don't clash. What comes back is without the ending.
    pub fn claim_with_ending(&mut self, wanted: &str, ending: &str) -> String {
        let key = |name: &str| format!("{name}{ending}").to_lowercase();
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&key(&name)) {
            let number = self.taken.entry(key(wanted)).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        self.taken.insert(key(&name), 1);
        name
    }
}

/// Its nodes get unique names, so that the command line and scripts can name any of them, and the
/// same ids on every import, so that ties in the physics fall the same way.
pub struct Draft {
    scene: Scene,
    names: Names,
    added: usize,
}

impl Draft {
    pub const ROOT: NodeId = NodeId(0x6265_6c66_7279_0000);

    pub fn new() -> Self {
        let scene = Scene::with_root(Self::ROOT, Node::default());
        Self { scene, names: Names::default(), added: 0 }
    }

    pub fn add(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        self.name(&mut node);
        self.add_named(parent, node)
    }

    /// Numbers the node's name if another node has it.
    pub fn name(&mut self, node: &mut Node) {
        node.name = self.names.claim(&node.name);
    }

    /// Adds a node that has been through [`Draft::name`].
    pub fn add_named(&mut self, parent: NodeId, node: Node) -> NodeId {
        self.added += 1;
        let id = Self::ROOT.derive(self.added as u64);
        if self.added <= MAX_NODES {
            // Every id is new, and every parent is one that this function returned.
            let inserted = self.scene.insert(id, Place::Inside(parent), node);
            debug_assert!(inserted.is_ok(), "{inserted:?}");
        }
        id
    }

    /// Gives a node that was added earlier the components of `node`.
    pub fn fill(&mut self, id: NodeId, node: Node) {
        if let Some(added) = self.scene.node_mut(id) {
            added.components = node.components;
        }
    }

    /// The root is named last, so that a level called `water` leaves that name to its pool.
    pub fn finish(mut self, name: &str) -> Result<Scene, String> {
        if self.added > MAX_NODES {
            return Err(format!("the scene is past the limit of {MAX_NODES} nodes"));
        }
        let is_taken = self.names.claim(name) != name;
        if let Some(root) = self.scene.node_mut(Self::ROOT) {
            root.name =
                if is_taken { self.names.claim(&format!("{name}_scene")) } else { name.into() };
        }
        Ok(self.scene)
    }
}

/// An object's or an entity's extent. It notices every body, and no other Area notices it.
pub fn region(shape: Shape) -> Area {
    Area { shape, layer: Layers::NOTHING, mask: Layers::EVERYTHING, ..Area::default() }
}
