use belfry_reflect::{AssetKind, AssetPath, Color, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};
use crate::Picture;

/// Draws a picture.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Sprite {
    /// The picture to draw. Drag one here from Assets.
    #[field(asset = AssetKind::Picture)]
    pub texture: Option<AssetPath>,
    /// How wide and how tall it is drawn.
    #[field(min = 0.0)]
    pub size: DVec2,
    /// The point of the picture that sits on the node: 0, 0 is its top left and 0.5, 1 the middle of its bottom.
    #[field(step = 0.01)]
    pub anchor: DVec2,
    /// Higher numbers are drawn in front. On one layer, nodes lower in the Hierarchy are in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// Multiplies the picture's colours. White leaves them as they are.
    pub tint: Color,
    /// Mirrors the picture where it is.
    pub flip: Flip,
    /// Whether the picture is stretched over Size, repeated across it, or made into a panel.
    #[field(fold = "Draw mode")]
    pub draw_mode: DrawMode,
    /// The size of one repeat, counted from the top left.
    #[field(fold = "Draw mode", min = 0.01, dim_unless = self.draw_mode == DrawMode::Tiled)]
    pub tile_size: DVec2,
    /// How fast the repeats slide by, as wind or water does. A belt's slide at its Surface Speed besides.
    #[field(fold = "Draw mode", unit = "units/s", dim_unless = self.draw_mode == DrawMode::Tiled)]
    pub scroll: DVec2,
    /// How much of the picture's edge isn't stretched.
    #[field(fold = "Draw mode", min = 0.0, max = 4096.0, step = 0.1, unit = "pixels", dim_unless = self.draw_mode == DrawMode::NineSlice)]
    pub border: f64,
    /// It adds its light to what is behind, as a glow does, and the dark leaves it bright.
    #[field(fold = "Draw mode")]
    pub additive: bool,
}

impl Declared for Sprite {
    const ABOUT: About = About {
        label: "Sprite",
        icon: Icon::Image,
        family: Family::Picture,
        prominence: Prominence::Picture,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.texture.is_none(),
            "its Sprite has no Texture, so it shows only a placeholder",
        )])
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            texture: None,
            size: DVec2::splat(64.0),
            anchor: DVec2::splat(0.5),
            sort_layer: 0,
            tint: Color::WHITE,
            flip: Flip::default(),
            draw_mode: DrawMode::Simple,
            tile_size: DVec2::splat(16.0),
            scroll: DVec2::ZERO,
            border: 4.0,
            additive: false,
        }
    }
}

impl Sprite {
    /// Whether its Texture is named as an Aseprite file, whose tags are clips.
    pub fn may_have_tags(&self) -> bool {
        self.texture.as_ref().is_some_and(Picture::may_have_tags)
    }

    /// Mirrors it about the upright line at `x`, in the node's own space.
    pub fn turn_about(&mut self, x: f64) {
        self.flip.x ^= true;
        let anchor = 1.0 - self.anchor.x - 2.0 * x / self.size.x;
        if anchor.is_finite() {
            self.anchor.x = anchor;
        }
    }

    /// The top left corner, in the node's own space.
    pub fn corner(&self) -> DVec2 {
        -self.anchor * self.size
    }
}

/// Which ways a picture is mirrored.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Swaps left and right.
    pub x: bool,
    /// Swaps top and bottom.
    pub y: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawMode {
    /// One picture, stretched to Size.
    Simple,
    /// The picture repeats every Tile Size.
    Tiled,
    /// A panel: the corners keep their size, and the edges and the middle stretch.
    NineSlice,
}
