//! The editor, in layers. Each uses only those before it:
//!
//! `log`, `theme` → `background`, `widgets` → `session` → `forms` → `traits` → `panels`, `tools`,
//! `dialogs` → `window`
//!
//! Panels read the [`Session`] and ask it for edits. Whatever crosses panels is a request, which the
//! window runs at the end of the frame.

mod background;
mod dialogs;
mod forms;
mod log;
mod panels;
mod session;
mod theme;
mod tools;
mod traits;
mod widgets;
mod window;

pub use log::start_log;
pub use session::{Canvas, Session};
pub use window::{App, WindowError, run};
