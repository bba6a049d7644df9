//! Nodes, components, tilemaps, prefabs, projects and their files.
//!
//! A [`Document`] is one scene with everything that it refers to. It is made of shared parts, so a
//! clone is cheap, and comparing two that share most of their parts is cheap too. A [`Project`]
//! loads and saves documents.

mod address;
mod assemble;
mod carry;
pub mod components;
mod document;
mod layout;
mod limits;
mod memory;
mod node;
mod options;
mod patch;
mod picture;
mod prefab;
mod project;
mod scene;
mod scene_file;
mod script_table;
mod show;
mod talk;
pub mod tiles;
mod translations;
mod variables;

pub use address::{Address, Owner};
pub use belfry_reflect::{
    AssetKind, AssetPath, Color, Layers, NodeId, PathError,
    ron_file::{Comments, FileError, Position},
};
pub use carry::carry_over;
pub use document::Document;
pub use layout::ScreenBox;
pub use limits::SceneError;
pub use node::{Node, Origin};
pub use options::{OptionChange, Options, Volume};
pub use patch::Patch;
pub use picture::{Picture, PictureError, PictureFrame, PictureSlice, PictureTag, SliceKey};
pub use project::{
    Action, Backup, Disk, DiskChange, GameIcon, GamepadInput, KeyName, Loaded, MemoryFiles,
    Project, RealDisk, Settings, UnknownKey, read_file, read_text, refuse_read_only, replace_file,
};
pub use scene::{BATCH, FindError, Place, Scene, TreeError};
pub use scene_file::reformat_scene;
pub use script_table::{ScriptTable, ScriptTables};
pub use show::{Emission, Output, Page, Show};
pub use talk::{Choice, Line, Talk};
pub use translations::Translations;
pub use variables::{Variable, VariableError, Variables};

/// The format version that this Belfry writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;
