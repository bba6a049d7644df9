//! The game alone, in a window of its own.

use std::{cell::Cell, io::Write, rc::Rc};

use belfry_render::{Frame, Pictures, View};
use belfry_runtime::{CameraView, Event, Input, ScriptError, World};
use belfry_scene::{Document, Project};
use egui::{Key, Modifiers, Rect, ViewportCommand};
use glam::DVec2;

use crate::{
    Cue, GameKeys, Gamepads, PixelAligner, Smoother, Speaker, StepClock, drawing,
    window::{self, WindowError},
};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Script(Box<ScriptError>),
}

/// Runs a world until its window is closed or a script fails. What scripts print goes to standard output.
pub fn play(project: Project, world: World) -> Result<(), PlayError> {
    let view = world.view();
    let size = view.settings.window_size.as_vec2();
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([size.x, size.y])
        .with_min_inner_size([64.0, 64.0]);
    let (title, failure) = (view.settings.name.clone(), Rc::default());
    let game = GameWindow {
        pictures: Pictures::new(project.clone()),
        speaker: Speaker::new(project),
        world,
        view,
        keys: GameKeys::default(),
        gamepads: Gamepads::default(),
        pointer: Pointer::default(),
        clock: None,
        smoother: Smoother::default(),
        aligner: PixelAligner::default(),
        pictures_reported: Vec::new(),
        failure: Rc::clone(&failure),
        has_failed: false,
    };
    window::show(&title, viewport, |ctx, format| {
        drawing::set_target_format(ctx, format);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        Box::new(game)
    })?;
    failure.take().map_or(Ok(()), |error| Err(PlayError::Script(Box::new(error))))
}

struct GameWindow {
    world: World,
    view: Document,
    pictures: Pictures,
    keys: GameKeys,
    gamepads: Gamepads,
    pointer: Pointer,
    speaker: Speaker,
    /// It starts once a frame has been drawn, so that loading costs no game time.
    clock: Option<StepClock>,
    smoother: Smoother,
    aligner: PixelAligner,
    pictures_reported: Vec<String>,
    failure: Rc<Cell<Option<ScriptError>>>,
    has_failed: bool,
}

#[derive(Default)]
struct Pointer {
    /// In physical pixels from the window's corner.
    at: Option<DVec2>,
    down: bool,
    /// So that a click shorter than a step counts.
    clicked: bool,
}

impl eframe::App for GameWindow {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let (now, scale) = (ctx.input(|input| input.time), ctx.pixels_per_point());
        let size = ctx.viewport_rect().size() * scale;
        let window = DVec2::new(size.x.into(), size.y.into()).round();

        self.listen(&ctx);
        if !self.has_failed
            && let Err(error) = self.advance(now, window)
        {
            self.has_failed = true;
            self.failure.set(Some(*error));
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }

        let (mut document, mut camera) =
            self.smoother.frame(&self.world, &self.view, self.clock, now);
        let zoom = letterbox(camera, window).1.zoom;
        self.aligner.align(&self.world, &mut document, &mut camera, zoom);
        let (corner, view) = letterbox(camera, window);
        let point = |pixel: DVec2| egui::pos2(pixel.x as f32, pixel.y as f32) / scale;
        let rect = Rect::from_min_max(point(corner), point(corner + view.size.as_dvec2()));
        let frame = Frame { seconds: self.world.seconds(), ..Frame::new(document, view) };
        ui.painter().add(drawing::scene(&ctx, rect, frame, &self.pictures));

        if self.clock.is_none() && ctx.cumulative_frame_nr() > 0 {
            self.clock = Some(StepClock::starting(now));
        }
        self.report_broken_files();
        ctx.request_repaint();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0, 0.0, 0.0, 1.0]
    }
}

impl GameWindow {
    fn listen(&mut self, ctx: &egui::Context) {
        let is_full = ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
        let toggled =
            take_key(ctx, Modifiers::NONE, Key::F11) | take_key(ctx, Modifiers::ALT, Key::Enter);
        self.keys.capture(ctx, &self.view.settings);
        self.keys.hear_gamepads(&self.gamepads.poll(), &self.view.settings);
        // Esc is still there only if it is none of the game's keys.
        if toggled || (is_full && take_key(ctx, Modifiers::NONE, Key::Escape)) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
        ctx.input(|input| {
            let at = input.pointer.latest_pos().map(|at| at * input.pixels_per_point);
            self.pointer = Pointer {
                at: at.map(|at| DVec2::new(at.x.into(), at.y.into())).or(self.pointer.at),
                down: input.pointer.primary_down(),
                clicked: input.pointer.primary_pressed() || self.pointer.clicked,
            };
        });
    }

    fn advance(&mut self, now: f64, window: DVec2) -> Result<(), Box<ScriptError>> {
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(now));
        let mut cues = Vec::new();
        for _ in 0..due {
            let (held, pressed) = self.keys.take(&self.view.settings);
            let (corner, view) = letterbox(self.world.camera(), window);
            let to_world = |at| view.pixel_from_world().inverse().transform_point2(at - corner);
            self.world.step(Input {
                held,
                pressed,
                pointer: self.pointer.at.map_or(DVec2::ZERO, to_world),
                pointer_down: std::mem::take(&mut self.pointer.clicked) || self.pointer.down,
            });
            cues.extend(Cue::of_step(&self.world));
            for event in self.world.events() {
                match event {
                    // Nobody need be listening.
                    Event::Print { text, .. } => drop(writeln!(std::io::stdout(), "{text}")),
                    Event::Error(error) => return Err(error.clone().into()),
                    _ => {}
                }
            }
        }
        if due > 0 {
            self.view = self.world.view();
        }
        self.speaker.follow(&self.world, cues, true);
        Ok(())
    }

    fn report_broken_files(&mut self) {
        let mut errors = self.pictures.errors();
        errors.retain(|error| !self.pictures_reported.contains(&error.file));
        self.pictures_reported.extend(errors.iter().map(|error| error.file.clone()));
        for error in errors.into_iter().chain(self.speaker.take_errors()) {
            writeln!(std::io::stderr(), "warning: {error}").ok();
        }
    }
}

/// Takes a key out of this frame's events, and says whether it went down. Holding it counts once.
fn take_key(ctx: &egui::Context, modifiers: Modifiers, key: Key) -> bool {
    let is_fresh = |event: &egui::Event| matches!(event, egui::Event::Key { key: it, pressed: true, repeat: false, .. } if *it == key);
    ctx.input_mut(|input| input.events.iter().any(is_fresh) & input.consume_key(modifiers, key))
}

/// Where the camera's picture starts in a window of so many pixels, and what it shows. Each unit
/// gets the same whole number of pixels, unless the window is too small to give it one.
fn letterbox(camera: CameraView, window: DVec2) -> (DVec2, View) {
    let fit = (window / camera.size).min_element();
    let zoom = if fit >= 1.0 { fit.floor() } else { fit };
    let size = (camera.size * zoom).round().min(window);
    (((window - size) / 2.0).floor(), View { center: camera.center, zoom, size: size.as_uvec2() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_grows_by_whole_pixels_and_stays_in_the_middle() {
        let camera = CameraView { center: DVec2::ZERO, size: DVec2::new(640.0, 360.0) };
        for (window, corner, zoom) in [
            ([1280.0, 720.0], [0.0, 0.0], 2.0),
            ([1367.0, 768.0], [43.0, 24.0], 2.0),
            ([3440.0, 1440.0], [440.0, 0.0], 4.0),
            ([320.0, 400.0], [0.0, 110.0], 0.5),
        ] {
            let (found, view) = letterbox(camera, window.into());
            assert_eq!((found, view.zoom), (corner.into(), zoom), "in {window:?}");
            assert_eq!(view.size.as_dvec2(), camera.size * zoom);
        }
    }
}
