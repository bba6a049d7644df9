//! What one node draws besides tiles and particles.

use belfry_scene::{Document, Node, NodeId};
use glam::DAffine2;

use crate::{
    Pictures, View, bounds::Bounds, labels::PlacedLabel, patches::Patches, sprites::PlacedSprite,
    tiles::DrawContext, widgets,
};

pub(crate) enum Drawable {
    Sprite(PlacedSprite),
    Patches(Patches),
    Label(Box<PlacedLabel>),
}

impl Drawable {
    pub const MOST_ON_A_NODE: usize = 6;

    /// Its Rope, its Sprite, its widgets and its Label, as far as it has them and in that order.
    pub fn all_of(
        id: NodeId,
        node: &Node,
        world: DAffine2,
        document: &Document,
        pictures: &Pictures,
    ) -> impl Iterator<Item = Self> + use<> {
        let rope = node.get().map(|rope| PlacedSprite::of_rope(rope, world));
        let sprite = node.get().map(|sprite| PlacedSprite::new(sprite, node, world));
        let widgets =
            widgets::all_of(id, node, world, document).into_iter().flatten().map(Self::Patches);
        let label = node
            .get()
            .map(|label| Box::new(PlacedLabel::new(label, node, world, document, pictures)));
        rope.into_iter()
            .chain(sprite)
            .map(Self::Sprite)
            .chain(widgets)
            .chain(label.map(Self::Label))
    }

    pub fn sort_layer(&self) -> i32 {
        match self {
            Self::Sprite(sprite) => sprite.sort_layer,
            Self::Patches(patches) => patches.sort_layer,
            Self::Label(label) => label.sort_layer,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Sprite(sprite) => sprite.bounds(),
            Self::Patches(patches) => Bounds::around(patches.corners()),
            Self::Label(label) => label.bounds(),
        }
    }

    /// Whether the dark leaves it as it is.
    pub fn is_bright(&self) -> bool {
        match self {
            Self::Sprite(sprite) => sprite.is_additive,
            Self::Patches(_) => false,
            Self::Label(label) => label.is_bright,
        }
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        match self {
            Self::Sprite(sprite) => sprite.draw(view, context),
            Self::Patches(patches) => patches.draw(view, context),
            Self::Label(label) => label.draw(view, context),
        }
    }
}
