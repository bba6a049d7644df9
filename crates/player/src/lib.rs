//! A game in real time, with no editor.
//!
//! A [`Game`] knows no window and no clock: the desktop and the browser each give it input, the time
//! and a [`Screen`]. The editor's Play is put together from the same parts. Nothing here changes a
//! step's result.

mod alignment;
mod clock;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod game;
mod gamepads;
mod input;
mod letterbox;
mod log;
mod replay;
mod saves;
mod screen;
mod smoothing;
mod sound;

pub use alignment::PixelAligner;
pub use belfry_audio::check_sound;
pub use clock::StepClock;
pub use game::{Game, GameError, Message};
pub use gamepads::{GamepadState, Gamepads};
pub use input::InputDriver;
pub use letterbox::letterbox;
pub use log::log_warnings;
pub use replay::Replay;
pub use saves::{SaveStorage, Saves};
pub use screen::{Screen, ScreenError};
pub use smoothing::Smoother;
pub use sound::{Cue, Speaker};
