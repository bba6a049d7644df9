//! From a project to a game that runs by itself: [`check`] finds what is wrong, and [`export`] writes it out.

mod check;
mod export;
mod folder;
mod named;
mod used;

pub use check::{Findings, check};
pub use export::{ExportError, Exported, export, game_beside};
