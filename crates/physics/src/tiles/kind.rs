//! What one tile does to bodies.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use crate::figure::Geometry;
use crate::limits::{MAX_LENGTH, TOLERANCE, signed_vector};
use crate::obstacle::Sides;
use crate::outline::{convex_parts, union_parts};
use crate::{Material, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    /// Stops nothing: for ladders and spikes.
    Open,
    #[default]
    Solid,
    OneWay,
}

/// How a tile behaves. The default is a plain brick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileKind {
    pub solidity: Solidity,
    /// Its shape is their union or, with none, the whole cell. They are already flipped, and measured in cells from the
    /// cell's top left corner. They may overlap, and reach outside the cell.
    pub outlines: Vec<Vec<DVec2>>,
    pub material: Material,
    /// An open tile's ladders are the upright boxes round its outlines. Any other's is its cell.
    pub ladder: bool,
    pub hazard: bool,
}

/// A kind, at a layer's cell size. All is relative to the cell's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tile {
    pub solidity: Solidity,
    pub figure: Geometry,
    pub material: Material,
    pub ladders: SmallVec<[Rect; 1]>,
    pub hazard: bool,
    /// Whether it reaches outside its cell.
    pub overhangs: bool,
    /// Whether it stops bodies, and is exactly its cell.
    pub is_block: bool,
}

impl Tile {
    pub fn new(kind: &TileKind, cell_size: DVec2) -> Self {
        let cell = Rect { min: DVec2::ZERO, max: cell_size };
        let scaled = |point: &DVec2| signed_vector(*point * cell_size, MAX_LENGTH);
        let outlines: Vec<Vec<DVec2>> =
            kind.outlines.iter().map(|outline| outline.iter().map(scaled).collect()).collect();
        let figure = match kind.solidity {
            _ if outlines.is_empty() => Geometry::upright(cell),
            // The top of one outline that lies inside another mustn't be a floor.
            Solidity::OneWay => Geometry::of_parts(union_parts(&outlines)),
            Solidity::Solid | Solidity::Open => {
                Geometry::of_parts(outlines.iter().flat_map(|outline| convex_parts(outline)))
            }
        };
        let ladders = match kind.solidity {
            _ if !kind.ladder => SmallVec::new(),
            Solidity::Open if !outlines.is_empty() => {
                let enclosing = outlines.iter().filter(|it| !convex_parts(it).is_empty());
                enclosing.map(|outline| Rect::around(outline)).collect()
            }
            // The climber must end on the plank, wherever in the cell that is.
            Solidity::OneWay if figure.bounds.min.y < cell_size.y => {
                smallvec![Rect { min: cell.min.with_y(figure.bounds.min.y), ..cell }]
            }
            Solidity::Open | Solidity::OneWay | Solidity::Solid => smallvec![cell],
        };
        Self {
            solidity: kind.solidity,
            overhangs: !cell.grown(TOLERANCE).contains(figure.bounds),
            is_block: kind.solidity != Solidity::Open && figure == Geometry::upright(cell),
            figure,
            material: kind.material.in_range(),
            ladders,
            hazard: kind.hazard,
        }
    }

    pub fn stopping_sides(&self) -> Option<Sides> {
        match self.solidity {
            Solidity::Solid => Some(Sides::All),
            Solidity::OneWay => Some(Sides::Top),
            Solidity::Open => None,
        }
    }
}
