//! Field tables and RON files, tried on a record with a field of every kind.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod fields;
mod files;
mod paths;
mod syntax;

use belfry_reflect::{AssetPath, Color, Layers, NodeId, Reflect};
use glam::DVec2;

/// Something that shines.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
struct Lamp {
    /// What it is called.
    name: String,
    /// Whether it shines.
    lit: bool,
    /// How far the light goes.
    #[field(min = 0.0, max = 100.0, fold = "Light", dim_unless = self.lit)]
    light_reach: f64,
    /// How many wicks it has.
    wicks: i32,
    /// Where the flame is.
    offset: DVec2,
    /// The light's colour.
    tint: Color,
    /// What it burns.
    fuel: Fuel,
    /// What it lights.
    mask: Layers,
    /// Who carries it.
    bearer: Option<NodeId>,
    /// What it looks like.
    picture: Option<AssetPath>,
    /// What covers it.
    shade: Option<Shade>,
    /// What could cover it.
    spares: Vec<Shade>,
}

/// A cover.
#[derive(Reflect, Clone, Debug, PartialEq)]
struct Shade {
    /// The share of the light that passes.
    #[field(min = 0.0, max = 1.0)]
    passes: f64,
}

impl Default for Shade {
    fn default() -> Self {
        Self { passes: 0.5 }
    }
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
enum Fuel {
    /// A candle.
    #[default]
    Wax,
    /// A lantern.
    OliveOil,
}
