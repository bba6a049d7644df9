//! What is sounding, and the files that it came from.

use std::{collections::BTreeMap, fmt::Debug, time::Duration};

use belfry_audio::load_sound;
use belfry_scene::{AssetPath, FileError, NodeId, Project};
use kira::{
    Decibels, Easing, Panning, PlaybackRate, Tween,
    backend::Backend,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
};
use web_time::Instant;

use super::{Cue, device::Device};

pub enum MixerCommand {
    Play(Cue),
    /// All that should be looping now.
    Loops(Vec<(NodeId, Cue)>),
    Silence,
    Forget(AssetPath),
}

pub struct Mixer<B: Backend> {
    project: Project,
    device: Device<B>,
    /// `None` for a file that has been reported as broken.
    decoded: BTreeMap<AssetPath, Option<StaticSoundData>>,
    errors: Vec<FileError>,
    once: Vec<StaticSoundHandle>,
    /// What should be looping, with a device or without.
    wanted_loops: Vec<(NodeId, Cue)>,
    loops: BTreeMap<(NodeId, AssetPath), StaticSoundHandle>,
}

impl<B: Backend<Settings: Default, Error: Debug>> Mixer<B> {
    pub fn new(project: Project) -> Self {
        Self {
            project,
            device: Device::closed(),
            wanted_loops: Vec::new(),
            decoded: BTreeMap::new(),
            errors: Vec::new(),
            once: Vec::new(),
            loops: BTreeMap::new(),
        }
    }

    /// Returns the files that were found broken, each the first time only.
    pub fn handle(&mut self, command: MixerCommand, now: Instant) -> Vec<FileError> {
        if let MixerCommand::Play(_) | MixerCommand::Loops(_) = command {
            self.reopen_device(now);
        }
        match command {
            MixerCommand::Play(cue) => {
                self.once.retain(|sound| sound.state() != PlaybackState::Stopped);
                let sound = self.start(&cue, false);
                self.once.extend(sound);
            }
            MixerCommand::Loops(wanted) => self.keep_looping(wanted),
            MixerCommand::Silence => {
                self.wanted_loops.clear();
                self.keep_looping(Vec::new());
                self.once.drain(..).for_each(|mut sound| sound.stop(Tween::default()));
                self.decoded.retain(|_, sound| sound.is_some());
            }
            MixerCommand::Forget(file) => drop(self.decoded.remove(&file)),
        }
        std::mem::take(&mut self.errors)
    }

    /// Call it while no command comes, so that loops come back with their device. It returns what `handle` does.
    pub fn keep_sounding(&mut self, now: Instant) -> Vec<FileError> {
        if !self.wanted_loops.is_empty() {
            self.reopen_device(now);
        }
        std::mem::take(&mut self.errors)
    }

    fn reopen_device(&mut self, now: Instant) {
        if self.device.reopen_if_lost(now) {
            (self.once, self.loops) = Default::default();
            self.keep_looping(self.wanted_loops.clone());
        }
    }

    fn keep_looping(&mut self, wanted: Vec<(NodeId, Cue)>) {
        let wanted_before = std::mem::replace(&mut self.wanted_loops, wanted.clone());
        let mut before = std::mem::take(&mut self.loops);
        for (node, cue) in &wanted {
            let key = (*node, cue.file.clone());
            if let Some(mut sound) = before.remove(&key).or_else(|| self.start(cue, true)) {
                sound.set_volume(decibels(cue.volume), Tween::default());
                sound.set_panning(Panning(cue.pan as f32), Tween::default());
                sound.set_playback_rate(PlaybackRate(cue.pitch), Tween::default());
                self.loops.insert(key, sound);
            }
        }
        for ((node, _), mut sound) in before {
            let cue = wanted.iter().chain(&wanted_before).find(|it| it.0 == node);
            sound.stop(cue.and_then(|(_, cue)| fade(cue, Easing::InPowi(3))).unwrap_or_default());
        }
    }

    /// A sound past the device's limit on voices is dropped.
    fn start(&mut self, cue: &Cue, looping: bool) -> Option<StaticSoundHandle> {
        let read = || load_sound(&self.project, &cue.file).map_err(|it| self.errors.push(it)).ok();
        let sound = self.decoded.entry(cue.file.clone()).or_insert_with(read).as_ref()?;
        let sound = sound
            .volume(decibels(cue.volume))
            .panning(Panning(cue.pan as f32))
            .playback_rate(PlaybackRate(cue.pitch))
            .fade_in_tween(fade(cue, Easing::OutPowi(3)));
        let played =
            self.device.manager()?.play(if looping { sound.loop_region(..) } else { sound });
        played.inspect_err(|error| tracing::warn!("{} wasn't played: {error}", cue.file)).ok()
    }
}

/// Fades go by decibels, so without a curve two that cross would leave a silence.
fn fade(cue: &Cue, easing: Easing) -> Option<Tween> {
    let duration = Duration::try_from_secs_f64(cue.fade).ok().filter(|it| !it.is_zero())?;
    Some(Tween { duration, easing, ..Tween::default() })
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * volume.min(1.0).log10() as f32).max(Decibels::SILENCE.0))
}

#[cfg(test)]
mod tests;
