//! Sound. The device is opened, and files are decoded, on a thread that no frame waits for.

mod device;
mod mixer;

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Instant,
};

use belfry_runtime::{Event, World};
use belfry_scene::{AssetPath, FileError, NodeId, Project};
use kira::DefaultBackend;
use mixer::{Mixer, MixerCommand};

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
    thread: Option<(Sender<MixerCommand>, Receiver<FileError>)>,
    loops: Vec<(NodeId, Cue)>,
    follows_game: bool,
}

impl Speaker {
    pub fn new(project: Project) -> Self {
        Self { project, thread: None, loops: Vec::new(), follows_game: false }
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
        if self.thread.is_some() {
            self.send(MixerCommand::Forget(file.clone()));
        }
    }

    /// The files that turned out to be missing or broken since this was last called.
    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.thread.iter().flat_map(|(_, errors)| errors.try_iter()).collect()
    }

    fn send(&mut self, command: MixerCommand) {
        let (commands, _) = self.thread.get_or_insert_with(|| start(self.project.clone()));
        if commands.send(command).is_err() {
            tracing::warn!("the sound thread has ended; the next sound starts another");
            (self.thread, self.follows_game) = (None, false);
        }
    }
}

fn loops_of(world: &World) -> Vec<(NodeId, Cue)> {
    let loops = world.sound_loops();
    loops.map(|(node, it)| (node, Cue { file: it.sound.clone(), volume: it.volume })).collect()
}

fn start(project: Project) -> (Sender<MixerCommand>, Receiver<FileError>) {
    let ((send_command, commands), (send_error, errors)) = (mpsc::channel(), mpsc::channel());
    let work = move || {
        // With no sound card, ALSA would print a page of complaints.
        #[cfg(target_os = "linux")]
        let _alsa_errors = alsa::Output::local_error_handler();
        let mut mixer = Mixer::<DefaultBackend>::new(project);
        loop {
            let errors = match commands.recv_timeout(device::CHECK_EVERY) {
                Ok(command) => mixer.handle(command, Instant::now()),
                Err(RecvTimeoutError::Timeout) => mixer.keep_sounding(Instant::now()),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            if errors.into_iter().any(|error| send_error.send(error).is_err()) {
                return;
            }
        }
    };
    if let Err(error) = std::thread::Builder::new().name("sound".into()).spawn(work) {
        tracing::warn!("no sound: {error}");
    }
    (send_command, errors)
}
