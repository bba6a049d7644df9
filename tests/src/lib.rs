//! End-to-end tests, and the harness that they share.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod driver;
pub mod figures;
mod scratch;

pub use driver::{Driver, Screen};
pub use scratch::{Scratch, TOWER, add_tower_art, asset};
