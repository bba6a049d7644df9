//! Sounds. The World only says what should be heard.

use belfry_scene::{
    AssetPath, NodeId,
    components::{BodySounds, Sound},
};

use super::List;
use crate::{Event, game::Game};

/// A sound that plays over and over.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundLoop {
    pub sound: AssetPath,
    /// From 0 to 1.
    pub volume: f64,
}

impl Game {
    pub(super) fn sound_hears(&mut self, id: NodeId) {
        let Some(sound) = self.part::<Sound>(id) else { return };
        let (play, stop) = (self.hears(id, &sound.play_word), self.hears(id, &sound.stop_word));
        if let Some(sound) = self.part_mut::<Sound>(id) {
            sound.playing = (sound.playing || play) && !(stop && sound.looping);
            self.enlist(id, true);
        }
    }

    /// `sounds` is sorted.
    pub(super) fn play_sounds(&mut self, sounds: &[NodeId]) {
        let noises: Vec<_> = self.events.iter().filter_map(|it| self.noise_of(it)).collect();
        self.events.extend(noises);

        if !self.kit.loops.is_empty() {
            for (&node, old) in &self.kit.loops.clone() {
                let goes_on = |it: &Sound| {
                    it.playing
                        && it.looping
                        && (it.file.as_ref(), it.volume) == (Some(&old.sound), old.volume)
                };
                if sounds.binary_search(&node).is_err() || !self.part(node).is_some_and(goes_on) {
                    self.kit.loops.remove(&node);
                    self.events.push(Event::SoundStopped { node });
                }
            }
        }
        for &node in sounds {
            let is_due = |it: &&Sound| it.playing && !self.kit.loops.contains_key(&node);
            let Some(&Sound { file: Some(ref file), volume, looping, .. }) =
                self.part(node).filter(is_due)
            else {
                continue;
            };
            let sound = file.clone();
            if looping {
                self.kit.loops.insert(node, SoundLoop { sound: sound.clone(), volume });
            } else if let Some(played) = self.part_mut::<Sound>(node) {
                played.playing = false;
                self.enlist(node, true);
            }
            self.events.push(Event::Sound { node, sound, volume, looping });
        }
    }

    fn noise_of(&self, event: &Event) -> Option<Event> {
        // A crowd mostly has none, and the list is quicker to search than the scene.
        let of = |body: NodeId| {
            self.kit.lists[List::BodySounds].binary_search(&body).ok()?;
            self.part::<BodySounds>(body)
        };
        let audible = |body, speed| of(body).filter(|it| speed >= it.silent_below);
        let (node, file) = match *event {
            Event::Jumped { body } => (body, &of(body)?.jump),
            Event::Landed { body, speed } => (body, &audible(body, speed)?.land),
            Event::Bounced { body, speed } => (body, &audible(body, speed)?.bounce),
            Event::Hurt { body } => (body, &of(body)?.hurt),
            _ => return None,
        };
        Some(Event::Sound { node, sound: file.clone()?, volume: of(node)?.volume, looping: false })
    }
}
