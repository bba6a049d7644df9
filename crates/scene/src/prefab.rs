//! Between a file's flat list and the whole tree.
//!
//! In memory an instance is ordinary nodes, so nothing that edits, runs or draws a scene needs to
//! know about prefabs. Overrides are worked out on saving, as the differences from the prefab.

use std::collections::BTreeMap;

use belfry_reflect::{AssetPath, NodeId, PathValue, ron_file::Comments};
use imbl::OrdMap;

use crate::{
    Address, Node, Origin, Owner, Scene, SceneError, assemble::assemble, limits::check_nodes,
    scene::Entry, scene_file::FlatScene,
};

pub(crate) type Prefabs = OrdMap<AssetPath, Scene>;

impl Scene {
    /// The id that this prefab's node `source` has in an instance. Other ids stay as they are.
    pub fn id_in_instance(&self, instance: NodeId, source: NodeId) -> NodeId {
        match source {
            _ if source == self.root() => instance,
            _ if self.node(source).is_some() => instance.derive(source.0),
            _ => source,
        }
    }

    /// This prefab's node `source` as an instance with no overrides has it.
    pub(crate) fn node_in_instance(&self, instance: NodeId, source: NodeId) -> Option<Node> {
        let mut node = self.node(source)?.clone();
        node.rewire(|id| self.id_in_instance(instance, id));
        // Its comments stay in the prefab's own file.
        let comments = Comments::default();
        Some(Node { origin: Origin::Part { instance, source }, comments, ..node })
    }
}

fn check_size(flat: &FlatScene, prefabs: &Prefabs) -> Result<(), SceneError> {
    let parts = flat.prefabs().filter_map(|path| Some(prefabs.get(path)?.node_count() - 1));
    check_nodes(parts.fold(flat.entries.len(), usize::saturating_add))
}

/// Fills in each instance from its prefab. An instance of a missing one stays a bare node.
pub(crate) fn expand(flat: FlatScene, prefabs: &Prefabs) -> Result<Scene, SceneError> {
    check_size(&flat, prefabs)?;
    let (mut entries, mut parts) = (flat.entries, Vec::new());
    for (id, entry) in &mut entries {
        if let Origin::Instance { prefab: path, unused } = &entry.node.origin
            && let Some(prefab) = prefabs.get(path)
        {
            let mut instance = instantiate(*id, entry, path, prefab, unused);
            *entry = instance.remove(id).ok_or(SceneError::NoNodes)?;
            parts.extend(instance);
        }
    }
    let mut entries = Vec::from_iter(entries.into_iter().chain(parts));
    entries.sort_by_key(|(id, _)| *id);
    // The file's own node wins over a part that has its id.
    entries.dedup_by_key(|(id, _)| *id);
    let mut scene = assemble(entries).ok_or(SceneError::NoNodes)?;
    scene.check_depth(scene.root())?;
    scene.extra_fields = flat.extra_fields.into();
    scene.comments = flat.comments;
    Ok(scene)
}

fn instantiate(
    id: NodeId,
    stored: &Entry,
    path: &AssetPath,
    prefab: &Scene,
    overrides: &[PathValue],
) -> BTreeMap<NodeId, Entry> {
    let mut parts = BTreeMap::new();
    for (source, entry) in prefab.entries() {
        let node = prefab.node_in_instance(id, source).unwrap_or_default();
        let parent = entry.parent.map(|parent| prefab.id_in_instance(id, parent));
        let entry = if parent.is_some() {
            Entry { node, parent, order: entry.order, lost_parent: None }
        } else {
            Entry { node, ..*stored }
        };
        parts.insert(prefab.id_in_instance(id, source), entry);
    }
    let mut apply = |(key, value): &PathValue| {
        let (source, key) = key
            .split_once('/')
            .map_or((Ok(prefab.root()), key.as_str()), |(source, key)| (source.parse(), key));
        let part = parts.get_mut(&prefab.id_in_instance(id, source.ok()?))?;
        part.node.apply(&Address::saved_as(key), value.clone()).ok()
    };
    let unused = overrides.iter().filter(|entry| apply(entry).is_none()).cloned().collect();
    if let Some(entry) = parts.get_mut(&id) {
        let root = &mut entry.node;
        // Fields written on the instance itself, by hand or while its prefab was missing, win.
        for (address, value) in stored.node.differences(&Node::default()) {
            root.apply(&address, value).ok();
        }
        root.name.clone_from(&stored.node.name);
        root.extra_fields.clone_from(&stored.node.extra_fields);
        root.comments = stored.node.comments.clone();
        root.position = stored.node.position;
        root.origin = Origin::Instance { prefab: path.clone(), unused };
    }
    parts
}

/// The reverse of [`expand`].
pub(crate) fn collapse(scene: &Scene, prefabs: &Prefabs) -> FlatScene {
    let mut flat = FlatScene {
        entries: BTreeMap::new(),
        extra_fields: scene.extra_fields.to_vec(),
        comments: scene.comments.clone(),
    };
    for (id, entry) in scene.entries() {
        let node = match &entry.node.origin {
            Origin::Part { .. } => continue,
            Origin::Instance { prefab: path, unused } if let Some(prefab) = prefabs.get(path) => {
                let mut all = overrides(scene, id, prefab);
                let superseded = |key: &String| all.iter().any(|(used, _)| used == key);
                let kept: Vec<PathValue> =
                    unused.iter().filter(|(key, _)| !superseded(key)).cloned().collect();
                all.extend(kept);
                let origin = Origin::Instance { prefab: path.clone(), unused: all.into() };
                Node {
                    origin,
                    extra_fields: entry.node.extra_fields.clone(),
                    comments: entry.node.comments.clone(),
                    ..Node::new(&entry.node.name).at(entry.node.position)
                }
            }
            _ => entry.node.clone(),
        };
        flat.entries.insert(
            id,
            Entry {
                node,
                parent: entry.lost_parent.or(entry.parent),
                order: entry.order,
                lost_parent: None,
            },
        );
    }
    flat
}

fn overrides(scene: &Scene, instance: NodeId, prefab: &Scene) -> Vec<PathValue> {
    let mut all = Vec::new();
    for source in prefab.subtree(prefab.root()) {
        let id = prefab.id_in_instance(instance, source);
        let (Some(node), Some(base)) = (scene.node(id), prefab.node_in_instance(instance, source))
        else {
            continue;
        };
        for (address, value) in node.differences(&base) {
            if id != instance {
                all.push((format!("{source}/{address}"), value));
            } else if !is_instance_own(&address) {
                all.push((address.to_string(), value));
            }
        }
    }
    all
}

/// Every instance has a name and a Position of its own; they are no overrides.
pub(crate) fn is_instance_own(address: &Address) -> bool {
    address.owner == Owner::Node && matches!(address.path.as_str(), "name" | "position")
}
