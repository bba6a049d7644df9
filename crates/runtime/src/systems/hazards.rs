//! What hurts: Hazards, hazard tiles, and being crushed.

use belfry_scene::{
    NodeId,
    components::{Hazard, Health, Projectile},
};

use super::{Blow, System, projectiles::shooter_of, strike};
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Hazards {
    active: NodeSet,
}

impl System for Hazards {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Hazard>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let scene = &*context.scene;
        let health = |id| scene.get::<Health>(id);
        let of_event = |event: &Event| match *event {
            Event::Crushed { body, .. } => Some((body, true)),
            Event::TouchedHazard { body } => {
                Some((body, health(body).is_none_or(|it| it.tiles_send_back)))
            }
            _ => None,
        };
        let mut victims: Vec<_> = context
            .events()
            .iter()
            .filter_map(of_event)
            .filter(|(id, _)| scene.is_player(*id))
            .collect();
        // One who stays on hazard tiles is hurt again as soon as he can be.
        let stays = |id: &&NodeId| {
            scene.body(**id).is_some_and(|it| it.on_hazard) && health(**id).is_some()
        };
        victims.extend(scene.players().iter().filter(stays).map(|id| (*id, false)));
        victims.sort_by_key(|&(id, sends_back)| (id, !sends_back));
        victims.dedup_by_key(|(id, _)| *id);
        for (target, sends_back) in victims {
            strike(context, Blow { target, points: 1, by: None, sends_back });
        }

        for touches in context.touches(&self.active).chunk_by(|a, b| a.0 == b.0) {
            let id = touches[0].0;
            let Some(hazard) = context.scene.get::<Hazard>(id).cloned() else { continue };
            let mut has_caught = false;
            for &(_, target) in touches {
                let blow = Blow {
                    target,
                    points: hazard.damage,
                    by: Some(id),
                    sends_back: hazard.always_sends_back,
                };
                if can_catch(context, id, target) && strike(context, blow) {
                    has_caught = true;
                    context.report(Event::Hit { by: id, target });
                }
            }
            if has_caught {
                context.emit(id, &hazard.word);
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn can_catch(context: &Context<'_>, hazard: NodeId, visitor: NodeId) -> bool {
    // A shot that was sent back would fly its way again.
    let is_shot = || context.scene.get::<Projectile>(visitor).is_some();
    context.scene.body(visitor).is_some()
        && !context.is_spared(hazard, visitor)
        && shooter_of(context.scene, hazard) != Some(visitor)
        && !is_shot()
}
