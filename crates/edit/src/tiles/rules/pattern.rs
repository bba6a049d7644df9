//! A rule's pattern and its outputs' tiles, and the text that they are saved as.

use std::{fmt, str::FromStr};

use glam::IVec2;

use crate::EditError;

/// What one cell of a pattern must hold. Tiles go by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Test {
    #[default]
    Whatever,
    Empty,
    Filled,
    Is(Vec<u32>),
    IsNot(Vec<u32>),
}

/// A square of tests, with the cell in question at its middle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    side: i32,
    /// Row by row.
    tests: Vec<Test>,
}

impl Test {
    pub fn passes(&self, tile: Option<u32>) -> bool {
        match self {
            Self::Whatever => true,
            Self::Empty => tile.is_none(),
            Self::Filled => tile.is_some(),
            Self::Is(tiles) => tile.is_some_and(|tile| tiles.contains(&tile)),
            Self::IsNot(tiles) => tile.is_none_or(|tile| !tiles.contains(&tile)),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Whatever => Self::Whatever,
            Self::Empty => Self::Filled,
            Self::Filled => Self::Empty,
            Self::Is(tiles) => Self::IsNot(tiles),
            Self::IsNot(tiles) => Self::Is(tiles),
        }
    }
}

impl Pattern {
    /// How far a pattern may look from its middle.
    pub const MAX_RADIUS: i32 = 4;

    /// `None` unless the tests make a square with a middle, of a side that is allowed.
    pub fn new(tests: Vec<Test>) -> Option<Self> {
        let mut sides = (0..=Self::MAX_RADIUS).map(|radius| 2 * radius + 1);
        sides.find(|side| (side * side) as usize == tests.len()).map(|side| Self { side, tests })
    }

    pub fn side(&self) -> i32 {
        self.side
    }

    /// Each test, with its place from the middle.
    pub fn tests(&self) -> impl Iterator<Item = (IVec2, &Test)> {
        places(self.side).zip(&self.tests)
    }

    pub fn set(&mut self, at: IVec2, test: Test) {
        let found = places(self.side).zip(&mut self.tests).find(|(place, _)| *place == at);
        if let Some((_, slot)) = found {
            *slot = test;
        }
    }

    /// With the same middle. Tests that no longer fit are dropped.
    pub fn with_radius(&self, radius: i32) -> Self {
        let side = 2 * radius.clamp(0, Self::MAX_RADIUS) + 1;
        let mut resized = Self { side, tests: vec![Test::Whatever; (side * side) as usize] };
        self.tests().for_each(|(at, test)| resized.set(at, test.clone()));
        resized
    }
}

fn places(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side) - side / 2)
}

/// `?` for whatever, `.` for empty, `#` for any tile, `3|4` for one of those and `!3|4` for none of them.
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |tiles: &[u32]| Vec::from_iter(tiles.iter().map(u32::to_string)).join("|");
        match self {
            Self::Whatever => f.write_str("?"),
            Self::Empty => f.write_str("."),
            Self::Filled => f.write_str("#"),
            Self::Is(tiles) => f.write_str(&joined(tiles)),
            Self::IsNot(tiles) => write!(f, "!{}", joined(tiles)),
        }
    }
}

impl FromStr for Test {
    type Err = EditError;

    fn from_str(word: &str) -> Result<Self, EditError> {
        let numbers = |list: &str| {
            let numbers = list.split('|').map(str::parse).collect::<Result<_, _>>();
            numbers.map_err(|_| format!("`{word:.20}` is not ?, ., #, or tiles such as 3|4 or !3"))
        };
        Ok(match (word, word.strip_prefix('!')) {
            ("?", _) => Self::Whatever,
            (".", _) => Self::Empty,
            ("#", _) => Self::Filled,
            (_, Some(list)) => Self::IsNot(numbers(list)?),
            (list, None) => Self::Is(numbers(list)?),
        })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Vec::from_iter(self.tests.iter().map(Test::to_string));
        f.write_str(&rows_text(&words, self.side as usize))
    }
}

impl FromStr for Pattern {
    type Err = EditError;

    fn from_str(text: &str) -> Result<Self, EditError> {
        let words = text.split('/').flat_map(str::split_whitespace);
        let pattern = Self::new(words.map(str::parse).collect::<Result<_, _>>()?);
        pattern.ok_or_else(|| {
            EditError::Refused("a pattern is a square of 1, 3, 5, 7 or 9 cells a side".into())
        })
    }
}

fn rows_text(words: &[String], columns: usize) -> String {
    Vec::from_iter(words.chunks(columns).map(|row| row.join(" "))).join(" / ")
}

/// The most columns, and the most rows, of one output.
pub const MAX_BLOCK_SIDE: i32 = 32;

/// An output's tiles, each with its place from the top left.
pub fn read_block(text: &str) -> Result<Vec<(IVec2, u32)>, EditError> {
    let mut tiles = Vec::new();
    for (y, row) in (0..).zip(text.split('/')) {
        for (x, word) in (0..).zip(row.split_whitespace()).filter(|(_, word)| *word != ".") {
            if x.max(y) >= MAX_BLOCK_SIDE {
                return Err(format!(
                    "an output is past the limit of {MAX_BLOCK_SIDE} cells a side"
                )
                .into());
            }
            let tile = word.parse().map_err(|_| format!("`{word:.20}` is not a tile's number"))?;
            tiles.push((IVec2::new(x, y), tile));
        }
    }
    Ok(tiles)
}

/// The reverse of [`read_block`]. `None` if there are no tiles, or they lie too far apart.
pub fn block_text(tiles: &[(IVec2, u32)]) -> Option<String> {
    let size = tiles.iter().map(|(at, _)| *at + 1).reduce(IVec2::max)?;
    if size.max_element() > MAX_BLOCK_SIDE || tiles.iter().any(|(at, _)| at.min_element() < 0) {
        return None;
    }
    let mut words = vec![".".to_owned(); size.element_product() as usize];
    tiles.iter().for_each(|(at, tile)| words[(at.y * size.x + at.x) as usize] = tile.to_string());
    Some(rows_text(&words, size.x as usize))
}
