//! Copies that scripts add to the scene.

use belfry_reflect::{Record, Value};
use belfry_scene::{Document, Node, NodeId, Origin, Place, Scene, components::TilemapComponent};
use belfry_script::{CallError, Original};
use glam::DVec2;

use super::{LiveScene, NODE_WORK};
use crate::level::Library;

/// How many more nodes than it started with a scene may come to hold.
const MAX_SPAWNED: usize = 20_000;

impl LiveScene {
    /// Adds an active copy under the root, with references inside it rewired.
    pub fn spawn(
        &mut self,
        original: Original<'_>,
        world: DVec2,
        library: &Library,
    ) -> Result<NodeId, CallError> {
        let (source, top) = self.scene_to_copy(original, library)?;
        let parts: Vec<NodeId> = source.subtree(top).collect();
        self.spend(parts.len() * NODE_WORK);
        if self.tree().node_count() + parts.len() > self.start.node_count() + MAX_SPAWNED {
            return Err(CallError::TooManyNodes(MAX_SPAWNED));
        }
        let root = self.tree().root();
        let position = self.world_from_node(root).inverse().transform_point2(world);
        Node::schema().accept_at("position", Value::Vec2(position))?;

        // A saved scene may hold ids that were derived in the same way.
        let copy = loop {
            self.spawns += 1;
            if !self.contains(root.derive(self.spawns)) {
                break root.derive(self.spawns);
            }
        };
        let id_in_copy = |id: NodeId| match id {
            _ if id == top => copy,
            _ if source.lineage(id).any(|above| above == top) => copy.derive(id.0),
            _ => id,
        };
        for id in parts {
            let mut node =
                Node { origin: Origin::Own, ..source.node(id).cloned().unwrap_or_default() };
            node.rewire(id_in_copy);
            if id == top {
                (node.position, node.active) = (position, true);
            }
            let parent = source.parent(id).filter(|_| id != top).map_or(root, id_in_copy);
            self.document.scene.insert(id_in_copy(id), Place::Inside(parent), node)?;
            self.index_name(id_in_copy(id), None);
        }
        self.sync_subtree(copy);
        Ok(copy)
    }

    /// The scene that holds the original, and its top node there.
    fn scene_to_copy(
        &mut self,
        original: Original<'_>,
        library: &Library,
    ) -> Result<(Scene, NodeId), CallError> {
        match original {
            Original::Node(id) if !self.contains(id) => Err(CallError::OriginalGone),
            Original::Node(id) => {
                self.write_bodies_around(id);
                Ok((self.tree().clone(), id))
            }
            Original::Scene(name) => {
                let source = library.scene(name)?;
                self.borrow_tiles(source);
                Ok((source.scene.clone(), source.scene.root()))
            }
        }
    }

    /// Brings in the map that a script has given to a node.
    pub(super) fn fetch_map(&mut self, id: NodeId, library: &Library) -> Result<(), CallError> {
        let shown = self.get::<TilemapComponent>(id).and_then(|shown| shown.map.as_ref());
        if let Some(source) = shown.and_then(|map| library.map(map)) {
            self.borrow_tiles(source.map_err(Clone::clone)?);
        }
        Ok(())
    }

    /// Where both have a file, the running scene's stays: scripts may have changed it.
    fn borrow_tiles(&mut self, source: &Document) {
        let Document { tilemaps, tilesets, .. } = &mut self.document;
        for (path, map) in &source.tilemaps {
            tilemaps.entry(path.clone()).or_insert_with(|| map.clone());
        }
        for (path, tileset) in &source.tilesets {
            tilesets.entry(path.clone()).or_insert_with(|| tileset.clone());
        }
    }
}
