//! One cell in 32 bits: from the lowest, its tile's number plus one, its tileset and its flips.

use std::{fmt, str::FromStr};

use glam::{DAffine2, DVec2};

/// What one place in a layer holds: nothing, or a tile of one of the map's tilesets, flipped some way.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

/// The eight ways to lay a tile. The diagonal flip, which swaps x and y, comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub x: bool,
    pub y: bool,
    pub diagonal: bool,
}

const TILE_BITS: u32 = 21;
const FLIP_SHIFT: u32 = 29;

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const MAX_TILESETS: usize = 1 << (FLIP_SHIFT - TILE_BITS);
    pub const MAX_TILE: u32 = (1 << TILE_BITS) - 2;

    /// `None` past [`Cell::MAX_TILESETS`] or [`Cell::MAX_TILE`].
    pub fn new(tileset: usize, tile: u32) -> Option<Self> {
        (tileset < Self::MAX_TILESETS && tile <= Self::MAX_TILE)
            .then(|| Self((tileset as u32) << TILE_BITS | (tile + 1)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The tileset's place in the map's list, and the tile's number in that tileset.
    pub fn tile(self) -> Option<(usize, u32)> {
        let tile = (self.0 & ((1 << TILE_BITS) - 1)).checked_sub(1)?;
        Some(((self.0 >> TILE_BITS) as usize % Self::MAX_TILESETS, tile))
    }

    pub fn flips(self) -> Flips {
        let bit = |index: u32| self.0 >> (FLIP_SHIFT + index) & 1 == 1;
        Flips { x: bit(0), y: bit(1), diagonal: bit(2) }
    }

    /// An empty cell stays empty.
    pub fn with_flips(self, flips: Flips) -> Self {
        let bits = u32::from(flips.x) | u32::from(flips.y) << 1 | u32::from(flips.diagonal) << 2;
        if self.is_empty() {
            self
        } else {
            Self(self.0 & ((1 << FLIP_SHIFT) - 1) | bits << FLIP_SHIFT)
        }
    }

    /// For hashing.
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl Flips {
    /// These flips, and then a quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self { x: !self.y, y: self.x, diagonal: !self.diagonal }
    }

    /// Where each point of the unit square goes.
    pub fn in_unit_square(self) -> DAffine2 {
        let (x_axis, y_axis) =
            if self.diagonal { (DVec2::Y, DVec2::X) } else { (DVec2::X, DVec2::Y) };
        let shift = DVec2::new(self.x.into(), self.y.into());
        let sign = 1.0 - 2.0 * shift;
        DAffine2::from_cols(x_axis * sign, y_axis * sign, shift)
    }
}

/// `.` for nothing, `7` for a tile of the first tileset, `2:7xd` for a flipped one of the third.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tile() {
            None => f.write_str(".")?,
            Some((0, tile)) => write!(f, "{tile}")?,
            Some((tileset, tile)) => write!(f, "{tileset}:{tile}")?,
        }
        let Flips { x, y, diagonal } = self.flips();
        [(x, "x"), (y, "y"), (diagonal, "d")]
            .into_iter()
            .filter(|(set, _)| *set)
            .try_for_each(|(_, letter)| f.write_str(letter))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is no [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a cell, such as `.`, `7` or `2:7x`")]
pub struct CellError(String);

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(text: &str) -> Result<Self, CellError> {
        if text == "." {
            return Ok(Self::EMPTY);
        }
        let numbers = text.trim_end_matches(['x', 'y', 'd']);
        let letters = &text[numbers.len()..];
        let (tileset, tile) = numbers.split_once(':').unwrap_or(("0", numbers));
        let cell = tileset
            .parse()
            .ok()
            .zip(tile.parse().ok())
            .and_then(|(tileset, tile)| Self::new(tileset, tile));
        let cell = cell.ok_or_else(|| CellError(text.into()))?;
        Ok(cell.with_flips(Flips {
            x: letters.contains('x'),
            y: letters.contains('y'),
            diagonal: letters.contains('d'),
        }))
    }
}
