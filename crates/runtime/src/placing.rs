//! Keeps the physics, and the lists of who has what, true to the nodes.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_physics::Space;
use belfry_scene::{
    Document, Node, NodeId, Scene,
    components::{Camera, CharacterBody, Confiner, DrivenBy, Ladder, Rope},
};
use glam::{DAffine2, DVec2};
use imbl::OrdSet;

use crate::{game::Game, parts};

/// The nodes that a step needs to find, so that it never walks the scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub bodies: OrdSet<NodeId>,
    /// The bodies that keys drive.
    pub players: OrdSet<NodeId>,
    /// The first of those by name, if it has been looked for since one of them changed.
    pub first_player: Option<NodeId>,
    /// Inactive bodies, whose place and motion are in their nodes.
    pub dormant: OrdSet<NodeId>,
    /// Every step runs through these, which a plain set does without allocating.
    pub cameras: BTreeSet<NodeId>,
    pub confiners: BTreeSet<NodeId>,
    /// Colliders, Areas and tilemaps that hang below a body: that body, and how far they are from it.
    followers: Arc<BTreeMap<NodeId, (NodeId, DVec2)>>,
}

impl Roster {
    pub fn is_follower(&self, id: NodeId) -> bool {
        self.followers.contains_key(&id)
    }

    fn set_leader(&mut self, id: NodeId, leader: Option<(NodeId, DVec2)>) {
        match leader {
            Some(leader) => _ = Arc::make_mut(&mut self.followers).insert(id, leader),
            None if self.is_follower(id) => _ = Arc::make_mut(&mut self.followers).remove(&id),
            None => {}
        }
    }
}

impl Game {
    /// Where a node is now: `world_from_node`.
    pub fn pose(&self, id: NodeId) -> DAffine2 {
        self.pose_and_leader(id).0
    }

    /// The translation of its [`pose`](Self::pose), which for a body takes no walk to the root.
    pub fn whereabouts(&self, id: NodeId) -> DVec2 {
        self.space.body(id.0).map_or_else(|| self.pose(id).translation, |body| body.position + 0.0)
    }

    /// Also gives the nearest body at or above the node, and how far from that it is.
    fn pose_and_leader(&self, id: NodeId) -> (DAffine2, Option<(NodeId, DVec2)>) {
        let (mut pose, mut leader) = (DAffine2::IDENTITY, None);
        for (above, node) in self.document.scene.upward(id) {
            if leader.is_none() {
                leader = self.space.body(above.0).map(|body| (above, body.position));
            }
            let mut step = node.parent_from_node();
            // From the body up, only turns and scales count: the space knows where it is.
            if leader.is_some() {
                step.translation = DVec2::ZERO;
            }
            pose = step * pose;
        }
        let offset = pose.translation;
        pose.translation += leader.map_or(DVec2::ZERO, |(_, position)| position);
        (pose, leader.map(|(body, _)| (body, offset)))
    }

    pub fn rebuild_subtree(&mut self, top: NodeId) {
        for id in self.document.scene.subtree(top).collect::<Vec<_>>() {
            if self.document.scene.node(id).is_some_and(|node| !node.components.is_empty()) {
                self.rebuild(id);
            }
        }
    }

    /// Makes all that is worked out from a node's components agree with them. A body keeps its motion.
    pub fn rebuild(&mut self, id: NodeId) {
        self.cast.recheck(id);
        let is_active = self.is_active(id);
        self.enlist(id, is_active);
        let node = self.document.scene.node(id);
        let body = node.and_then(Node::get::<CharacterBody>);
        let roster = &mut self.roster;
        if body.is_some() || roster.first_player == Some(id) {
            roster.first_player = None;
        }
        for (list, belongs) in [
            (&mut roster.bodies, is_active && body.is_some()),
            (
                &mut roster.players,
                is_active && body.is_some_and(|it| it.driven_by == DrivenBy::Keys),
            ),
            (&mut roster.dormant, !is_active && body.is_some()),
        ] {
            if belongs != list.contains(&id) {
                let _ = if belongs { list.insert(id) } else { list.remove(&id) };
            }
        }
        for (list, has) in [
            (&mut roster.cameras, node.and_then(Node::get::<Camera>).is_some()),
            (&mut roster.confiners, node.and_then(Node::get::<Confiner>).is_some()),
        ] {
            let _ = if is_active && has { list.insert(id) } else { list.remove(&id) };
        }
        let has_map = is_active && self.document.tilemap_of(id).is_some();
        let pose = self.pose(id);
        let parts = node
            .filter(|_| is_active)
            .map(|node| (parts::body(node), parts::collider(node), parts::area(node)));
        let ladder = node.filter(|_| is_active).and_then(Node::get::<Ladder>).map(parts::ladder);
        let rope = node.filter(|_| is_active).and_then(Node::get::<Rope>).map(parts::rope);
        match parts.unwrap_or_default() {
            (None, None, None) if !has_map && ladder.is_none() && rope.is_none() => {
                self.take_up_map(id);
                self.space.remove(id.0);
                self.roster.set_leader(id, None);
            }
            (settings, collider, area) => {
                let new_body = body.filter(|_| self.space.body(id.0).is_none());
                self.space.teleport(id.0, pose);
                self.space.set_body(id.0, settings);
                self.space.set_collider(id.0, collider);
                self.space.set_area(id.0, area);
                self.space.set_ladder(id.0, ladder);
                self.space.set_rope(id.0, rope);
                if let Some(body) = new_body {
                    self.space.set_velocity(id.0, body.velocity);
                    self.space.set_drift(id.0, body.drift);
                }
                self.lay_map(id);
                self.shift(id);
            }
        }
    }

    /// For a node that has moved but neither turned nor grown.
    pub fn shift(&mut self, id: NodeId) {
        if self.space.position(id.0).is_none() {
            return;
        }
        let (pose, leader) = self.pose_and_leader(id);
        self.space.set_position(id.0, pose.translation);
        self.roster.set_leader(id, leader.filter(|(body, _)| *body != id));
    }

    pub fn view(&self) -> Document {
        let mut view = self.document.clone();
        self.roster.bodies.iter().for_each(|id| self.write_body(*id, &mut view.scene));
        self.write_ropes(&mut view.scene);
        view
    }

    /// Brings the nodes of the bodies above and below `id` up to date, as an edit of the tree needs.
    pub fn write_bodies_round(&mut self, id: NodeId) {
        let (mut scene, tree) = (self.document.scene.clone(), &self.document.scene);
        let mut count = 0;
        for near in tree.lineage(id).skip(1).chain(tree.subtree(id)) {
            self.write_body(near, &mut scene);
            count += 1;
        }
        self.work += count * crate::host::NODE_WORK;
        self.document.scene = scene;
    }

    fn write_body(&self, id: NodeId, scene: &mut Scene) {
        let (Some(now), Some(node)) = (self.space.body(id.0), scene.node(id)) else { return };
        let position = self.position_in_parent(id, now.position).unwrap_or(node.position);
        let motion = (now.velocity, now.drift, now.grounded);
        let written = node.get::<CharacterBody>().map(|it| (it.velocity, it.drift, it.grounded));
        if (position, Some(motion)) != (node.position, written)
            && let Some(node) = scene.node_mut(id)
        {
            node.position = position;
            if let Some(body) = node.get_mut::<CharacterBody>() {
                (body.velocity, body.drift, body.grounded) = motion;
            }
        }
    }

    /// The Position that would put a node at a point of the world; `None` under a parent scaled to nothing.
    pub fn position_in_parent(&self, id: NodeId, world: DVec2) -> Option<DVec2> {
        let parent = self.document.scene.parent(id).map_or(DAffine2::IDENTITY, |it| self.pose(it));
        Some(parent.matrix2.inverse() * (world - parent.translation) + 0.0)
            .filter(|it| it.is_finite())
    }
}

/// A body below a body is no follower: it moves by itself.
pub(crate) fn bring_followers(space: &mut Space, roster: &Roster) {
    for (id, (body, offset)) in roster.followers.iter() {
        if let Some(position) = space.position(body.0) {
            space.set_position(id.0, *offset + position);
        }
    }
}
