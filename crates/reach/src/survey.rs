//! The things in a level that a player is meant to get to.

use belfry_scene::{
    Document, NodeId,
    components::{Checkpoint, Exit, Pickup, Trigger},
};

use crate::{digest, explorer::Explorer};

/// An Exit, a Checkpoint, a Pickup or a Trigger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landmark {
    pub node: NodeId,
    pub name: String,
}

/// Those that no run has touched, as the Hierarchy lists them.
pub(crate) fn unreached(document: &Document, explorer: &Explorer) -> Vec<Landmark> {
    let (scene, key) = (&document.scene, digest(document.path.as_str()));
    let landmark = |id: NodeId| {
        let node = scene.node(id)?;
        let is_one = node.get::<Exit>().is_some()
            || node.get::<Checkpoint>().is_some()
            || node.get::<Pickup>().is_some()
            || node.get::<Trigger>().is_some();
        (is_one && !explorer.touched.contains(&(key, id)))
            .then(|| Landmark { node: id, name: node.name.clone() })
    };
    scene.subtree(scene.root()).filter_map(landmark).collect()
}
