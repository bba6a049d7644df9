//! Making a tree of nodes that each name their parent.
//!
//! A merge by lines can leave nodes with no way up to the root: orphans, second roots and rings.
//! Each node is followed upward until it meets one that is known to be in the tree. Where the way
//! ends, or comes back on itself, that node is hung on the root and remembers the parent it named.

use belfry_reflect::NodeId;

use crate::{Node, Scene, scene::Entry};

/// `entries` are in order of id. `None` if there are none.
pub(crate) fn assemble(mut entries: Vec<(NodeId, Entry)>) -> Option<Scene> {
    let place = |id: NodeId| entries.binary_search_by_key(&id, |(id, _)| *id).ok();
    let parents = Vec::from_iter(entries.iter().map(|(_, entry)| place(entry.parent?)));
    let mut child_counts = vec![0_usize; entries.len()];
    parents.iter().flatten().for_each(|parent| child_counts[*parent] += 1);
    let parentless = (0..entries.len()).filter(|index| entries[*index].1.parent.is_none());
    let root = parentless.max_by_key(|index| child_counts[*index]).unwrap_or(0);
    let (root_id, root_entry) = entries.get_mut(root)?;
    (root_entry.parent, root_entry.lost_parent) = (None, None);
    let root_id = *root_id;

    // For each node, the one from which it was first reached.
    let mut reached_from = vec![None; entries.len()];
    reached_from[root] = Some(usize::MAX);
    for start in 0..entries.len() {
        let mut at = start;
        while reached_from[at].is_none() {
            reached_from[at] = Some(start);
            at = parents[at].unwrap_or(at);
        }
        if reached_from[at] == Some(start) {
            let entry = &mut entries[at].1;
            entry.lost_parent = entry.parent.replace(root_id);
        }
    }

    let mut scene = Scene::with_root(root_id, Node::default());
    entries.into_iter().for_each(|(id, entry)| scene.link(id, entry));
    Some(scene)
}
