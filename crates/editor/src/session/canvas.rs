//! Between the world and the screen.

use belfry_render::View;
use belfry_scene::{NodeId, Scene, ScreenBox, components::Camera};
use egui::{Pos2, Rect, vec2};
use glam::{DAffine2, DVec2};

use super::ViewCamera;

/// How one frame of the Viewport shows the world. It goes through the renderer's own [`View`], so a
/// click lands on what is drawn under the pointer at any UI scale.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    /// On the screen, in points.
    pub rect: Rect,
    /// The place in the world at its middle.
    pub center: DVec2,
    /// Points for each unit of the world.
    pub zoom: f64,
    pixels_per_point: f64,
    /// Where the game's screen lies.
    pub game_screen: ScreenBox,
    /// By how much `center` is off, for the node that it was made [for](Self::for_node).
    shift: DVec2,
}

impl Canvas {
    pub(crate) fn new(
        rect: Rect,
        ViewCamera { center, zoom }: ViewCamera,
        pixels_per_point: f32,
    ) -> Self {
        Self {
            rect,
            center,
            zoom,
            pixels_per_point: pixels_per_point.into(),
            game_screen: ScreenBox::default(),
            shift: DVec2::ZERO,
        }
    }

    /// One on which a node's place in the world is where it is drawn, though it is On Screen.
    pub fn for_node(self, scene: &Scene, id: NodeId) -> Self {
        let ScreenBox { center, size, .. } = self.game_screen;
        let shift =
            scene.screen_shift(id, size).map_or(DVec2::ZERO, |shift| center - size / 2.0 + shift);
        if shift == self.shift {
            self
        } else {
            Self { center: self.center + self.shift - shift, shift, ..self }
        }
    }

    /// The corners of what a Camera sees. The game's own follows its target and keeps to its Confiner, so it is seldom on its node.
    pub(crate) fn camera_box(self, scene: &Scene, id: NodeId) -> Option<(DVec2, DVec2)> {
        let (camera, screen) = (scene.node(id)?.get::<Camera>()?, self.game_screen);
        let is_in_use = |id: &NodeId| {
            scene.node(*id).is_some_and(|node| node.get::<Camera>().is_some())
                && scene.holds_upward(*id, |node| node.active)
        };
        let in_use = scene.subtree(scene.root()).find(is_in_use);
        let (center, size) = match in_use == Some(id) {
            true => (screen.center, screen.size / screen.zoom),
            false => (scene.world_position(id), camera.view_size),
        };
        Some((center - size / 2.0, center + size / 2.0))
    }

    pub(crate) fn size(self) -> DVec2 {
        DVec2::new(self.rect.width().into(), self.rect.height().into())
    }

    pub(crate) fn view(self) -> View {
        View {
            center: self.center,
            zoom: self.zoom * self.pixels_per_point,
            size: (self.size() * self.pixels_per_point).round().as_uvec2(),
        }
    }

    fn point_from_world(self) -> DAffine2 {
        DAffine2::from_scale(DVec2::splat(1.0 / self.pixels_per_point))
            * self.view().pixel_from_world()
    }

    pub fn screen(self, world: DVec2) -> Pos2 {
        // Far enough out to be unseen, and near enough for egui to cut into triangles.
        let point = self
            .point_from_world()
            .transform_point2(world)
            .clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.rect.min + vec2(point.x as f32, point.y as f32)
    }

    pub fn world(self, screen: Pos2) -> DVec2 {
        let point = screen - self.rect.min;
        self.point_from_world()
            .inverse()
            .transform_point2(DVec2::new(point.x.into(), point.y.into()))
    }

    pub(crate) fn world_from_screen(self) -> DAffine2 {
        let corner = DVec2::new(self.rect.min.x.into(), self.rect.min.y.into());
        self.point_from_world().inverse() * DAffine2::from_translation(-corner)
    }

    pub fn screen_rect(self, a: DVec2, b: DVec2) -> Rect {
        Rect::from_two_pos(self.screen(a), self.screen(b))
    }
}
