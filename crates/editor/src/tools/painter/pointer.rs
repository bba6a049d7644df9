//! Strokes in the Viewport, and what the next one would do.

use belfry_edit::{
    EditError,
    tiles::{Block, Brush, Paint, Stroke, Surface, Tool, layers, rules},
};
use belfry_scene::tiles::{CellRect, Grid, Tilemap};
use egui::{CursorIcon, Event, PointerButton, Pos2, Response, Ui};
use glam::IVec2;

use super::{Painter, Target, size_text, tools};
use crate::session::{Canvas, Session, Severity};

/// A preview of more cells than this is an outline alone, so the pointer stays quick.
const MAX_PREVIEW_CELLS: i64 = 260 * 260;
/// A larger one leaves out what rules would draw.
const MAX_RULED_CELLS: i64 = 48 * 48;
const PREVIEW_FILL_REACH: i32 = 128;

pub struct Drag {
    pub stroke: Stroke,
    /// The layer as it was, for Esc. Play has no history to take it from.
    before: Grid,
}

pub struct Preview {
    made_for: (Stroke, Brush, Grid),
    /// The layer as the stroke would leave it.
    pub cells: Option<Grid>,
    /// The whole map as it would, if rules would draw on it.
    pub ruled: Option<Tilemap>,
    pub outline: Vec<CellRect>,
    pub refusal: Option<EditError>,
}

impl Painter {
    /// Follows the pointer over the scene, and paints if Paint mode is on.
    pub fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        canvas: Canvas,
        panning: bool,
    ) {
        self.hovered = None;
        let Some(target) = self.last_rect.and_then(|_| self.target(session)) else {
            self.drag = None;
            return;
        };
        let cell_at = |at: Pos2| target.cell_at(canvas.world(at));
        let (latest, shift) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers.shift));
        self.hovered = latest.filter(|_| response.contains_pointer()).and_then(cell_at);
        if !self.is_painting() {
            (self.drag, self.preview) = (None, None);
            return;
        }
        let is_ours = |at: Pos2| {
            let on_top = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
            canvas.rect.contains(at) && on_top && !panning && !egui::Popup::is_any_open(ui.ctx())
        };
        // Every event counts, in order, so that a slow frame cuts no corner off a fast stroke.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(at) => self.drag_to(cell_at(at), shift),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    if !pressed {
                        self.drag_to(cell_at(pos), modifiers.shift);
                        self.finish(session);
                    } else if let Some(cell) = cell_at(pos).filter(|_| is_ours(pos)) {
                        self.begin(session, cell, modifiers.shift);
                    }
                }
                _ => {}
            }
        }
        // The view may have moved under a pointer that hasn't.
        self.drag_to(latest.and_then(cell_at), shift);
        if !ui.input(|input| input.pointer.primary_down()) {
            self.finish(session);
        } else if let Some(mut drag) = self.drag.take_if(|drag| drag.stroke.is_freehand()) {
            self.apply(session, &target, &drag.stroke);
            drag.stroke.go_on();
            self.drag = Some(drag);
        }
        if let Some(cell) =
            self.hovered.filter(|_| response.secondary_clicked() && self.drag.is_none())
        {
            self.pick(session, &target, CellRect::between(cell, cell));
        }
        let aims = !panning && !egui::DragAndDrop::has_any_payload(ui.ctx());
        self.look_ahead(session, self.hovered.filter(|_| aims), shift);
        if let Some(cell) = self.hovered.filter(|_| aims && !response.dragged()) {
            let carries = self.selection.is_some_and(|rect| rect.contains(cell));
            ui.ctx().set_cursor_icon(if carries {
                CursorIcon::Move
            } else {
                CursorIcon::Crosshair
            });
        }
    }

    fn begin(&mut self, session: &mut Session, cell: IVec2, shift: bool) {
        let Some(target) = self.target(session) else { return };
        session.tab_mut().open.history.commit();
        let stroke = Stroke::begin(self.tool, cell, shift, self.selection);
        self.drag = Some(Drag { stroke, before: target.cells() });
    }

    fn drag_to(&mut self, cell: Option<IVec2>, shift: bool) {
        if let Some((drag, cell)) = self.drag.as_mut().zip(cell) {
            drag.stroke.move_to(cell, shift);
        }
    }

    fn finish(&mut self, session: &mut Session) {
        let Some(Drag { stroke, .. }) = self.drag.take() else { return };
        let Some(target) = self.target(session) else { return };
        let done = !stroke.edits() || self.apply(session, &target, &stroke);
        match stroke.tool() {
            Tool::Pick => self.pick(session, &target, stroke.rect()),
            Tool::Select if done => self.selection = Some(stroke.rect()),
            Tool::Select
            | Tool::Brush
            | Tool::Line
            | Tool::Rectangle
            | Tool::Fill
            | Tool::Stamp
            | Tool::Erase => {}
        }
        session.tab_mut().open.history.commit();
    }

    /// Takes back the stroke under way, and says whether there was one.
    pub(super) fn cancel(&mut self, session: &mut Session, target: &Target) -> bool {
        let Some(Drag { stroke, before }) = self.drag.take() else { return false };
        if stroke.is_freehand() {
            target.edit_layer(session, &step_name(&stroke), target.layer, |layer| {
                layer.cells = before
            });
        }
        true
    }

    fn apply(&self, session: &mut Session, target: &Target, stroke: &Stroke) -> bool {
        let brush = &self.brush;
        let mark = target.paint(session, &step_name(stroke), &brush.paint, |surface| {
            refuse_paintless(target, stroke, brush)?;
            let mark = stroke.mark(surface, brush, &target.map, Stroke::FILL_REACH)?;
            stroke.apply(surface, brush, &mark).map(|()| mark)
        });
        if let Some(CellRect { min, max }) = mark.as_ref().and_then(|mark| mark.stopped_at) {
            let bound = format!("columns {} to {} and rows {} to {}", min.x, max.x, min.y, max.y);
            session
                .say(Severity::Warning, format!("The region is open, so Fill stopped at {bound}."));
        }
        mark.is_some()
    }

    fn pick(&mut self, session: &mut Session, target: &Target, rect: CellRect) {
        let Some(block) = session.checked(Block::lift(&target.cells(), rect)) else { return };
        let first = block.cells().get(IVec2::ZERO);
        let is_single = rect.min == rect.max;
        let said = match is_single {
            true if first.is_empty() => "Picked an empty cell, which erases".into(),
            true => format!("Picked {}", target.describe(first)),
            false => format!("Lifted {}", size_text(block.size())),
        };
        session.say(Severity::Info, said);
        if let Some((tileset, tile)) = first.tile().filter(|_| is_single) {
            self.palette.reveal(tileset, tile);
        }
        self.brush.paint = Paint::Block(block);
    }

    fn look_ahead(&mut self, session: &Session, aim: Option<IVec2>, shift: bool) {
        let stroke = (self.drag.as_ref().map(|drag| drag.stroke.clone()))
            .or(aim.map(|cell| Stroke::begin(self.tool, cell, shift, self.selection)));
        let Some((stroke, target)) = stroke.zip(self.target(session)) else {
            self.preview = None;
            return;
        };
        let made_for = (stroke, self.brush.clone(), target.cells());
        let refusal = (target.layer().filter(|_| made_for.0.edits()))
            .and_then(|layer| layers::refuse_unpaintable(layer).err());
        let kept =
            self.preview.take().filter(|it| it.made_for == made_for && it.refusal == refusal);
        self.preview = Some(kept.unwrap_or_else(|| Preview::new(&target, made_for, refusal)));
    }
}

impl Preview {
    fn new(target: &Target, made_for: (Stroke, Brush, Grid), refusal: Option<EditError>) -> Self {
        let (stroke, brush, cells) = &made_for;
        let mut surface = Surface::new(cells.clone(), &target.tilesets(), &brush.paint);
        let (mut outline, mut count) = (vec![stroke.rect()], 0);
        let tried = refusal.map_or(refuse_paintless(target, stroke, brush), Err).and_then(|()| {
            let mark = stroke.mark(&surface, brush, &target.map, PREVIEW_FILL_REACH)?;
            outline = mark.region.rects();
            count = mark.region.cell_count();
            let is_small = count <= MAX_PREVIEW_CELLS;
            is_small.then(|| stroke.apply(&mut surface, brush, &mark)).transpose()
        });
        let cells = matches!(tried, Ok(Some(()))).then_some(surface.cells);
        let has_rules =
            count <= MAX_RULED_CELLS && target.map.layers.iter().any(|it| it.rules.is_some());
        let ruled = cells.clone().filter(|_| has_rules).and_then(|cells| {
            let mut map = Tilemap::clone(&target.map);
            map.layers.get_mut(target.layer)?.cells = cells;
            // The stroke itself says why, if the rules can't be used.
            rules::redraw(&mut map, &target.map).ok().map(|()| map)
        });
        Self { cells, ruled, outline, refusal: tried.err(), made_for }
    }
}

/// Refuses to paint tiles that nobody could see.
fn refuse_paintless(target: &Target, stroke: &Stroke, brush: &Brush) -> Result<(), EditError> {
    let reason = match &brush.paint {
        _ if !tools::uses_ink(stroke.tool()) => return Ok(()),
        _ if target.map.tilesets.is_empty() => "This map has no tiles yet. Add some under Tileset.",
        Paint::Terrain(id) if target.terrain(*id).is_none_or(|it| it.tiles.is_empty()) => {
            "That terrain has no tiles. Choose a tile or another terrain."
        }
        Paint::Terrain(_) | Paint::Block(_) => return Ok(()),
    };
    Err(EditError::Refused(reason.into()))
}

fn step_name(stroke: &Stroke) -> String {
    match stroke.tool() {
        Tool::Select => "Move tiles".into(),
        tool => format!("{} tiles", tools::about(tool).label),
    }
}
