//! What a node goes by in place of the world: a Parallax, or the screen.

use belfry_scene::{
    Node,
    components::{OnScreen, Parallax},
};
use glam::{DAffine2, DVec2};

use crate::{Frame, View, bounds::Bounds};

/// On each axis. With more in view, the outer ones are left out.
const MAX_REPEATS: f64 = 64.0;

#[derive(Clone, Copy, Default)]
pub(crate) enum Layer {
    #[default]
    World,
    Parallax {
        origin: DVec2,
        factor: DVec2,
        repeat: DVec2,
    },
    /// `origin` is the point of the world that is drawn at the anchor.
    Screen {
        origin: DVec2,
        anchor: DVec2,
    },
}

impl Layer {
    pub const SCREEN_CORNER: Self = Self::Screen { origin: DVec2::ZERO, anchor: DVec2::ZERO };

    /// That of a node whose parent has this one.
    pub fn below(
        self,
        node: &Node,
        world_from_parent: DAffine2,
        world_from_node: DAffine2,
    ) -> Self {
        match (node.get::<OnScreen>(), node.get::<Parallax>()) {
            (Some(it), _) => {
                Self::Screen { origin: world_from_parent.translation, anchor: it.anchor }
            }
            (None, Some(it)) if !self.is_screen() => Self::Parallax {
                origin: world_from_node.translation,
                factor: it.factor,
                repeat: it.repeat,
            },
            _ => self,
        }
    }

    pub fn is_world(self) -> bool {
        matches!(self, Self::World)
    }

    pub fn is_screen(self) -> bool {
        matches!(self, Self::Screen { .. })
    }

    /// The view that it is seen in. Tiles alone are drawn where they stand.
    pub fn view(self, frame: &Frame) -> View {
        match self {
            Self::Parallax { origin, factor, .. } if !frame.tiles_only => View {
                center: frame.view.center - (frame.screen().center - origin) * (1.0 - factor),
                ..frame.view
            },
            Self::Screen { origin, anchor } if !frame.tiles_only => {
                let (corner, zoom, size) = frame.screen_in_pixels();
                let center = (frame.view.size.as_dvec2() / 2.0 - corner) / zoom + origin
                    - (anchor * size).round();
                View { center, zoom, ..frame.view }
            }
            _ => frame.view,
        }
    }

    /// One view for each repeat in which something with these bounds is seen.
    pub fn views(
        self,
        frame: &Frame,
        bounds: impl FnOnce() -> Bounds,
    ) -> impl Iterator<Item = View> {
        let view = self.view(frame);
        let (mut spans, mut step) = ([(0, 0); 2], DVec2::ZERO);
        if let Self::Parallax { repeat, .. } = self
            && repeat != DVec2::ZERO
            && !frame.tiles_only
        {
            let (seen, bounds) = (view.world(1.0), bounds());
            let (first, last) = (
                ((seen.min - bounds.max) / repeat).ceil(),
                ((seen.max - bounds.min) / repeat).floor(),
            );
            for axis in (0..2).filter(|axis| first[*axis].is_finite() && last[*axis].is_finite()) {
                let excess = ((last[axis] - first[axis] - MAX_REPEATS) / 2.0).max(0.0);
                spans[axis] = ((first[axis] + excess) as i64, (last[axis] - excess) as i64);
            }
            step = repeat;
        }
        let [across, down] = spans;
        (down.0..=down.1).flat_map(move |y| {
            (across.0..=across.1).map(move |x| View {
                center: view.center - DVec2::new(x as f64, y as f64) * step,
                ..view
            })
        })
    }
}
