//! One frame after another of a game that someone is playing.

use std::sync::Arc;

use belfry_render::{Frame, Pictures};
use belfry_runtime::{Actions, Event, ScriptError, World};
use belfry_scene::{AssetPath, Document, FileError, KeyName, Options, Project, Settings};
use belfry_script::Scripts;
use glam::{DVec2, UVec2};

use crate::{
    Cue, Gamepads, InputDriver, PixelAligner, Saves, Screen, ScreenError, Smoother, Speaker,
    StepClock, letterbox::letterbox,
};

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Script(#[from] Box<ScriptError>),
}

/// Something for the game's maker to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Print(String),
    Warning(String),
}

pub struct Game {
    world: World,
    project: Project,
    saves: Saves,
    /// As they were last read or written.
    saved_options: Arc<Options>,
    view: Document,
    pictures: Pictures,
    input: InputDriver,
    gamepads: Gamepads,
    /// In the window's pixels.
    pointer: Option<DVec2>,
    speaker: Speaker,
    may_sound: bool,
    /// It starts once a frame has been drawn, so that loading costs no game time.
    clock: Option<StepClock>,
    has_drawn: bool,
    smoother: Smoother,
    aligner: PixelAligner,
    pictures_reported: Vec<String>,
    messages: Vec<Message>,
}

impl Game {
    /// It is silent until [`Game::allow_sound`].
    pub fn start(project: Project, scene: &AssetPath, mut saves: Saves) -> Result<Self, FileError> {
        let (document, scripts) = (project.load(scene)?.whole()?, Scripts::load(&project));
        scripts.require_for(&document)?;
        let warning = |key| Message::Warning(format!("{}: {key}", Settings::FILE));
        let ((opening, damaged), (options, bad_options)) = (saves.read(), saves.read_options());
        let mut input = InputDriver::default();
        input.options = Arc::new(options);
        let messages = document
            .settings
            .unknown_keys()
            .map(warning)
            .chain(damaged.into_iter().chain(bad_options).map(Message::Warning))
            .collect();
        let world = World::open(Some(&project), document, scripts, &opening);
        Ok(Self {
            view: world.view(),
            world,
            saves,
            pictures: Pictures::new(project.clone()),
            project: project.clone(),
            saved_options: input.options.clone(),
            input,
            gamepads: Gamepads::default(),
            pointer: None,
            speaker: Speaker::new(project),
            may_sound: false,
            clock: None,
            has_drawn: false,
            smoother: Smoother::default(),
            aligner: PixelAligner::default(),
            pictures_reported: Vec::new(),
            messages,
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.view.settings
    }

    /// Whether a script has ended it.
    pub fn has_quit(&self) -> bool {
        self.world.has_quit()
    }

    pub fn wants_full_screen(&self) -> bool {
        self.input.options.full_screen
    }

    /// For when the player has changed it in some other way than by a menu.
    pub fn set_full_screen(&mut self, is_full: bool) {
        if self.wants_full_screen() != is_full {
            Arc::make_mut(&mut self.input.options).full_screen = is_full;
        }
    }

    /// Opens the sound device. A browser lets that happen only inside a key press or a click.
    pub fn allow_sound(&mut self) {
        self.may_sound = true;
        self.speaker.follow(&self.world, &self.input.options, [], true);
    }

    /// `code` names the key by its place, as browsers do. Says whether it is one of the game's.
    pub fn set_key(&mut self, code: &str, is_down: bool) -> bool {
        let Some(key) = KeyName::new(code) else { return false };
        if is_down {
            self.input.press_key(key, &self.view.settings)
        } else {
            self.input.release_key(key)
        }
    }

    /// The actions whose on-screen buttons are under a finger.
    pub fn set_touched(&mut self, actions: Actions) {
        self.input.set_touched(actions);
    }

    pub fn move_pointer(&mut self, pixel: DVec2) {
        self.pointer = Some(pixel);
    }

    pub fn set_pointer_down(&mut self, is_down: bool) {
        self.input.set_pointer_down(is_down);
    }

    /// For a window that has lost the keyboard, and so won't hear keys come up.
    pub fn release_input(&mut self) {
        self.input.release_all();
    }

    /// Holds the game, in silence, until its next frame.
    pub fn suspend(&mut self) {
        self.clock = None;
        self.release_input();
        if self.may_sound {
            self.speaker.follow(&self.world, &self.input.options, [], false);
        }
    }

    /// Takes the steps that are due at `now`, in seconds. A script's error ends the game.
    pub fn advance(&mut self, now: f64, window: UVec2) -> Result<(), GameError> {
        self.input.read_gamepads(&self.gamepads.poll(), &self.view.settings);
        if let Some(pixel) = self.pointer {
            let (corner, view) =
                letterbox(self.world.camera(), self.world.screen().zoom, window.as_dvec2());
            let at = view.pixel_from_world().inverse().transform_point2(pixel - corner);
            self.input.move_pointer(at, Some(view.center));
        }
        if self.has_drawn {
            self.clock.get_or_insert(StepClock::starting(now));
        }
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(now));
        let mut cues = Vec::new();
        for _ in 0..due {
            if self.has_quit() {
                break;
            }
            self.world.step(self.input.take(&self.world, &self.view.settings));
            cues.extend(Cue::of_step(&self.world));
            self.input.follow(self.world.events(), &self.project, &self.view.settings);
            self.messages
                .extend(self.saves.follow(self.world.events()).into_iter().map(Message::Warning));
            read_events(&self.world, &mut self.messages)?;
        }
        if self.saved_options != self.input.options {
            self.saved_options = self.input.options.clone();
            self.messages
                .extend(self.saves.write_options(&self.saved_options).map(Message::Warning));
        }
        if due > 0 {
            self.view = self.world.view();
        }
        if self.may_sound {
            self.speaker.follow(&self.world, &self.input.options, cues, true);
        }
        Ok(())
    }

    pub fn draw(
        &mut self,
        screen: &mut Screen,
        now: f64,
        window: UVec2,
    ) -> Result<(), ScreenError> {
        let window = window.min(screen.max_size());
        let (mut document, mut camera) =
            self.smoother.frame(&self.world, &self.view, self.clock, now);
        let zoom = letterbox(camera, document.show.zoom, window.as_dvec2()).1.zoom;
        self.aligner.align(&self.world, &mut document, &mut camera, zoom);
        let (corner, view) = letterbox(camera, document.show.zoom, window.as_dvec2());
        document.show.options = self.input.options.clone();
        let frame = Frame { seconds: self.world.seconds(), ..Frame::new(document, view) };
        self.has_drawn = true;
        screen.draw(&frame, &self.pictures, corner.as_uvec2(), window)
    }

    /// What scripts have printed, and the files that were found broken, since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let mut errors = self.pictures.errors();
        errors.retain(|error| !self.pictures_reported.contains(&error.file));
        self.pictures_reported.extend(errors.iter().map(|error| error.file.clone()));
        errors.extend(self.speaker.take_errors());
        self.messages.extend(errors.iter().map(|error| Message::Warning(error.to_string())));
        std::mem::take(&mut self.messages)
    }
}

pub(crate) fn read_events(world: &World, messages: &mut Vec<Message>) -> Result<(), GameError> {
    for event in world.events() {
        match event {
            Event::Print { text, .. } => messages.push(Message::Print(text.clone())),
            Event::Warning(text) => messages.push(Message::Warning(text.clone())),
            Event::Error(error) => return Err(Box::new(error.clone()).into()),
            _ => {}
        }
    }
    Ok(())
}
