//! Adding, duplicating, moving and deleting nodes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use belfry_scene::{Node, NodeId, Origin, Place, Scene, TreeError};
use glam::{DAffine2, DVec2};

use crate::EditError;

/// Those of `ids` that aren't below another of them, as the Hierarchy lists them.
pub fn topmost(scene: &Scene, ids: &[NodeId]) -> Vec<NodeId> {
    let chosen: BTreeSet<NodeId> =
        ids.iter().copied().filter(|id| scene.node(*id).is_some()).collect();
    let is_top = |id: &NodeId| !scene.lineage(*id).skip(1).any(|above| chosen.contains(&above));
    let mut tops: Vec<NodeId> = chosen.iter().copied().filter(is_top).collect();
    tops.sort_by_cached_key(|id| {
        let mut way_down: Vec<_> = scene.lineage(*id).map(|id| (scene.order(id), id)).collect();
        way_down.reverse();
        way_down
    });
    tops
}

/// `wanted` if no node has that name; otherwise the next free one of `crate_2`, `crate_3` and so on.
pub fn free_name(scene: &Scene, wanted: &str) -> String {
    let numbered = wanted
        .rsplit_once('_')
        .and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    let (stem, number) = numbered.unwrap_or((wanted, 1));
    let taken: HashSet<&str> = scene
        .nodes()
        .map(|(_, node)| node.name.as_str())
        .filter(|name| name.starts_with(stem))
        .collect();
    let later = (u64::from(number) + 1..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(later)
        .find(|name| !taken.contains(name.as_str()))
        .unwrap_or_default()
}

/// Adds a last child, under a name that no other node has.
pub fn add(scene: &mut Scene, parent: NodeId, node: Node) -> Result<NodeId, EditError> {
    let name = free_name(scene, &node.name);
    Ok(scene.add(parent, Node { name, ..node })?)
}

pub fn rename(scene: &mut Scene, id: NodeId, name: &str) -> Result<(), EditError> {
    match name.trim() {
        "" => Err(EditError::Refused("a node needs a name".into())),
        name if name.contains('/') => {
            Err(EditError::Refused("a name can't have a / in it: paths use that".into()))
        }
        name => {
            scene.node_mut(id).ok_or(TreeError::Missing)?.name = name.into();
            Ok(())
        }
    }
}

pub fn delete(scene: &mut Scene, ids: &[NodeId]) -> Result<(), EditError> {
    for id in topmost(scene, ids) {
        refuse_part(scene, id)?;
        scene.remove(id)?;
    }
    Ok(())
}

/// Puts a copy after each. References among the copied nodes go to the copies.
pub fn duplicate(scene: &mut Scene, ids: &[NodeId]) -> Result<Vec<NodeId>, EditError> {
    let (original, tops) = (scene.clone(), topmost(scene, ids));
    let new_ids = fresh_ids(&original, &tops);
    let copy = |top: &NodeId| {
        let id = copy_subtree(&original, *top, scene, Place::After(*top), &new_ids)?;
        let name = free_name(scene, original.node(*top).map_or("", |node| &node.name));
        scene.node_mut(id).ok_or(TreeError::Missing)?.name = name;
        Ok(id)
    };
    tops.iter().map(copy).collect()
}

/// Hangs nodes elsewhere, in their order. Each stays where it is in the world.
pub fn reparent(scene: &mut Scene, ids: &[NodeId], mut place: Place) -> Result<(), EditError> {
    for id in topmost(scene, ids) {
        refuse_part(scene, id)?;
        let (world_from_node, parent) = (scene.world_from_node(id), scene.parent(id));
        scene.move_to(id, place)?;
        if scene.parent(id) != parent {
            set_world_transform(scene, id, world_from_node);
        }
        place = Place::After(id);
    }
    Ok(())
}

/// Puts nodes under a new one, which takes the first one's place in the tree and in the world.
pub fn group(scene: &mut Scene, ids: &[NodeId], name: &str) -> Result<NodeId, EditError> {
    let first = *topmost(scene, ids).first().ok_or(TreeError::Missing)?;
    let position = scene.node(first).map_or(DVec2::ZERO, |node| node.position);
    let id = NodeId::random();
    scene.insert(id, Place::Before(first), Node::new(free_name(scene, name)).at(position))?;
    reparent(scene, ids, Place::Inside(id)).map(|()| id)
}

/// A turned node under an unevenly scaled parent would need a shear; it gets the nearest turn and scale.
pub(crate) fn set_world_transform(scene: &mut Scene, id: NodeId, world_from_node: DAffine2) {
    let local = scene.world_from_parent(id).inverse() * world_from_node;
    let Some(node) = scene.node_mut(id).filter(|_| local.is_finite()) else { return };
    node.position = tidy(local.translation);
    if !local.matrix2.abs_diff_eq(node.parent_from_node().matrix2, 1e-12) {
        let (scale, rotation, _) = local.to_scale_angle_translation();
        (node.scale, node.rotation) = (tidy(scale), tidy(DVec2::splat(rotation)).x);
    }
}

/// Rounds off the noise that going to the world and back leaves, so that 24 isn't saved as 23.999999999999996.
pub fn tidy(pair: DVec2) -> DVec2 {
    ((pair * 1e9).round() / 1e9)
        .clamp(DVec2::splat(-belfry_reflect::MAX_NUMBER), DVec2::splat(belfry_reflect::MAX_NUMBER))
        + 0.0
}

fn refuse_part(scene: &Scene, id: NodeId) -> Result<(), EditError> {
    match scene.node(id) {
        Some(Node { origin: Origin::Part { .. }, name, .. }) => Err(EditError::Refused(format!(
            "`{name}` is part of a prefab: open the prefab to change its tree, or unpack this instance"
        ))),
        _ => Ok(()),
    }
}

/// New ids for whole subtrees. A prefab's parts get those that their new instance gives them.
pub(crate) fn fresh_ids(scene: &Scene, tops: &[NodeId]) -> BTreeMap<NodeId, NodeId> {
    let mut new_ids = BTreeMap::<NodeId, NodeId>::new();
    for id in tops.iter().flat_map(|top| scene.subtree(*top)) {
        let new = match scene.node(id).map(|node| &node.origin) {
            Some(Origin::Part { instance, source })
                if let Some(instance) = new_ids.get(instance) =>
            {
                instance.derive(source.0)
            }
            _ => NodeId::random(),
        };
        new_ids.insert(id, new);
    }
    new_ids
}

/// A copy of a node for a tree in which `new_ids` hold. A part without its instance becomes a plain node.
pub(crate) fn renumbered(node: &Node, new_ids: &BTreeMap<NodeId, NodeId>) -> Node {
    let mut node = node.clone();
    node.rewire(|id| new_ids.get(&id).copied().unwrap_or(id));
    if let Origin::Part { instance, source } = node.origin {
        node.origin = new_ids
            .get(&instance)
            .map_or(Origin::Own, |&instance| Origin::Part { instance, source });
    }
    node
}

/// Returns the copy of `top`.
pub(crate) fn copy_subtree(
    from: &Scene,
    top: NodeId,
    to: &mut Scene,
    place: Place,
    new_ids: &BTreeMap<NodeId, NodeId>,
) -> Result<NodeId, TreeError> {
    let new_id = |id: NodeId| new_ids.get(&id).copied().ok_or(TreeError::Missing);
    to.insert(new_id(top)?, place, renumbered(from.node(top).ok_or(TreeError::Missing)?, new_ids))?;
    copy_descendants(from, top, to, new_ids)?;
    new_id(top)
}

/// Copies all below `top` to below its copy. Siblings keep their numbers, as a prefab's parts must.
pub(crate) fn copy_descendants(
    from: &Scene,
    top: NodeId,
    to: &mut Scene,
    new_ids: &BTreeMap<NodeId, NodeId>,
) -> Result<(), TreeError> {
    let new_id =
        |id: Option<NodeId>| id.and_then(|id| new_ids.get(&id).copied()).ok_or(TreeError::Missing);
    for id in from.subtree(top).skip(1) {
        let node = renumbered(from.node(id).ok_or(TreeError::Missing)?, new_ids);
        to.insert_ordered(new_id(Some(id))?, new_id(from.parent(id))?, from.order(id), node)?;
    }
    Ok(())
}
