//! How much a scene may hold. Edits keep to it too, so that whatever is saved loads again.

use std::collections::BTreeMap;

use belfry_reflect::{AssetPath, FieldError, Record, Reflect, Schema, Value};

use crate::{Document, Node, NodeId, Scene, components::TilemapComponent, tiles::Tilemap};

pub(crate) const MAX_NODES: usize = 1_000_000;
/// Much that is done for a node walks up to the root, so a long chain would take for ever.
pub(crate) const MAX_DEPTH: usize = 1000;
pub(crate) const MAX_COMPONENTS: usize = 256;
/// Prefabs inside prefabs multiply, so a few small files could otherwise fill the memory.
const MAX_MEMORY: usize = 1 << 30;
/// The most chunks in one map: as many as 8192×8192 cells fill.
pub(crate) const MAX_CHUNKS: usize = 1 << 16;
pub(crate) const MAX_LAYERS: usize = 16_384;

/// Why a scene or a map can't be as it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error("{whole} is past the limit of {most} {parts}")]
    PastLimit { whole: &'static str, most: usize, parts: &'static str },
    #[error("the scene has no nodes")]
    NoNodes,
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error("{name}: {cause}")]
    InNode { name: String, cause: Box<SceneError> },
}

pub(crate) fn check_count(
    count: usize,
    most: usize,
    whole: &'static str,
    parts: &'static str,
) -> Result<(), SceneError> {
    if count > most { Err(SceneError::PastLimit { whole, most, parts }) } else { Ok(()) }
}

pub(crate) fn check_nodes(nodes: usize) -> Result<(), SceneError> {
    check_count(nodes, MAX_NODES, "with its prefabs, the scene", "nodes")
}

pub(crate) fn check_memory(bytes: usize) -> Result<(), SceneError> {
    check_count(bytes >> 20, MAX_MEMORY >> 20, "with its prefabs, the scene", "MiB of memory")
}

impl Scene {
    /// How many nodes show each map.
    pub(crate) fn maps_shown(&self) -> BTreeMap<AssetPath, usize> {
        let mut counts = BTreeMap::new();
        for path in self.all::<TilemapComponent>().filter_map(|(_, shown)| shown.map.clone()) {
            *counts.entry(path).or_default() += 1;
        }
        counts
    }

    /// Checks how far below the root `top` and all under it lie.
    pub(crate) fn check_depth(&self, top: NodeId) -> Result<(), SceneError> {
        let mut waiting = vec![(top, self.lineage(top).count())];
        while let Some((id, depth)) = waiting.pop() {
            check_count(depth, MAX_DEPTH, "the scene", "nodes inside one another")?;
            waiting.extend(self.children(id).map(|child| (child, depth + 1)));
        }
        Ok(())
    }
}

impl Tilemap {
    fn part_count(&self) -> usize {
        self.layers.len().max(self.stamps.len())
    }

    fn chunk_count(&self) -> usize {
        let layers = self.layers.iter().map(|layer| &layer.cells);
        layers
            .chain(self.stamps.iter().map(|stamp| &stamp.cells))
            .map(|grid| grid.chunks().len())
            .sum()
    }
}

impl Document {
    /// The most chunks that a scene's nodes may show, all together.
    pub const MAX_CHUNKS_SHOWN: usize = 3 * MAX_CHUNKS;

    /// Refuses what no file could hold, among all that differs from `before`.
    pub fn check_edit(&self, before: &Self) -> Result<(), SceneError> {
        let scene = &self.scene;
        check_count(scene.node_count(), MAX_NODES, "the scene", "nodes")?;
        // Counting takes a walk through the scene, which most edits can be spared.
        let shows_map =
            |id| scene.node(id).is_some_and(|node| node.get::<TilemapComponent>().is_some());
        let sizes = |it: &Self| {
            Vec::from_iter(it.tilemaps.values().map(|map| (map.chunk_count(), map.part_count())))
        };
        if sizes(self) != sizes(before) || scene.changed_since(&before.scene).any(shows_map) {
            self.check_maps(&scene.maps_shown())?;
        }
        for id in scene.changed_since(&before.scene) {
            let Some(node) = scene.node(id) else { continue };
            check_node(node, before.scene.node(id)).map_err(|cause| SceneError::InNode {
                name: node.name.clone(),
                cause: cause.into(),
            })?;
            // A new node under another new one is checked with that one.
            let was_there = |id: NodeId| before.scene.node(id).is_some();
            let parent = scene.parent(id);
            if parent != before.scene.parent(id) && (was_there(id) || parent.is_some_and(was_there))
            {
                scene.check_depth(id)?;
            }
        }
        Ok(())
    }

    /// A map counts once for each node that shows it, since each needs its own collision and meshes.
    pub(crate) fn check_maps(&self, shown: &BTreeMap<AssetPath, usize>) -> Result<(), SceneError> {
        const BLOCKS: &str = "blocks of 32×32 cells";
        let mut all = 0;
        for (path, map) in &self.tilemaps {
            let chunks = map.chunk_count();
            all += chunks * shown.get(path).copied().unwrap_or(1);
            check_count(chunks, MAX_CHUNKS, "the map", BLOCKS)?;
            check_count(map.part_count(), MAX_LAYERS, "the map", "layers or stamps")?;
        }
        check_count(all, Self::MAX_CHUNKS_SHOWN, "with all its maps, the scene", BLOCKS)
    }
}

fn check_node(node: &Node, before: Option<&Node>) -> Result<(), SceneError> {
    check_count(node.components.len(), MAX_COMPONENTS, "it", "components")?;
    check_record(Node::schema(), node)?;
    let is_new = |component: &_| before.is_none_or(|before| !before.components.contains(component));
    let changed = node.components.iter().filter(|component| is_new(component));
    changed
        .filter_map(|component| component.builtin())
        .try_for_each(|builtin| check_record(builtin.kind().schema(), builtin.record()))
}

fn check_record(schema: &Schema, record: &dyn Reflect) -> Result<(), SceneError> {
    let Value::Group(fields) = schema.saved(record, &[]) else { return Ok(()) };
    let accepted =
        fields.into_iter().try_for_each(|(name, value)| schema.accept_at(&name, value).map(drop));
    Ok(accepted?)
}
