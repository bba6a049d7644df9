//! The grid, and the bars round what the game's camera sees.

use belfry_runtime::CameraView;
use egui::{Color32, Rect, Stroke, Ui, vec2};
use glam::DVec2;

use crate::{session::Canvas, widgets};

pub fn grid(ui: &Ui, canvas: Canvas, step: f64) {
    // Lines closer than this would be a wash, so every second one is dropped until they aren't.
    let spaced = std::iter::successors(Some(step.max(0.01)), |step| Some(step * 2.0))
        .find(|step| step * canvas.zoom >= 8.0)
        .unwrap_or(step);
    let (min, max) = (
        (canvas.world(canvas.rect.min) / spaced).ceil(),
        (canvas.world(canvas.rect.max) / spaced).floor(),
    );
    let stroke = Stroke::new(1.0 / ui.pixels_per_point(), Color32::from_white_alpha(14));
    let place = |line: i64| canvas.screen(DVec2::splat(line as f64 * spaced));
    for line in min.x as i64..=max.x as i64 {
        ui.painter().vline(place(line).x, canvas.rect.y_range(), stroke);
    }
    for line in min.y as i64..=max.y as i64 {
        ui.painter().hline(canvas.rect.x_range(), place(line).y, stroke);
    }
    widgets::origin(ui, place(0));
}

/// Hides what the game's camera doesn't see.
pub fn letterbox(ui: &Ui, canvas: Canvas, view: CameraView) {
    let (all, seen) = (
        canvas.rect,
        Rect::from_center_size(
            canvas.rect.center(),
            vec2(view.size.x as f32, view.size.y as f32) * canvas.zoom as f32,
        ),
    );
    for bar in [
        all.with_max_x(seen.left()),
        all.with_min_x(seen.right()),
        all.with_max_y(seen.top()),
        all.with_min_y(seen.bottom()),
    ] {
        if bar.size().min_elem() >= 1.0 {
            ui.painter().rect_filled(bar, 0, Color32::BLACK);
        }
    }
}
