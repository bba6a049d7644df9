//! Sounds. The World only says what should be heard.

use std::hash::{Hash, Hasher};

use belfry_scene::{AssetPath, NodeId, components::Sound};
use imbl::OrdMap;

use super::System;
use crate::{Event, context::Context, hash::Bits, live::NodeChange, node_set::NodeSet};

/// A sound that plays over and over.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundLoop {
    pub sound: AssetPath,
    /// From 0 to 1.
    pub volume: f64,
}

impl Hash for SoundLoop {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { sound, volume } = self;
        (sound, Bits(*volume)).hash(hasher);
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Sounds {
    /// Those that may have to start or stop on this step.
    changed: NodeSet,
    loops: OrdMap<NodeId, SoundLoop>,
}

impl System for Sounds {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let wanted = playing(context, change.id).filter(|_| change.has_active::<Sound>());
        let differs = wanted.is_some_and(|it| !it.looping)
            || wanted.and_then(loop_of).as_ref() != self.loops.get(&change.id);
        self.changed.set(change.id, differs);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.changed.is_empty() {
            return;
        }
        let changed = std::mem::take(&mut self.changed);
        let wanted = |context: &Context<'_>, id| {
            playing(context, id).filter(|_| context.scene.is_active(id)).cloned()
        };
        for &node in changed.iter() {
            let goes_on = wanted(context, node).as_ref().and_then(loop_of);
            if goes_on.as_ref() != self.loops.get(&node) && self.loops.remove(&node).is_some() {
                context.report(Event::SoundStopped { node });
            }
        }
        for &node in changed.iter() {
            let due = wanted(context, node).filter(|_| !self.loops.contains_key(&node));
            let Some(Sound { file: Some(sound), volume, looping, .. }) = due else { continue };
            if looping {
                self.loops.insert(node, SoundLoop { sound: sound.clone(), volume });
            } else if let Some(played) = context.scene.get_mut::<Sound>(node) {
                played.playing = false;
            }
            context.report(Event::Sound { node, sound, volume, looping });
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(sound) = context.scene.get::<Sound>(id) else { return };
        let [play, stop] = [&sound.play_word, &sound.stop_word].map(|word| context.hears(id, word));
        if let Some(sound) = context.scene.get_mut::<Sound>(id) {
            sound.playing = (sound.playing || play) && !(stop && sound.looping);
            self.changed.set(id, true);
        }
    }

    fn end(&mut self, context: &mut Context<'_>) {
        self.loops.keys().for_each(|&node| context.report(Event::SoundStopped { node }));
    }
}

impl Sounds {
    pub fn loops(&self) -> impl Iterator<Item = (NodeId, &SoundLoop)> {
        self.loops.iter().map(|(id, playing)| (*id, playing))
    }
}

fn playing<'a>(context: &'a Context<'_>, id: NodeId) -> Option<&'a Sound> {
    context.scene.get::<Sound>(id).filter(|sound| sound.playing)
}

fn loop_of(sound: &Sound) -> Option<SoundLoop> {
    Some(SoundLoop { sound: sound.file.clone().filter(|_| sound.looping)?, volume: sound.volume })
}
