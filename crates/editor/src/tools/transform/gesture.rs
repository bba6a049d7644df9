//! Clicks and drags in the scene: selecting, moving, turning, scaling and pulling handles.

use belfry_scene::NodeId;
use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::DVec2;

use super::{
    TransformTool,
    clicks::{click, select_for_menu},
    drag::{Drag, Gesture},
    fields::{nudge, set, starts},
    handles::{self, Handle, HandleKind},
    overlay,
    picking::{self, Depth},
};
use crate::{
    forms,
    session::{Canvas, Session, TransformMode, ViewportOptions},
    theme,
    widgets::tag,
};

/// How near, in points, the pointer must come to a handle.
const GRAB: f32 = 6.0;

impl TransformTool {
    fn handles(&self, session: &Session, canvas: Canvas, options: &ViewportOptions) -> Vec<Handle> {
        let scene = &session.document().scene;
        match session.selection()[..] {
            [id] if session.viewport.mode == TransformMode::Move
                && session.viewport.shows_gizmos()
                && let Some(node) = scene.node(id) =>
            {
                handles::of(node, scene.world_from_node(id), options.gizmos, canvas.zoom)
            }
            _ => Vec::new(),
        }
    }

    fn handle_at(
        &self,
        session: &Session,
        canvas: Canvas,
        options: &ViewportOptions,
        at: Pos2,
    ) -> Option<Handle> {
        let distance = |handle: &Handle| handle.distance(canvas, at);
        self.handles(session, canvas, options)
            .into_iter()
            .filter(|handle| distance(handle) <= GRAB)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        mut canvas: Canvas,
        options: &ViewportOptions,
    ) {
        if let Some(at) = ui
            .input(|input| input.pointer.press_origin())
            .filter(|_| response.drag_started_by(PointerButton::Primary))
        {
            self.gesture = Some(Gesture {
                from: canvas.world(at),
                drag: self.begin(ui, session, canvas, options, at),
                readout: String::new(),
            });
            // The press may have selected a node that is On Screen.
            canvas = self.canvas(canvas, session);
            self.gesture.iter_mut().for_each(|it| it.from = canvas.world(at));
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.gesture = None;
        }
        let on_handle = response.secondary_clicked()
            && response
                .hover_pos()
                .is_some_and(|at| self.handle_at(session, canvas, options, at).is_some());
        // The frame on which the button comes up may bring a last move with it.
        if let Some((gesture, pointer)) =
            self.gesture.as_mut().zip(ui.input(|input| input.pointer.latest_pos()))
        {
            gesture.follow(ui, session, canvas, options, pointer);
            session.viewport.hint = "Esc cancels. Ctrl inverts snapping. Shift keeps a move to one axis, and a scale even.".into();
        } else if let Some(at) = response.hover_pos() {
            self.hover(ui, response, session, canvas, options, at);
        }
        if !response.dragged_by(PointerButton::Primary) {
            self.gesture = None;
        }
        if !on_handle {
            response.context_menu(|ui| {
                forms::reach_menu(ui, session);
                forms::node_menu(ui, session, session.target());
            });
        }
    }

    fn hover(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        canvas: Canvas,
        options: &ViewportOptions,
        at: Pos2,
    ) {
        let handle = self.handle_at(session, canvas, options, at);
        if let Some(handle) = &handle {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            let more = match handle.kind {
                HandleKind::Corner { new: true, .. } | HandleKind::PathPoint { new: true, .. } => {
                    " This adds a point."
                }
                HandleKind::Corner { .. } | HandleKind::PathPoint { .. } => {
                    " Right-click removes this point."
                }
                HandleKind::BoxSide { .. }
                | HandleKind::AnchoredSide { .. }
                | HandleKind::CircleEdge { .. }
                | HandleKind::RopeEnd
                | HandleKind::Radius
                | HandleKind::Waterline => "",
            };
            session.viewport.hint = format!("Drag to change the {}.{more}", handle.name());
        }
        if let Some(change) =
            handle.as_ref().and_then(Handle::removed).filter(|_| response.secondary_clicked())
        {
            set(session, "Remove a point", vec![(session.target(), change)]);
        }
        if response.secondary_clicked() && handle.is_none() {
            session.tuning.reach.pointed = session.viewport.pointer.unwrap_or(canvas.world(at));
            select_for_menu(session, canvas, at);
        }
        if response.clicked() && handle.is_none() {
            click(ui, session, canvas, at);
        }
        if !session.is_playing() && ui.memory(|memory| memory.focused().is_none()) {
            nudge(ui, session, options);
        }
    }

    fn begin(
        &self,
        ui: &Ui,
        session: &mut Session,
        canvas: Canvas,
        options: &ViewportOptions,
        at: Pos2,
    ) -> Drag {
        if let Some(handle) = self.handle_at(session, canvas, options, at) {
            return Drag::Pulling(session.target(), Box::new(handle));
        }
        let (selection, hits) = (session.selection(), picking::under(session, canvas, at));
        let scene = &session.document().scene;
        let axes = tool_origin(session, canvas).and_then(|origin| overlay::axes_at(origin, at));
        let is_selected =
            |id: NodeId| scene.lineage(id).any(|id| id != scene.root() && selection.contains(&id));
        let on_selection = hits
            .iter()
            .any(|(id, depth)| is_selected(*id) && (*depth == Depth::Thing || hits[0].0 == *id));
        let adding = ui.input(|input| input.modifiers.shift);
        if axes.is_none()
            && !on_selection
            && (session.viewport.mode == TransformMode::Move || selection.is_empty())
        {
            match hits.first() {
                Some((id, Depth::Thing)) if !adding => session.select(vec![*id]),
                _ => return Drag::Boxing { kept: if adding { selection } else { Vec::new() } },
            }
        }
        let pivot = session.document().scene.world_position(session.target());
        Drag::Transforming {
            tool: session.viewport.mode,
            nodes: starts(session),
            pivot,
            axes: axes.unwrap_or(DVec2::ONE),
        }
    }

    /// The tool's arrows or ring, the handles, and what a drag has come to.
    pub(super) fn draw_tool(
        &self,
        ui: &Ui,
        session: &Session,
        canvas: Canvas,
        options: &ViewportOptions,
    ) {
        let pointer = ui.input(|input| input.pointer.latest_pos());
        if let Some(origin) = tool_origin(session, canvas) {
            overlay::tool(
                ui,
                session.viewport.mode,
                origin,
                pointer.filter(|_| self.gesture.is_none()),
            );
        }
        for handle in self.handles(session, canvas, options).iter().rev() {
            let is_hovered =
                pointer.is_some_and(|pointer| handle.distance(canvas, pointer) <= GRAB);
            overlay::handle(ui, handle.drawn_at(canvas), handle, is_hovered);
        }
        match self.gesture.as_ref().zip(pointer) {
            Some((Gesture { from, drag: Drag::Boxing { .. }, .. }, pointer)) => {
                ui.painter().rect(
                    Rect::from_two_pos(canvas.screen(*from), pointer),
                    0,
                    theme::ACCENT.gamma_multiply(0.12),
                    (1.0, theme::ACCENT),
                    egui::StrokeKind::Inside,
                );
            }
            Some((gesture, pointer)) if !gesture.readout.is_empty() => {
                tag(ui, pointer + vec2(0.0, -22.0), &gesture.readout, theme::TEXT)
            }
            _ => {}
        }
    }
}

/// Where the tool's arms start. In Play there are none: they would be taken for a body's Velocity.
fn tool_origin(session: &Session, canvas: Canvas) -> Option<Pos2> {
    let id = session
        .selection()
        .pop()
        .filter(|_| !session.is_playing() && session.viewport.shows_gizmos())?;
    Some(canvas.screen(session.document().scene.world_position(id)))
}
