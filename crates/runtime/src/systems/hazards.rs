//! What hurts: Hazards, hazard tiles, and being crushed.

use belfry_scene::{NodeId, components::Hazard};

use super::System;
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Hazards {
    active: NodeSet,
}

impl System for Hazards {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Hazard>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let victim = |event: &Event| match *event {
            Event::TouchedHazard { body } | Event::Crushed { body, .. } => Some(body),
            _ => None,
        };
        let players =
            context.events().iter().filter_map(victim).filter(|id| context.scene.is_player(*id));
        players.collect::<Vec<_>>().into_iter().for_each(|body| context.hurt(body));

        let mut touches = context.touches(&self.active);
        touches.retain(|(_, visitor)| context.scene.body(*visitor).is_some());
        for caught in touches.chunk_by(|a, b| a.0 == b.0) {
            let id = caught[0].0;
            let word = context.scene.get::<Hazard>(id).map(|hazard| hazard.word.clone());
            context.emit(id, &word.unwrap_or_default());
            caught.iter().for_each(|(_, body)| context.hurt(*body));
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
