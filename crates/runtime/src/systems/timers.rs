//! Timers.

use belfry_scene::{NodeId, components::Timer};

use super::{System, steps_in};
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Timers {
    running: NodeSet,
}

impl System for Timers {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let runs = || context.scene.get::<Timer>(change.id).is_some_and(|timer| timer.running);
        self.running.set(change.id, change.has_active::<Timer>() && runs());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let mut stopped = Vec::new();
        for id in context.running(&self.running) {
            let Some(timer) = context.scene.get_mut::<Timer>(id) else { continue };
            timer.counted = timer.counted.saturating_add(1);
            if timer.counted >= steps_in(timer.seconds) {
                (timer.counted, timer.running) = (0, timer.repeats);
                stopped.extend((!timer.running).then_some(id));
                let word = timer.word.clone();
                context.emit(id, &word);
            }
        }
        stopped.into_iter().for_each(|id| self.running.set(id, false));
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(timer) = context.scene.get::<Timer>(id) else { return };
        let [start, stop] =
            [&timer.start_word, &timer.stop_word].map(|word| context.hears(id, word));
        if (start || stop)
            && let Some(timer) = context.scene.get_mut::<Timer>(id)
        {
            (timer.counted, timer.running) = (0, !stop);
            self.running.set(id, !stop);
        }
    }
}
