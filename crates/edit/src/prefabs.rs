//! Making prefabs, placing them, and moving values between them and their instances.

use std::collections::BTreeMap;

use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Comments, Document, Node, NodeId, Origin, Place, Project, Scene, TreeError,
};
use glam::DVec2;

use crate::{
    EditError,
    nodes::{self, copy_descendants, copy_subtree, free_name, fresh_ids, renumbered, topmost},
};

/// Turns nodes into an instance of a new prefab, and returns it. Several are grouped first.
pub fn make(
    document: &mut Document,
    ids: &[NodeId],
    path: &AssetPath,
) -> Result<NodeId, EditError> {
    let top = match topmost(&document.scene, ids)[..] {
        [top] => top,
        _ => nodes::group(&mut document.scene, ids, path.stem())?,
    };
    let original = document.scene.clone();
    let top_node = original.node(top).ok_or(TreeError::Missing)?;
    if top == original.root() || matches!(top_node.origin, Origin::Part { .. }) {
        return Err(EditError::Refused(
            "a scene's root and a prefab's parts can't be made into prefabs".into(),
        ));
    }

    let sources = fresh_ids(&original, &[top]);
    let root =
        Node { name: path.stem().into(), position: DVec2::ZERO, ..renumbered(top_node, &sources) };
    let mut prefab = Scene::with_root(*sources.get(&top).ok_or(TreeError::Missing)?, root);
    copy_descendants(&original, top, &mut prefab, &sources)?;
    let whole = prefab.clone();
    prefab.visit_references(&mut |value| forget_outsider(value, |id| whole.node(id).map(|_| id)));
    document.set_prefab(path.clone(), prefab.clone())?;

    // The nodes stay as they are but for their ids, so what the prefab couldn't take is an override.
    let new_ids: BTreeMap<_, _> =
        sources.iter().map(|(old, source)| (*old, prefab.id_in_instance(top, *source))).collect();
    let scene = &mut document.scene;
    original.children(top).try_for_each(|child| scene.remove(child))?;
    copy_descendants(&original, top, scene, &new_ids)?;
    mark_instance(scene, top, path, &prefab)?;
    scene.visit_references(&mut |value| {
        if let Value::Node(id) = value {
            *id = new_ids.get(id).copied().unwrap_or(*id);
        }
    });
    Ok(top)
}

/// Adds an instance of a scene as the last child of `parent`.
pub fn place(
    document: &mut Document,
    project: &Project,
    path: &AssetPath,
    parent: NodeId,
) -> Result<NodeId, EditError> {
    project.load_prefab(document, path)?;
    let prefab = document.prefabs().get(path).cloned().ok_or(TreeError::Missing)?;
    let id = NodeId::random();
    let new_ids: BTreeMap<_, _> =
        prefab.nodes().map(|(source, _)| (source, prefab.id_in_instance(id, source))).collect();
    let scene = &mut document.scene;
    let name = free_name(scene, path.stem());
    copy_subtree(&prefab, prefab.root(), scene, Place::Inside(parent), &new_ids)?;
    mark_instance(scene, id, path, &prefab)?;
    let root = scene.node_mut(id).ok_or(TreeError::Missing)?;
    (root.name, root.position) = (name, DVec2::ZERO);
    Ok(id)
}

/// The ways in which a node differs from its prefab.
pub fn overrides(document: &Document, id: NodeId) -> Vec<(Address, Value)> {
    document
        .scene
        .node(id)
        .zip(document.prefab_base(id))
        .map_or(Vec::new(), |(node, base)| node.differences(&base))
}

/// The instance that a node is or belongs to, and all of that instance's parts.
pub fn whole_instance(document: &Document, id: NodeId) -> Vec<NodeId> {
    let instance = |id| document.source_of(id).map(|(instance, ..)| instance);
    instance(id).map_or(Vec::new(), |top| {
        document.scene.subtree(top).filter(|id| instance(*id) == Some(top)).collect()
    })
}

/// Drops all of a node's overrides.
pub fn revert(document: &mut Document, id: NodeId) {
    if let Some((base, node)) = document.prefab_base(id).zip(document.scene.node_mut(id)) {
        *node = base;
    }
}

/// Writes those of a node's overrides that `chosen` picks into its prefab, for every instance.
/// A reference to a node outside the instance means nothing there, and stays an override.
pub fn apply(
    document: &mut Document,
    id: NodeId,
    chosen: impl Fn(&Address) -> bool,
) -> Result<(), EditError> {
    let (instance, path, source) = document
        .source_of(id)
        .ok_or_else(|| EditError::Refused("that node comes from no prefab".into()))?;
    let (path, mut prefab) =
        (path.clone(), document.prefabs().get(path).cloned().ok_or(TreeError::Missing)?);
    let sources: BTreeMap<_, _> = prefab
        .nodes()
        .map(|(source, _)| (prefab.id_in_instance(instance, source), source))
        .collect();
    let changes = overrides(document, id);
    let node = prefab.node_mut(source).ok_or(TreeError::Missing)?;
    for (address, mut value) in changes.into_iter().filter(|(address, _)| chosen(address)) {
        value.for_each_leaf(&mut |leaf| forget_outsider(leaf, |id| sources.get(&id).copied()));
        node.add(&address.owner);
        node.apply(&address, value)?;
    }
    Ok(document.set_prefab(path, prefab)?)
}

/// Makes an instance's nodes the scene's own.
pub fn unpack(document: &mut Document, id: NodeId) {
    for id in whole_instance(document, id) {
        if let Some(node) = document.scene.node_mut(id) {
            node.origin = Origin::Own;
        }
    }
}

/// Marks nodes that already have the right ids as an instance and its parts.
fn mark_instance(
    scene: &mut Scene,
    instance: NodeId,
    path: &AssetPath,
    prefab: &Scene,
) -> Result<(), TreeError> {
    for (source, _) in prefab.nodes() {
        let node =
            scene.node_mut(prefab.id_in_instance(instance, source)).ok_or(TreeError::Missing)?;
        // The prefab's own file has them.
        node.comments = Comments::default();
        node.origin = if source == prefab.root() {
            Origin::Instance { prefab: path.clone(), unused: Default::default() }
        } else {
            Origin::Part { instance, source }
        };
    }
    Ok(())
}

fn forget_outsider(value: &mut Value, in_prefab: impl Fn(NodeId) -> Option<NodeId>) {
    if let Value::Node(id) = value {
        *value = in_prefab(*id).map_or(Value::None, Value::Node);
    }
}
