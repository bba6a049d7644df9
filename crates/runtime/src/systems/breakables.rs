//! Blocks that crumble or break, and come back.

use belfry_scene::{
    NodeId,
    components::{Breakable, ComponentKind, Soundness},
};

use super::{System, locks::set_there, steps_in};
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Breakables {
    active: NodeSet,
    /// Those that are cracking, or waiting to come back.
    counting: NodeSet,
    broken: NodeSet,
}

impl System for Breakables {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let it = change
            .has_active::<Breakable>()
            .then(|| context.scene.get::<Breakable>(change.id))
            .flatten();
        let is = |state| it.is_some_and(|it| it.state == state);
        self.active.set(change.id, it.is_some());
        self.broken.set(change.id, is(Soundness::Broken));
        self.counting.set(
            change.id,
            is(Soundness::Cracking)
                || (is(Soundness::Broken) && it.is_some_and(|it| it.back_after > 0.0)),
        );
    }

    fn start(&mut self, context: &mut Context<'_>) {
        for id in context.remembered() {
            if context.scene.get::<Breakable>(id).is_some_and(is_remembered) {
                set_state(context, id, Soundness::Broken);
            }
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.active.is_empty() {
            return;
        }
        context.running(&self.counting).into_iter().for_each(|id| count(context, id));
        for player in context.scene.players().to_vec() {
            if !context.scene.body(player).is_some_and(|it| it.grounded || it.on_ceiling) {
                continue;
            }
            let contacts = context.scene.physics().contacts(player.0);
            let breaks = |owner: Option<u64>, is_how: fn(&Breakable) -> bool| {
                owner
                    .map(NodeId)
                    .filter(|id| context.runs(*id) && context.scene.get(*id).is_some_and(is_how))
            };
            let due = [
                breaks(contacts.floor, |it| it.when_stood_on),
                breaks(contacts.ceiling, |it| it.when_bumped),
            ];
            due.into_iter().flatten().for_each(|id| _ = crack(context, id));
        }

        let is_respawn =
            |event: &Event| matches!(event, Event::Hurt { body } if context.scene.is_player(*body));
        if context.events().iter().any(is_respawn) {
            for &id in self.broken.iter().chain(self.counting.iter()) {
                if context.scene.get::<Breakable>(id).is_some_and(|it| it.back_on_respawn) {
                    set_state(context, id, Soundness::Whole);
                }
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Breakable>(id).is_some_and(|it| context.hears(id, &it.break_word)) {
            crack(context, id);
        }
    }
}

/// Starts its Delay. False if it isn't whole.
pub(super) fn crack(context: &mut Context<'_>, id: NodeId) -> bool {
    let Some(it) =
        context.scene.get::<Breakable>(id).filter(|it| it.state == Soundness::Whole).cloned()
    else {
        return false;
    };
    if steps_in(it.delay) == 0 {
        give_way(context, id, &it);
    } else {
        set_state(context, id, Soundness::Cracking);
        context.emit(id, &it.cracking_word);
    }
    true
}

fn count(context: &mut Context<'_>, id: NodeId) {
    let Some(it) = context.scene.get_mut::<Breakable>(id) else { return };
    it.counted = it.counted.saturating_add(1);
    match it.state {
        Soundness::Cracking if it.counted >= steps_in(it.delay) => {
            let it = it.clone();
            give_way(context, id, &it);
        }
        Soundness::Broken if it.counted >= steps_in(it.back_after) => {
            set_state(context, id, Soundness::Whole)
        }
        Soundness::Whole | Soundness::Cracking | Soundness::Broken => {}
    }
}

fn give_way(context: &mut Context<'_>, id: NodeId, it: &Breakable) {
    set_state(context, id, Soundness::Broken);
    context.emit(id, &it.broken_word);
    if is_remembered(it) {
        context.remember(id);
    }
}

fn is_remembered(it: &Breakable) -> bool {
    it.stays_broken && !it.back_on_respawn && it.back_after == 0.0
}

fn set_state(context: &mut Context<'_>, id: NodeId, state: Soundness) {
    let Some(it) = context.scene.get_mut::<Breakable>(id) else { return };
    let was = std::mem::replace(&mut it.state, state);
    it.counted = 0;
    if (was == Soundness::Broken) != (state == Soundness::Broken) {
        set_there(context.scene, id, state != Soundness::Broken);
    }
    context.scene.announce(id, ComponentKind::Breakable);
}
