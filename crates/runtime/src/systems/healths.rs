//! Points, blows and death.

use belfry_reflect::Value;
use belfry_scene::{
    NodeId,
    components::{ComponentKind, Death, Health},
};
use glam::DVec2;

use super::{System, steps_in};
use crate::{Event, context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Healths {
    /// Those that have been given their first points.
    known: NodeSet,
    invulnerable: NodeSet,
    has_started: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub target: NodeId,
    pub points: u32,
    /// What it is knocked away from.
    pub by: Option<NodeId>,
    /// Whether it is sent back even if it lives, or loses nothing.
    pub sends_back: bool,
}

impl System for Healths {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let (id, is_new) = (change.id, !self.known.has(change.id));
        let health = context.scene.get::<Health>(id);
        self.known.set(id, health.is_some());
        self.invulnerable.set(id, change.is_active && health.is_some_and(|it| it.invulnerable > 0));
        let Some(health) = health else { return };
        let points = if is_new && health.points == 0 {
            health.max_points
        } else {
            health.points.min(health.max_points)
        };
        let variable = health.variable.clone();
        if points != health.points {
            context.scene.get_mut::<Health>(id).into_iter().for_each(|it| it.points = points);
        }
        // While a scene starts, a player has yet to be given the points that he brings.
        if change.is_active && self.has_started {
            mirror(context, &variable, points);
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        self.has_started = true;
        for &id in self.known.iter() {
            if let Some(health) =
                context.scene.get::<Health>(id).filter(|_| context.scene.is_active(id))
            {
                mirror(context, &health.variable.clone(), health.points);
            }
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.invulnerable) {
            let Some(health) = context.scene.get_mut::<Health>(id) else { continue };
            health.invulnerable = health.invulnerable.saturating_sub(1);
            self.invulnerable.set(id, health.invulnerable > 0);
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Health>(id).is_some_and(|it| context.hears(id, &it.heal_word)) {
            heal(context, id, u32::MAX);
        }
    }
}

fn mirror(context: &mut Context<'_>, variable: &str, points: u32) {
    context.change_variable(variable, |old| old.convert(&Value::Int(points.into())));
}

/// Says whether it has any effect. A body with no Health is sent back.
pub(crate) fn strike(context: &mut Context<'_>, blow: Blow) -> bool {
    let id = blow.target;
    let health = context.scene.get::<Health>(id);
    let sends_back = blow.sends_back || health.is_none();
    let health =
        health.filter(|it| it.invulnerable == 0 && it.points > 0 && blow.points > 0).cloned();
    if !context.runs(id) {
        return false;
    }
    if sends_back {
        context.hurt(id);
    }
    let Some(health) = health else { return sends_back };

    let left = health.points.saturating_sub(blow.points);
    let invulnerable = steps_in(health.invulnerable_time);
    context
        .scene
        .get_mut::<Health>(id)
        .into_iter()
        .for_each(|it| (it.points, it.invulnerable) = (left, invulnerable));
    context.scene.announce(id, ComponentKind::Health);
    context.report(Event::Damaged { node: id, left });
    context.emit(id, &health.hurt_word);
    knock_back(context, blow, &health);
    if left == 0 {
        context.emit(id, &health.died_word);
        die(context, id, &health);
    }
    true
}

fn knock_back(context: &mut Context<'_>, blow: Blow, health: &Health) {
    let Some(body) = context.scene.body(blow.target).filter(|_| health.knockback != DVec2::ZERO)
    else {
        return;
    };
    // A sword may reach past its victim's middle, so it is the swordsman who counts.
    let source = blow.by.map(|by| context.scene.body_above(by).map_or(by, |(body, _)| body));
    let away = source.map_or(0.0, |it| body.position.x - context.scene.world_position(it).x);
    let side = if away == 0.0 { -body.facing.sign() } else { away.signum() };
    let velocity = health.knockback * DVec2::new(side, -1.0) + 0.0;
    context.scene.steering().launch(
        blow.target.0,
        velocity,
        steps_in(health.knockback_time).max(1),
    );
}

fn die(context: &mut Context<'_>, id: NodeId, health: &Health) {
    let is_sent_back = health.on_death == Death::SendBack || context.scene.is_player(id);
    match health.on_death {
        Death::Automatic | Death::SendBack if is_sent_back => {
            context.hurt(id);
            context
                .scene
                .get_mut::<Health>(id)
                .into_iter()
                .for_each(|it| it.points = it.max_points);
        }
        Death::Automatic | Death::SendBack | Death::Remove => context.retire(id),
        Death::RestartScene => {
            let (scene, arrived_at) =
                (context.scene.document().path.clone(), context.progress().arrived_at.clone());
            if let Err(cause) = context.change_scene(scene.as_str(), arrived_at, None) {
                context.report_fault(id, format!("the scene can't be restarted: {cause}"));
            }
        }
        Death::Stay => {}
    }
}

pub(crate) fn heal(context: &mut Context<'_>, id: NodeId, points: u32) {
    let is_hurt = context.scene.get::<Health>(id).is_some_and(|it| it.points < it.max_points);
    if is_hurt
        && points > 0
        && let Some(health) = context.scene.get_mut::<Health>(id)
    {
        health.points = health.points.saturating_add(points).min(health.max_points);
        let word = health.healed_word.clone();
        context.scene.announce(id, ComponentKind::Health);
        context.emit(id, &word);
    }
}
