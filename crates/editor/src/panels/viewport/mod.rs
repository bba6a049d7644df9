//! The scene as it looks. What the pointer does to it is up to the tools.

mod bar;
mod camera;
mod changes_card;
mod dropping;
mod overlay;
mod timeline;
mod track;

use belfry_player::{PixelAligner, Smoother};
use belfry_render::Frame;
use belfry_runtime::CameraView;
use belfry_scene::{Document, ScreenBox, components::OnScreen};
use egui::{
    Align, Layout, Rect, Response, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo,
    emath::GuiRounding,
};

use crate::{
    session::{CameraMove, Canvas, Holders, Notice, PanelId, Request, Session},
    theme,
    traits::{Claim, Panel, PanelInfo, Region, Shared, Tool, ToolView},
    widgets,
};

const BAR_HEIGHT: f32 = 27.0;

#[derive(Default)]
pub struct Viewport {
    tools: Vec<Shared<dyn Tool>>,
    /// What the game's camera would see on step 0 of this document.
    first_view: Option<(Document, CameraView, ScreenBox)>,
    on_screen: Holders<OnScreen>,
    /// Whether a button of the pointer is down.
    is_pressed: bool,
    smoother: Smoother,
    aligner: PixelAligner,
    /// The game and its camera as this frame shows them, while it runs.
    running: Option<(Document, CameraView)>,
    /// Turns of the wheel that don't add up to a zoom level yet.
    wheel: f32,
    /// How much of the scene's foot the timeline covers, in points. The rest doesn't move for it.
    covered: f64,
}

impl Panel for Viewport {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::VIEWPORT,
            title: "Viewport",
            help: "The scene, and the game when it runs.",
            region: Region::Middle,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let background = ui.painter().add(egui::Shape::Noop);
        bar::scene_tabs(ui, session);
        let whole = ui.available_rect_before_wrap();
        let (rect, bar) = split_off_foot(whole, BAR_HEIGHT);
        let (rect, timeline) = split_off_foot(rect, timeline::height(session, rect.width()));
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
        self.show_scene(&inside, &response, session);

        if timeline.is_positive() {
            let builder = UiBuilder::new().id_salt("timeline").max_rect(timeline);
            timeline::show(&mut ui.new_child(builder), session);
        }
        let builder = UiBuilder::new().id_salt("bar").max_rect(bar);
        bar::show(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Max))), session);
    }

    /// Esc puts the prefab brush down, once it has no stroke to cancel.
    fn take_keys(&mut self, ctx: &egui::Context, session: &mut Session) {
        let is_busy = ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) || self.is_pressed;
        session.viewport.prefab_brush.take_if(|_| {
            !is_busy && ctx.input_mut(|it| it.consume_key(egui::Modifiers::NONE, egui::Key::Escape))
        });
    }

    fn paints_background(&self) -> bool {
        true
    }

    fn notice(&mut self, notice: &Notice, session: &mut Session) {
        if let Notice::PaintPrefab(path) = notice {
            session.viewport.prefab_brush = Some(path.clone());
            session.request(Request::Show(PanelId::VIEWPORT));
        }
        let Notice::MoveCamera(camera_move) = notice else { return };
        match *camera_move {
            CameraMove::FrameSelection => self.frame_selection(session),
            CameraMove::ZoomBy(levels) => self.zoom_by(session, levels),
            CameraMove::ZoomTo(zoom) => self.zoom_to(session, zoom),
        }
    }
}

impl Viewport {
    pub fn new(tools: Vec<Shared<dyn Tool>>) -> Self {
        Self { tools, ..Self::default() }
    }

    /// The index of the tool that has the pointer, and its claim.
    fn active_tool(&self) -> Option<(usize, Claim)> {
        let claims = self.tools.iter().map(|tool| tool.borrow().claim()).enumerate();
        claims.filter(|(_, claim)| *claim != Claim::None).max_by_key(|(_, claim)| *claim)
    }

    fn show_scene(&mut self, ui: &Ui, response: &Response, session: &mut Session) {
        let rect = ui.max_rect();
        self.is_pressed = ui.input(|input| input.pointer.any_down());
        self.follow_game(session, ui.input(|input| input.time));
        let is_panning = self.pan_and_zoom(ui, response, session);
        if let Some((min, max)) = session.tab_mut().box_to_frame.take() {
            self.make_canvas(session, rect, ui.pixels_per_point());
            self.frame_box(session, min, max);
        }
        let canvas = self.make_canvas(session, rect, ui.pixels_per_point());
        self.follow_pointer(response, session, canvas);
        let view_for = |viewport: &Self, index| {
            let is_active = viewport.active_tool().is_some_and(|(active, _)| active == index);
            ToolView { ui, response, canvas, is_active, is_panning }
        };

        // The scene's place in the drawing order is kept now, and filled once this frame's edits are in.
        let scene_slot = ui.painter().add(egui::Shape::Noop);
        let options = session.viewport.options;
        if options.grid && session.viewport.shows_gizmos() {
            overlay::grid(ui, canvas, options.snap_step);
        }
        for (index, tool) in self.tools.iter().enumerate() {
            let view = view_for(self, index);
            tool.borrow_mut().update(&view, session);
        }
        dropping::take_dropped_file(ui, response, session, canvas, &options);

        let drawn = self.running.as_ref().map_or(session.document(), |(it, _)| it).clone();
        let frame = self.frame(ui, session, canvas, drawn.clone());
        ui.painter().set(
            scene_slot,
            crate::widgets::drawing::scene(ui.ctx(), rect, frame, &session.pictures),
        );
        if session.viewport.look_through {
            overlay::letterbox(ui, canvas, self.game_view(session));
        } else if self.on_screen.any_in(&drawn.scene) {
            let ScreenBox { center, size, zoom } = canvas.game_screen;
            let frame = canvas.screen_rect(center - size / 2.0 / zoom, center + size / 2.0 / zoom);
            ui.painter().rect_stroke(frame, 0, (1.0, theme::TEXT_FAINT), StrokeKind::Outside);
        }
        for (index, tool) in self.tools.iter().enumerate() {
            let view = view_for(self, index);
            tool.borrow_mut().draw(&view, session, &drawn);
        }
        changes_card::show(ui, session, rect);
        if session.is_playing() {
            ui.painter().rect_stroke(rect, 0, (2.0, theme::GOOD), StrokeKind::Inside);
        }
    }

    /// Tells the game and the status bar where the pointer is.
    fn follow_pointer(&self, response: &Response, session: &mut Session, canvas: Canvas) {
        let game_gets_clicks = self.active_tool().is_none_or(|(_, it)| it != Claim::Exclusive);
        let pointer =
            response.hover_pos().or(response.interact_pointer_pos()).map(|at| canvas.world(at));
        if let Some(play) = &mut session.play {
            let space = crate::session::PointerSpace {
                world_from_point: canvas.world_from_screen(),
                camera: session.viewport.look_through.then_some(play.world().camera().center),
                takes_presses: game_gets_clicks,
            };
            play.input.read_pointer(response, space);
        }
        let state = &mut session.viewport;
        state.pointer = response.hover_pos().map(|at| canvas.world(at));
        state.facts = Vec::from_iter(
            pointer.map(|at| format!("x {}, y {}", at.x.floor() + 0.0, at.y.floor() + 0.0)),
        );
        state.hint = "Wheel zooms. Middle or right drag pans. F frames the selection.".into();
    }

    /// What the renderer is to draw.
    fn frame(&mut self, ui: &Ui, session: &Session, canvas: Canvas, document: Document) -> Frame {
        let mut frame = Frame::new(document, canvas.view());
        (frame.gizmos, frame.selected, frame.pixels_per_point) =
            (session.viewport.gizmos(), session.selection(), ui.pixels_per_point().into());
        frame.seconds = session.world().map_or(0.0, |world| world.seconds());
        if let Some(play) = &session.play {
            frame.document.show.options = play.input.driver.options.clone();
        }
        frame.fully_lit = session.viewport.options.fully_lit && !session.viewport.look_through;
        frame.camera = Some(canvas.game_screen).filter(|_| !session.viewport.look_through);
        if session.viewport.look_through {
            let size = (self.game_view(session).size * frame.view.zoom).round().as_uvec2();
            frame.screen = Some(belfry_render::View { size, ..frame.view });
        }
        for tool in &self.tools {
            tool.borrow_mut().adjust_frame(&mut frame, session, canvas);
        }
        frame
    }
}

fn split_off_foot(rect: Rect, height: f32) -> (Rect, Rect) {
    rect.split_top_bottom_at_y((rect.bottom() - height).max(rect.top()))
}
