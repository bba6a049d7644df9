//! Deciding what a map's layers, tiles and objects do to bodies.
//!
//! Neither Tiled nor LDtk says what is solid, so the readers only gather evidence: the [`Marks`]
//! that names, classes and properties make, collision shapes, and art. `layers` then gives each
//! tile layer a rule, `behaviour` combines that rule with each tile's own evidence, and `objects`
//! does both for objects. Every decision is a [`Guess`] with a reason, and doubtful ones become
//! warnings. docs/import.md has the rules as users read them.

mod behaviour;
mod layers;
mod laying;
mod lines;
mod marks;
mod objects;
mod role;
mod silhouette;
mod surroundings;
mod survey;
mod tilesets;
mod words;

pub use layers::{Floors, LayerKind, LayerRule, MapLayer, guess_layers};
pub use laying::place_in;
pub use lines::strips;
pub use marks::{Clue, Marks};
pub use objects::{Figure, MapObject, ObjectLayer, Piece, bounds};
pub use role::{GivenRole, Guess, Reason, Role, Subject, doubts};
pub use tilesets::{MapTileset, TileMarks, TileShape};
pub use words::Meaning;
