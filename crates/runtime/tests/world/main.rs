//! Small scenes, built here and played.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bodies;
mod camera;
mod clips;
mod combat;
mod determinism;
mod dialogue;
mod edits;
mod effects;
mod enemies;
mod functions;
mod hooks;
mod idle_loops;
mod kit_logic;
mod kit_platforms;
mod kit_show;
mod limits;
mod menus;
mod progress;
mod rewind;
mod rewind_memory;
mod scenes;
mod script_fields;
mod stage;
mod takes;
mod things;
mod tile_shapes;
mod tiles;
mod whole_game;
