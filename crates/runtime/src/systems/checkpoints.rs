//! Checkpoints, and sending hurt bodies back to them.

use belfry_scene::{
    NodeId,
    components::{CharacterBody, Checkpoint, Hazard},
};
use glam::DVec2;
use imbl::OrdMap;

use super::System;
use crate::{
    Event,
    context::Context,
    hash::Bits,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Checkpoints {
    active: NodeSet,
    /// Where each body first was.
    starts: OrdMap<NodeId, Bits<DVec2>>,
    /// The last Checkpoint of each body that has one.
    reached: OrdMap<NodeId, NodeId>,
}

impl System for Checkpoints {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let id = change.id;
        self.active.set(id, change.has_active::<Checkpoint>());
        match (change.has::<CharacterBody>(), self.starts.contains_key(&id)) {
            (true, false) => _ = self.starts.insert(id, Bits(context.scene.world_position(id))),
            (false, true) => {
                self.starts.remove(&id);
                self.reached.remove(&id);
            }
            (true, true) | (false, false) => {}
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let mut touches = context.touches(&self.active);
        touches.retain(|(_, visitor)| context.scene.body(*visitor).is_some());
        touches.sort_unstable();
        for &(id, body) in &touches {
            // A body that stands in two keeps the one that it has.
            let stays = |last: &NodeId| touches.binary_search(&(*last, body)).is_ok();
            if !self.reached.get(&body).is_some_and(stays) {
                self.reached.insert(body, id);
                let word = context.scene.get::<Checkpoint>(id).map(|it| it.word.clone());
                context.emit(id, &word.unwrap_or_default());
            }
            let saving = context
                .scene
                .get::<Checkpoint>(id)
                .filter(|it| it.saves && context.scene.is_player(body));
            if let Some(slot) = saving.filter(|_| context.has_entered(id, body)).map(|it| it.slot) {
                context.save_when_step_ends(slot);
            }
        }
        self.send_back_the_hurt(context);
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

impl Checkpoints {
    pub fn reached_by(&self, body: NodeId) -> Option<NodeId> {
        self.reached.get(&body).copied()
    }

    /// Puts a player at his Checkpoint, or else where he arrives, as a scene starts. False if he has neither.
    pub fn begin_at(
        &mut self,
        scene: &mut LiveScene,
        body: NodeId,
        arrival: Option<DVec2>,
        checkpoint: Option<NodeId>,
    ) -> bool {
        self.starts.extend(arrival.map(|place| (body, Bits(place))));
        self.reached.extend(checkpoint.map(|id| (body, id)));
        let place = checkpoint.map(|id| scene.world_position(id)).or(arrival);
        place.map(|place| scene.put_at_rest(body, place)).is_some()
    }

    pub fn send_back_the_hurt(&self, context: &mut Context<'_>) {
        context.take_hurt().into_iter().for_each(|body| self.send_back(context, body));
    }

    /// Puts a body, at rest, at its last Checkpoint or where it started.
    pub fn send_back(&self, context: &mut Context<'_>, body: NodeId) {
        let scene = &*context.scene;
        let checkpoint = self.reached.get(&body).filter(|id| scene.contains(**id));
        let home = checkpoint.map(|id| scene.world_from_node(*id).translation);
        let home = home.or_else(|| self.starts.get(&body).map(|start| start.0));
        let Some(home) = home.filter(|_| scene.body(body).is_some()) else { return };
        context.scene.put_at_rest(body, home);
        context.report(Event::Hurt { body });
        context.emit(body, Hazard::HURT_WORD);
    }
}
