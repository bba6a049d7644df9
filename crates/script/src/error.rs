//! Why a function that a script called has failed.

use belfry_reflect::{FieldError, PathError, Unknown};
use belfry_scene::{AssetPath, FileError, FindError, TreeError, VariableError, tiles::CHUNK_SIDE};
use glam::DVec2;

use crate::NameError;

/// Its text is for the script's author.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CallError {
    #[error("that node is no longer in the scene; ask `exists` first")]
    NodeGone,
    #[error("the node to copy is no longer in the scene")]
    OriginalGone,
    #[error("`{0}` is not an active Character Body")]
    NotAnActiveBody(String),
    #[error("`{0}` needs a Character Body that is Driven By Script")]
    NotDrivenByScript(String),
    #[error("no node can be at {}, {}", .0.x, .0.y)]
    Unreachable(DVec2),
    #[error("`{0}` can only be read")]
    ReadOnly(&'static str),
    #[error("`{0}` wasn't loaded when the game started")]
    NotLoaded(AssetPath),
    #[error("scripts have spawned past the limit of {0} nodes")]
    TooManyNodes(usize),
    #[error(
        "scripts have laid tiles past the limit of {0} new blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
    )]
    TooManyChunks(usize),
    #[error("`{0}` has no Health")]
    NoHealth(String),
    #[error("scripts have started past the limit of {0} delays, or as many tweens")]
    TooManyWaiting(usize),
    /// An argument that the function can't use.
    #[error("{0}")]
    Argument(String),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Field(#[from] FieldError),
    #[error(transparent)]
    Variable(#[from] VariableError),
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    Tree(#[from] TreeError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error(transparent)]
    File(#[from] FileError),
}

impl From<String> for CallError {
    fn from(cause: String) -> Self {
        Self::Argument(cause)
    }
}

impl From<&str> for CallError {
    fn from(cause: &str) -> Self {
        Self::Argument(cause.into())
    }
}
