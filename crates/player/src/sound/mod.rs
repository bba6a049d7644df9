//! Sound: what a game asks for, passed on to a mixer.

mod device;
mod mixer;
#[cfg_attr(not(target_family = "wasm"), path = "on_thread.rs")]
#[cfg_attr(target_family = "wasm", path = "in_frame.rs")]
mod worker;

use belfry_runtime::{Event, Voice, World};
use belfry_scene::{AssetPath, FileError, NodeId, Options, Project};
use mixer::MixerCommand;
use worker::Worker;

/// Stands for the music among the loops, so that it goes on from one scene's node to the next's.
const MUSIC: NodeId = NodeId::MAX;

/// A sound to play, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub file: AssetPath,
    /// 1 is as loud as its file.
    pub volume: f64,
    pub pitch: f64,
    /// From −1 on the left to 1 on the right.
    pub pan: f64,
    /// How many seconds a loop takes to come in, and the one that it replaces to go.
    pub fade: f64,
}

impl Cue {
    pub fn plain(file: AssetPath, volume: f64) -> Self {
        Self { file, volume, pitch: 1.0, pan: 0.0, fade: 0.0 }
    }

    /// The sounds that the world's last step made, but for loops, which [`Speaker::follow`] finds itself.
    pub fn of_step(world: &World) -> impl Iterator<Item = Self> {
        world.events().iter().filter_map(|event| match event {
            Event::Sound { node, sound, volume, looping: false } => {
                Some(Self::voiced(sound, *volume, world.voice(*node, sound, false)))
            }
            _ => None,
        })
    }

    fn voiced(file: &AssetPath, volume: f64, Voice { gain, pitch, pan }: Voice) -> Self {
        Self { pitch, pan, ..Self::plain(file.clone(), volume * gain) }
    }

    fn at_effects_volume(self, options: &Options) -> Self {
        Self { volume: self.volume * options.master_volume * options.effects_volume, ..self }
    }
}

/// Plays a project's sounds, or with no device waits for one. It opens none until it is first used.
pub struct Speaker {
    project: Project,
    worker: Option<Worker>,
    loops: Vec<(NodeId, Cue)>,
    follows_game: bool,
}

impl Speaker {
    pub fn new(project: Project) -> Self {
        Self { project, worker: None, loops: Vec::new(), follows_game: false }
    }

    /// Call it every frame of a game, with the cues of the steps that were taken. Loops sound only
    /// while the game is `running`.
    pub fn follow(
        &mut self,
        world: &World,
        options: &Options,
        cues: impl IntoIterator<Item = Cue>,
        running: bool,
    ) {
        let loops = if running { loops_of(world, options) } else { Vec::new() };
        if !self.follows_game || loops != self.loops {
            self.loops = loops.clone();
            self.send(MixerCommand::Loops(loops));
        }
        self.follows_game = true;
        cues.into_iter()
            .for_each(|cue| self.send(MixerCommand::Play(cue.at_effects_volume(options))));
    }

    /// Ends the sounds of the game that it was following, if any.
    pub fn stop_following(&mut self) {
        if std::mem::take(&mut self.follows_game) {
            self.send(MixerCommand::Silence);
        }
    }

    /// Plays a file by itself, in place of whatever was sounding.
    pub fn audition(&mut self, file: &AssetPath) {
        self.loops.clear();
        self.send(MixerCommand::Silence);
        self.send(MixerCommand::Play(Cue::plain(file.clone(), 1.0)));
    }

    /// Reads a file again when it is next played.
    pub fn reload(&mut self, file: &AssetPath) {
        if self.worker.is_some() {
            self.send(MixerCommand::Forget(file.clone()));
        }
    }

    /// The files that turned out to be missing or broken since this was last called.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.worker.as_mut().map(Worker::take_errors).unwrap_or_default()
    }

    fn send(&mut self, command: MixerCommand) {
        let worker = self.worker.get_or_insert_with(|| Worker::start(self.project.clone()));
        if !worker.send(command) {
            tracing::warn!("the sound thread has ended; the next sound starts another");
            (self.worker, self.follows_game) = (None, false);
        }
    }
}

fn loops_of(world: &World, options: &Options) -> Vec<(NodeId, Cue)> {
    let effects = world.sound_loops().map(|(node, it)| {
        (
            node,
            Cue::voiced(&it.sound, it.volume, world.voice(node, &it.sound, true))
                .at_effects_volume(options),
        )
    });
    let music = world.music().and_then(|it| {
        let volume = it.volume * options.master_volume * options.music_volume;
        Some((MUSIC, Cue { fade: it.fade_time, ..Cue::plain(it.file.clone()?, volume) }))
    });
    effects.chain(music).collect()
}
