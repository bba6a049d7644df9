//! Reach, on small levels whose answers are known.

#![allow(clippy::unwrap_used, clippy::panic)]

mod answers;
mod games;
mod level;
mod mending;
mod playtest;
mod tidying;
