//! Players who fall onto enemies.

use belfry_scene::{
    NodeId,
    components::{Health, Stompable},
};

use super::{Blow, System, strike};
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

/// How far into the top of an Area a player's feet may have been on the step before.
const LEEWAY: f64 = 4.0;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Stomps {
    active: NodeSet,
    /// Pairs of a Stompable and a player who has stomped it, and has yet to leave its Area.
    bouncing: Vec<(NodeId, NodeId)>,
}

impl System for Stomps {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Stompable>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let touches = context.player_touches(&self.active);
        // One that is rising no longer has come down again, or has been stopped by a ceiling.
        let is_leaving = |pair: &(NodeId, NodeId)| {
            touches.contains(pair)
                && context.scene.body(pair.1).is_some_and(|it| it.velocity.y < 0.0)
        };
        self.bouncing
            .retain(|pair| is_leaving(pair) || (context.is_paused() && !context.runs(pair.0)));
        let stomps: Vec<_> = touches
            .iter()
            .filter(|(id, player)| {
                !self.bouncing.contains(&(*id, *player)) && comes_from_above(context, *id, *player)
            })
            .copied()
            .collect();
        stomps.iter().for_each(|&(id, player)| stomp(context, id, player));
        self.bouncing.extend(stomps);
        context.spare(self.bouncing.clone());
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn comes_from_above(context: &Context<'_>, id: NodeId, player: NodeId) -> bool {
    let scene = &*context.scene;
    let Some((area, body)) = scene.physics().area_bounds(id.0).zip(scene.body(player)) else {
        return false;
    };
    let closing = body.moved.y - scene.body_above(id).map_or(0.0, |(_, own)| own.moved.y);
    closing > 0.0 && body.position.y - closing <= area.min.y + LEEWAY
}

fn stomp(context: &mut Context<'_>, id: NodeId, player: NodeId) {
    let Some((it, body)) =
        context.scene.get::<Stompable>(id).cloned().zip(context.scene.body(player))
    else {
        return;
    };
    context.scene.steering().launch(player.0, body.velocity.with_y(0.0 - it.bounce), 0);
    context.scene.steering().renew_air_moves(player.0);
    context.report(Event::Bounced { body: player, speed: it.bounce });
    context.emit(id, &it.word);

    // Its Area may be a child of the enemy, such as its head.
    let enemy = context
        .scene
        .get::<Health>(id)
        .map_or_else(|| context.scene.body_above(id).map_or(id, |it| it.0), |_| id);
    if context.scene.get::<Health>(enemy).is_some() {
        strike(
            context,
            Blow { target: enemy, points: it.damage, by: Some(player), sends_back: false },
        );
    } else if it.damage > 0 {
        context.retire(enemy);
    }
}
