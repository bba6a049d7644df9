//! The game alone, in a window of its own.

use std::{sync::Arc, time::Instant};

use belfry_scene::{AssetPath, FileError, Project};
use glam::{DVec2, UVec2};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::{KeyEvent, MouseButton, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
    window::{Fullscreen, Icon, Window, WindowId},
};

use super::{SaveFolder, WindowError, safe_title, terminal};
use crate::{Game, GameError, Message, Saves, Screen, log_warnings};

const ICON_SIDE: u32 = 128;
/// A device that is lost again this many times, with no frame between, won't come back.
const MAX_LOSSES: u32 = 3;

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Game(#[from] GameError),
}

/// Plays until the window is closed, or a script quits or fails. What scripts print goes to standard output.
/// With no folder for `saves`, they are the user's own.
pub fn play(
    project: Project,
    scene: &AssetPath,
    saves: Option<SaveFolder>,
) -> Result<(), PlayError> {
    log_warnings(std::io::stderr);
    let saves = Saves::new(saves.map_or_else(|| SaveFolder::of_user(&project), Ok)?);
    let mut app = App {
        game: Game::start(project.clone(), scene, saves)?,
        icon: window_icon(&project),
        screen: None,
        window: None,
        started: Instant::now(),
        modifiers: ModifiersState::empty(),
        is_covered: false,
        is_full: false,
        losses: 0,
        failure: None,
    };
    let events = EventLoop::new().map_err(WindowError::no_display)?;
    app.game.allow_sound();
    events.run_app(&mut app).map_err(WindowError::no_display)?;
    app.failure.map_or(Ok(()), Err)
}

fn window_icon(project: &Project) -> Option<Icon> {
    let warn = |error: &dyn std::error::Error| terminal::show(Message::Warning(error.to_string()));
    let square = project.icon().inspect_err(|error| warn(error)).ok()?.square(ICON_SIDE);
    Icon::from_rgba(square.into_raw(), ICON_SIDE, ICON_SIDE).inspect_err(|error| warn(error)).ok()
}

struct App {
    game: Game,
    icon: Option<Icon>,
    /// `None` while the device is lost.
    screen: Option<Screen>,
    window: Option<Arc<Window>>,
    started: Instant,
    modifiers: ModifiersState,
    is_covered: bool,
    /// What the window was last asked to be.
    is_full: bool,
    losses: u32,
    failure: Option<PlayError>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open_window(events);
            self.stop_on_error(opened, events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let shown = self.frame(events, &window);
                self.game.take_messages().into_iter().for_each(terminal::show);
                self.stop_on_error(shown, events);
                if self.game.has_quit() {
                    events.exit();
                }
            }
            WindowEvent::Occluded(is_covered) => {
                self.is_covered = is_covered;
                self.game.suspend();
                window.request_redraw();
            }
            WindowEvent::Focused(false) => self.game.release_input(),
            WindowEvent::Focused(true) | WindowEvent::Resized(_) => window.request_redraw(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => {
                self.game.move_pointer(DVec2::new(position.x, position.y));
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.game.set_pointer_down(state.is_pressed());
            }
            _ => {}
        }
    }

    /// A surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.screen, self.window) = (None, None);
    }
}

impl App {
    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), PlayError> {
        let settings = self.game.settings();
        let monitor = events.primary_monitor().map(|it| UVec2::from(<[u32; 2]>::from(it.size())));
        let most = monitor.filter(|size| size.min_element() > 0).unwrap_or(UVec2::MAX);
        let size = settings.window_size.as_uvec2().min(most);
        let attributes = Window::default_attributes()
            .with_title(safe_title(&settings.name))
            .with_window_icon(self.icon.take())
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_min_inner_size(PhysicalSize::new(64, 64));
        let window = events.create_window(attributes).map_err(WindowError::no_display)?;
        window.request_redraw();
        self.window = Some(Arc::new(window));
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop, window: &Arc<Window>) -> Result<(), PlayError> {
        let size = UVec2::from(<[u32; 2]>::from(window.inner_size()));
        if self.is_covered || size.min_element() == 0 {
            self.game.suspend();
            return Ok(());
        }
        let no_adapter = |error: crate::ScreenError| WindowError::NoAdapter(error.to_string());
        let mut screen = match self.screen.take() {
            Some(screen) => screen,
            None => {
                let display = Box::new(events.owned_display_handle());
                let instance = wgpu::InstanceDescriptor::new_with_display_handle_from_env(display);
                Screen::new(instance, window.clone().into()).map_err(no_adapter)?
            }
        };
        let now = self.started.elapsed().as_secs_f64();
        self.game.advance(now, size)?;
        let is_full = self.game.wants_full_screen();
        if std::mem::replace(&mut self.is_full, is_full) != is_full {
            window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        window.pre_present_notify();
        match self.game.draw(&mut screen, now, size) {
            Ok(()) => (self.screen, self.losses) = (Some(screen), 0),
            Err(error) if self.losses == MAX_LOSSES => return Err(no_adapter(error).into()),
            Err(error) => {
                tracing::warn!("{error}");
                self.losses += 1;
            }
        }
        window.request_redraw();
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let (is_down, is_full) = (event.state.is_pressed(), self.is_full);
        let toggles = code == KeyCode::F11 || (code == KeyCode::Enter && self.modifiers.alt_key());
        // winit's codes have the browsers' names.
        let is_games = !(toggles && is_down) && self.game.set_key(&format!("{code:?}"), is_down);
        let leaves = code == KeyCode::Escape && is_full && !is_games;
        if is_down && !event.repeat && (toggles || leaves) {
            self.game.set_full_screen(!is_full);
        }
    }

    fn stop_on_error(&mut self, outcome: Result<(), PlayError>, events: &ActiveEventLoop) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            events.exit();
        }
    }
}
