//! Layers that go by slower or faster than the world.

use belfry_scene::{Node, components::Parallax};
use glam::DVec2;

/// The most that a Parallax takes.
const MAX_FACTOR: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Depth {
    pub factor: DVec2,
    /// The layer is where it stands when the view is centred here.
    pub origin: DVec2,
    pub scale: f64,
}

impl Depth {
    /// `None` for a layer that moves with the world.
    pub fn new(factor: DVec2, origin: DVec2, scale: f64) -> Option<Self> {
        let factor = (factor * 1e6)
            .round()
            .clamp(DVec2::splat(-MAX_FACTOR * 1e6), DVec2::splat(MAX_FACTOR * 1e6))
            / 1e6;
        (factor != DVec2::ONE).then_some(Self { factor, origin, scale })
    }

    /// A Parallax counts from its node, so the node goes to the origin.
    pub fn give_to(self, node: &mut Node) {
        (node.position, node.scale) = (self.origin, DVec2::splat(self.scale));
        node.put(Parallax { factor: self.factor, ..Parallax::default() });
    }

    /// Where the layer's `offset` is in that node's own space.
    pub fn inside(self, offset: DVec2) -> DVec2 {
        (offset - self.origin) / self.scale
    }

    /// The part of the layer that is at the middle of a view centred on `point`.
    pub fn seen_from(self, point: DVec2) -> DVec2 {
        self.origin + (point - self.origin) * self.factor
    }
}
