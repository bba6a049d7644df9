//! What to draw, and from where.

use belfry_scene::{Color, Document, NodeId, ScreenBox};
use glam::{DAffine2, DVec2, UVec2};

use crate::{Gizmos, bounds::Bounds};

/// The part of the world that is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub center: DVec2,
    /// Physical pixels to a world unit.
    pub zoom: f64,
    /// In physical pixels.
    pub size: UVec2,
}

impl View {
    /// Pixels count from the view's top left. The world's origin is put on a pixel's corner, so
    /// that panning moves the picture without changing it.
    pub fn pixel_from_world(self) -> DAffine2 {
        let origin = snap(self.size.as_dvec2() / 2.0 - self.center * self.zoom);
        DAffine2::from_cols(DVec2::X * self.zoom, DVec2::Y * self.zoom, origin)
    }

    pub(crate) fn pixels(self) -> Bounds {
        Bounds { min: DVec2::ZERO, max: self.size.as_dvec2() }
    }

    /// What it shows, and `margin` pixels more all round.
    pub(crate) fn world(self, margin: f64) -> Bounds {
        self.pixels().grown(margin).through(self.pixel_from_world().inverse())
    }

    pub(crate) fn shows_anything(self) -> bool {
        self.size.min_element() > 0 && self.zoom > 0.0 && self.pixel_from_world().is_finite()
    }
}

/// The nearest corner of a pixel. Halves are common, so the tie lies a little off them, where
/// rounding errors can't send two of them different ways. The shader has the same rule.
#[inline]
pub fn snap(pixel: DVec2) -> DVec2 {
    // On plain x86-64 `floor` is a library call. A sum this large has no bits for a fraction.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let shifted = pixel + (0.5 + 1.0 / 256.0);
    let nearest = (shifted + ROUNDER) - ROUNDER;
    nearest - DVec2::from(nearest.cmpgt(shifted))
}

/// Whether it keeps a box's sides parallel to the axes.
pub(crate) fn is_upright(transform: DAffine2) -> bool {
    let (x, y) = (transform.x_axis, transform.y_axis);
    (x.y == 0.0 && y.x == 0.0) || (x.x == 0.0 && y.y == 0.0)
}

/// What to draw in one frame.
#[derive(Clone, Debug)]
pub struct Frame {
    pub document: Document,
    pub view: View,
    /// The view that Parallax and on-screen Labels are placed by, if `view` is only a part of it or shows more.
    pub screen: Option<View>,
    /// Where the game's screen lies, if the view is an editor's and not the game camera's.
    pub camera: Option<ScreenBox>,
    /// Leaves out the Ambient Light and the Lights.
    pub fully_lit: bool,
    /// The game's time, which clips, belts, Spins and animated tiles go by.
    pub seconds: f64,
    pub background: Color,
    /// Leaves out the background and the sprites.
    pub tiles_only: bool,
    pub gizmos: Gizmos,
    /// Their gizmos are at full strength, and the others' are faint.
    pub selected: Vec<NodeId>,
    /// A tilemap's node and one of its layers. The map's other layers are dimmed.
    pub focus_layer: Option<(NodeId, usize)>,
    /// A tilemap's node whose collision is drawn at full strength. With that gizmo off, it has no fill.
    pub collision_of: Option<NodeId>,
    /// The display's scale, which gizmos' lines and arrowheads follow.
    pub pixels_per_point: f64,
}

impl Frame {
    pub(crate) fn screen(&self) -> View {
        self.screen.unwrap_or(self.view)
    }

    /// The pixel of the screen's top left, the pixels to one of its units, and its size in those.
    pub(crate) fn screen_in_pixels(&self) -> (DVec2, f64, DVec2) {
        let to_pixels = self.view.pixel_from_world();
        match self.camera {
            Some(ScreenBox { center, size, zoom }) => (
                snap(to_pixels.transform_point2(center - size / 2.0 / zoom)),
                self.view.zoom / zoom,
                size,
            ),
            None => {
                let (screen, zoom) = (self.screen(), self.view.zoom / self.document.show.zoom);
                (
                    to_pixels.translation - screen.pixel_from_world().translation,
                    zoom,
                    screen.size.as_dvec2() / zoom,
                )
            }
        }
    }

    /// As a shake leaves it, if there is one. An editor's view doesn't shake.
    pub(crate) fn shaken(&self) -> Option<Self> {
        let shake = Some(self.document.show.shake)
            .filter(|it| *it != DVec2::ZERO && self.camera.is_none())?;
        let thrown = |view: View| View { center: view.center + shake, ..view };
        Some(Self { view: thrown(self.view), screen: self.screen.map(thrown), ..self.clone() })
    }

    /// The document as a player sees it, on the project's background.
    pub fn new(document: Document, view: View) -> Self {
        Self {
            background: document.settings.background,
            document,
            view,
            screen: None,
            camera: None,
            fully_lit: false,
            seconds: 0.0,
            tiles_only: false,
            gizmos: Gizmos::default(),
            selected: Vec::new(),
            focus_layer: None,
            collision_of: None,
            pixels_per_point: 1.0,
        }
    }
}
