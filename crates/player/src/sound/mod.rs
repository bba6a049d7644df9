//! Sound: what a game asks for, passed on to a mixer.

mod device;
mod mixer;
#[cfg_attr(not(target_family = "wasm"), path = "on_thread.rs")]
#[cfg_attr(target_family = "wasm", path = "in_frame.rs")]
mod worker;

use belfry_runtime::{Event, World};
use belfry_scene::{AssetPath, FileError, NodeId, Project};
use mixer::MixerCommand;
use worker::Worker;

/// A sound to play, and how loud: 1 is as loud as its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub file: AssetPath,
    pub volume: f64,
}

impl Cue {
    /// The sounds that the world's last step made, but for loops, which [`Speaker::follow`] finds itself.
    pub fn of_step(world: &World) -> impl Iterator<Item = Self> {
        world.events().iter().filter_map(|event| match event {
            Event::Sound { sound, volume, looping: false, .. } => {
                Some(Self { file: sound.clone(), volume: *volume })
            }
            _ => None,
        })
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
    pub fn follow(&mut self, world: &World, cues: impl IntoIterator<Item = Cue>, running: bool) {
        let loops = if running { loops_of(world) } else { Vec::new() };
        if !self.follows_game || loops != self.loops {
            self.loops = loops.clone();
            self.send(MixerCommand::Loops(loops));
        }
        self.follows_game = true;
        cues.into_iter().for_each(|cue| self.send(MixerCommand::Play(cue)));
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
        self.send(MixerCommand::Play(Cue { file: file.clone(), volume: 1.0 }));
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

fn loops_of(world: &World) -> Vec<(NodeId, Cue)> {
    let loops = world.sound_loops();
    loops.map(|(node, it)| (node, Cue { file: it.sound.clone(), volume: it.volume })).collect()
}
