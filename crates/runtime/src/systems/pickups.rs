//! Things that a player collects.

use belfry_scene::{NodeId, components::Pickup};

use super::{System, heal};
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Pickups {
    active: NodeSet,
}

impl System for Pickups {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Pickup>());
    }

    fn start(&mut self, context: &mut Context<'_>) {
        for id in context.remembered() {
            if context.scene.get::<Pickup>(id).is_some_and(|it| it.stays_taken)
                && context.scene.remove(id).is_err()
            {
                context.retire(id);
            }
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for touches in context.player_touches(&self.active).chunk_by(|a, b| a.0 == b.0) {
            let (id, scene) = (touches[0].0, &*context.scene);
            let player = scene
                .nearest_player(scene.world_position(id), |player| touches.contains(&(id, player)));
            let Some((it, player)) = scene.get::<Pickup>(id).cloned().zip(player) else { continue };
            context.change_variable(&it.variable, |old| Some(old.plus(it.amount)));
            heal(context, player, it.heals);
            context.emit(id, &it.word);
            context.retire(id);
            if it.stays_taken {
                context.remember(id);
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
