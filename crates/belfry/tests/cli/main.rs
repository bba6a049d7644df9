//! The real program, called as users call it.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod check;
mod export;
mod import;
mod samples;
mod shot;
mod sim;
mod takes;
mod tutorial;
