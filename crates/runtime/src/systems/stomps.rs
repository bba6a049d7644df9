//! Players who fall onto enemies.

use belfry_scene::{
    NodeId,
    components::{Health, Stompable},
};

use super::{Blow, System, strike};
use crate::{Event, context::Context, hash::Bits, live::NodeChange, node_set::NodeSet};

/// How far into the top of an Area a player's feet may have been on the step before.
const LEEWAY: f64 = 4.0;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Stomps {
    active: NodeSet,
    /// Pairs of a Stompable and a player who has stomped it, and has yet to leave its Area.
    bouncing: Vec<(NodeId, NodeId)>,
    /// Those that are no part of a body, such as a flyer on a path.
    bodiless: NodeSet,
    /// How high each of those was on the last step, in order of id.
    heights: Vec<(NodeId, Bits<f64>)>,
}

impl System for Stomps {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let is_active = change.has_active::<Stompable>();
        self.active.set(change.id, is_active);
        self.bodiless.set(change.id, is_active && context.scene.body_above(change.id).is_none());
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
                !self.bouncing.contains(&(*id, *player))
                    && self.comes_from_above(context, *id, *player)
            })
            .copied()
            .collect();
        stomps.iter().for_each(|&(id, player)| stomp(context, id, player));
        self.bouncing.extend(stomps);
        context.spare(self.bouncing.clone());
        self.heights.clear();
        self.heights.extend(
            self.bodiless
                .iter()
                .filter_map(|id| Some((*id, Bits(context.scene.physics().position(id.0)?.y)))),
        );
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

impl Stomps {
    fn comes_from_above(&self, context: &Context<'_>, id: NodeId, player: NodeId) -> bool {
        let scene = &*context.scene;
        let Some((area, body)) = scene.physics().area_bounds(id.0).zip(scene.body(player)) else {
            return false;
        };
        let flown = || {
            let place = self.heights.binary_search_by_key(&id, |it| it.0).ok()?;
            Some(scene.physics().position(id.0)?.y - self.heights[place].1.0)
        };
        let closing = body.moved.y
            - scene.body_above(id).map(|(_, own)| own.moved.y).or_else(flown).unwrap_or(0.0);
        closing > 0.0 && body.position.y - closing <= area.min.y + LEEWAY
    }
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
