//! The running scene: its nodes, and the physics that is kept true to them.
//!
//! The document holds every field, scripts' too, with one exception. An active body's place and motion
//! are in the physics alone, so that a step need write no node; `bodies` is the only way between the two.

mod bodies;
mod edits;
mod map_collider;
mod names;
mod node_change;
mod placement;
mod spawning;
mod tiles;
mod to_physics;
mod variables;

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use belfry_physics::Space;
use belfry_scene::{Document, Node, NodeId, Scene, components::IsComponent};
use belfry_script::CallError;
use imbl::{OrdMap, OrdSet};
pub(crate) use node_change::{ComponentSet, NodeChange};
use placement::Attachment;
use tiles::TileColliders;

use crate::{level::StartingScene, node_set::NodeSet};

/// What changing one node costs, in Rhai operations.
pub(crate) const NODE_WORK: usize = 50;

#[derive(Clone, Debug)]
pub(crate) struct LiveScene {
    document: Document,
    start: Arc<StartingScene>,
    space: Space,
    active_bodies: NodeSet,
    inactive_bodies: NodeSet,
    /// Of the active bodies, as is `gaining_bodies`.
    players: NodeSet,
    /// Those with a move that needs a variable.
    gaining_bodies: NodeSet,
    /// Colliders, Areas and tilemaps that hang below a body.
    attachments: Arc<BTreeMap<NodeId, Attachment>>,
    tiles: TileColliders,
    /// Nodes that were added or renamed since the start, by the hash of the name.
    new_names: OrdSet<(u64, NodeId)>,
    /// Nodes removed on this step, and on the last, so that `on_exit` can ask about them.
    removed: [OrdMap<NodeId, Arc<Node>>; 2],
    /// How many spawns there have been, which makes their ids.
    spawns: u64,
    /// What the systems have yet to follow.
    changes: Vec<NodeChange>,
    /// Errors that no script is to blame for, yet to be reported.
    faults: Vec<(NodeId, String)>,
    /// What this step has spent on scripts and their edits, in Rhai operations.
    work: usize,
}

impl Hash for LiveScene {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            document,
            start,
            space,
            inactive_bodies,
            tiles,
            removed: [just_removed, _],
            spawns,
            // These follow from the document.
            active_bodies: _,
            players: _,
            gaining_bodies: _,
            attachments: _,
            new_names: _,
            // These last for less than a step.
            changes: _,
            faults: _,
            work: _,
        } = self;
        (&document.path, &document.variables, start.hash_of(document), tiles, spawns).hash(hasher);
        space.hash_state(hasher);
        inactive_bodies.iter().for_each(|id| self.stored_motion(*id).hash(hasher));
        let gone = just_removed.keys().filter(|id| document.scene.node(**id).is_none());
        gone.for_each(|id| id.hash(hasher));
    }
}

impl LiveScene {
    /// Its bodies are where the document has them, until it is [settled](Self::settle).
    pub fn new(document: Document) -> Self {
        let mut scene = Self {
            start: Arc::new(StartingScene::new(document.clone())),
            document,
            space: Space::default(),
            active_bodies: NodeSet::default(),
            inactive_bodies: NodeSet::default(),
            players: NodeSet::default(),
            gaining_bodies: NodeSet::default(),
            attachments: Arc::default(),
            tiles: TileColliders::default(),
            new_names: OrdSet::new(),
            removed: Default::default(),
            spawns: 0,
            changes: Vec::new(),
            faults: Vec::new(),
            work: 0,
        };
        *scene.tiles.models = Some(BTreeMap::new());
        scene.sync_subtree(scene.tree().root());
        *scene.tiles.models = None;
        scene
    }

    pub fn begin_step(&mut self) {
        if self.removed.iter().any(|nodes| !nodes.is_empty()) {
            self.removed[1] = std::mem::take(&mut self.removed[0]);
        }
        self.work = 0;
    }

    /// Active bodies have moved since their nodes were written.
    pub fn document(&self) -> &Document {
        &self.document
    }

    #[inline]
    pub fn tree(&self) -> &Scene {
        &self.document.scene
    }

    pub fn physics(&self) -> &Space {
        &self.space
    }

    #[inline]
    pub fn get<T: IsComponent>(&self, id: NodeId) -> Option<&T> {
        self.tree().node(id)?.get()
    }

    /// For fields that only their own system reads. After any other, call [`announce`](Self::announce).
    #[inline]
    pub fn get_mut<T: IsComponent>(&mut self, id: NodeId) -> Option<&mut T> {
        self.document.scene.node_mut(id)?.get_mut()
    }

    /// See [`Scene::preload`].
    pub fn preload(&self, ids: &[NodeId]) {
        self.tree().preload(ids);
        self.space.preload(ids.iter().map(|id| id.0));
    }

    /// No step reads it.
    pub fn set_visible(&mut self, id: NodeId, visible: bool) {
        if self.tree().node(id).is_some_and(|node| node.visible != visible) {
            self.document.scene.node_mut(id).into_iter().for_each(|node| node.visible = visible);
        }
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.tree().node(id).is_some()
    }

    pub fn was_at_start(&self, id: NodeId) -> bool {
        self.start.contains(id)
    }

    pub fn is_active(&self, id: NodeId) -> bool {
        self.contains(id) && self.tree().holds_upward(id, |node| node.active)
    }

    /// A node that is in the scene or has just left it.
    pub fn recent_node(&self, id: NodeId) -> Result<&Node, CallError> {
        let removed = || self.removed.iter().find_map(|nodes| nodes.get(&id)).map(|node| &**node);
        self.tree().node(id).or_else(removed).ok_or(CallError::NodeGone)
    }

    pub fn name_of(&self, id: NodeId) -> &str {
        self.recent_node(id).map_or("", |node| &node.name)
    }

    #[inline]
    pub fn has_news(&self) -> bool {
        !(self.changes.is_empty() && self.faults.is_empty())
    }

    pub fn take_changes(&mut self) -> Vec<NodeChange> {
        std::mem::take(&mut self.changes)
    }

    pub fn take_faults(&mut self) -> Vec<(NodeId, String)> {
        std::mem::take(&mut self.faults)
    }

    #[inline]
    pub fn work(&self) -> usize {
        self.work
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// An upper estimate of the memory that it holds, and an earlier clone doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        /// For the sets of who has what, here and in the systems.
        const INDEX_BYTES_PER_NODE: usize = 48;
        let removed = self.removed.iter().flat_map(OrdMap::values).map(|node| node.bytes());
        self.document.bytes_beyond(&earlier.document)
            + self.space.bytes_beyond(&earlier.space)
            + self.tree().node_count() * INDEX_BYTES_PER_NODE
            + removed.sum::<usize>()
    }
}
