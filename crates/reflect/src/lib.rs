//! Field tables: names, help, ranges, and access by path.
//!
//! A field is declared once, on a struct that derives [`Reflect`]. Its doc comment and options feed
//! the Inspector, the files, script paths, `--set` and prefab overrides.
//!
//! ```
//! use belfry_reflect::{Record, Reflect, Value};
//!
//! /// Something that shines.
//! #[derive(Reflect, Default)]
//! struct Lamp {
//!     /// Whether it is lit.
//!     lit: bool,
//!     /// How far the light goes.
//!     #[field(min = 0.0, unit = "units", dim_unless = self.lit)]
//!     reach: f64,
//! }
//!
//! let mut lamp = Lamp::default();
//! Lamp::schema().set(&mut lamp, "reach", Value::Int(3)).unwrap();
//! assert_eq!(lamp.reach, 3.0);
//! assert!(Lamp::schema().set(&mut lamp, "reach", Value::Int(-1)).is_err());
//! ```
//!
//! The options are `label`, `min`, `max`, `step`, `unit`, `slider`, `multiline`, `readonly`, `fold`,
//! `hidden`, `asset` and `dim_unless`; see [`Field`]. `hears`, `emits`, `action` and `variable` give a text's [`TextUse`].
//! `skip` leaves a field out of the table.
//! A field with no doc comment doesn't compile:
//!
//! ```compile_fail
//! /// Something that shines.
//! #[derive(belfry_reflect::Reflect, Default)]
//! struct Lamp {
//!     lit: bool,
//! }
//! ```

mod accept;
mod asset_path;
mod reflect;
pub mod ron_file;
mod schema;
mod suggest;
mod typed;
mod types;
mod value;

pub use accept::{FieldError, MAX_NUMBER, PathValue};
pub use asset_path::{AssetKind, AssetPath, PathError};
pub use belfry_reflect_derive::Reflect;
pub use reflect::{Record, Reflect};
pub use schema::{Choice, Field, Kind, Schema, TextUse};
pub use suggest::{Unknown, same_name};
pub use typed::Names;
pub use types::{Color, Layers, NodeId, NodeIdError};
pub use value::{Name, Value};
