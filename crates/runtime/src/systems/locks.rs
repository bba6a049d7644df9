//! Locks that a variable opens.

use belfry_scene::{
    NodeId,
    components::{Collider, ComponentKind, Lock},
};

use super::System;
use crate::{
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Locks {
    active: NodeSet,
}

impl System for Locks {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Lock>());
    }

    fn start(&mut self, context: &mut Context<'_>) {
        for id in context.remembered() {
            if context.scene.get::<Lock>(id).is_some_and(|it| it.stays_open) {
                open(context, id);
            }
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for (id, player) in context.player_touches(&self.active) {
            let Some(it) = context.scene.get::<Lock>(id).filter(|it| !it.open).cloned() else {
                continue;
            };
            if !it.action.is_empty() && !context.is_pressed_by(player, &it.action) {
                continue;
            }
            if context
                .scene
                .document()
                .variable(&it.variable)
                .is_some_and(|held| held.amount() >= it.needs)
            {
                context
                    .change_variable(&it.variable, |old| it.uses_up.then(|| old.plus(-it.needs)));
                open(context, id);
                if it.stays_open {
                    context.remember(id);
                }
            } else if !it.action.is_empty() || context.has_entered(id, player) {
                context.emit(id, &it.locked_word);
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn open(context: &mut Context<'_>, id: NodeId) {
    let Some(it) = context.scene.get_mut::<Lock>(id) else { return };
    it.open = true;
    let (word, vanishes) = (it.open_word.clone(), it.vanishes);
    if vanishes {
        set_there(context.scene, id, false);
    }
    context.emit(id, &word);
}

/// Takes a node's picture and Collider away, or brings them back. It stays active, to hear words.
pub(super) fn set_there(scene: &mut LiveScene, id: NodeId, is_there: bool) {
    scene.set_visible(id, is_there);
    if let Some(collider) = scene.get_mut::<Collider>(id) {
        collider.solid = is_there;
        scene.announce(id, ComponentKind::Collider);
    }
}
