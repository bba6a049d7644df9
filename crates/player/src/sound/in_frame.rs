//! The mixer where there are no threads: it works as it is called.

use belfry_scene::{FileError, Project};
use kira::DefaultBackend;
use web_time::Instant;

use super::mixer::{Mixer, MixerCommand};

pub struct Worker {
    mixer: Box<Mixer<DefaultBackend>>,
    errors: Vec<FileError>,
}

impl Worker {
    pub fn start(project: Project) -> Self {
        Self { mixer: Box::new(Mixer::new(project)), errors: Vec::new() }
    }

    pub fn send(&mut self, command: MixerCommand) -> bool {
        self.errors.extend(self.mixer.handle(command, Instant::now()));
        true
    }

    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.errors.extend(self.mixer.keep_sounding(Instant::now()));
        std::mem::take(&mut self.errors)
    }
}
