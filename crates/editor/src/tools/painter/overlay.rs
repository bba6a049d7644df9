//! What the painter adds to the Viewport's picture, and to the status bar.

use belfry_edit::tiles::{Paint, Tool};
use belfry_render::Frame;
use belfry_scene::tiles::CellRect;
use egui::{Color32, Shape, Ui, vec2};
use glam::IVec2;

use super::{Painter, Target, size_text, tools};
use crate::{
    session::{Canvas, Session},
    theme,
    widgets::{counted, origin, tag},
};

/// Cells smaller than this many points get no grid lines.
const MIN_GRID_STEP: f32 = 7.0;
/// A ragged region of more pieces than this shows its tiles and no outline.
const MAX_OUTLINES: usize = 2000;

impl Painter {
    fn shown_target(&mut self, session: &Session) -> Option<Target> {
        self.last_rect.and_then(|_| self.target(session))
    }

    /// Adds to the frame the map's collision, and the layer as the tool would leave it.
    pub(super) fn add_preview(&mut self, session: &Session, frame: &mut Frame) {
        let Some(target) = self.shown_target(session) else { return };
        frame.collision_of = Some(target.node).filter(|_| session.viewport.shows_gizmos());
        frame.focus_layer = self.dim_others.then_some((target.node, target.layer));
        if let Some(cells) = self.preview.as_ref().and_then(|preview| preview.cells.clone())
            && let Some(map) = frame.document.tilemap_mut(&target.path)
            && let Some(layer) = map.layers.get_mut(target.layer)
        {
            layer.cells = cells;
            self.preview.iter().flat_map(|it| &it.ruled).for_each(|ruled| map.clone_from(ruled));
        }
    }

    pub(super) fn set_status(&mut self, session: &mut Session) {
        let Some(target) = self.shown_target(session) else { return };
        let (rects, tiles) = self.collision.count(session.document(), target.node);
        let collision =
            format!("Collision: {} from {}", counted(rects, "rect"), counted(tiles, "tile"));
        let facts = &mut session.viewport.facts;
        facts.insert(0, collision);
        facts.extend(self.hovered.map(|at| {
            format!("Column {}, row {}: {}", at.x, at.y, target.describe(target.cells().get(at)))
        }));
        if self.is_painting() {
            session.viewport.hint = match self.drag {
                Some(_) => "Esc cancels.",
                None => "Right-click picks. Wheel zooms. Middle or right drag pans.",
            }
            .into();
        }
    }

    pub(super) fn draw_cursor(&mut self, ui: &Ui, session: &Session, canvas: Canvas) {
        let Some(target) = self.shown_target(session).filter(|_| self.is_painting()) else {
            return;
        };
        grid(ui, canvas, &target);
        origin(ui, canvas.screen(target.corner(IVec2::ZERO)));
        let outline = |rect: CellRect, color: Color32, fill: f32, width: f32| {
            let corners = target.corners(rect).map(|corner| canvas.screen(corner)).to_vec();
            ui.painter().add(Shape::convex_polygon(
                corners,
                color.gamma_multiply(fill),
                (width, color),
            ));
        };
        if let Some(selection) = self.selection.filter(|_| self.drag.is_none()) {
            outline(selection, theme::ACCENT, 0.18, 1.5);
        }
        let Some(preview) = &self.preview else { return };
        let color = match self.tool {
            _ if preview.refusal.is_some() => theme::ERROR,
            Tool::Erase => theme::ERROR,
            Tool::Pick => theme::WARNING,
            Tool::Brush
            | Tool::Line
            | Tool::Rectangle
            | Tool::Fill
            | Tool::Stamp
            | Tool::Select => theme::ACCENT,
        };
        match preview.outline[..] {
            [only] => outline(only, color, 0.12, 1.5),
            ref many if many.len() <= MAX_OUTLINES => {
                many.iter().for_each(|rect| outline(*rect, color, 0.22, 0.0));
            }
            _ => {}
        }
        let readout = match (&preview.refusal, &self.drag) {
            (Some(refusal), _) => refusal.to_string(),
            (None, Some(drag)) if !drag.stroke.is_freehand() && self.tool != Tool::Fill => {
                size_text(drag.stroke.rect().size())
            }
            _ if self.tool == Tool::Stamp && matches!(self.brush.paint, Paint::Block(_)) => {
                tools::paint_text(&self.brush.paint, &target)
            }
            _ => return,
        };
        if let Some(pointer) = ui.ctx().pointer_latest_pos() {
            tag(ui, pointer + vec2(0.0, -28.0), &readout, theme::TEXT);
        }
    }
}

/// Faint lines between the cells in view.
fn grid(ui: &Ui, canvas: Canvas, target: &Target) {
    let screen = |cell: IVec2| canvas.screen(target.corner(cell));
    let rect = canvas.rect;
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let mut cells = corners.into_iter().filter_map(|corner| target.cell_at(canvas.world(corner)));
    let Some(first) = cells.next() else { return };
    let seen = cells.fold(CellRect::between(first, first), CellRect::including);
    let (min, end) = (seen.min, seen.max + 1);
    let step = |way: IVec2| screen(first).distance(screen(first + way));
    if step(IVec2::X).min(step(IVec2::Y)) < MIN_GRID_STEP || seen.size().max_element() > 2000 {
        return;
    }
    let columns = (min.x..=end.x).map(|x| [min.with_x(x), end.with_x(x)]);
    let rows = (min.y..=end.y).map(|y| [min.with_y(y), end.with_y(y)]);
    for ends in columns.chain(rows) {
        ui.painter().line_segment(ends.map(screen), (1.0, Color32::from_white_alpha(10)));
    }
}
