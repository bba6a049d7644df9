//! Where nodes are in the world, and keeping the physics' copies of them there.

use std::{collections::BTreeMap, sync::Arc};

use belfry_physics::Space;
use belfry_scene::{
    BATCH, Node, NodeId,
    components::{CharacterBody, ComponentKind, Ladder, Rope},
};
use glam::{DAffine2, DVec2};
use smallvec::SmallVec;

use super::{ComponentSet, LiveScene, NodeChange, bodies::Motion, to_physics};

/// The components that the physics has copies of.
const PHYSICAL: ComponentSet = {
    use ComponentKind::{Area, CharacterBody, Chaser, Collider, Effector, Ladder, Rope, Tilemap};
    ComponentSet::of(&[Area, CharacterBody, Chaser, Collider, Effector, Ladder, Rope, Tilemap])
};

/// The nearest body at or above a node, and how far the node is from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attachment {
    body: NodeId,
    offset: DVec2,
}

impl LiveScene {
    /// Where a node is now.
    pub fn world_from_node(&self, id: NodeId) -> DAffine2 {
        self.placement(id).0
    }

    /// For a body, this takes no walk to the root.
    pub fn world_position(&self, id: NodeId) -> DVec2 {
        self.body(id).map_or_else(|| self.world_from_node(id).translation, |it| it.position + 0.0)
    }

    /// The Position that would put a node at a point of the world; `None` under a parent scaled to nothing.
    pub fn position_in_parent(&self, id: NodeId, world: DVec2) -> Option<DVec2> {
        let parent =
            self.tree().parent(id).map_or(DAffine2::IDENTITY, |it| self.world_from_node(it));
        Some(parent.matrix2.inverse() * (world - parent.translation) + 0.0)
            .filter(|it| it.is_finite())
    }

    fn placement(&self, id: NodeId) -> (DAffine2, Option<Attachment>) {
        let (mut pose, mut body) = (DAffine2::IDENTITY, None);
        for (above, node) in self.tree().upward(id) {
            if body.is_none() && node.get::<CharacterBody>().is_some() {
                body = self.body(above).map(|body| (above, body.position));
            }
            let mut step = node.parent_from_node();
            // From the body up, only turns and scales count: the physics knows where it is.
            if body.is_some() {
                step.translation = DVec2::ZERO;
            }
            pose = step * pose;
        }
        let offset = pose.translation;
        pose.translation += body.map_or(DVec2::ZERO, |(_, position)| position);
        (pose, body.map(|(body, _)| Attachment { body, offset }))
    }

    /// Has a change to one of a node's components act.
    pub fn announce(&mut self, id: NodeId, kind: ComponentKind) {
        let touched = ComponentSet::of(&[kind]);
        if touched.meets(PHYSICAL) {
            self.spend(super::NODE_WORK);
            self.sync(id, touched);
        } else {
            self.changes.push(NodeChange::new(
                id,
                self.tree().node(id),
                self.is_active(id),
                touched,
            ));
        }
    }

    /// For nodes that are new, so that only the systems of their own components need be told.
    pub(super) fn sync_subtree(&mut self, top: NodeId) {
        for batch in self.tree().subtree(top).collect::<Vec<_>>().chunks(BATCH) {
            self.tree().preload(batch);
            for &id in batch {
                let node = self.tree().node(id).filter(|node| !node.components.is_empty());
                node.map(ComponentSet::on).into_iter().for_each(|present| self.sync(id, present));
            }
        }
    }

    /// Makes the physics agree with a node, and tells the systems. A body keeps its motion.
    pub(super) fn sync(&mut self, id: NodeId, touched: ComponentSet) {
        let (node, is_active) = (self.document.scene.node(id), self.is_active(id));
        let change = NodeChange::new(id, node, is_active, touched);
        self.changes.push(change);
        self.active_bodies.set(id, change.has_active::<CharacterBody>());
        self.inactive_bodies.set(id, !is_active && change.has::<CharacterBody>());

        let node = node.filter(|_| is_active);
        let body = node.and_then(|node| to_physics::body(node, &self.document));
        self.players.set(id, body.is_some_and(|it| it.is_player));
        self.gaining_bodies
            .set(id, node.and_then(Node::get).is_some_and(CharacterBody::has_moves_to_gain));
        let (collider, area) =
            (node.and_then(to_physics::collider), node.and_then(to_physics::area));
        let ladder = node.and_then(Node::get::<Ladder>).map(to_physics::ladder);
        let rope = node.and_then(Node::get::<Rope>).map(to_physics::rope);
        let has_map = is_active && self.document.tilemap_of(id).is_some();
        if !has_map
            && matches!((&body, &collider, &area, &ladder, &rope), (None, None, None, None, None))
        {
            self.remove_tile_layers(id);
            self.space.remove(id.0);
            return self.attach(id, None);
        }
        let first_motion =
            node.and_then(Node::get).filter(|_| self.body(id).is_none()).map(Motion::of);
        self.space.teleport(id.0, self.world_from_node(id));
        self.space.set_body(id.0, body);
        self.space.set_collider(id.0, collider);
        self.space.set_area(id.0, area);
        self.space.set_ladder(id.0, ladder);
        self.space.set_rope(id.0, rope);
        first_motion.into_iter().for_each(|motion| motion.give_to(&mut self.space, id));
        self.sync_tile_layers(id);
        self.sync_position(id);
    }

    /// For a node that has moved, but neither turned nor grown.
    pub(super) fn sync_position(&mut self, id: NodeId) {
        if self.space.position(id.0).is_some() {
            let (pose, attachment) = self.placement(id);
            self.space.set_position(id.0, pose.translation);
            self.attach(id, attachment.filter(|it| it.body != id));
        }
    }

    /// Shifts nodes so that their Colliders, and those below them, carry and push bodies on this step.
    pub fn move_as_platforms(&mut self, shifts: &[(NodeId, DVec2)]) {
        for (id, shift) in shifts {
            self.document.scene.node_mut(*id).into_iter().for_each(|node| node.position += *shift);
        }
        let mut moved: SmallVec<[NodeId; 16]> = shifts.iter().map(|(id, _)| *id).collect();
        while let Some(id) = moved.pop() {
            // A body below a platform moves by itself, and so does all below that.
            if self.active_bodies.has(id) {
                continue;
            }
            if self.attachments.contains_key(&id) {
                self.sync_position(id);
            } else if self.space.position(id.0).is_some() {
                self.space.move_platform(id.0, self.world_from_node(id));
            }
            moved.extend(self.tree().children(id));
        }
    }

    pub(super) fn move_attachments(&mut self) {
        move_attachments(&mut self.space, &self.attachments);
    }

    fn attach(&mut self, id: NodeId, attachment: Option<Attachment>) {
        match attachment {
            Some(attachment) => _ = Arc::make_mut(&mut self.attachments).insert(id, attachment),
            None if self.attachments.contains_key(&id) => {
                Arc::make_mut(&mut self.attachments).remove(&id);
            }
            None => {}
        }
    }
}

/// A body below a body is not attached: it moves by itself.
pub(super) fn move_attachments(space: &mut Space, attachments: &BTreeMap<NodeId, Attachment>) {
    for (id, Attachment { body, offset }) in attachments {
        if let Some(position) = space.position(body.0) {
            space.set_position(id.0, *offset + position);
        }
    }
}
