//! The physics as a game sees it, on small levels drawn as text.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod areas;
mod crates;
mod determinism;
mod effectors;
mod geometry;
mod jumping;
mod ladders;
mod level;
mod moves;
mod one_way_slopes;
mod piles;
mod placing;
mod platforms;
mod random;
mod ropes;
mod seeds;
mod shortcuts;
mod slopes;
mod surfaces;
