//! Nodes as text: a small scene, so that they can be pasted into another scene, editor or file.

use std::collections::BTreeMap;

use belfry_scene::{Document, Node, NodeId, Origin, Place, Project, Scene, TreeError};

use crate::{
    EditError,
    nodes::{copy_subtree, free_name, fresh_ids, set_world_transform, topmost},
};

/// The nodes and all below them, placed as they are in the world.
pub fn copy(document: &Document, ids: &[NodeId]) -> Result<String, EditError> {
    let (scene, mut copied) = (&document.scene, Scene::new(Node::new("clipboard")));
    let tops = topmost(scene, ids);
    let same_ids: BTreeMap<_, _> =
        tops.iter().flat_map(|top| scene.subtree(*top)).map(|id| (id, id)).collect();
    for top in tops {
        let place = Place::Inside(copied.root());
        copy_subtree(scene, top, &mut copied, place, &same_ids)?;
        set_world_transform(&mut copied, top, scene.world_from_node(top));
    }
    Ok(document.scene_text(&copied))
}

/// Whether the text is meant as nodes, rather than as anything else that can be pasted.
pub fn holds_nodes(text: &str) -> bool {
    text.trim_start().starts_with('(') && text.contains("nodes:")
}

/// Pastes under `target`, or beside it if it is itself one of the copied nodes.
pub fn paste(
    document: &mut Document,
    project: &Project,
    text: &str,
    target: NodeId,
) -> Result<Vec<NodeId>, EditError> {
    const NAME: &str = "the clipboard";
    for (_, node) in document.scene_from_text(NAME, text)?.nodes() {
        if let Origin::Instance { prefab, .. } = &node.origin {
            project.load_prefab(document, prefab)?;
        }
    }
    let copied = document.scene_from_text(NAME, text)?;
    let (scene, tops) = (&mut document.scene, copied.children(copied.root()).collect::<Vec<_>>());
    let beside = tops.contains(&target) && target != scene.root();
    let mut place = if beside { Place::After(target) } else { Place::Inside(target) };
    let new_ids = fresh_ids(&copied, &tops);
    let paste_one = |top: &NodeId| {
        let name = free_name(scene, copied.node(*top).map_or("", |node| &node.name));
        let id = copy_subtree(&copied, *top, scene, place, &new_ids)?;
        scene.node_mut(id).ok_or(TreeError::Missing)?.name = name;
        set_world_transform(scene, id, copied.world_from_node(*top));
        place = Place::After(id);
        Ok(id)
    };
    tops.iter().map(paste_one).collect()
}
