//! Exits.

use belfry_scene::{NodeId, components::Exit};

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Exits {
    /// Less those that have failed, until they are edited.
    active: NodeSet,
}

impl System for Exits {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Exit>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for touches in context.touches(&self.active).chunk_by(|a, b| a.0 == b.0) {
            let id = touches[0].0;
            let is_asked = |exit: &Exit| exit.action.is_empty() || context.is_pressed(&exit.action);
            if touches.iter().any(|(_, visitor)| context.scene.is_player(*visitor))
                && context.scene.get(id).is_some_and(is_asked)
            {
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
    fn take(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(Exit { scene, won_word, .. }) = context.scene.get(id).cloned() else { return };
        let Some(scene) = scene else {
            if context.win(id) {
                context.emit(id, &won_word);
            }
            return;
        };
        if let Err(cause) = context.change_scene(scene.as_str()) {
            // Told once, as a script's error is.
            self.active.set(id, false);
            context.report_fault(id, format!("the Exit leads nowhere: {cause}"));
        }
    }
}
