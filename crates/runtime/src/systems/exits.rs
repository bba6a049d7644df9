//! Exits.

use belfry_scene::{
    NodeId,
    components::{Exit, Lock},
};

use super::System;
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Exits {
    /// Less those that have failed, until they are edited.
    active: NodeSet,
    /// Those that players were put into as the scene started, until they have left them.
    disarmed: NodeSet,
    is_first_step_after_arrival: bool,
}

impl System for Exits {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Exit>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let touches = context.player_touches(&self.active);
        if std::mem::take(&mut self.is_first_step_after_arrival) {
            touches.iter().for_each(|(id, _)| self.disarmed.set(*id, true));
        }
        for id in context.running(&self.disarmed) {
            self.disarmed.set(id, touches.iter().any(|(touched, _)| *touched == id));
        }
        for touches in touches.chunk_by(|a, b| a.0 == b.0) {
            let id = touches[0].0;
            let is_asked = |exit: &Exit| match exit.action.as_str() {
                "" => !self.disarmed.has(id),
                action => touches.iter().any(|(_, player)| context.is_pressed_by(*player, action)),
            };
            if context.scene.get(id).is_some_and(is_asked) {
                self.take(context, id);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Exit>(id).is_some_and(|exit| context.hears(id, &exit.exit_word)) {
            self.take(context, id);
        }
    }
}

impl Exits {
    /// For players who arrive in a doorway, and mustn't be sent straight back through it.
    pub fn disarm_those_touched(&mut self) {
        self.is_first_step_after_arrival = true;
    }

    fn take(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Lock>(id).is_some_and(|lock| !lock.open) {
            return;
        }
        let Some(Exit { scene, won_word, arrive_at, saves, slot, .. }) =
            context.scene.get(id).cloned()
        else {
            return;
        };
        let Some(scene) = scene else {
            if context.win(id) {
                context.emit(id, &won_word);
            }
            return;
        };
        if let Err(cause) = context.change_scene(scene.as_str(), arrive_at, saves.then_some(slot)) {
            // Told once, as a script's error is.
            self.active.set(id, false);
            context.report_fault(id, format!("the Exit leads nowhere: {cause}"));
        } else {
            context.report(Event::ExitTaken { node: id });
        }
    }
}
