//! The editor's window: its panels, theme and commands.
//!
//! Panels read the [`Session`] and ask it for edits. Whatever crosses panels is a request, which the
//! editor carries out at the end of the frame.

mod app;
mod background;
mod commands;
mod console;
mod devices;
mod dialogs;
mod editor;
mod files;
mod form;
mod importing;
mod layout;
mod pacing;
mod painter;
mod panels;
mod play;
mod play_edits;
mod preferences;
mod recovering;
mod saving;
mod session;
mod start_page;
mod theme;
mod tuning;
mod tutorial;
mod viewport;
mod watcher;
mod widgets;
mod window;

pub use app::App;
pub use session::Session;
pub use viewport::Canvas;
pub use window::{WindowError, run};
