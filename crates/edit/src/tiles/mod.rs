//! Tile tools.
//!
//! A [`Stroke`] turns the pointer's path into a [`Region`], and a [`Surface`] lays an [`Paint`] on it.
//! A preview is the same stroke on a copy of the layer.

mod block;
mod flood;
pub mod layers;
mod layouts;
mod region;
pub mod rules;
mod stroke;
mod surface;
mod terrain;
pub mod tilesets;

pub use block::{Block, Transform};
pub use layouts::SheetLayout;
pub use region::{MAX_CELLS, Region};
pub use stroke::{Brush, Mark, Stroke, Tool};
pub use surface::{Blend, Paint, Surface};
pub use terrain::{NEIGHBOURS, TerrainId, toggle_neighbour};
