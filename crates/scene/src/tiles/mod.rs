//! Tilemaps and tilesets.

mod cell;
mod grid;
mod rows;
mod rules;
mod tilemap;
mod tileset;

pub use cell::{Cell, CellError, Flips};
pub use grid::{CHUNK_SIDE, CellRect, Chunk, Grid};
pub use rules::{Outside, Rule, RuleOutput, Rules, Stagger};
pub use tilemap::{SavedStamp, TileLayer, Tilemap};
pub use tileset::{Terrain, TerrainLayout, TerrainTile, Tile, TileCollision, TileFrame, Tileset};
