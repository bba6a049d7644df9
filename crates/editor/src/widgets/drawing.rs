//! Handing a frame to the renderer, inside egui's own pass.

use std::time::{Duration, Instant};

use belfry_render::{Frame, Pictures, Renderer, Stats};
use egui::{Id, PaintCallbackInfo, Rect, Shape};
use egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor, wgpu};

struct Drawing {
    ctx: egui::Context,
    frame: Frame,
    pictures: Pictures,
    format: wgpu::TextureFormat,
    /// For a preview, what it is of.
    subject: Option<u64>,
}

/// Two views at once need a renderer each. It starts afresh for each subject, whose files may share their names.
struct PreviewRenderer(u64, Renderer);

/// What it took the processor to ready a frame for the graphics card.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub time: Duration,
    pub stats: Stats,
}

/// Of the last frame that [`scene`] drew.
pub fn last_cost(ctx: &egui::Context) -> Option<Cost> {
    ctx.data(|data| data.get_temp(Id::NULL))
}

/// Tells [`scene`] what the window is drawn on.
pub fn set_target_format(ctx: &egui::Context, format: Option<wgpu::TextureFormat>) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, format));
}

/// The shape that draws `frame` in `rect`.
pub fn scene(ctx: &egui::Context, rect: Rect, frame: Frame, pictures: &Pictures) -> Shape {
    shape(ctx, rect, frame, pictures, None)
}

/// Like [`scene`], for a second view that shows at the same time. `subject` tells one from another.
pub fn preview(
    ctx: &egui::Context,
    rect: Rect,
    frame: Frame,
    pictures: &Pictures,
    subject: u64,
) -> Shape {
    shape(ctx, rect, frame, pictures, Some(subject))
}

fn shape(
    ctx: &egui::Context,
    rect: Rect,
    frame: Frame,
    pictures: &Pictures,
    subject: Option<u64>,
) -> Shape {
    match ctx.data(|data| data.get_temp(Id::NULL)).flatten() {
        Some(format) => Callback::new_paint_callback(
            rect,
            Drawing { ctx: ctx.clone(), frame, pictures: pictures.clone(), format, subject },
        )
        .into(),
        None => Shape::Noop,
    }
}

impl CallbackTrait for Drawing {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(subject) = self.subject {
            let kept = resources.remove::<PreviewRenderer>().filter(|it| it.0 == subject);
            let mut preview = kept
                .unwrap_or_else(|| PreviewRenderer(subject, Renderer::new(device, self.format)));
            preview.1.prepare(device, queue, &self.frame, &self.pictures);
            resources.insert(preview);
            return Vec::new();
        }
        let renderer = resources.entry().or_insert_with(|| Renderer::new(device, self.format));
        let began = Instant::now();
        renderer.prepare(device, queue, &self.frame, &self.pictures);
        let cost = Cost { time: began.elapsed(), stats: renderer.stats() };
        self.ctx.data_mut(|data| data.insert_temp(Id::NULL, cost));
        Vec::new()
    }

    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let renderer = match self.subject {
            Some(_) => resources.get::<PreviewRenderer>().map(|it| &it.1),
            None => resources.get::<Renderer>(),
        };
        renderer.into_iter().for_each(|renderer| renderer.paint(pass));
    }
}
