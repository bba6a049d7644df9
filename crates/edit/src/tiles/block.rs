//! A rectangle of cells, lifted from a map or a palette.

use belfry_scene::{
    AssetPath,
    tiles::{Cell, CellRect, Flips, Grid, SavedStamp, Tilemap},
};
use glam::IVec2;

use super::region::{Run, refuse_huge};
use crate::EditError;

/// At least one cell each way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    size: IVec2,
    /// Counted from the top left.
    cells: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    FlipX,
    FlipY,
    /// A quarter turn clockwise.
    Turn,
    TurnBack,
}

impl Block {
    pub fn single(cell: Cell) -> Self {
        Self { size: IVec2::ONE, cells: Grid::from_iter([(IVec2::ZERO, cell)]) }
    }

    pub fn lift(grid: &Grid, rect: CellRect) -> Result<Self, EditError> {
        refuse_huge(rect)?;
        let mut cells = Grid::default();
        for row in rect.min.y..=rect.max.y {
            let run = Run { row, left: rect.min.x, right: rect.max.x };
            cells.set_row(run.start() - rect.min, &run.read(grid));
        }
        Ok(Self { size: rect.size(), cells })
    }

    pub fn of_stamp(stamp: &SavedStamp) -> Result<Self, EditError> {
        Self::lift(&stamp.cells, CellRect { min: IVec2::ZERO, max: stamp.size.max(IVec2::ONE) - 1 })
    }

    pub fn to_stamp(&self, name: String) -> SavedStamp {
        SavedStamp { name, size: self.size, cells: self.cells.clone(), ..SavedStamp::default() }
    }

    /// For the clipboard: a map's file with this as its only stamp.
    pub fn to_text(&self, tilesets: &[AssetPath]) -> String {
        let stamps = vec![self.to_stamp(String::new())];
        Tilemap { tilesets: tilesets.to_vec(), stamps, ..Tilemap::default() }.to_text()
    }

    /// The reverse of [`Block::to_text`].
    pub fn from_text(text: &str) -> Option<(Self, Vec<AssetPath>)> {
        let map = Tilemap::from_text("the clipboard", text).ok()?;
        Some((Self::of_stamp(map.stamps.first()?).ok()?, map.tilesets))
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// Where it lands with its top left corner on `corner`.
    pub fn rect_at(&self, corner: IVec2) -> CellRect {
        CellRect { min: corner, max: corner + self.size - 1 }
    }

    /// The block as a whole and each tile in it, so the picture stays in one piece.
    pub fn transformed(&self, transform: Transform) -> Self {
        let last = self.size - 1;
        let lay = |(at, cell): (IVec2, Cell)| {
            let flips = cell.flips();
            let (at, flips) = match transform {
                Transform::FlipX => (at.with_x(last.x - at.x), Flips { x: !flips.x, ..flips }),
                Transform::FlipY => (at.with_y(last.y - at.y), Flips { y: !flips.y, ..flips }),
                Transform::Turn => (IVec2::new(last.y - at.y, at.x), flips.turned()),
                Transform::TurnBack => {
                    (IVec2::new(at.y, last.x - at.x), flips.turned().turned().turned())
                }
            };
            (at, cell.with_flips(flips))
        };
        let size = match transform {
            Transform::FlipX | Transform::FlipY => self.size,
            Transform::Turn | Transform::TurnBack => IVec2::new(self.size.y, self.size.x),
        };
        Self { size, cells: self.cells.tiles().map(lay).collect() }
    }

    /// The same tiles, for a map that lists the tilesets `to`. Those of any other tileset are dropped.
    pub fn renumbered(&self, from: &[AssetPath], to: &[AssetPath]) -> Self {
        Self { size: self.size, cells: renumbered(&self.cells, from, to) }
    }
}

pub(super) fn renumbered(grid: &Grid, from: &[AssetPath], to: &[AssetPath]) -> Grid {
    let places: Vec<_> = from.iter().map(|path| to.iter().position(|it| it == path)).collect();
    let renumber = |(at, cell): (IVec2, Cell)| {
        let (tileset, tile) = cell.tile()?;
        Some((at, Cell::new((*places.get(tileset)?)?, tile)?.with_flips(cell.flips())))
    };
    grid.tiles().filter_map(renumber).collect()
}
