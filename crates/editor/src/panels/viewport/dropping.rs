//! Files dragged in from Assets.

use belfry_scene::{AssetKind, AssetPath};
use egui::{Response, Ui};
use glam::DVec2;

use crate::{
    session::{Canvas, Session, ViewportOptions, adding, snapped},
    theme,
    widgets::{self, tag},
};

/// A picture dragged in from Assets becomes a Sprite, and a scene an instance, beside the selection.
pub fn take_dropped_file(
    ui: &Ui,
    response: &Response,
    session: &mut Session,
    canvas: Canvas,
    options: &ViewportOptions,
) {
    let Some((path, pointer)) =
        response.dnd_hover_payload::<AssetPath>().zip(ui.ctx().pointer_latest_pos())
    else {
        return;
    };
    let at = snapped(ui, options, canvas.world(pointer));
    let size = Some(&*path)
        .filter(|path| path.kind() == Some(AssetKind::Picture))
        .and_then(|path| session.picture_size(path));
    let half = size.unwrap_or(DVec2::splat(8.0 / canvas.zoom)) / 2.0;
    ui.painter().rect_stroke(
        canvas.screen_rect(at - half, at + half),
        0,
        (1.0, theme::ACCENT),
        egui::StrokeKind::Outside,
    );
    tag(
        ui,
        pointer + egui::vec2(0.0, -22.0),
        &format!("{}, {}", widgets::number_text(at.x), widgets::number_text(at.y)),
        theme::TEXT,
    );
    if response.dnd_release_payload::<AssetPath>().is_some() {
        adding::place_file(session, &path, adding::parent_for_placed(session), Some(at));
    }
}
