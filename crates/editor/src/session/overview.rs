//! A view that starts with all of something in it, and that the pointer pans and zooms.

use egui::{Response, Ui};
use glam::DVec2;

use super::{Canvas, ViewCamera};

/// `None` until it has been moved, so that it fits whatever room it gets.
#[derive(Clone, Copy, Default)]
pub struct Overview(Option<ViewCamera>);

impl Overview {
    /// `corners` are those of what it shows.
    pub fn canvas(&mut self, ui: &Ui, response: &Response, [min, max]: [DVec2; 2]) -> Canvas {
        const MARGIN: f64 = 0.94;
        let (rect, scale) = (response.rect, ui.pixels_per_point());
        let room = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        let fitting = (room / (max - min).max(DVec2::ONE)).min_element() * MARGIN;
        let mut camera = self.0.unwrap_or(ViewCamera { center: min.midpoint(max), zoom: fitting });
        let turned = ui.input(|input| f64::from(input.smooth_scroll_delta.y));
        if let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| turned != 0.0 && response.contains_pointer())
        {
            let held = Canvas::new(rect, camera, scale).world(pointer);
            let zoom = (camera.zoom * (1.0 + turned / 300.0).clamp(0.5, 2.0))
                .clamp((fitting / 4.0).min(1.0), fitting.max(16.0));
            camera =
                ViewCamera { center: held + (camera.center - held) * camera.zoom / zoom, zoom };
            self.0 = Some(camera);
        }
        let canvas = Canvas::new(rect, camera, scale);
        if response.dragged() {
            self.pan(canvas, response.drag_delta());
        }
        canvas
    }

    /// From then on it no longer fits itself to what it shows.
    pub fn pan(&mut self, Canvas { center, zoom, .. }: Canvas, points: egui::Vec2) {
        self.0 = Some(ViewCamera {
            center: center - DVec2::new(points.x.into(), points.y.into()) / zoom,
            zoom,
        });
    }
}
