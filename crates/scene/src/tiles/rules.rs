//! Rules that draw one layer from another, as a map's file holds them. The editor runs them.

use belfry_reflect::{AssetKind, AssetPath, Reflect};
use glam::{DVec2, IVec2};

/// How a layer's tiles follow from those of another.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// The name of the layer that the patterns look at.
    pub source: String,
    /// The tileset that the outputs are from.
    #[field(asset = AssetKind::Tileset)]
    pub tileset: Option<AssetPath>,
    /// The level's columns and rows. Within them even empty cells are looked at, and past them a rule's Outside counts.
    #[field(min = 0.0, max = 8192.0, step = 0.2)]
    pub size: IVec2,
    /// The name of a layer whose tiles keep the rules from their cells.
    pub cleared_by: String,
    /// Another number gives other chances.
    pub seed: i32,
    /// They are tried in order, and an earlier one's tiles lie in front.
    pub list: Vec<Rule>,
}

/// A pattern of neighbours, and the tiles for a cell that fits it.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Rule {
    /// What the list calls it.
    pub name: String,
    /// Untick it and it lays nothing.
    pub active: bool,
    /// The square round the cell, with `/` between rows.
    #[field(hidden)]
    pub pattern: String,
    /// One of them is laid, chosen by the cell's place.
    #[field(hidden)]
    pub outputs: Vec<RuleOutput>,
    /// The share of the cells that fit which get an output.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub chance: f64,
    /// It also fits with left and right swapped, and then lays its tiles mirrored.
    pub flip_x: bool,
    /// It also fits with top and bottom swapped, and then lays its tiles mirrored.
    pub flip_y: bool,
    /// Untick it and later rules can lay tiles behind this one's.
    pub stops_later: bool,
    /// It applies only in patches about this many cells wide. At 0 it applies everywhere.
    #[field(fold = "More", min = 0.0, max = 1000.0, step = 0.1)]
    pub patch_size: f64,
    /// It applies only in one column, and one row, of this many.
    #[field(fold = "More", min = 1.0, max = 8192.0, step = 0.05)]
    pub every: IVec2,
    /// The column and row that Every counts from.
    #[field(fold = "More", step = 0.05, dim_unless = self.every != IVec2::ONE)]
    pub starting_at: IVec2,
    /// Shifts every other one of those rows or columns by a cell.
    #[field(fold = "More", dim_unless = self.every != IVec2::ONE)]
    pub stagger: Stagger,
    /// How solid its tiles look.
    #[field(fold = "More", min = 0.0, max = 1.0, step = 0.01, slider)]
    pub opacity: f64,
    /// What it sees past the level's Size.
    #[field(fold = "More")]
    pub outside: Outside,
    /// The number of the tile that it sees there.
    #[field(fold = "More", min = 0.0, step = 0.1, dim_unless = self.outside == Outside::Tile)]
    pub outside_tile: u32,
    /// Another number gives it other chances.
    #[field(fold = "More")]
    pub seed: i32,
}

/// A tile or a block of them.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct RuleOutput {
    /// Tiles' numbers, with `.` for none and `/` between rows.
    #[field(hidden)]
    pub tiles: String,
    /// How many cells its top left is from the cell that fits.
    #[field(min = -32.0, max = 32.0, step = 0.05)]
    pub shift: DVec2,
    /// Nothing shows through it, so later rules skip the cell.
    pub opaque: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// They line up.
    Off,
    /// Every other row is shifted, as bricks are.
    Rows,
    /// Every other column is shifted.
    Columns,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// Empty cells.
    Empty,
    /// The Outside Tile.
    Tile,
    /// A pattern that looks there doesn't fit.
    Unfit,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            name: String::new(),
            active: true,
            pattern: "#".into(),
            outputs: Vec::new(),
            chance: 1.0,
            flip_x: false,
            flip_y: false,
            stops_later: true,
            patch_size: 0.0,
            every: IVec2::ONE,
            starting_at: IVec2::ZERO,
            stagger: Stagger::Off,
            opacity: 1.0,
            outside: Outside::Empty,
            outside_tile: 0,
            seed: 0,
        }
    }
}
