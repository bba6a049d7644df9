//! Saving and loading with no script.

use belfry_scene::{NodeId, components::SavedGame};

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct SavedGames {
    active: NodeSet,
}

impl System for SavedGames {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<SavedGame>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for &id in self.active.iter() {
            if context.steps() == 1
                && context.scene.get::<SavedGame>(id).is_some_and(|it| it.loads_at_start)
            {
                load(context, id);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<SavedGame>(id) else { return };
        let [saves, loads, erases] =
            [&it.save_word, &it.load_word, &it.erase_word].map(|word| context.hears(id, word));
        let slot = it.slot;
        if erases {
            context.erase_save(slot);
        }
        if saves {
            context.save_when_step_ends(slot);
        }
        if loads {
            load(context, id);
        }
    }
}

fn load(context: &mut Context<'_>, id: NodeId) {
    if let Some(it) = context.scene.get::<SavedGame>(id).cloned()
        && !context.load_when_step_ends(it.slot)
    {
        context.emit(id, &it.empty_word);
    }
}
