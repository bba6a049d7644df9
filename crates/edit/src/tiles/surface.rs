//! Laying paint on a layer's cells.

use belfry_scene::tiles::{Cell, CellRect, Grid, Tileset};
use glam::IVec2;

use super::{
    Block, Region, TerrainId,
    flood::flood,
    region::Run,
    terrain::{Terrains, hash},
};
use crate::EditError;

/// What tools paint with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Exactly these cells, repeated as a pattern. A block with no tiles erases.
    Block(Block),
    Terrain(TerrainId),
}

/// What a block's empty cells do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Leave what is under them.
    #[default]
    Merge,
    /// Clear it.
    Replace,
}

/// A layer's cells, ready for one paint. With a terrain, every change chooses its neighbours again.
pub struct Surface<'a> {
    pub cells: Grid,
    paint: &'a Paint,
    terrains: Option<Terrains>,
}

impl<'a> Surface<'a> {
    pub fn new(cells: Grid, tilesets: &[Option<&Tileset>], paint: &'a Paint) -> Self {
        let terrains = match paint {
            Paint::Terrain(id) => Some(Terrains::new(tilesets, *id)),
            Paint::Block(_) => None,
        };
        Self { cells, paint, terrains }
    }

    /// A block's pattern has a top left corner on `origin`.
    pub(super) fn paint(&mut self, region: &Region, origin: IVec2, blend: Blend) {
        match (self.paint, &self.terrains) {
            (Paint::Terrain(id), Some(terrains)) => {
                rewrite(&mut self.cells, region, |at, old| match terrains.of(old) {
                    Some(own) if own == *id => old,
                    _ => terrains.choose(*id, u8::MAX.into(), at).unwrap_or(old),
                });
                self.mend(region);
            }
            (Paint::Block(block), _) => self.lay(block, region, origin, blend),
            (Paint::Terrain(_), None) => {}
        }
    }

    /// Gives each cell one of the block's tiles, by its place. One that is in it twice comes twice as often.
    pub(super) fn scatter(&mut self, block: &Block, region: &Region) {
        let tiles: Vec<Cell> = block.cells().tiles().map(|(_, cell)| cell).collect();
        let choice = |at| tiles.get((hash(at) % tiles.len().max(1) as u64) as usize).copied();
        rewrite(&mut self.cells, region, |at, _| choice(at).unwrap_or_default());
    }

    pub fn erase(&mut self, region: &Region) {
        rewrite(&mut self.cells, region, |_, _| Cell::EMPTY);
        self.mend(region);
    }

    /// Puts down any block, with its top left on `corner`.
    pub fn put(&mut self, block: &Block, corner: IVec2, blend: Blend) -> Result<(), EditError> {
        let region = Region::of_rects([block.rect_at(corner)])?;
        self.lay(block, &region, corner, blend);
        self.mend(&region);
        Ok(())
    }

    /// The cells joined to `start` that are like it, and whether they go on past `bound`. With a
    /// terrain for paint, all the tiles of any one terrain are alike.
    pub(super) fn flood(&self, start: IVec2, bound: CellRect) -> (Region, bool) {
        let terrain_of = |cell| self.terrains.as_ref().and_then(|terrains| terrains.of(cell));
        let first = self.cells.get(start);
        let terrain = terrain_of(first);
        let fits = |cell| cell == first || (terrain.is_some() && terrain_of(cell) == terrain);
        flood(&self.cells, start, bound, fits)
    }

    fn lay(&mut self, block: &Block, region: &Region, origin: IVec2, blend: Blend) {
        let size = block.size();
        for run in region.runs() {
            let row = (run.row - origin.y).rem_euclid(size.y);
            let pattern = Run { row, left: 0, right: size.x - 1 }.read(block.cells());
            let pattern =
                pattern.iter().cycle().skip((run.left - origin.x).rem_euclid(size.x) as usize);
            let mut cells = run.read(&self.cells);
            for (cell, new) in cells.iter_mut().zip(pattern) {
                if blend == Blend::Replace || !new.is_empty() {
                    *cell = *new;
                }
            }
            self.cells.set_row(run.start(), &cells);
        }
    }

    fn mend(&mut self, region: &Region) {
        if let Some(terrains) = &self.terrains {
            terrains.mend(&mut self.cells, region);
        }
    }
}

fn rewrite(grid: &mut Grid, region: &Region, new: impl Fn(IVec2, Cell) -> Cell) {
    for run in region.runs() {
        let cells: Vec<Cell> =
            run.places().zip(run.read(grid)).map(|(at, old)| new(at, old)).collect();
        grid.set_row(run.start(), &cells);
    }
}
