//! Panning, zooming, framing, and looking through the game's camera.

use belfry_edit::align;
use belfry_render::node_outlines;
use belfry_runtime::{CameraView, World};
use belfry_scene::{Document, NodeId, Scene, ScreenBox, components::Camera};
use egui::{Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use glam::DVec2;

use super::Viewport;
use crate::session::{Canvas, Session, ViewCamera, platform_path};

/// The wheel and the zoom keys go through these.
const ZOOMS: [f64; 19] = [
    0.02, 0.03, 0.05, 0.08, 0.125, 0.18, 0.25, 0.35, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0,
    16.0, 32.0,
];

/// Up to this share of the game's picture is cut off, rather than shrinking it below a pixel for each unit.
const MAX_CROPPED: f64 = 0.1;

/// Framing something small stops here, so that what is round it still shows.
const MAX_FRAMING_ZOOM: f64 = 4.0;

impl Viewport {
    pub(super) fn follow_game(&mut self, session: &Session, now: f64) {
        self.running = session.play.as_ref().and_then(|play| {
            let frame = self.smoother.frame(play.world(), play.view(), play.clock, now);
            (!play.is_paused()).then_some(frame)
        });
    }

    /// What the game's camera sees now, or would see on step 0.
    pub(super) fn game_view(&mut self, session: &Session) -> CameraView {
        if let Some(world) = session.world() {
            return self.running.as_ref().map_or(world.camera(), |(_, camera)| *camera);
        }
        let document = session.document();
        self.first_view.take_if(|(seen, ..)| seen != document);
        self.first_view
            .get_or_insert_with(|| {
                let world = World::new(document.clone(), session.scripts.clone());
                (document.clone(), world.camera(), world.screen())
            })
            .1
    }

    /// Starting a World takes time, so it is spared unless something is On Screen or a Camera is selected, and in each frame of a drag.
    fn game_screen(&mut self, session: &Session) -> ScreenBox {
        let scene = &session.document().scene;
        let has_camera = || session.selection().into_iter().any(|id| is_camera(scene, id));
        if !session.is_playing() && !self.on_screen.any_in(scene) && !has_camera() {
            return ScreenBox::default();
        }
        if let Some((.., screen)) =
            self.first_view.as_ref().filter(|_| self.is_pressed && !session.is_playing())
        {
            return *screen;
        }
        let center = self.game_view(session).center;
        let screen = session.world().map(World::screen).or(self.first_view.as_ref().map(|it| it.2));
        ScreenBox { center, ..screen.unwrap_or_default() }
    }

    pub(super) fn make_canvas(
        &mut self,
        session: &mut Session,
        rect: Rect,
        pixels_per_point: f32,
    ) -> Canvas {
        let size = DVec2::new(rect.width().into(), rect.height().into());
        let camera = match session
            .tab()
            .view
            .camera
            .filter(|camera| camera.center.is_finite() && camera.zoom > 0.0)
        {
            Some(ViewCamera { center, zoom }) if !session.viewport.look_through => {
                ViewCamera { center: center - self.covered_shift(zoom), zoom }
            }
            _ => {
                let view = self.game_view(session);
                let zoom = (size / view.size).min_element();
                if session.viewport.look_through {
                    let (scale, own_zoom) =
                        (f64::from(pixels_per_point), session.document().show.zoom);
                    let (room, least) = (size * scale, view.size * own_zoom);
                    let is_nearly_enough = room.cmpge(least * (1.0 - MAX_CROPPED)).all();
                    let room = if is_nearly_enough { room.max(least) } else { room };
                    let (_, shown) = belfry_player::letterbox(view, own_zoom, room);
                    ViewCamera { center: view.center, zoom: shown.zoom / scale }
                } else {
                    self.look(session, view.center, level_below(zoom));
                    ViewCamera { center: view.center, zoom: level_below(zoom) }
                }
            }
        };
        let mut canvas = Canvas::new(rect, camera, pixels_per_point);
        if let Some(((view, camera), world)) = self.running.as_mut().zip(session.world()) {
            self.aligner.align(world, view, camera, canvas.view().zoom);
            canvas.center =
                if session.viewport.look_through { camera.center } else { canvas.center };
        }
        canvas.game_screen = self.game_screen(session);
        *session.viewport.canvas.insert(canvas)
    }

    /// From the middle of what shows to where the middle would be with no timeline.
    fn covered_shift(&self, zoom: f64) -> DVec2 {
        DVec2::Y * self.covered / 2.0 / zoom
    }

    /// Moves the editor's own camera, which leaves the game's.
    fn look(&mut self, session: &mut Session, center: DVec2, zoom: f64) {
        let zoom = zoom.clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]);
        session.tab_mut().view.camera =
            Some(ViewCamera { center: center + self.covered_shift(zoom), zoom });
        session.viewport.look_through = false;
        session
            .viewport
            .canvas
            .iter_mut()
            .for_each(|canvas| (canvas.center, canvas.zoom) = (center, zoom));
    }

    /// Pans and zooms by this frame's input. Says whether the primary button is panning, or is about to.
    pub(super) fn pan_and_zoom(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
    ) -> bool {
        let by_space = !session.is_playing()
            && !self.tools.iter().any(|tool| tool.borrow().is_dragging())
            && !ui.ctx().text_edit_focused()
            && ui.input(|input| input.key_down(Key::Space));
        let dragging =
            response.dragged() && (by_space || !response.dragged_by(PointerButton::Primary));
        let mut pan = if dragging { response.drag_delta() } else { Vec2::ZERO };
        if dragging || (by_space && response.hovered()) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let mut pinch = 1.0;
        for event in ui
            .input(|input| input.events.clone())
            .into_iter()
            .filter(|_| response.contains_pointer())
        {
            match event {
                // A wheel turns by lines, and zooms; two fingers on a touchpad move by points, and pan.
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                    if modifiers.command =>
                {
                    pinch *= (delta.y / 200.0).exp()
                }
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => pan += delta,
                Event::MouseWheel { delta, .. } => self.wheel += delta.y,
                Event::Zoom(factor) => pinch *= factor,
                _ => {}
            }
        }
        let levels = self.wheel.trunc();
        self.wheel -= levels;
        if let Some(canvas) = session.viewport.canvas.filter(|_| pan != Vec2::ZERO) {
            self.look(
                session,
                canvas.center - DVec2::new(pan.x.into(), pan.y.into()) / canvas.zoom,
                canvas.zoom,
            );
        }
        if let Some((canvas, pointer)) = session
            .viewport
            .canvas
            .zip(response.hover_pos())
            .filter(|_| levels != 0.0 || pinch != 1.0)
        {
            self.zoom_at(
                session,
                pointer,
                level_from(canvas.zoom, levels as i32) * f64::from(pinch),
            );
        }
        by_space
    }

    /// What is under `fixed` stays there.
    fn zoom_at(&mut self, session: &mut Session, fixed: Pos2, zoom: f64) {
        let Some(canvas) = session.viewport.canvas else { return };
        let (zoom, offset) =
            (zoom.clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]), fixed - canvas.rect.center());
        self.look(
            session,
            canvas.center
                + DVec2::new(offset.x.into(), offset.y.into()) * (1.0 / canvas.zoom - 1.0 / zoom),
            zoom,
        );
    }

    pub(super) fn zoom_to(&mut self, session: &mut Session, zoom: f64) {
        session
            .viewport
            .canvas
            .into_iter()
            .for_each(|canvas| self.look(session, canvas.center, zoom));
    }

    pub(super) fn zoom_by(&mut self, session: &mut Session, levels: i32) {
        session
            .viewport
            .canvas
            .into_iter()
            .for_each(|canvas| self.look(session, canvas.center, level_from(canvas.zoom, levels)));
    }

    /// With nothing selected, it frames the whole scene.
    pub(super) fn frame_selection(&mut self, session: &mut Session) {
        let (document, selection) = (session.document(), session.selection());
        let ids = if selection.is_empty() { vec![document.scene.root()] } else { selection };
        if let Some((min, max)) =
            session.viewport.canvas.and_then(|canvas| bounds(session, canvas, &ids))
        {
            self.frame_box(session, min, max);
        }
    }

    pub(super) fn frame_box(&mut self, session: &mut Session, min: DVec2, max: DVec2) {
        if let Some(canvas) = session.viewport.canvas {
            let room = (canvas.size() - 32.0).max(DVec2::ONE);
            self.look(
                session,
                min.midpoint(max),
                level_below((room / (max - min)).min_element().min(MAX_FRAMING_ZOOM)),
            );
        }
    }
}

fn is_camera(scene: &Scene, id: NodeId) -> bool {
    scene.node(id).is_some_and(|node| node.get::<Camera>().is_some())
}

/// Round all that the nodes and their descendants show, occupy or travel to; failing that, round their Positions.
fn bounds(session: &Session, canvas: Canvas, ids: &[NodeId]) -> Option<(DVec2, DVec2)> {
    let document = session.document();
    let all = || ids.iter().flat_map(|id| document.scene.subtree(*id));
    let views = ids.iter().filter_map(|id| canvas.camera_box(&document.scene, *id));
    align::bounds(views.flat_map(<[DVec2; 2]>::from).chain(all().flat_map(|id| {
        let shift = canvas.center - canvas.for_node(&document.scene, id).center;
        node_outlines(document, id, &session.pictures)
            .into_iter()
            .flatten()
            .chain(path(document, id))
            .map(move |point| point + shift)
    })))
    .or_else(|| align::bounds(all().map(|id| document.scene.world_position(id))))
}

/// Where a Moving Platform starts, and each point of its Path.
fn path(document: &Document, id: NodeId) -> Vec<DVec2> {
    let scene = &document.scene;
    let found = scene.node(id).and_then(|node| platform_path(node, scene.world_from_node(id)));
    let Some((path, world_from_path)) = found else { return Vec::new() };
    let points = [DVec2::ZERO].iter().chain(path).map(|it| world_from_path.transform_point2(*it));
    points.filter(|point| point.is_finite()).collect()
}

fn level_below(zoom: f64) -> f64 {
    ZOOMS.into_iter().rfind(|level| *level <= zoom).unwrap_or(ZOOMS[0])
}

fn level_from(zoom: f64, levels: i32) -> f64 {
    let next = |zoom: f64| {
        if levels > 0 {
            ZOOMS.into_iter().find(|level| *level > zoom)
        } else {
            ZOOMS.into_iter().rfind(|level| *level < zoom)
        }
    };
    (0..levels.unsigned_abs()).fold(zoom, |zoom, _| next(zoom).unwrap_or(zoom))
}
