use belfry_reflect::{AssetKind, AssetPath, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, Shape, about::first_of};

/// A box that bodies climb with up and down. Its top is a One Way floor. A Tiled Sprite shows it.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Ladder {
    /// Width and height.
    #[field(min = 0.0)]
    pub size: DVec2,
    /// How far its middle is from the node.
    pub offset: DVec2,
}

impl Declared for Ladder {
    const ABOUT: About = About {
        label: "Ladder",
        icon: Icon::WavesLadder,
        family: Family::Transport,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.size.min_element() == 0.0,
            "its Ladder's Size is zero, so there is nothing to climb",
        )])
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self { size: DVec2::new(16.0, 64.0), offset: DVec2::ZERO }
    }
}

impl Ladder {
    pub fn shape(&self) -> Shape {
        Shape { size: self.size, offset: self.offset, ..Shape::default() }
    }
}

/// Hangs from the node. Up takes hold, up and down climb, left and right swing, and jump leaves at the body's Rope Jump.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Rope {
    /// How far down it hangs. It neither turns nor scales with the node.
    #[field(min = 8.0, max = 1e6)]
    pub length: f64,
    /// The picture that repeats along it. With none, it is a plain line.
    #[field(asset = AssetKind::Picture)]
    pub texture: Option<AssetPath>,
    /// How thick it is drawn, and how long one repeat is.
    #[field(min = 0.01)]
    pub tile_size: DVec2,
    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// The way that it hangs, as a unit vector. Only a running game's view has it swung.
    #[field(skip)]
    pub direction: DVec2,
}

impl Declared for Rope {
    const ABOUT: About = About {
        label: "Rope",
        icon: Icon::Lasso,
        family: Family::Transport,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Rope {
    fn default() -> Self {
        Self {
            length: 96.0,
            texture: None,
            tile_size: DVec2::new(4.0, 8.0),
            sort_layer: 1,
            direction: DVec2::Y,
        }
    }
}
