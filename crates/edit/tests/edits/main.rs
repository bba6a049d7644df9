//! Edits and their history, on a copy of the repository's own tower.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod kit_problems;
mod random;
mod renaming;
mod rules;
mod sheets;
mod starting_points;
mod tiles;
