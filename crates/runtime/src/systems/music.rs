//! Which music should be heard.

use belfry_scene::{NodeId, components::Music};

use super::{System, camera::first_in_hierarchy};
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct MusicChoice {
    active: NodeSet,
}

impl System for MusicChoice {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        if change.has::<Music>() || self.active.has(change.id) {
            self.active.set(change.id, change.has_active::<Music>());
            if let Some(music) = first_in_hierarchy(context.scene, &self.active)
                .and_then(|id| context.scene.get::<Music>(id))
            {
                *context.common.music = Some(music.clone());
            }
        }
    }

    fn step(&mut self, _: &mut Context<'_>) {}

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
