//! A game in real time: what the editor's Play and the game's own window share.
//!
//! Nothing here changes a step's result. It decides when steps are taken, gathers their input, and
//! shows and sounds what they did.

mod alignment;
mod clock;
pub mod drawing;
mod game_window;
mod gamepads;
mod input;
mod smoothing;
mod sound;
pub mod window;

pub use alignment::PixelAligner;
pub use belfry_audio::check_sound;
pub use clock::StepClock;
pub use game_window::{PlayError, play};
pub use gamepads::{GamepadState, Gamepads};
pub use input::{InputDriver, Keyboard, PointerSpace, Shortcuts};
pub use smoothing::Smoother;
pub use sound::{Cue, Speaker};
