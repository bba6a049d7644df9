//! From a project to a game that runs by itself: [`check`] finds what is wrong, a [`Bundle`] is what the
//! game is made of on one target, and [`export`] writes that out.

mod archive;
mod bundle;
mod check;
mod export;
mod folder;
mod named;
mod program_name;
mod serve;
mod used;
mod web;
mod windows;

pub use belfry_players::{MissingPlayer, Players, Target};
pub use bundle::{Bundle, ExportError, ExportOptions, Progress};
pub use check::{Findings, check};
pub use export::{Exported, Output, export, is_exported_program};
pub use serve::Server;
