//! Dropping nodes and files on the tree.

use belfry_edit::nodes;
use belfry_scene::{AssetKind, AssetPath, Owner, Place, Scene};
use egui::{DragAndDrop, Response, Stroke, StrokeKind, Ui, vec2};

use super::Line;
use crate::{
    session::{DraggedNodes, Session, adding},
    theme,
    widgets::Row,
};

/// Where a drop on this row would go, which it also draws: between rows at the edges, else inside.
pub(super) fn drop_place(ui: &Ui, scene: &Scene, row: &Response, line: Line) -> Place {
    let share = ui
        .ctx()
        .pointer_latest_pos()
        .map_or(0.5, |pointer| (pointer.y - row.rect.top()) / row.rect.height());
    let first_child = scene.children(line.id).next().filter(|_| line.open == Some(true));
    let (place, y) = match share {
        _ if line.depth == 0 => (Place::Inside(line.id), None),
        ..0.25 => (Place::Before(line.id), Some(row.rect.top())),
        0.75.. => {
            (first_child.map_or(Place::After(line.id), Place::Before), Some(row.rect.bottom()))
        }
        _ => (Place::Inside(line.id), None),
    };
    let stroke = Stroke::new(1.5, theme::ACCENT);
    match y {
        Some(y) => ui.painter().hline(
            Row::arrow_rect(row.rect, line.depth).right()..=row.rect.right(),
            y,
            stroke,
        ),
        None => ui.painter().rect_stroke(row.rect, theme::RADIUS, stroke, StrokeKind::Inside),
    };
    place
}

pub(super) fn take_drop(target: &Response, session: &mut Session, place: Place) {
    let Ok(parent) = session.document().scene.parent_at(place) else { return };
    if DragAndDrop::has_payload_of_type::<DraggedNodes>(&target.ctx) {
        if let Some(dragged) = target.dnd_release_payload::<DraggedNodes>() {
            let name = format!("Move {} in the tree", session.describe(&dragged.0));
            session.edit_selecting(&name, |document| {
                nodes::reparent(&mut document.scene, &dragged.0, place).map(|()| dragged.0.clone())
            });
        }
    } else if let Some(path) = target.dnd_release_payload::<AssetPath>() {
        match session
            .scripts
            .tables()
            .iter()
            .find(|(_, table)| table.file == *path)
            .map(|(name, _)| Owner::Script(name.clone()))
        {
            Some(script) if path.kind() == Some(AssetKind::Script) => {
                session.select(vec![parent]);
                adding::add_component(session, &script);
            }
            _ => adding::place_file(session, &path, parent, None),
        }
    }
}

pub(super) fn scroll_while_dragging(ui: &Ui) {
    let view = ui.clip_rect();
    let Some(pointer) = ui
        .ctx()
        .pointer_latest_pos()
        .filter(|pointer| view.contains(*pointer) && DragAndDrop::has_any_payload(ui.ctx()))
    else {
        return;
    };
    let past_edge =
        (view.top() + 12.0 - pointer.y).max(0.0) - (pointer.y - view.bottom() + 12.0).max(0.0);
    if past_edge != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, past_edge), egui::style::ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
}
