//! The selection's outlines and Signal rows, the tool's arms, and the handles.

use belfry_scene::{
    NodeId,
    components::{Confiner, Signal},
};
use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2};
use glam::DVec2;

use super::{
    handles::{Handle, HandleKind},
    picking,
};
use crate::{
    session::{Canvas, Session, TransformMode},
    theme,
    widgets::{self, LabelRoom, tag},
};

/// The length of the tool's arrows and the radius of its ring, in points.
const ARM: f32 = 54.0;

/// The selected nodes' blue outlines, and the Signal rows that leave or reach them.
pub fn selection(
    ui: &Ui,
    canvas: Canvas,
    session: &Session,
    document: &belfry_scene::Document,
    senders: &mut crate::session::Holders<Signal>,
) {
    let selection = session.selection();
    let scene = &document.scene;
    for (id, node) in selection.iter().filter_map(|id| Some((*id, scene.node(*id)?))) {
        let canvas = canvas.for_node(scene, id);
        let center = scene.world_position(id);
        let confined =
            node.get::<Confiner>().map(|it| (center - it.bounds / 2.0, center + it.bounds / 2.0));
        for (min, max) in canvas.camera_box(scene, id).into_iter().chain(confined) {
            ui.painter().rect_stroke(
                canvas.screen_rect(min, max),
                0,
                (1.5, theme::ACCENT),
                StrokeKind::Middle,
            );
        }
        if let Some(light) = node.get::<belfry_scene::components::Light>() {
            ui.painter().circle_stroke(
                canvas.screen(center),
                (light.radius * canvas.zoom) as f32,
                (1.0, theme::ACCENT),
            );
        }
        for outline in picking::outlines(document, id, &session.pictures).into_iter().take(1) {
            ui.painter().add(Shape::closed_line(
                outline.into_iter().map(|point| canvas.screen(point)).collect(),
                (1.5, theme::ACCENT),
            ));
        }
        ui.painter().circle(canvas.screen(center), 2.5, theme::ACCENT, (1.0, theme::BACKDROP));
    }
    if selection.is_empty() || !session.viewport.shows_gizmos() {
        return;
    }
    let mut labels = Vec::new();
    for (from, signal) in senders.of(scene) {
        let mut wires: std::collections::BTreeMap<NodeId, Vec<&str>> = Default::default();
        for (to, word) in
            signal.connections.iter().filter_map(|row| Some((row.to?, row.signal.as_str())))
        {
            if scene.node(to).is_some() && (selection.contains(&from) || selection.contains(&to)) {
                wires.entry(to).or_default().push(word);
            }
        }
        for (to, words) in wires {
            let [from, to] = [from, to].map(|id| canvas.screen(scene.world_position(id)));
            ui.painter().line_segment([from, to], (1.5, theme::SIGNAL));
            arrow_head(ui, to, (to - from).normalized(), theme::SIGNAL);
            labels.push((from, to, words.join(", ")));
        }
    }
    let mut room = LabelRoom::default();
    labels.iter().for_each(|(from, to, words)| label_wire(ui, &mut room, *from, *to, words));
}

/// Puts its words on the first stretch of it that is in sight and free.
fn label_wire(ui: &Ui, room: &mut LabelRoom, from: Pos2, to: Pos2, words: &str) {
    let size = ui.painter().layout_no_wrap(words.into(), theme::small(), theme::SIGNAL).size();
    let places = [0.6, 0.45, 0.75, 0.3, 0.85, 0.15].map(|share| {
        Rect::from_center_size(from.lerp(to, share), size).expand2(widgets::TAG_MARGIN)
    });
    if let Some(place) = room.claim(places.into_iter().filter(|it| ui.is_rect_visible(*it))) {
        tag(ui, place.center(), words, theme::SIGNAL);
    }
}

fn arrow_head(ui: &Ui, tip: Pos2, way: Vec2, color: Color32) {
    let (back, side) = (tip - way * 10.0, way.rot90() * 4.5);
    ui.painter().add(Shape::convex_polygon(
        vec![tip, back + side, back - side],
        color,
        Stroke::NONE,
    ));
}

/// Which of the tool's arms, drawn from `origin`, is at a point: a 1 for each axis that it drags.
pub fn axes_at(origin: Pos2, at: Pos2) -> Option<DVec2> {
    let off = at - origin;
    let on_arm =
        |along: f32, across: f32| (ARM * 0.45..=ARM + 4.0).contains(&along) && across.abs() <= 6.0;
    [
        (off.length() <= 8.0, DVec2::ONE),
        (on_arm(off.x, off.y), DVec2::X),
        (on_arm(off.y, off.x), DVec2::Y),
    ]
    .into_iter()
    .find(|(hit, _)| *hit)
    .map(|(_, axes)| axes)
}

pub fn tool(ui: &Ui, tool: TransformMode, origin: Pos2, pointer: Option<Pos2>) {
    if tool == TransformMode::Turn {
        ui.painter().circle_stroke(origin, ARM, (1.5, theme::ACCENT));
        return;
    }
    let hovered = pointer.and_then(|pointer| axes_at(origin, pointer));
    for ((way, axes), color) in
        [(Vec2::X, DVec2::X), (Vec2::Y, DVec2::Y)].into_iter().zip(theme::AXES)
    {
        let (color, tip) =
            (if hovered == Some(axes) { Color32::WHITE } else { color }, origin + way * ARM);
        ui.painter().line_segment([origin + way * ARM * 0.45, tip - way * 6.0], (2.0, color));
        if tool == TransformMode::Move {
            arrow_head(ui, tip, way, color);
        } else {
            ui.painter().rect_filled(
                Rect::from_center_size(tip - way * 4.0, Vec2::splat(8.0)),
                1,
                color,
            );
        }
    }
}

pub fn handle(ui: &Ui, at: Pos2, handle: &Handle, hovered: bool) {
    let (fill, edge) =
        (if hovered { Color32::WHITE } else { handle.color }, Stroke::new(1.0, theme::BACKDROP));
    match handle.kind {
        HandleKind::BoxSide { .. } | HandleKind::AnchoredSide { .. } => ui.painter().rect(
            Rect::from_center_size(at, Vec2::splat(6.0)),
            1,
            fill,
            edge,
            StrokeKind::Outside,
        ),
        HandleKind::Corner { new: true, .. } | HandleKind::PathPoint { new: true, .. } => {
            ui.painter().circle(at, 2.5, theme::BACKDROP, (1.0, fill))
        }
        HandleKind::CircleEdge { .. }
        | HandleKind::Corner { .. }
        | HandleKind::PathPoint { .. }
        | HandleKind::RopeEnd
        | HandleKind::Radius
        | HandleKind::Waterline => ui.painter().circle(at, 4.0, fill, edge),
    };
}
