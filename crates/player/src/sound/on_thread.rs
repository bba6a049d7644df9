//! The mixer on a thread of its own, so that no frame waits for a device or a file.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Instant,
};

use belfry_scene::{FileError, Project};
use kira::DefaultBackend;

use super::{
    device,
    mixer::{Mixer, MixerCommand},
};

pub struct Worker {
    commands: Sender<MixerCommand>,
    errors: Receiver<FileError>,
}

impl Worker {
    pub fn start(project: Project) -> Self {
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
        Self { commands: send_command, errors }
    }

    /// False if its thread has ended.
    pub fn send(&mut self, command: MixerCommand) -> bool {
        self.commands.send(command).is_ok()
    }

    pub fn take_errors(&mut self) -> Vec<FileError> {
        self.errors.try_iter().collect()
    }
}
