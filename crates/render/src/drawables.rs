//! What one node draws besides tiles, and how Parallax shifts it.

use belfry_scene::{Document, Node, components::Parallax};
use glam::{DAffine2, DVec2};

use crate::{
    Frame, View, bounds::Bounds, labels::PlacedLabel, sprites::PlacedSprite, tiles::DrawContext,
};

pub(crate) enum Drawable {
    Sprite(PlacedSprite),
    Label(PlacedLabel),
}

impl Drawable {
    /// Its Rope, its Sprite and its Label, as far as it has them and in that order.
    pub fn all_of(
        node: &Node,
        world: DAffine2,
        document: &Document,
    ) -> impl Iterator<Item = Self> + use<> {
        let rope = node.get().map(|rope| PlacedSprite::of_rope(rope, world));
        let sprite = node.get().map(|sprite| PlacedSprite::new(sprite, node, world));
        let label = node.get().map(|label| PlacedLabel::new(label, node, world, document));
        rope.into_iter().chain(sprite).map(Self::Sprite).chain(label.map(Self::Label))
    }

    pub fn sort_layer(&self) -> i32 {
        match self {
            Self::Sprite(sprite) => sprite.sort_layer,
            Self::Label(label) => label.sort_layer,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Sprite(sprite) => sprite.bounds(),
            Self::Label(label) => label.bounds(),
        }
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        match self {
            Self::Sprite(sprite) => sprite.pose(view.zoom, context).draw(view, context.list),
            Self::Label(label) => label.draw(view, context),
        }
    }
}

/// The nearest Parallax at or above a node.
#[derive(Clone, Copy)]
pub(crate) struct ParallaxLayer {
    origin: DVec2,
    factor: DVec2,
}

impl ParallaxLayer {
    pub fn of(node: &Node, world_from_node: DAffine2) -> Option<Self> {
        let origin = world_from_node.translation;
        node.get::<Parallax>().map(|parallax| Self { origin, factor: parallax.factor })
    }

    /// The view that this Parallax layer is seen in. Tiles alone are drawn where they stand.
    pub fn view(this: Option<Self>, frame: &Frame) -> View {
        let this = this.filter(|_| !frame.tiles_only);
        let shift = |it: Self| (frame.screen().center - it.origin) * (1.0 - it.factor);
        View { center: frame.view.center - this.map_or(DVec2::ZERO, shift), ..frame.view }
    }
}
