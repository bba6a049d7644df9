//! The sounds of jumps, dashes, landings, bounces and hurts.

use belfry_scene::{NodeId, components::BodySounds};

use super::System;
use crate::{
    Event,
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct BodySoundPlayer {
    /// A crowd mostly has none, and this is quicker to search than the scene.
    bodies: NodeSet,
}

impl System for BodySoundPlayer {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.bodies.set(change.id, change.has::<BodySounds>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.bodies.is_empty() {
            return;
        }
        let events = context.events();
        let mut sounds = Vec::new();
        for (place, event) in events.iter().enumerate() {
            let sound = self.sound_of(event, events.get(place + 1), context.scene);
            // One that dies is both damaged and sent back.
            sounds.extend(
                sound.filter(|it| !matches!(event, Event::Hurt { .. }) || !sounds.contains(it)),
            );
        }
        sounds.into_iter().for_each(|sound| context.report(sound));
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

impl BodySoundPlayer {
    fn sound_of(&self, event: &Event, next: Option<&Event>, scene: &LiveScene) -> Option<Event> {
        let of = |body: NodeId| self.bodies.has(body).then(|| scene.get::<BodySounds>(body))?;
        let audible = |body, speed| of(body).filter(|it| speed >= it.silent_below);
        let (node, file) = match *event {
            Event::Jumped { body }
                if next == Some(&Event::WallJumped { body }) && of(body)?.wall_jump.is_some() =>
            {
                (body, &of(body)?.wall_jump)
            }
            Event::Jumped { body } => (body, &of(body)?.jump),
            Event::Dashed { body } => (body, &of(body)?.dash),
            Event::Landed { body, speed } => (body, &audible(body, speed)?.land),
            Event::Bounced { body, speed } => (body, &audible(body, speed)?.bounce),
            Event::Hurt { body } | Event::Damaged { node: body, .. } => (body, &of(body)?.hurt),
            _ => return None,
        };
        Some(Event::Sound { node, sound: file.clone()?, volume: of(node)?.volume, looping: false })
    }
}
