//! Words and lines that are drawn over the scene, and can be read on any background.

use egui::{Align2, Color32, Pos2, Stroke, Ui, Vec2, vec2};

use crate::theme;

pub const TAG_MARGIN: Vec2 = vec2(5.0, 2.0);

/// A few words on a dark ground, centred on a point.
pub fn tag(ui: &Ui, at: Pos2, text: &str, color: Color32) {
    let galley = ui.painter().layout_no_wrap(text.into(), theme::small(), color);
    let rect = Align2::CENTER_CENTER.anchor_size(at, galley.size());
    ui.painter().rect_filled(
        rect.expand2(TAG_MARGIN),
        theme::RADIUS,
        Color32::from_black_alpha(215),
    );
    ui.painter().galley(rect.min, galley, color);
}

pub fn rimmed_line(ui: &Ui, line: Vec<Pos2>, width: f32, color: Color32) {
    let rim = Color32::from_black_alpha(color.a() / 2);
    ui.painter().line(line.clone(), Stroke::new(width + 2.0, rim));
    ui.painter().line(line, Stroke::new(width, color));
}

/// 1 for a run that is out of date. It eases, so that a drag doesn't make it flicker.
pub fn staleness(ui: &Ui, is_stale: bool) -> f32 {
    ui.ctx().animate_bool_with_time(egui::Id::unique("stale trails"), is_stale, 0.15)
}

/// The two axes through a grid's origin, and its name.
pub fn origin(ui: &Ui, at: Pos2) {
    let (view, [x, y]) = (ui.clip_rect(), theme::AXES.map(|it| (1.0, it.gamma_multiply(0.6))));
    ui.painter().hline(view.x_range(), at.y, x);
    ui.painter().vline(at.x, view.y_range(), y);
    tag(ui, at - vec2(18.0, 12.0), "0, 0", theme::TEXT_SOFT);
}
