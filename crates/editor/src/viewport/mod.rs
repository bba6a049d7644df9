//! The scene as it looks, and everything done to it with the pointer.

mod bar;
mod camera;
mod canvas;
mod gesture;
mod handles;
mod overlay;
mod picking;
mod transform;

use belfry_player::{PixelAligner, PointerSpace, Smoother, drawing};
use belfry_render::Frame;
use belfry_runtime::{CameraView, STEPS_PER_SECOND};
use belfry_scene::{AssetKind, AssetPath, Document};
pub use canvas::Canvas;
use egui::{Response, Role, Sense, Ui, UiBuilder, WidgetInfo, emath::GuiRounding};
use glam::DVec2;
pub use overlay::tag;

use crate::{
    painter::Painter, panels::adding, preferences::ViewportOptions, session::Session, theme,
    tuning, widgets,
};

const BAR_HEIGHT: f32 = 27.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Scale,
}

#[derive(Default)]
pub struct Viewport {
    pub tool: Tool,
    pub look_through: bool,
    /// For the status bar: what a drag would do here, and what is under the pointer.
    pub hint: String,
    pub facts: Vec<String>,
    canvas: Option<Canvas>,
    senders: overlay::Senders,
    gesture: Option<gesture::Gesture>,
    /// What the game's camera would see on step 0 of this document.
    first_view: Option<(Document, CameraView)>,
    smoother: Smoother,
    aligner: PixelAligner,
    /// The game and its camera as this frame shows them, while it runs.
    running: Option<(Document, CameraView)>,
    /// Turns of the wheel that don't add up to a zoom level yet.
    wheel: f32,
    /// How much of the scene's foot the timeline covers, in points. The rest doesn't move for it.
    covered: f64,
}

impl Viewport {
    pub fn canvas(&self) -> Option<Canvas> {
        self.canvas
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        options: &mut ViewportOptions,
        painter: &mut Painter,
    ) {
        let background = ui.painter().add(egui::Shape::Noop);
        bar::scene_tabs(ui, session);
        let whole = ui.available_rect_before_wrap();
        let (rect, below) =
            whole.split_top_bottom_at_y((whole.bottom() - BAR_HEIGHT).max(whole.top()));
        let timeline_height = tuning::timeline::height(session, rect.width());
        let (rect, timeline) =
            rect.split_top_bottom_at_y((rect.bottom() - timeline_height).max(rect.top()));
        self.covered = timeline.height().into();
        let rect = rect.intersect(ui.clip_rect()).round_to_pixels(ui.pixels_per_point());
        ui.painter().set(background, widgets::fill_around(rect, ui.clip_rect(), theme::PANEL));
        if rect.size().min_elem() < 2.0 {
            return;
        }
        let response = ui.interact(rect, ui.scope_id().with("scene"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene view"));
        let mut inside = ui.new_child(UiBuilder::new().max_rect(rect));
        inside.set_clip_rect(rect);

        self.follow_game(session, ui.input(|input| input.time));
        let panning = self.steer(&inside, &response, session);
        if let Some((min, max)) = session.tab_mut().box_to_frame.take() {
            self.make_canvas(session, rect, ui.pixels_per_point());
            self.frame_box(session, min, max);
        }
        let canvas = self.make_canvas(session, rect, ui.pixels_per_point());
        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).map(|at| canvas.world(at));
        if let Some(play) = &mut session.play {
            let space = PointerSpace {
                world_from_point: canvas.world_from_screen(),
                camera: self.look_through.then_some(play.world().camera().center),
                takes_presses: !painter.is_painting(),
            };
            play.input.read_pointer(&response, space);
        }
        self.facts = Vec::from_iter(
            pointer.map(|at| format!("x {}, y {}", at.x.floor() + 0.0, at.y.floor() + 0.0)),
        );
        self.hint = "Wheel zooms. Middle or right drag pans. F frames the selection.".into();

        // The scene's place in the drawing order is kept now, and filled once this frame's edits are in.
        let scene_slot = inside.painter().add(egui::Shape::Noop);
        if options.grid {
            overlay::grid(&inside, canvas, options.snap_step);
        }
        painter.point(&inside, &response, session, canvas, panning);
        painter.tell(session, &mut self.hint, &mut self.facts);
        if !panning && !painter.is_painting() {
            self.point(&inside, &response, session, canvas, options);
        }
        take_dropped_file(&inside, &response, session, canvas, options);

        let drawn = self.running.as_ref().map_or(session.document(), |(it, _)| it).clone();
        let mut frame = Frame::new(drawn.clone(), canvas.view());
        (frame.gizmos, frame.selected, frame.pixels_per_point) =
            (options.gizmos, session.selection(), ui.pixels_per_point().into());
        frame.seconds =
            session.world().map_or(0.0, |world| world.steps() as f64 / STEPS_PER_SECOND as f64);
        if self.look_through {
            let size = (self.game_view(session).size * frame.view.zoom).round().as_uvec2();
            frame.screen = Some(belfry_render::View { size, ..frame.view });
        }
        painter.dress(session, &mut frame);
        tuning::overlay::add_ghosts(&mut frame.document, session, canvas);
        inside.painter().set(scene_slot, drawing::scene(ui.ctx(), rect, frame, &session.pictures));
        if self.look_through {
            overlay::letterbox(&inside, canvas, self.game_view(session));
        }
        tuning::overlay::draw(&inside, &response, session, canvas);
        if painter.is_painting() {
            painter.draw(&inside, session, canvas);
        } else {
            overlay::selection(&inside, canvas, session, &drawn, &mut self.senders);
            self.draw_tool(&inside, session, canvas, options);
        }
        if session.is_playing() {
            inside.painter().rect_stroke(rect, 0, (2.0, theme::GOOD), egui::StrokeKind::Inside);
        }

        if timeline_height > 0.0 {
            let builder = UiBuilder::new().id_salt("timeline").max_rect(timeline);
            tuning::timeline::show(&mut ui.new_child(builder), session);
        }
        let layout = egui::Layout::left_to_right(egui::Align::Max);
        bar::show(
            &mut ui.new_child(UiBuilder::new().id_salt("bar").max_rect(below).layout(layout)),
            self,
            session,
            options,
        );
    }
}

/// Where a point lands: on whole units, or on the grid while snapping. Ctrl turns snapping round.
fn snapped(ui: &Ui, options: &ViewportOptions, point: DVec2) -> DVec2 {
    let step = if is_snapping(ui, options) { options.snap_step.max(0.01) } else { 1.0 };
    (point / step).round() * step + 0.0
}

fn is_snapping(ui: &Ui, options: &ViewportOptions) -> bool {
    options.snap != ui.input(|input| input.modifiers.command)
}

/// A picture dragged in from Assets becomes a Sprite, and a scene an instance, beside the selection.
fn take_dropped_file(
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
        .and_then(session.picture_sizes());
    let half = size.unwrap_or(DVec2::splat(8.0 / canvas.zoom)) / 2.0;
    ui.painter().rect_stroke(
        canvas.screen_rect(at - half, at + half),
        0,
        (1.0, theme::ACCENT),
        egui::StrokeKind::Outside,
    );
    overlay::tag(
        ui,
        pointer + egui::vec2(0.0, -22.0),
        &format!("{}, {}", widgets::number_text(at.x), widgets::number_text(at.y)),
        theme::TEXT,
    );
    if response.dnd_release_payload::<AssetPath>().is_some() {
        let (scene, target) = (&session.document().scene, session.target());
        let is_group = scene.node(target).is_some_and(|node| node.components.is_empty());
        let parent = scene.parent(target).filter(|_| !is_group).unwrap_or(target);
        adding::place_file(session, &path, parent, Some(at));
    }
}
