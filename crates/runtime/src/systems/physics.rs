//! Bodies, Colliders, Areas, Effectors, ladders and ropes, which the physics crate moves.

use belfry_scene::{
    Node, NodeId, Scene,
    components::{CharacterBody, DrivenBy, Rope},
};
use glam::DVec2;

use super::System;
use crate::{
    Phase,
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

/// The scene itself keeps the physics true to the nodes, since an edit must act before the next read.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Physics {
    ropes: NodeSet,
    /// The bodies that keys drive, and that have an Action Prefix.
    prefixed: NodeSet,
}

impl System for Physics {
    const PHASE: Phase = Phase::Areas;

    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let has_prefix = || {
            context
                .scene
                .get::<CharacterBody>(change.id)
                .is_some_and(|it| it.driven_by == DrivenBy::Keys && !it.action_prefix.is_empty())
        };
        self.prefixed.set(change.id, change.has_active::<CharacterBody>() && has_prefix());
        self.ropes.set(change.id, change.has_active::<Rope>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.prefixed) {
            let prefix = context.scene.get::<CharacterBody>(id).map_or("", |it| &it.action_prefix);
            let controls = context.controls(prefix);
            context.scene.steering().set_controls(id.0, controls);
        }
        let unheld = context.is_paused().then(|| {
            context.scene.bodies().iter().filter(|id| context.runs(**id)).map(|id| id.0).collect()
        });
        context.scene.steering().hold_all_but(unheld);
        context.step_physics(context.controls(""));
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}

    /// Hangs the ropes as they swing now.
    fn show(&self, scene: &LiveScene, view: &mut Scene) {
        for &id in self.ropes.iter() {
            let [anchor, end] = scene.physics().rope_points(id.0)[..] else { continue };
            let direction = (end - anchor).normalize_or(DVec2::Y);
            if scene.get::<Rope>(id).is_some_and(|rope| rope.direction != direction)
                && let Some(rope) = view.node_mut(id).and_then(Node::get_mut::<Rope>)
            {
                rope.direction = direction;
            }
        }
    }
}
