//! State Machines, which pick a clip and turn the Sprite by what a body is doing.

use belfry_physics::{Activity, BodyState, Facing, STEP_SECONDS};
use belfry_scene::{
    NodeId,
    components::{Animation, ComponentKind, Sprite, StateMachine},
};
use glam::DVec2;

use super::System;
use crate::{
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

/// A climber slower than this, in units a second, hangs still.
const STILL: f64 = 1.0;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct StateMachines {
    active: NodeSet,
}

impl System for StateMachines {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<StateMachine>());
    }

    fn start(&mut self, context: &mut Context<'_>) {
        self.step(context);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.active) {
            let scene = &*context.scene;
            let above = || scene.tree().lineage(id).find_map(|above| scene.body(above));
            scene.body(id).or_else(above).into_iter().for_each(|body| pick_clip(context, id, body));
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn pick_clip(context: &mut Context<'_>, id: NodeId, body: BodyState) {
    let Some(node) = context.scene.tree().node(id) else { return };
    let Some(machine) = node.get::<StateMachine>() else { return };
    let tags = || context.level.library.clip_tags.of(node.get());
    let or = |own, usual| {
        if node.get::<Animation>().is_some_and(|it| it.has_clip(String::as_str(own), tags())) {
            own
        } else {
            usual
        }
    };
    let wanted = match body.activity {
        Activity::Idle => &machine.idle,
        Activity::Run => &machine.run,
        Activity::Jump => &machine.jump,
        Activity::Fall => &machine.fall,
        Activity::Climb => &machine.climb,
        Activity::Push => &machine.push,
        Activity::PullUp => &machine.pull_up,
        Activity::WallSlide => or(&machine.wall_slide, &machine.fall),
        Activity::Dash => or(&machine.dash, &machine.run),
    };
    let flipped = (body.facing == Facing::Left) != machine.drawn_facing_left;
    let flip = node.get::<Sprite>().filter(|_| machine.turns_sprite).map(|it| it.flip.x);
    let turns = flip.is_some_and(|flip| flip != flipped || machine.flipped != flipped);
    let animation = node.get::<Animation>();
    let is_playing = animation.is_some_and(|it| it.clip == *wanted);
    // A clip that a word or a script played lasts until it is over, or the body does something else.
    let is_over = |it: &Animation| it.is_over(context.seconds(), tags());
    let is_due = *wanted != machine.picked || (!is_playing && animation.is_some_and(is_over));
    let hangs = body.activity == Activity::Climb && body.velocity.y.abs() < STILL;

    let wanted = (is_due && !wanted.is_empty()).then(|| wanted.clone());
    let scene = &mut *context.scene;
    if let Some(wanted) = wanted {
        if !is_playing && let Some(animation) = scene.get_mut::<Animation>(id) {
            animation.clip.clone_from(&wanted);
            scene.announce(id, ComponentKind::Animation);
        }
        scene.get_mut::<StateMachine>(id).into_iter().for_each(|it| it.picked.clone_from(&wanted));
    } else if hangs && is_playing {
        scene.get_mut::<Animation>(id).into_iter().for_each(|it| it.began += STEP_SECONDS);
    }
    if turns {
        turn_sprite(scene, id, flipped, body.position);
    }
}

fn turn_sprite(scene: &mut LiveScene, id: NodeId, flipped: bool, body: DVec2) {
    let axis = match scene.body(id) {
        Some(_) => 0.0,
        None => scene.world_from_node(id).inverse().transform_point2(body).x,
    };
    let machine = scene.get_mut::<StateMachine>(id);
    let has_turned =
        machine.is_some_and(|it| std::mem::replace(&mut it.flipped, flipped) != flipped);
    match scene.get_mut::<Sprite>(id).filter(|sprite| sprite.flip.x != flipped) {
        Some(sprite) if has_turned => sprite.turn_about(axis),
        // A Flip that the scene or a script set mirrors in place, and so is undone in place.
        Some(sprite) => sprite.flip.x = flipped,
        None => {}
    }
}
