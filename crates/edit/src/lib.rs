//! Edits, history and open scenes, with no UI.
//!
//! An edit is a plain function on a [`Document`](belfry_scene::Document). [`History`] makes it
//! undoable by keeping the document as it was, so nobody writes an inverse.

pub mod actions;
pub mod align;
pub mod assets;
pub mod clipboard;
pub mod clips;
pub mod feel;
pub mod fields;
mod history;
pub mod nodes;
mod open_scene;
pub mod portable;
pub mod portrait;
pub mod prefabs;
pub mod presets;
pub mod problems;
pub mod ready;
pub mod recovery;
pub mod tiles;
mod variable_rename;
pub mod world;

use belfry_reflect::FieldError;

use belfry_scene::{FileError, PathError, SceneError, TreeError, VariableError};
pub use history::{History, Snapshot};
pub use open_scene::{IfDeleted, OpenScene, OutsideChange, SaveError};
pub use variable_rename::VariableRename;

/// Why an edit was refused. The document is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Tree(#[from] TreeError),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error("{0}")]
    Refused(String),
}

impl From<String> for EditError {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}
