//! The game alone, in a window of its own.

use std::{cell::Cell, io::Write, rc::Rc, sync::Once};

use belfry_render::{Frame, Pictures, View};
use belfry_runtime::{CameraView, Event, ScriptError, World};
use belfry_scene::{Document, Project, Settings};
use egui::{Key, Modifiers, Rect, ViewportCommand};
use glam::{DAffine2, DVec2};

use crate::{
    Cue, Gamepads, InputDriver, PixelAligner, PointerSpace, Shortcuts, Smoother, Speaker,
    StepClock, drawing,
    window::{self, WindowError},
};

/// For this long after it opens, the system may still be telling the window its scale.
const SETTLING_SECONDS: f64 = 2.0;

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
    view.settings.unknown_keys().for_each(|key| warn(format_args!("{}: {key}", Settings::FILE)));
    let game = GameWindow {
        pictures: Pictures::new(project.clone()),
        speaker: Speaker::new(project),
        world,
        view,
        input: InputDriver::default(),
        gamepads: Gamepads::default(),
        sized_for_scale: 1.0,
        clock: None,
        smoother: Smoother::default(),
        aligner: PixelAligner::default(),
        pictures_reported: Vec::new(),
        failure: Rc::clone(&failure),
        has_failed: false,
    };
    window::show(&title, viewport, Shortcuts::None, |ctx, format| {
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
    input: InputDriver,
    gamepads: Gamepads,
    /// The pixels to a point for which its size was last asked.
    sized_for_scale: f32,
    speaker: Speaker,
    /// It starts once a frame has been drawn, so that loading costs no game time.
    clock: Option<StepClock>,
    smoother: Smoother,
    aligner: PixelAligner,
    pictures_reported: Vec<String>,
    failure: Rc<Cell<Option<ScriptError>>>,
    has_failed: bool,
}

impl eframe::App for GameWindow {
    /// While the window is minimised or covered only this runs, so the game is paused.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.clock = None;
            self.speaker.follow(&self.world, [], false);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let (now, scale) = (ctx.input(|input| input.time), ctx.pixels_per_point());
        let size = ctx.viewport_rect().size() * scale;
        let window = DVec2::new(size.x.into(), size.y.into()).round();

        self.size_in_pixels(&ctx, now);
        self.read_keys(&ctx);
        self.read_pointer(ui, window);
        if !self.has_failed
            && let Err(error) = self.advance(now)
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
    /// Window Size is in pixels, but a window is asked for in points, before its scale is known.
    fn size_in_pixels(&mut self, ctx: &egui::Context, now: f64) {
        let scale = ctx.pixels_per_point();
        if scale != self.sized_for_scale && (self.world.steps() == 0 || now < SETTLING_SECONDS) {
            let wanted =
                egui::Vec2::from(self.view.settings.window_size.as_vec2().to_array()) / scale;
            let monitor = ctx.input(|input| input.viewport().monitor_size);
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(
                wanted.min(monitor.unwrap_or(wanted)),
            ));
            self.sized_for_scale = scale;
        }
    }

    fn read_keys(&mut self, ctx: &egui::Context) {
        let is_full = ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
        let toggled =
            take_key(ctx, Modifiers::NONE, Key::F11) | take_key(ctx, Modifiers::ALT, Key::Enter);
        self.input.read_keys(ctx, &self.view.settings, Shortcuts::None);
        self.input.read_gamepads(&self.gamepads.poll(), &self.view.settings);
        // Esc is still there only if it is none of the game's keys.
        if toggled || (is_full && take_key(ctx, Modifiers::NONE, Key::Escape)) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
    }

    fn read_pointer(&mut self, ui: &mut egui::Ui, window: DVec2) {
        let area =
            ui.allocate_rect(ui.ctx().viewport_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        let (corner, view) = letterbox(self.world.camera(), window);
        let scale = DVec2::splat(ui.pixels_per_point().into());
        let pixel_from_point = DAffine2::from_scale_angle_translation(scale, 0.0, -corner);
        let world_from_point = view.pixel_from_world().inverse() * pixel_from_point;
        let space =
            PointerSpace { world_from_point, camera: Some(view.center), takes_presses: true };
        self.input.read_pointer(&area, space);
    }

    fn advance(&mut self, now: f64) -> Result<(), Box<ScriptError>> {
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(now));
        let mut cues = Vec::new();
        for _ in 0..due {
            self.world.step(self.input.take(&self.world, &self.view.settings));
            cues.extend(Cue::of_step(&self.world));
            for event in self.world.events() {
                match event {
                    Event::Print { text, .. } => print(text),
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
        errors.into_iter().chain(self.speaker.take_errors()).for_each(warn);
    }
}

/// A terminal that has gone away is no reason to stop the game.
fn print(text: &str) {
    static WARNED: Once = Once::new();
    if let Err(error) = writeln!(std::io::stdout(), "{text}") {
        WARNED.call_once(|| tracing::warn!("what scripts print is lost: {error}"));
    }
}

fn warn(text: impl std::fmt::Display) {
    if writeln!(std::io::stderr(), "warning: {text}").is_err() {
        tracing::warn!("{text}");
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
