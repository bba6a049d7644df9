//! Plates and levers.

use belfry_scene::{
    NodeId,
    components::{Sprite, Trigger, TriggerKind},
};

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Triggers {
    /// Inactive ones too: an Area that is made inactive empties, and its Trigger must say so.
    all: NodeSet,
    on: NodeSet,
}

impl System for Triggers {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let is_on = || context.scene.get::<Trigger>(change.id).is_some_and(|it| it.on);
        self.all.set(change.id, change.has::<Trigger>());
        self.on.set(change.id, change.has::<Trigger>() && is_on());
    }

    /// One that is off and holds nothing can't change, so it isn't visited.
    fn step(&mut self, context: &mut Context<'_>) {
        let touches = context.touches(&self.all);
        let mut due: Vec<_> =
            touches.iter().map(|it| it.0).chain(self.on.iter().copied()).collect();
        due.retain(|id| context.runs(*id));
        due.sort_unstable();
        due.dedup();
        for id in due {
            let own = &touches
                [touches.partition_point(|it| it.0 < id)..touches.partition_point(|it| it.0 <= id)];
            let Some(it) = context.scene.get::<Trigger>(id).filter(|it| !(it.once && it.on)) else {
                continue;
            };
            let has_enough = own.len() >= it.needs as usize;
            let changes = match it.kind {
                TriggerKind::Plate => has_enough != it.on,
                TriggerKind::Lever => {
                    has_enough
                        && own
                            .iter()
                            .any(|(_, visitor)| context.is_pressed_by(*visitor, &it.action))
                }
            };
            if changes {
                let is_button = it.kind == TriggerKind::Lever && it.off_word.is_empty();
                let word = if it.on && !is_button { &it.off_word } else { &it.on_word }.clone();
                self.toggle(context, id);
                context.emit(id, &word);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context
            .scene
            .get::<Trigger>(id)
            .is_some_and(|it| it.on && context.hears(id, &it.reset_word))
        {
            self.toggle(context, id);
        }
    }
}

impl Triggers {
    fn toggle(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(trigger) = context.scene.get_mut::<Trigger>(id) else { return };
        trigger.on = !trigger.on;
        self.on.set(id, trigger.on);
        let flips = trigger.flips;
        if let Some(sprite) = context.scene.get_mut::<Sprite>(id) {
            sprite.flip.x ^= flips.x;
            sprite.flip.y ^= flips.y;
        }
    }
}
