//! Bodies' motion, which the physics holds while they are active and their nodes hold otherwise.

use belfry_physics::{BodyState, Controls, Space};
use belfry_scene::{
    Document, Node, NodeId, Scene,
    components::{CharacterBody, DrivenBy},
};
use belfry_script::{CallError, Drive};
use glam::DVec2;

use super::{LiveScene, NODE_WORK};
use crate::hash::Bits;

/// The fields of a Character Body that a step changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Motion {
    velocity: DVec2,
    drift: DVec2,
    pub grounded: bool,
}

impl Motion {
    pub fn of(body: &CharacterBody) -> Self {
        Self { velocity: body.velocity, drift: body.drift, grounded: body.grounded }
    }

    pub fn of_state(body: &BodyState) -> Self {
        Self { velocity: body.velocity, drift: body.drift, grounded: body.grounded }
    }

    pub fn write_to(self, body: &mut CharacterBody) {
        (body.velocity, body.drift, body.grounded) = (self.velocity, self.drift, self.grounded);
    }

    pub fn has_same_speed(self, other: Self) -> bool {
        (self.velocity, self.drift) == (other.velocity, other.drift)
    }

    pub fn give_to(self, space: &mut Space, id: NodeId) {
        space.set_velocity(id.0, self.velocity);
        space.set_drift(id.0, self.drift);
    }
}

impl LiveScene {
    /// `None` unless the node is an active Character Body.
    #[inline(always)]
    pub fn body(&self, id: NodeId) -> Option<BodyState> {
        self.space.body(id.0)
    }

    /// The active ones.
    pub fn bodies(&self) -> &[NodeId] {
        &self.active_bodies
    }

    /// Whether it is an active body that is a player.
    pub fn is_player(&self, id: NodeId) -> bool {
        self.players.has(id)
    }

    pub fn players(&self) -> &[NodeId] {
        &self.players
    }

    /// Ids are random, so an order that went by them would differ between two builds of one scene.
    pub fn players_by_name(&self) -> Vec<NodeId> {
        let mut players = self.players.to_vec();
        players.sort_by_key(|id| self.name_of(*id));
        players
    }

    /// The nearest active body at or above a node.
    pub fn body_above(&self, id: NodeId) -> Option<(NodeId, BodyState)> {
        self.tree().lineage(id).find_map(|above| Some((above, self.body(above)?)))
    }

    /// The middle of a body's box, or where any other node is.
    pub fn middle_of(&self, id: NodeId) -> DVec2 {
        self.world_position(id)
            - DVec2::Y * self.space.body_settings(id.0).map_or(0.0, |it| it.size.y / 2.0)
    }

    /// The nearest to a point, of the players that `counts` allows.
    pub fn nearest_player(&self, to: DVec2, counts: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let distance = |id: NodeId| self.middle_of(id).distance_squared(to);
        let nearer = |a: &NodeId, b: &NodeId| {
            distance(*a)
                .total_cmp(&distance(*b))
                .then_with(|| self.name_of(*a).cmp(self.name_of(*b)))
        };
        self.players.iter().copied().filter(|id| counts(*id)).min_by(nearer)
    }

    /// For steering and launching bodies, which no node needs to follow.
    pub fn steering(&mut self) -> &mut Space {
        &mut self.space
    }

    /// Lifts bodies out of what they start in, and finds which of them stand.
    pub fn settle(&mut self) {
        self.space.settle();
        self.move_attachments();
    }

    /// `moved` is called once the bodies have moved, before the Areas look.
    pub fn step_physics(&mut self, keys: Controls, moved: impl FnOnce()) {
        self.space.step_and_follow(keys, |space| {
            super::placement::move_attachments(space, &self.attachments);
            moved();
        });
    }

    pub fn watch(&mut self, body: Option<NodeId>) {
        self.space.watch(body.map(|id| id.0));
    }

    pub fn drive(&mut self, id: NodeId, drive: Drive) -> Result<(), CallError> {
        // Asking the physics first spares a crowd the search for each node.
        let active = self.space.body_settings(id.0);
        if active.is_none_or(|body| body.driven_by != belfry_physics::DrivenBy::Script) {
            let node = self.recent_node(id)?;
            if node.get::<CharacterBody>().is_none_or(|body| body.driven_by != DrivenBy::Script) {
                return Err(CallError::NotDrivenByScript(node.name.clone()));
            }
        }
        match drive {
            Drive::Walk(way) => self.space.walk(id.0, way),
            Drive::Jump => self.space.press_jump(id.0),
            Drive::CutJump => self.space.release_jump(id.0),
            Drive::Dash => self.space.press_dash(id.0),
        }
        Ok(())
    }

    /// Puts an active body at a point of the world, with no speed.
    pub fn put_at_rest(&mut self, id: NodeId, position: DVec2) {
        self.space.set_position(id.0, position);
        Motion { velocity: DVec2::ZERO, drift: DVec2::ZERO, grounded: false }
            .give_to(&mut self.space, id);
        self.move_attachments();
    }

    /// The document, with every body's node up to date.
    pub fn view(&self) -> Document {
        let mut view = self.document.clone();
        self.active_bodies.iter().for_each(|id| self.write_body(*id, &mut view.scene));
        view
    }

    /// Brings up to date the nodes of the bodies above and below `id`, as an edit of the tree needs.
    /// Returns those at or below it.
    pub(super) fn write_bodies_around(&mut self, id: NodeId) -> Vec<NodeId> {
        let mut count = 0;
        let mut is_body = |id: &NodeId| {
            count += 1;
            self.active_bodies.has(*id)
        };
        let above: Vec<_> = self.tree().lineage(id).skip(1).filter(&mut is_body).collect();
        let below: Vec<_> = self.tree().subtree(id).filter(&mut is_body).collect();
        self.spend(count * NODE_WORK);
        for id in above.iter().chain(&below) {
            if let Some(update) = self.update_for(*id, self.tree()) {
                update(&mut self.document.scene);
            }
        }
        below
    }

    fn write_body(&self, id: NodeId, scene: &mut Scene) {
        if let Some(update) = self.update_for(id, scene) {
            update(scene);
        }
    }

    /// What makes a body's node true; `None` if it is, so that a resting body's node stays shared.
    fn update_for(&self, id: NodeId, scene: &Scene) -> Option<impl FnOnce(&mut Scene) + use<>> {
        let (now, node) = (self.body(id)?, scene.node(id)?);
        let position = self.position_in_parent(id, now.position).unwrap_or(node.position);
        let motion = Motion::of_state(&now);
        let is_stale = (position, motion) != (node.position, Motion::of(node.get()?));
        is_stale.then_some(move |scene: &mut Scene| {
            if let Some(node) = scene.node_mut(id) {
                node.position = position;
                node.get_mut().into_iter().for_each(|body| motion.write_to(body));
            }
        })
    }

    /// The place and speeds that an inactive body's node holds.
    pub(super) fn stored_motion(&self, id: NodeId) -> Option<[Bits<DVec2>; 3]> {
        let node: &Node = self.tree().node(id)?;
        let Motion { velocity, drift, .. } = Motion::of(node.get()?);
        Some([node.position, velocity, drift].map(Bits))
    }
}
