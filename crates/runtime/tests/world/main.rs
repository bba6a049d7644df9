//! Small scenes, built here and played.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bodies;
mod camera;
mod clips;
mod determinism;
mod edits;
mod functions;
mod hooks;
mod idle_loops;
mod kit_logic;
mod kit_platforms;
mod kit_show;
mod limits;
mod rewind;
mod rewind_memory;
mod scenes;
mod stage;
mod takes;
mod tile_shapes;
mod tiles;
