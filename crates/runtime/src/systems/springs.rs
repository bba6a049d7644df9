//! Springs.

use belfry_scene::{NodeId, components::Spring};

use super::System;
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Springs {
    active: NodeSet,
}

impl System for Springs {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Spring>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for (id, visitor) in context.touches(&self.active) {
            let scene = &*context.scene;
            let Some((it, body)) = scene.get::<Spring>(id).zip(scene.body(visitor)) else {
                continue;
            };
            let turned = (scene.world_from_node(id).matrix2 * it.velocity).normalize_or_zero();
            let (speed, word) = (it.velocity.length(), it.word.clone());
            // One that it has thrown stays in its Area for a few steps.
            let is_leaving =
                (body.velocity + body.drift).dot(turned) > 0.0 && !context.has_entered(id, visitor);
            if is_leaving || speed == 0.0 || !context.runs(visitor) {
                continue;
            }
            // The keys would undo a Velocity.x at once, so the sideways part is Drift.
            let (thrown, space) = (turned * speed + 0.0, context.scene.steering());
            space.launch(visitor.0, body.velocity.with_y(thrown.y), 0);
            space.set_drift(
                visitor.0,
                if thrown.x == 0.0 { body.drift.with_y(0.0) } else { thrown.with_y(0.0) },
            );
            space.renew_air_moves(visitor.0);
            context.report(Event::Bounced { body: visitor, speed });
            context.emit(id, &word);
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
