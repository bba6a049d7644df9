//! Labels whose letters appear one by one.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{NodeId, components::Label};
use imbl::OrdMap;

use super::System;
use crate::{context::Context, hash::Digest, live::NodeChange};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Typing {
    /// The hash of each one's Text, and how many steps it has been shown for.
    labels: OrdMap<NodeId, (u64, u32)>,
}

/// It goes by the text as it was written, so it takes as long in any language.
pub(super) fn appeared(text: &str, letters_per_second: f64, steps: u32) -> f64 {
    let share =
        f64::from(steps) * STEP_SECONDS * letters_per_second / text.chars().count().max(1) as f64;
    if letters_per_second > 0.0 { share.min(1.0) } else { 1.0 }
}

impl System for Typing {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let label =
            change.has_active::<Label>().then(|| context.scene.get::<Label>(change.id)).flatten();
        let text = label.filter(|it| it.letters_per_second > 0.0).map(|it| Digest::of(&it.text));
        if text != self.labels.get(&change.id).map(|it| it.0) {
            self.labels.remove(&change.id);
            self.labels.extend(text.map(|text| (change.id, (text, 0))));
            context
                .scene
                .get_mut::<Label>(change.id)
                .into_iter()
                .for_each(|it| it.appeared = f64::from(text.is_none()));
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.labels.is_empty() {
            return;
        }
        for (id, (text, steps)) in self.labels.clone() {
            if context.runs(id)
                && context.scene.get::<Label>(id).is_some_and(|it| it.appeared < 1.0)
                && let Some(label) = context.scene.get_mut::<Label>(id)
            {
                label.appeared = appeared(&label.text, label.letters_per_second, steps + 1);
                self.labels.insert(id, (text, steps + 1));
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
