//! What is sounding, and the files that it came from.

use std::{collections::BTreeMap, io::Cursor};

use belfry_scene::{AssetPath, FileError, NodeId, Project};
use kira::{
    AudioManager, Decibels, Tween,
    backend::Backend,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
};

use super::Cue;

/// A sound is held decoded, which takes about twenty times an Ogg file's size.
const MAX_FILE_BYTES: usize = 64 << 20;

pub enum Order {
    Play(Cue),
    /// All that should be looping now.
    Loops(Vec<(NodeId, Cue)>),
    Silence,
    Forget(AssetPath),
}

pub struct Mixer<B: Backend> {
    project: Project,
    device: Option<AudioManager<B>>,
    /// `None` for a file that has been reported as broken.
    decoded: BTreeMap<AssetPath, Option<StaticSoundData>>,
    errors: Vec<FileError>,
    once: Vec<StaticSoundHandle>,
    loops: BTreeMap<(NodeId, AssetPath), StaticSoundHandle>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(project: Project, device: Option<AudioManager<B>>) -> Self {
        Self {
            project,
            device,
            decoded: BTreeMap::new(),
            errors: Vec::new(),
            once: Vec::new(),
            loops: BTreeMap::new(),
        }
    }

    /// Returns the files that were found broken, each the first time only.
    pub fn obey(&mut self, order: Order) -> Vec<FileError> {
        match order {
            Order::Play(cue) => {
                self.once.retain(|sound| sound.state() != PlaybackState::Stopped);
                let sound = self.start(&cue, false);
                self.once.extend(sound);
            }
            Order::Loops(wanted) => self.keep_looping(wanted),
            Order::Silence => {
                self.keep_looping(Vec::new());
                self.once.drain(..).for_each(|mut sound| sound.stop(Tween::default()));
                self.decoded.retain(|_, sound| sound.is_some());
            }
            Order::Forget(file) => drop(self.decoded.remove(&file)),
        }
        std::mem::take(&mut self.errors)
    }

    fn keep_looping(&mut self, wanted: Vec<(NodeId, Cue)>) {
        let mut before = std::mem::take(&mut self.loops);
        for (node, cue) in wanted {
            let key = (node, cue.file.clone());
            if let Some(mut sound) = before.remove(&key).or_else(|| self.start(&cue, true)) {
                sound.set_volume(decibels(cue.volume), Tween::default());
                self.loops.insert(key, sound);
            }
        }
        before.into_values().for_each(|mut sound| sound.stop(Tween::default()));
    }

    /// A sound past the device's limit on voices is dropped.
    fn start(&mut self, cue: &Cue, looping: bool) -> Option<StaticSoundHandle> {
        let read = || decode(&self.project, &cue.file).map_err(|it| self.errors.push(it)).ok();
        let sound = self.decoded.entry(cue.file.clone()).or_insert_with(read).as_ref()?;
        let sound = sound.volume(decibels(cue.volume));
        self.device.as_mut()?.play(if looping { sound.loop_region(..) } else { sound }).ok()
    }
}

fn decibels(volume: f64) -> Decibels {
    Decibels((20.0 * volume.min(1.0).log10() as f32).max(Decibels::SILENCE.0))
}

pub fn decode(project: &Project, file: &AssetPath) -> Result<StaticSoundData, FileError> {
    let fault = |cause: String| FileError::new(Project::name_from_top(file), cause);
    let bytes = project.read(file)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(fault(format!("the sound is past the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    // The decoder panics on some damaged headers.
    let decoded = std::panic::catch_unwind(|| StaticSoundData::from_cursor(Cursor::new(bytes)));
    match decoded.map_err(|_| fault("the sound's file is damaged".into()))? {
        Ok(sound) if sound.frames.is_empty() || sound.sample_rate == 0 => {
            Err(fault("the sound is empty".into()))
        }
        Ok(sound) => Ok(sound),
        Err(error) => Err(fault(format!(
            "not a sound that Belfry can play ({error}). Save it as uncompressed WAV or Ogg Vorbis"
        ))),
    }
}

#[cfg(test)]
mod tests;
