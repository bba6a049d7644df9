//! The player for browsers: a [`Game`] as the page's script sees it. That script is in `page/`.

#![cfg(target_family = "wasm")]

mod console;
mod storage;

use belfry_player::{Game, Replay, Saves, Screen};
use belfry_runtime::Actions;
use belfry_scene::{MemoryFiles, Project};
use glam::{DVec2, UVec2};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(MemoryFiles);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console::start();
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }
}

#[wasm_bindgen]
pub struct Player {
    game: Game,
    /// `None` while the graphics context is lost.
    screen: Option<Screen>,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(files: Files) -> Result<Self, JsError> {
        let project = Project::in_memory(files.0);
        let saves = Saves::new(storage::BrowserStorage::new(&project.game_id()?));
        Ok(Self {
            game: Game::start(project.clone(), &project.first_scene()?, saves)?,
            screen: None,
        })
    }

    pub fn actions(&self) -> Vec<String> {
        self.game.settings().actions.iter().map(|action| action.name.clone()).collect()
    }

    pub fn attach(&mut self, canvas: HtmlCanvasElement) -> Result<(), JsError> {
        self.screen = None;
        let instance = wgpu::InstanceDescriptor::new_without_display_handle();
        self.screen = Some(Screen::new(instance, wgpu::SurfaceTarget::Canvas(canvas))?);
        Ok(())
    }

    pub fn detach(&mut self) {
        self.screen = None;
        self.game.suspend();
    }

    pub fn frame(&mut self, seconds: f64, width: u32, height: u32) -> Result<(), JsError> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let size = UVec2::new(width, height);
        let advanced = self.game.advance(seconds, size);
        self.game.take_messages().into_iter().for_each(console::show);
        advanced?;
        Ok(self.game.draw(screen, seconds, size)?)
    }

    pub fn has_quit(&self) -> bool {
        self.game.has_quit()
    }

    pub fn wants_full_screen(&self) -> bool {
        self.game.wants_full_screen()
    }

    pub fn set_full_screen(&mut self, is_full: bool) {
        self.game.set_full_screen(is_full);
    }

    pub fn allow_sound(&mut self) {
        self.game.allow_sound();
    }

    /// Says whether it is one of the game's.
    pub fn set_key(&mut self, code: &str, is_down: bool) -> bool {
        self.game.set_key(code, is_down)
    }

    /// By their places in [`Player::actions`].
    pub fn set_touched(&mut self, actions: &[u32]) {
        let each = actions.iter().map(|index| Actions::only(*index as usize).0);
        self.game.set_touched(Actions(each.fold(0, |all, one| all | one)));
    }

    pub fn move_pointer(&mut self, x: f64, y: f64) {
        self.game.move_pointer(DVec2::new(x, y));
    }

    pub fn set_pointer_down(&mut self, is_down: bool) {
        self.game.set_pointer_down(is_down);
    }

    pub fn release_input(&mut self) {
        self.game.release_input();
    }

    pub fn suspend(&mut self) {
        self.game.suspend();
    }
}

#[wasm_bindgen]
pub struct TakeReplay(Replay);

#[wasm_bindgen]
impl TakeReplay {
    #[wasm_bindgen(constructor)]
    pub fn new(files: Files, take: &str) -> Result<Self, JsError> {
        Ok(Self(Replay::start(&Project::in_memory(files.0), take)?))
    }

    /// After the last step, it gives `done HASH`.
    pub fn run(&mut self, steps: u32) -> Result<Option<String>, JsError> {
        let mut messages = Vec::new();
        let outcome = self.0.run(steps, &mut messages);
        messages.into_iter().for_each(console::show);
        Ok(outcome?)
    }
}
