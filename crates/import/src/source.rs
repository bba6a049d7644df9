//! A file being read, and the limits on what it may hold.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use belfry_scene::{
    FileError, Position, read_text,
    tiles::{CHUNK_SIDE, Grid},
};
use serde::de::DeserializeOwned;

/// The most cells in all the layers of one scene, empty ones included.
const MAX_CELLS: u64 = 1 << 25;
/// The most blocks of cells, which is what scattered tiles cost.
const MAX_CHUNKS: usize = 1 << 16;

pub struct Source {
    pub file: PathBuf,
    pub text: String,
}

impl Source {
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

/// What one scene's layers have used of the limits.
#[derive(Clone, Default)]
pub struct CellBudget {
    cells: u64,
    chunks: usize,
}

impl CellBudget {
    /// Call it before making room for a box of cells.
    pub fn spend(&mut self, width: u32, height: u32) -> Result<usize, String> {
        let cells = u64::from(width) * u64::from(height);
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_CELLS {
            return Err(format!(
                "with this layer of {width}×{height}, the map is past the limit of {MAX_CELLS} cells"
            ));
        }
        Ok(cells as usize)
    }

    /// Changes a grid, and counts the blocks that this adds to it.
    pub fn paint(&mut self, grid: &mut Grid, change: impl FnOnce(&mut Grid)) -> Result<(), String> {
        let before = grid.chunks().len();
        change(grid);
        self.chunks += grid.chunks().len().saturating_sub(before);
        if self.chunks > MAX_CHUNKS {
            return Err(format!(
                "the map is past the limit of {MAX_CHUNKS} blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
            ));
        }
        Ok(())
    }
}
