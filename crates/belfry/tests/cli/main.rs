//! The real program, called as users call it.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod shot;
mod sim;
