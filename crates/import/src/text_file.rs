//! A map's file, as text.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use belfry_scene::{FileError, Position, read_text};
use serde::de::DeserializeOwned;

pub struct TextFile {
    pub file: PathBuf,
    pub text: String,
}

impl TextFile {
    pub fn read(file: &Path) -> Result<Self, FileError> {
        Ok(Self { file: file.into(), text: read_text(file)? })
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(self.file.display(), cause)
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        serde_json::from_str(&self.text).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
            let cause =
                if error.is_data() { cause } else { format!("not well-formed JSON: {cause}") };
            self.error(cause).at(Position { line, column: column.max(1) })
        })
    }
}
