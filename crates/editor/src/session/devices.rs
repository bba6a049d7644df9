//! The keyboard, sound and gamepads in Play. No device is opened until it is first wanted.

use belfry_player::{Gamepads, Speaker, check_sound};
use belfry_scene::{AssetPath, Project};

use super::{Session, game_input::Keyboard};

pub struct Devices {
    pub speaker: Speaker,
    pub keyboard: Keyboard,
    pub gamepads: Gamepads,
}

impl Devices {
    pub fn new(project: &Project) -> Self {
        Self {
            speaker: Speaker::new(project.clone()),
            keyboard: Keyboard::default(),
            gamepads: Gamepads::default(),
        }
    }
}

impl Session {
    pub(crate) fn read_game_input(&mut self, ctx: &egui::Context) {
        self.devices.keyboard.track(ctx);
        if let Some(play) = &mut self.play {
            let settings = play.view().settings.clone();
            play.input.read_keys(ctx, &settings);
            play.input.driver.read_gamepads(&self.devices.gamepads.poll(), &settings);
        }
    }

    /// Plays the sounds that this frame's steps asked for, with the options that they set.
    pub(crate) fn play_sounds(&mut self) {
        let speaker = &mut self.devices.speaker;
        match &mut self.play {
            Some(play) => {
                let cues = std::mem::take(&mut play.cues);
                let (asked, settings) =
                    (std::mem::take(&mut play.option_changes), play.view().settings.clone());
                play.input.driver.follow(&asked, &self.project, &settings);
                speaker.follow(
                    play.world(),
                    &play.input.driver.options,
                    cues,
                    !play.is_paused() && !play.is_suspended(),
                );
            }
            None => speaker.stop_following(),
        }
        speaker.take_errors().into_iter().for_each(|error| self.report(error.into()));
    }

    pub(crate) fn audition(&mut self, sound: &AssetPath) {
        if self.checked(check_sound(&self.project, sound)).is_some() {
            self.devices.speaker.audition(sound);
        }
    }
}
