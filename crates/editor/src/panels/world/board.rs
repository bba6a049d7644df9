//! The levels where they lie, and dragging them.

use belfry_edit::world;
use belfry_scene::{AssetPath, Scene};
use egui::{Color32, PointerButton, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use glam::DVec2;

use super::{WorldPanel, survey::Survey};
use crate::{
    session::{Canvas, Request, Session},
    theme,
    widgets::{self, Described},
};

/// How near an edge must come to another's to meet it, in points.
const SNAP: f64 = 10.0;

pub struct Drag {
    level: AssetPath,
    /// Where the pointer holds it, from its origin.
    grip: DVec2,
    origin: DVec2,
}

struct Placed<'a> {
    path: &'a AssetPath,
    origin: DVec2,
    /// In its own space.
    own: [DVec2; 2],
}

impl Placed<'_> {
    fn corners(&self) -> [DVec2; 2] {
        self.own.map(|it| it + self.origin)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let ([a, b], [c, d]) = (self.corners(), other.corners());
        self.path != other.path && a.cmplt(d).all() && c.cmplt(b).all()
    }
}

impl WorldPanel {
    pub(super) fn board(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        world: &Scene,
        survey: &Survey,
    ) {
        let mut levels = Vec::from_iter(world.levels().map(|(_, path, origin)| Placed {
            path,
            origin,
            own: survey.box_of(path),
        }));
        let all =
            levels.iter().map(Placed::corners).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World map"));
        if response.clicked() {
            self.selected = None;
        }
        let canvas = self.overview.canvas(ui, &response, all.unwrap_or_default());
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        ui.set_clip_rect(rect.intersect(ui.clip_rect()));
        ui.painter().rect_filled(rect, 0, theme::BACKDROP);
        for index in 0..levels.len() {
            self.handle(&ui, session, canvas, &mut levels, index, survey);
        }
        levels.sort_by_key(|it| Some(it.path) == self.selected.as_ref());
        for level in &levels {
            self.paint(
                &ui,
                session,
                canvas,
                level,
                survey,
                levels.iter().any(|it| it.overlaps(level)),
            );
        }
    }

    fn handle(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        canvas: Canvas,
        levels: &mut [Placed<'_>],
        index: usize,
        survey: &Survey,
    ) {
        let (Placed { path, origin, .. }, [min, max]) = (&levels[index], levels[index].corners());
        let (path, origin) = (*path, *origin);
        let response = ui.interact(
            canvas.screen_rect(min, max),
            ui.scope_id().with(index),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, path.stem()));
        let response = response.described(
            format!("Level {}", path.stem()),
            "Double-click to open it, and drag to move it.",
        );
        if response.double_clicked() {
            session.request(Request::Open(path.clone(), None));
        }
        if response.clicked() || response.drag_started_by(PointerButton::Primary) {
            self.selected = Some(path.clone());
        }
        if let Some(at) = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            self.drag = Some(Drag { level: path.clone(), grip: canvas.world(at) - origin, origin });
            self.overview.pan(canvas, egui::Vec2::ZERO);
        } else if response.dragged() && self.drag.is_none() {
            self.overview.pan(canvas, response.drag_delta());
        }
        let Some(drag) = self.drag.as_mut().filter(|it| it.level == *path) else { return };
        if let Some(at) = response.interact_pointer_pos() {
            drag.origin = snapped(
                canvas.world(at) - drag.grip,
                levels,
                index,
                survey.cell_of(path),
                SNAP / canvas.zoom,
            );
        }
        levels[index].origin = drag.origin;
        let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if let Some(drag) =
            self.drag.take_if(|_| is_cancelled || !response.dragged()).filter(|_| !is_cancelled)
        {
            let moved =
                self.edit(session, |it| world::place(it, &drag.level, drag.origin).map(drop));
            session.checked(moved);
        }
    }

    fn paint(
        &self,
        ui: &Ui,
        session: &Session,
        canvas: Canvas,
        level: &Placed<'_>,
        survey: &Survey,
        overlaps: bool,
    ) {
        let ([min, max], view) = (level.corners(), survey.levels.get(level.path));
        let rect = canvas.screen_rect(min, max);
        match view.and_then(|it| it.picture.as_ref()) {
            Some(picture) => {
                _ = ui.painter().image(
                    picture.id(),
                    rect,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                )
            }
            None => _ = ui.painter().rect_filled(rect, 0, theme::FIELD),
        }
        let fault = view.and_then(|it| it.fault).or(overlaps.then_some("overlaps another"));
        let stroke = match () {
            () if fault.is_some() => (2.0, theme::WARNING),
            () if self.selected.as_ref() == Some(level.path) => (2.0, theme::ACCENT),
            () if session.document().path == *level.path => (2.0, theme::GOOD),
            () => (1.0, theme::TEXT_FAINT),
        };
        ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
        let name =
            fault.map_or(level.path.stem().into(), |it| format!("{} {it}", level.path.stem()));
        let color = if fault.is_some() { theme::WARNING } else { theme::TEXT };
        if rect.width() > 40.0 && rect.height() > 22.0 {
            let (text, corner) = (
                widgets::line_galley(ui, &name, theme::small(), color, rect.width() - 12.0),
                rect.min + vec2(6.0, 4.0),
            );
            ui.painter().rect_filled(
                Rect::from_min_size(corner, text.size()).expand2(vec2(3.0, 1.0)),
                2,
                theme::BACKDROP.gamma_multiply(0.85),
            );
            ui.painter().galley(corner, text, color);
        }
    }
}

/// On each axis, with an edge on another level's if one is within `reach`, and otherwise on a whole cell.
fn snapped(wanted: DVec2, levels: &[Placed<'_>], index: usize, cell: DVec2, reach: f64) -> DVec2 {
    let along = |axis: usize| {
        let others =
            levels.iter().filter(|it| it.path != levels[index].path).flat_map(Placed::corners);
        let meetings =
            others.flat_map(|other| levels[index].own.map(|own| other[axis] - own[axis]));
        let distance = |it: &f64| (it - wanted[axis]).abs();
        let nearest = meetings
            .filter(|it| distance(it) <= reach)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or((wanted[axis] / cell[axis]).round() * cell[axis]) + 0.0
    };
    DVec2::new(along(0), along(1))
}
