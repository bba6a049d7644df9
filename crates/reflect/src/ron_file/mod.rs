//! RON files whose every value knows its line, and that keep comments and what they don't understand.
//!
//! A [`RonFile`] is parsed once, and read through its [`Element`]s. A [`Writer`] writes one, and
//! puts back the [`Comments`] that it was read with. An [`Item`] is a syntax tree that can be changed.

mod align;
mod attach;
mod comments;
mod element;
mod file;
mod item;
mod limits;
mod padding;
mod parse;
mod write;

use std::fmt;

pub use align::{align, align_by};
pub use comments::Comments;
pub use element::Element;
pub use file::{CONFLICT_MARKS, RonFile};
pub use item::{Comment, Item, Placement};
pub use limits::check_limits;
pub use parse::Shape;
pub use write::{Defaults, Writer};

/// Something wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file's name as users know it.
    pub file: String,
    pub position: Option<Position>,
    pub cause: String,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// Where the byte `offset` of `text` is.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self { line: before.matches('\n').count() + 1, column: line.chars().count() + 1 }
    }
}

impl FileError {
    /// An error about a whole file.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), position: None, cause: cause.to_string() }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(Position { line, column }) => {
                write!(f, "{}:{line}:{column}: {}", self.file, self.cause)
            }
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FileError {}
