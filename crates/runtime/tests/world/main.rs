//! Small scenes, built here and played.

#![allow(clippy::unwrap_used, clippy::panic)]

mod camera;
mod determinism;
mod edits;
mod functions;
mod hooks;
mod limits;
mod scenes;
mod stage;
mod tiles;
