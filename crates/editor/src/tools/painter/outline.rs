//! Drawing a tile's collision by hand, or from a preset.

use belfry_physics::union_parts;
use belfry_scene::tiles::{Tile, TileCollision};
use egui::{Pos2, Rect, Response, Role, Sense, Shape, Ui, WidgetInfo, vec2};
use glam::DVec2;

use super::art::points;
use crate::{theme, widgets::Described};

/// How near, in points, the pointer must come to a handle.
const GRAB: f32 = 8.0;
const SQUARE: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

#[derive(Clone, Copy)]
pub struct Preset {
    name: &'static str,
    collision: TileCollision,
    /// As shares of the tile's size.
    corners: &'static [[f64; 2]],
}

const fn shape(name: &'static str, corners: &'static [[f64; 2]]) -> Preset {
    Preset { name, collision: TileCollision::Outline, corners }
}

#[rustfmt::skip]
const PRESETS: [Preset; 15] = [
    Preset { name: "No collision", collision: TileCollision::Nothing, corners: &[] },
    Preset { name: "Full block", collision: TileCollision::Full, corners: SQUARE },
    Preset { name: "One Way top", collision: TileCollision::OneWay, corners: &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.15], [0.0, 0.15]] },
    shape("Lower half", &[[0.0, 0.5], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    shape("Upper half", &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.0, 0.5]]),
    shape("Left half", &[[0.0, 0.0], [0.5, 0.0], [0.5, 1.0], [0.0, 1.0]]),
    shape("Right half", &[[0.5, 0.0], [1.0, 0.0], [1.0, 1.0], [0.5, 1.0]]),
    shape("Rising slope", &[[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    shape("Gentle rise, low", &[[1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    shape("Gentle rise, high", &[[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    shape("Gentle fall, high", &[[0.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    shape("Gentle fall, low", &[[0.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    shape("Falling slope", &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    shape("Ceiling slope, left", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
    shape("Ceiling slope, right", &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]),
];

impl Preset {
    fn outline(self, size: DVec2) -> Vec<DVec2> {
        self.corners.iter().map(|corner| DVec2::from(*corner) * size).collect()
    }

    pub fn give_to(self, tile: &mut Tile, size: DVec2) {
        tile.collision = self.collision;
        tile.outlines =
            Vec::from_iter((self.collision == TileCollision::Outline).then(|| self.outline(size)));
    }
}

/// A button for each preset. Returns the one that was clicked.
pub fn presets(ui: &mut Ui) -> Option<Preset> {
    let mut clicked = None;
    ui.add_space(4.0);
    for row in PRESETS.chunks(4) {
        ui.horizontal(|ui| {
            for preset in row {
                let (rect, response) = ui.allocate_exact_size(vec2(27.0, 27.0), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, preset.name));
                let fill = if response.hovered() { theme::HOVER } else { theme::FIELD };
                ui.painter().rect_filled(rect, theme::RADIUS, fill);
                let face = rect.shrink(5.0);
                ui.painter().rect_filled(face, 0, theme::PANEL);
                let corners = preset.outline(DVec2::splat(face.width().into())).into_iter();
                let corners = corners.map(|corner| face.min + points(corner)).collect();
                ui.painter().add(Shape::convex_polygon(corners, theme::GOOD, egui::Stroke::NONE));
                let tip = format!("{}: makes it the chosen tiles' collision.", preset.name);
                clicked =
                    clicked.or(response.described(preset.name, &tip).clicked().then_some(*preset));
            }
        });
    }
    clicked
}

/// A corner of an outline or, if it `is_new`, the middle of the side that leads to it.
#[derive(Clone, Copy)]
struct Handle {
    outline: usize,
    corner: usize,
    is_new: bool,
    at: DVec2,
}

fn handles(outlines: &[Vec<DVec2>]) -> Vec<Handle> {
    let mut handles = Vec::new();
    for (outline, corners) in outlines.iter().enumerate() {
        let before = corners.last().into_iter().chain(corners);
        for (corner, (at, before)) in corners.iter().zip(before).enumerate() {
            handles.push(Handle { outline, corner, is_new: false, at: *at });
            handles.push(Handle { outline, corner, is_new: true, at: at.midpoint(*before) });
        }
    }
    handles
}

/// Where in `room` to show a tile of that many `pixels`, so that its outlines fit too.
pub fn place(ui: &Ui, response: &Response, room: Rect, tile: &Tile, pixels: DVec2) -> Rect {
    let corners = tile.outlines.iter().flatten().filter(|_| tile.is_shaped());
    let now = corners.fold((DVec2::ZERO, pixels), |(min, max), at| (min.min(*at), max.max(*at)));
    // The picture mustn't change size under a corner that is being dragged.
    let (min, max) = ui.data_mut(|data| {
        let shown = data.get_temp_mut_or(response.id.with("shown"), now);
        if !response.dragged() && !response.drag_stopped() {
            *shown = now;
        }
        *shown
    });
    let scale = (room.size() / points(max - min)).min_elem();
    Rect::from_min_size(room.center() - points(min.midpoint(max)) * scale, points(pixels) * scale)
}

/// Draws the collision of a tile that is shown in `rect`. Corners can be dragged as far as `room`. Returns its outlines if they were changed.
pub fn edit(
    ui: &Ui,
    response: Response,
    (rect, room): (Rect, Rect),
    tile: &Tile,
    pixels: DVec2,
) -> Option<Vec<Vec<DVec2>>> {
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tile outline"));
    let screen = |pixel: DVec2| rect.min + rect.size() * points(pixel / pixels);
    let mut outlines = match tile.collision {
        _ if tile.is_shaped() => tile.outlines.clone(),
        TileCollision::Nothing | TileCollision::Outline => Vec::new(),
        TileCollision::Full => vec![shape("", SQUARE).outline(pixels)],
        TileCollision::OneWay => {
            ui.painter().hline(rect.x_range(), rect.top(), (3.0, theme::GOOD));
            Vec::new()
        }
    };
    let handles = handles(&outlines);
    let near = |at: Pos2| {
        let distance = |handle: &Handle| screen(handle.at).distance(at);
        let close = handles.iter().copied().filter(|handle| distance(handle) <= GRAB);
        close.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let hovered = response.hover_pos().and_then(near);
    let color = match tile.collision {
        TileCollision::Nothing if tile.hazard => theme::ERROR,
        TileCollision::Nothing => theme::ACCENT,
        TileCollision::Full | TileCollision::OneWay | TileCollision::Outline => theme::GOOD,
    };
    for outline in &outlines {
        let corners: Vec<Pos2> =
            outline.iter().chain(outline.first()).copied().map(screen).collect();
        if tile.collision == TileCollision::OneWay {
            ui.painter().extend(Shape::dashed_line(&corners, (1.0, color), 3.0, 3.0));
        } else {
            ui.painter()
                .add(Shape::closed_line(corners.into_iter().skip(1).collect(), (1.5, color)));
        }
    }
    if tile.collision == TileCollision::OneWay {
        // Parts run clockwise, so their tops run to the right.
        for part in union_parts(&outlines) {
            let sides = part.iter().zip(part.iter().cycle().skip(1));
            for (from, to) in sides.filter(|(from, to)| to.x > from.x) {
                ui.painter().line_segment([screen(*from), screen(*to)], (3.0, color));
            }
        }
    }
    for handle in &handles {
        let color = if hovered.is_some_and(|it| it.at == handle.at) { theme::TEXT } else { color };
        ui.painter().circle_filled(screen(handle.at), if handle.is_new { 2.0 } else { 4.0 }, color);
    }
    let tip =
        "Drag a corner to move it, or a side's middle to add one. Right-click removes a corner.";
    let response = response.on_hover_text(tip);

    if let Some(handle) = hovered.filter(|it| response.secondary_clicked() && !it.is_new) {
        outlines.get_mut(handle.outline).filter(|corners| corners.len() > 3)?.remove(handle.corner);
        return Some(outlines);
    }
    if response.drag_started() {
        let grabbed = ui.input(|input| input.pointer.press_origin()).and_then(near);
        ui.data_mut(|data| data.insert_temp(response.id, grabbed));
        if let Some(handle) = grabbed.filter(|handle| handle.is_new) {
            outlines.get_mut(handle.outline)?.insert(handle.corner, handle.at);
        }
    }
    let pointer = response
        .interact_pointer_pos()
        .filter(|_| response.dragged() || response.drag_stopped())?;
    let grabbed = ui.data(|data| data.get_temp::<Option<Handle>>(response.id))??;
    let share = (room.clamp(pointer) - rect.min) / rect.size();
    *outlines.get_mut(grabbed.outline)?.get_mut(grabbed.corner)? =
        (DVec2::new(share.x.into(), share.y.into()) * pixels).round();
    Some(outlines)
}
