//! Copies that scripts add to the scene.

use belfry_reflect::{Record, Value};
use belfry_scene::{
    Document, FileError, Node, NodeId, Origin, Place, Scene, components::TilemapComponent,
};
use belfry_script::Original;
use glam::DVec2;

use crate::{game::Game, host::NODE_WORK};

/// How many more nodes than it started with a scene may come to hold.
const MAX_SPAWNED: usize = 20_000;

impl Game {
    /// Adds an active copy under the root, with references inside it rewired.
    pub fn spawn_copy(&mut self, original: Original<'_>, world: DVec2) -> Result<NodeId, String> {
        let (source, top) = self.source_to_copy(original)?;
        let parts: Vec<NodeId> = source.subtree(top).collect();
        self.work += parts.len() * NODE_WORK;
        let scene = &self.document.scene;
        if scene.node_count() + parts.len()
            > self.baseline.document.scene.node_count() + MAX_SPAWNED
        {
            return Err(format!("scripts have spawned past the limit of {MAX_SPAWNED} nodes"));
        }
        let root = scene.root();
        let position = self.pose(root).inverse().transform_point2(world);
        Node::schema().accept_at("position", Value::Vec2(position)).map_err(|it| it.to_string())?;

        // A saved scene may hold ids that were derived in the same way.
        let copy = loop {
            self.spawns += 1;
            if scene.node(root.derive(self.spawns)).is_none() {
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
            let added = self.document.scene.insert(id_in_copy(id), Place::Inside(parent), node);
            added.map_err(|error| error.to_string())?;
        }
        self.rebuild_subtree(copy);
        Ok(copy)
    }

    /// The scene that holds the original, and its top node there.
    fn source_to_copy(&mut self, original: Original<'_>) -> Result<(Scene, NodeId), String> {
        match original {
            Original::Node(id) if self.document.scene.node(id).is_none() => {
                Err("the node to copy is no longer in the scene".into())
            }
            Original::Node(id) => {
                self.write_bodies_round(id);
                Ok((self.document.scene.clone(), id))
            }
            Original::Scene(name) => {
                let source = self.library.scene(name)?;
                borrow_tiles(source, &mut self.document);
                Ok((source.scene.clone(), source.scene.root()))
            }
        }
    }

    /// Brings in the map that a script has given to a node.
    pub fn fetch_map(&mut self, id: NodeId) -> Result<(), String> {
        let shown = self.document.scene.node(id).and_then(Node::get::<TilemapComponent>);
        if let Some(source) = shown.and_then(|shown| self.library.map(shown.map.as_ref()?)) {
            borrow_tiles(source.map_err(FileError::to_string)?, &mut self.document);
        }
        Ok(())
    }
}

/// Where both have a file, the running scene's stays: scripts may have changed it.
fn borrow_tiles(source: &Document, running: &mut Document) {
    for (path, map) in &source.tilemaps {
        running.tilemaps.entry(path.clone()).or_insert_with(|| map.clone());
    }
    for (path, tileset) in &source.tilesets {
        running.tilesets.entry(path.clone()).or_insert_with(|| tileset.clone());
    }
}
