//! The tree of nodes.

mod find;
mod id_map;

use std::{hint::black_box, sync::Arc};

use belfry_reflect::{NodeId, PathValue, ron_file::Comments};
pub use find::FindError;
use glam::{DAffine2, DVec2};
use id_map::IdMap;
pub(crate) use id_map::Shared;
use imbl::{OrdMap, OrdSet};
use smallvec::SmallVec;

use crate::{Node, components::IsComponent};

/// The room left between siblings' `order`s, so that adding or moving one changes only its own line.
const ORDER_GAP: i64 = 1000;

/// How many nodes are worth [preloading](Scene::preload) at a time.
pub const BATCH: usize = 32;

/// A tree with one root. Cloning it copies nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    root: NodeId,
    entries: IdMap<Entry>,
    /// Parent, order and child: the tree read downward.
    children: OrdSet<(NodeId, i64, NodeId)>,
    /// Only of the nodes that have some. Most have none, and a range of `children` allocates.
    child_counts: OrdMap<NodeId, usize>,
    /// What its file has that this version doesn't know.
    pub(crate) extra_fields: Arc<[PathValue]>,
    /// Those in its file that are no node's.
    pub(crate) comments: Comments,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub node: Node,
    pub parent: Option<NodeId>,
    pub order: i64,
    /// The parent that its file names, if that one is missing. It hangs on the root until that is back.
    pub lost_parent: Option<NodeId>,
}

/// Where in the tree a node goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// As this node's last child.
    Inside(NodeId),
    Before(NodeId),
    After(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    #[error("that node is no longer in the scene")]
    Missing,
    #[error("the scene has a node with that id already")]
    Taken,
    #[error("a scene has one root, and it stays")]
    Root,
    #[error("a node can't go inside itself or its own children")]
    Cycle,
}

impl Scene {
    pub fn new(root: Node) -> Self {
        Self::with_root(NodeId::random(), root)
    }

    pub fn with_root(id: NodeId, root: Node) -> Self {
        let mut entries = IdMap::default();
        entries.insert(id, Entry { node: root, parent: None, order: 0, lost_parent: None }.into());
        Self {
            root: id,
            entries,
            children: OrdSet::new(),
            child_counts: OrdMap::new(),
            extra_fields: Arc::default(),
            comments: Comments::default(),
        }
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.entries.get(id).map(|entry| &entry.node)
    }

    /// Copies the node first if a snapshot shares it.
    #[inline]
    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.entries.get_mut(id).map(|entry| &mut entry.node)
    }

    /// Brings nodes into the processor's cache, and changes nothing. In a big scene, a loop that does this for each
    /// [`BATCH`] of its nodes waits for memory once, and not once for each.
    pub fn preload(&self, ids: &[NodeId]) {
        let entries: SmallVec<[_; BATCH]> = self.entries.get_together(ids).collect();
        for entry in &entries {
            let Node { active, position, scale, ref components, .. } = entry.node;
            black_box((
                Shared::count(entry),
                entry.parent,
                active,
                position,
                scale,
                components.len(),
            ));
        }
        for component in entries.iter().flat_map(|it| &it.node.components) {
            black_box(std::mem::discriminant(&component.data));
        }
    }

    /// Every node, by id.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.entries.iter().map(|(id, entry)| (id, &entry.node))
    }

    /// Every node that has a `T`, by id.
    pub fn all<T: IsComponent + 'static>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.nodes().filter_map(|(id, node)| Some((id, node.get()?)))
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.entries.get(id)?.parent
    }

    /// Siblings are in order of this number, then of id.
    pub fn order(&self, id: NodeId) -> i64 {
        self.entries.get(id).map_or(0, |entry| entry.order)
    }

    #[inline]
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        let links = (id, i64::MIN, NodeId::MIN)..=(id, i64::MAX, NodeId::MAX);
        let range = self.has_children(id).then(|| self.children.range(links));
        range.into_iter().flatten().map(|link| link.2)
    }

    pub fn has_children(&self, id: NodeId) -> bool {
        self.child_counts.contains_key(&id)
    }

    /// The node, its parent, and so on up to the root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.upward(id).map(|(id, _)| id)
    }

    /// The [`lineage`](Self::lineage), with the nodes themselves.
    #[inline]
    pub fn upward(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let entry = |id| Some((id, self.entries.get(id)?));
        std::iter::successors(entry(id), move |(_, below)| entry(below.parent?))
            .map(|(id, entry)| (id, &entry.node))
    }

    /// The node and all below it, as the Hierarchy lists them.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = Vec::from_iter(self.entries.get(id).is_some().then_some(id));
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            // Reading children backward is several times slower.
            let known = waiting.len();
            waiting.extend(self.children(next));
            waiting[known..].reverse();
            Some(next)
        })
    }

    /// Whether `test` holds for the node and for all above it, as `visible` and `active` must.
    pub fn holds_upward(&self, id: NodeId, test: impl Fn(&Node) -> bool) -> bool {
        self.upward(id).all(|(_, node)| test(node))
    }

    pub fn world_from_node(&self, id: NodeId) -> DAffine2 {
        self.upward(id).fold(DAffine2::IDENTITY, |below, (_, node)| node.parent_from_node() * below)
    }

    pub fn world_from_parent(&self, id: NodeId) -> DAffine2 {
        self.parent(id).map_or(DAffine2::IDENTITY, |parent| self.world_from_node(parent))
    }

    pub fn world_position(&self, id: NodeId) -> DVec2 {
        self.world_from_node(id).translation
    }

    /// Does nothing under a parent scaled to zero, where no Position would do.
    pub fn set_world_position(&mut self, id: NodeId, world: DVec2) {
        let position = self.world_from_parent(id).inverse().transform_point2(world) + 0.0;
        if position.is_finite()
            && let Some(node) = self.node_mut(id)
        {
            node.position = position;
        }
    }

    /// Adds a node with a new id as the last child of `parent`.
    pub fn add(&mut self, parent: NodeId, node: Node) -> Result<NodeId, TreeError> {
        let id = NodeId::random();
        self.insert(id, Place::Inside(parent), node).map(|()| id)
    }

    pub fn insert(&mut self, id: NodeId, place: Place, node: Node) -> Result<(), TreeError> {
        // Making room may renumber siblings, which a refusal mustn't.
        if self.entries.get(id).is_some() {
            return Err(TreeError::Taken);
        }
        let (parent, order) = self.make_room(place)?;
        self.insert_ordered(id, parent, order, node)
    }

    /// Adds a node with a given [`Scene::order`], as an exact copy of a tree needs.
    pub fn insert_ordered(
        &mut self,
        id: NodeId,
        parent: NodeId,
        order: i64,
        node: Node,
    ) -> Result<(), TreeError> {
        self.parent_at(Place::Inside(parent))?;
        if self.entries.get(id).is_some() {
            return Err(TreeError::Taken);
        }
        self.link(id, Entry { node, parent: Some(parent), order, lost_parent: None });
        Ok(())
    }

    /// Nodes whose file names a parent that is missing, or that lies below them. They hang on the root.
    pub fn orphans(&self) -> impl Iterator<Item = NodeId> {
        self.entries().filter(|(_, entry)| entry.lost_parent.is_some()).map(|(id, _)| id)
    }

    /// Removes the node and all below it.
    pub fn remove(&mut self, id: NodeId) -> Result<(), TreeError> {
        if id == self.root {
            return Err(TreeError::Root);
        }
        for id in self.subtree(id).collect::<Vec<_>>() {
            self.unlink(id);
        }
        Ok(())
    }

    /// Hangs the node elsewhere. Its own Position stays, so it may move in the world.
    pub fn move_to(&mut self, id: NodeId, place: Place) -> Result<(), TreeError> {
        if id == self.root {
            return Err(TreeError::Root);
        }
        let parent = self.parent_at(place)?;
        if self.lineage(parent).any(|above| above == id) {
            return Err(TreeError::Cycle);
        }
        let (before, after) = self.neighbours(parent, place);
        if before == Some(id) || after == Some(id) {
            return Ok(());
        }
        let node = self.unlink(id).ok_or(TreeError::Missing)?.node;
        let (parent, order) = self.make_room(place)?;
        self.link(id, Entry { node, parent: Some(parent), order, lost_parent: None });
        Ok(())
    }

    /// Hangs the node under `parent` with a given [`Scene::order`].
    pub fn move_ordered(
        &mut self,
        id: NodeId,
        parent: NodeId,
        order: i64,
    ) -> Result<(), TreeError> {
        self.move_to(id, Place::Inside(parent))?;
        let entry = self.unlink(id).ok_or(TreeError::Missing)?;
        self.link(id, Entry { order, ..entry });
        Ok(())
    }

    /// The parent that a node put at `place` gets.
    pub fn parent_at(&self, place: Place) -> Result<NodeId, TreeError> {
        let (Place::Inside(id) | Place::Before(id) | Place::After(id)) = place;
        let entry = self.entries.get(id).ok_or(TreeError::Missing)?;
        if place == Place::Inside(id) { Ok(id) } else { entry.parent.ok_or(TreeError::Root) }
    }

    /// The nodes that were added, removed, changed or hung elsewhere. It skips what the two share.
    pub fn changed_since(&self, earlier: &Self) -> impl Iterator<Item = NodeId> + use<> {
        earlier.entries.differences(&self.entries).into_iter()
    }

    /// The siblings on either side of a place.
    fn neighbours(&self, parent: NodeId, place: Place) -> (Option<NodeId>, Option<NodeId>) {
        let link = |id| (parent, self.order(id), id);
        let sibling = |link: Option<&(NodeId, i64, NodeId)>| {
            link.filter(|link| link.0 == parent).map(|link| link.2)
        };
        match place {
            Place::Inside(_) => (self.children(parent).next_back(), None),
            Place::Before(id) => (sibling(self.children.range(..link(id)).next_back()), Some(id)),
            Place::After(id) => (Some(id), sibling(self.children.range(link(id)..).nth(1))),
        }
    }

    fn make_room(&mut self, place: Place) -> Result<(NodeId, i64), TreeError> {
        let parent = self.parent_at(place)?;
        let (before, after) = self.neighbours(parent, place);
        let order = match (before.map(|id| self.order(id)), after.map(|id| (id, self.order(id)))) {
            (None, None) => 0,
            (Some(low), None) => low.saturating_add(ORDER_GAP),
            (None, Some((_, high))) => high.saturating_sub(ORDER_GAP),
            (Some(low), Some((_, high))) if high.abs_diff(low) > 1 => low.midpoint(high),
            (Some(low), Some((first, _))) => {
                let order = low.saturating_add(1);
                self.push_along(parent, first, order);
                order
            }
        };
        Ok((parent, order))
    }

    /// Renumbers `first` and as few of the siblings after it as it takes to put them past `order`.
    fn push_along(&mut self, parent: NodeId, first: NodeId, mut order: i64) {
        for id in self.children(parent).skip_while(|id| *id != first).collect::<Vec<_>>() {
            if self.order(id) > order {
                break;
            }
            order = order.saturating_add(1);
            if let Some(entry) = self.unlink(id) {
                self.link(id, Entry { order, ..entry });
            }
        }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (NodeId, &Shared<Entry>)> {
        self.entries.iter()
    }

    pub(crate) fn entry(&self, id: NodeId) -> Option<&Shared<Entry>> {
        self.entries.get(id)
    }

    pub(crate) fn shares_all_nodes_with(&self, other: &Self) -> bool {
        self.entries.is_shared_with(&other.entries)
    }

    /// All else that it holds. It is no tree until its root is linked again.
    pub(crate) fn without_nodes(&self) -> Self {
        let (entries, children, child_counts) = Default::default();
        Self { entries, children, child_counts, ..self.clone() }
    }

    pub(crate) fn with_nodes_of(self, Self { entries, children, child_counts, .. }: Self) -> Self {
        Self { entries, children, child_counts, ..self }
    }

    pub(crate) fn link(&mut self, id: NodeId, entry: impl Into<Shared<Entry>>) {
        let entry = entry.into();
        if let Some(parent) = entry.parent
            && self.children.insert((parent, entry.order, id)).is_none()
        {
            *self.child_counts.entry(parent).or_default() += 1;
        }
        self.entries.insert(id, entry);
    }

    pub(crate) fn unlink(&mut self, id: NodeId) -> Option<Entry> {
        let entry = Shared::unwrap_or_clone(self.entries.remove(id)?);
        if let Some(parent) = entry.parent {
            self.children.remove(&(parent, entry.order, id));
            if let Some(count @ 2..) = self.child_counts.remove(&parent) {
                self.child_counts.insert(parent, count - 1);
            }
        }
        Some(entry)
    }
}
