//! The renderer, judged by the pixels that it draws.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod collision;
mod effects;
mod gizmos;
mod kit;
mod long_pictures;
mod pictures;
mod sprites;
mod studio;
mod text;
mod tiles;
