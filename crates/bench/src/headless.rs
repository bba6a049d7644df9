//! The editor with no window, doing all of a frame's work up to where the graphics card's begins.

use anyhow::{Context as _, Result};
use belfry_editor::App;
use belfry_scene::{Document, NodeId};
use belfry_tests::{Driver, Scratch, Screen, TOWER, asset};
use eframe::{
    App as _,
    egui_wgpu::{RenderState, ScreenDescriptor},
};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};

use crate::clock;

/// Unlike the tests' [`Driver`] it builds no tree for screen readers, as a real window doesn't until one asks.
pub struct Headless {
    app: App,
    ctx: egui::Context,
    gpu: RenderState,
    frames: u32,
    /// Where the last frame's tab for painting was.
    tilemap_tab: Option<Pos2>,
}

pub fn gpu() -> RenderState {
    create_render_state(default_wgpu_setup(), Default::default())
}

/// Hands over what was queued, and waits for it.
pub fn flush(gpu: &RenderState) -> Result<()> {
    gpu.queue.submit([]);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(())
}

impl Headless {
    /// Opens the tower, looking at its hall with the knight selected.
    pub fn open(scratch: &Scratch) -> Result<Self> {
        let NodeId(knight) =
            scratch.load(TOWER).scene.find("knight").map_err(anyhow::Error::msg)?;
        let view =
            format!("(camera: Some((center: (320.0, 1650.0), zoom: 2.0)), selection: [{knight}])");
        let views = scratch.project.make_room_for_local("views.ron")?;
        std::fs::write(views, format!("{{\"{TOWER}\": {view}}}"))?;

        let (mut app, ctx, gpu) = (App::new(None), egui::Context::default(), gpu());
        app.open(scratch.project.clone(), &asset(TOWER))?;
        let app = app.attached(&ctx, Some(gpu.target_format));
        let mut editor = Self { app, ctx, gpu, frames: 0, tilemap_tab: None };
        editor.settle()?;
        Ok(editor)
    }

    pub fn document(&self) -> Result<Document> {
        Ok(self.app.session().context("no project is open")?.document().clone())
    }

    /// The middle of the Viewport.
    pub fn middle(&self) -> Result<Pos2> {
        Ok(self.app.canvas().context("the Viewport isn't shown")?.rect.center())
    }

    /// Runs one frame, and returns its seconds.
    pub fn frame(&mut self, events: impl Into<Vec<Event>>) -> Result<f64> {
        let Self { app, ctx, gpu, frames, tilemap_tab } = self;
        let size = Screen::default().size;
        *frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(f64::from(*frames) / 60.0),
            events: events.into(),
            ..RawInput::default()
        };
        let screen = ScreenDescriptor {
            size_in_pixels: [size.x as u32, size.y as u32],
            pixels_per_point: 1.0,
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let seconds = clock::timed(|| {
            let mut output = ctx.run_ui(input, |ui| app.ui(ui, &mut eframe::Frame::_new_kittest()));
            *tilemap_tab = output.shapes.iter().find_map(|clipped| match &clipped.shape {
                Shape::Text(text) if text.galley.text() == "Tilemap" => {
                    Some(text.visual_bounding_rect().center())
                }
                _ => None,
            });
            let mut renderer = gpu.renderer.write();
            for (id, images) in output.textures_delta.set.drain() {
                images
                    .iter()
                    .for_each(|it| renderer.update_texture(&gpu.device, &gpu.queue, id, it));
            }
            output.textures_delta.free.drain().for_each(|id| renderer.free_texture(&id));
            let meshes = ctx.tessellate(output.shapes, 1.0);
            renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
        });
        flush(gpu)?;
        Ok(seconds)
    }

    pub fn settle(&mut self) -> Result<()> {
        (0..5).try_for_each(|_| self.frame([]).map(drop))
    }

    /// The seconds of the three frames in which a key goes down, comes up, and has had all its effects.
    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> Result<f64> {
        let event = |pressed| Driver::key_event(key, modifiers, pressed);
        Ok(self.frame([Event::ModifiersChanged(modifiers), event(true)])?
            + self.frame([event(false), Event::ModifiersChanged(Modifiers::NONE)])?
            + self.frame([])?)
    }

    /// The seconds of all the frames of a drag through these points.
    pub fn drag(&mut self, path: &[Pos2]) -> Result<f64> {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button =
            |&pos: &Pos2, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = || path.iter().map(|at| Event::PointerMoved(*at));
        let events = (moves().take(1).chain(path.first().map(|at| button(at, true))))
            .chain(moves().skip(1))
            .chain(path.last().map(|at| button(at, false)));
        let seconds = events.map(|event| self.frame([event])).sum::<Result<f64>>()?;
        Ok(seconds + self.frame([])?)
    }

    pub fn take_brush(&mut self) -> Result<()> {
        self.drag(&[self.tilemap_tab.context("there is no Tilemap tab")?])?;
        self.frame([Event::PointerMoved(self.middle()?)])?;
        self.press(Modifiers::NONE, Key::B)?;
        self.settle()
    }
}
