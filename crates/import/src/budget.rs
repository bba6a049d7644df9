//! The limits on the cells of one imported scene.

use belfry_scene::tiles::{CHUNK_SIDE, Grid};

/// The most cells in all the layers of one scene, empty ones included.
const MAX_CELLS: u64 = 1 << 25;
/// The most blocks of cells, which is what scattered tiles cost.
const MAX_CHUNKS: usize = 1 << 16;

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
