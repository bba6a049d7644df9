//! Shakes, freezes and fades.

use belfry_physics::{STEP_SECONDS, steps_in};
use belfry_scene::{Color, NodeId, components::Camera};
use glam::DVec2;

use super::System;
use crate::{
    Event,
    common::Common,
    context::Context,
    hash::{Digest, Unhashed},
    live::{LiveScene, NodeChange},
};

/// Each is the step that it began on.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct CameraEffects {
    shake: Unhashed<Option<u64>>,
    fade_in: Unhashed<u64>,
}

impl System for CameraEffects {
    fn follow_edit(&mut self, _: &mut Context<'_>, _: NodeChange) {}

    fn start(&mut self, context: &mut Context<'_>) {
        *self.fade_in = context.steps();
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let Some(camera) = context.common.camera.and_then(|id| context.scene.get::<Camera>(id))
        else {
            return;
        };
        let mut freezes = false;
        for event in context.events() {
            let (Event::Hurt { body } | Event::Damaged { node: body, .. }) = *event else {
                continue;
            };
            let (is_player, is_blow) =
                (context.scene.is_player(body), matches!(event, Event::Damaged { .. }));
            freezes |= is_blow;
            if is_player && camera.shakes_on_hurt {
                *self.shake = Some(context.steps());
            }
            if is_player && !is_blow {
                *self.fade_in = context.steps();
            }
        }
        if freezes {
            context.common.hold.steps_left = steps_in(camera.freeze_time);
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Camera>(id).is_some_and(|it| context.hears(id, &it.shake_word)) {
            *self.shake = Some(context.steps());
        }
    }
}

impl CameraEffects {
    /// How far the view is thrown, and the colour that covers it.
    pub fn now(&self, common: &Common, scene: &LiveScene) -> (DVec2, Color) {
        let Some(camera) = common.camera.and_then(|id| scene.get::<Camera>(id)) else {
            return (DVec2::ZERO, Color::CLEAR);
        };
        let left = |began: u64, time: f64| {
            if time > 0.0 {
                (1.0 - (common.steps - began) as f64 * STEP_SECONDS / time).max(0.0)
            } else {
                0.0
            }
        };
        let way = DVec2::from_angle((Digest::of(&(common.steps / 2)) % 628) as f64 / 100.0);
        let shake = self.shake.map_or(0.0, |began| left(began, camera.shake_time)) * camera.shake;
        let Color([red, green, blue, alpha]) = camera.fade_color;
        let faded = left(*self.fade_in, camera.fade_time).max(common.hold.faded());
        (
            (way * shake).round() + 0.0,
            Color([red, green, blue, (f64::from(alpha) * faded).round() as u8]),
        )
    }
}
