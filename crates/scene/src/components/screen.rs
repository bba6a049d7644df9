use belfry_reflect::{AssetKind, AssetPath, Color, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Puts this node and its children on the screen, over the world and its light. Its Position then counts from the Anchor.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct OnScreen {
    /// A point of the screen: 0, 0 is its top left and 1, 1 its bottom right.
    #[field(min = 0.0, max = 1.0, step = 0.01)]
    pub anchor: DVec2,
}

impl Declared for OnScreen {
    const ABOUT: About = About {
        label: "On Screen",
        icon: Icon::Monitor,
        family: Family::View,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for OnScreen {
    fn default() -> Self {
        Self { anchor: DVec2::new(0.0, 0.0) }
    }
}

/// Keeps this node's active children in a row or a column. It sets their Positions.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Stack {
    /// Which way they follow one another.
    pub direction: Direction,
    /// From one child's Position to the next's.
    #[field(step = 0.2)]
    pub spacing: f64,
    /// Which part of it is at the node: 0 is the first child, 0.5 the middle and 1 the last.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub anchor: f64,
}

impl Declared for Stack {
    const ABOUT: About = About {
        label: "Stack",
        icon: Icon::Rows3,
        family: Family::View,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Stack {
    fn default() -> Self {
        Self { direction: Direction::Column, spacing: 20.0, anchor: 0.0 }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From left to right.
    Row,
    /// From the top down.
    Column,
}

/// Shows a variable as a bar that fills from the left. The node is its top left corner.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Bar {
    /// The variable that it shows.
    #[field(variable)]
    pub variable: String,
    /// The value that fills it.
    #[field(min = 0.001, step = 0.1)]
    pub most: f64,
    /// How wide and how tall it is.
    #[field(min = 0.0)]
    pub size: DVec2,
    /// The colour of the part that is full.
    pub color: Color,
    /// The colour of the rest, and of its rim.
    pub back_color: Color,
    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
}

impl Declared for Bar {
    const ABOUT: About = About {
        label: "Bar",
        icon: Icon::BatteryMedium,
        family: Family::Picture,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.variable.is_empty(), "its Bar has no Variable, so it stays empty")])
    }
}

impl Default for Bar {
    fn default() -> Self {
        Self {
            variable: String::new(),
            most: 10.0,
            size: DVec2::new(64.0, 8.0),
            color: Color([226, 74, 84, 255]),
            back_color: Color([20, 19, 31, 255]),
            sort_layer: 10,
        }
    }
}

/// Shows a variable as a row of pictures, such as hearts. The node is the first one's top left corner.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct IconRow {
    /// How many are full.
    #[field(variable)]
    pub variable: String,
    /// How many there are, full or empty.
    #[field(min = 1.0, max = 256.0, step = 0.05)]
    pub most: u32,
    /// The picture of a full one.
    #[field(asset = AssetKind::Picture)]
    pub full: Option<AssetPath>,
    /// The picture of an empty one. With none, those are left out.
    #[field(asset = AssetKind::Picture)]
    pub empty: Option<AssetPath>,
    /// How large each is drawn.
    #[field(min = 0.0)]
    pub size: DVec2,
    /// The room between two.
    #[field(step = 0.1)]
    pub gap: f64,
    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
}

impl Declared for IconRow {
    const ABOUT: About = About {
        label: "Icon Row",
        icon: Icon::HeartPulse,
        family: Family::Picture,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([
            (self.variable.is_empty(), "its Icon Row has no Variable, so none is full"),
            (self.full.is_none(), "its Icon Row has no Full picture"),
        ])
    }
}

impl Default for IconRow {
    fn default() -> Self {
        Self {
            variable: String::new(),
            most: 3,
            full: None,
            empty: None,
            size: DVec2::new(12.0, 12.0),
            gap: 2.0,
            sort_layer: 10,
        }
    }
}
