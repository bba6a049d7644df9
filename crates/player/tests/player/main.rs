#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod alignment;
mod gamepads;
mod keys;
mod smoothing;
