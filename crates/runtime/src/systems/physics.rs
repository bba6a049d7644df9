//! Bodies, Colliders, Areas, Effectors, ladders and ropes, which the physics crate moves.

use belfry_scene::{Node, NodeId, Scene, components::Rope};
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
}

impl System for Physics {
    const PHASE: Phase = Phase::Areas;

    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.ropes.set(change.id, change.has_active::<Rope>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        context.step_physics(context.controls());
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
