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
}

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
    match ctx.data(|data| data.get_temp(Id::NULL)).flatten() {
        Some(format) => Callback::new_paint_callback(
            rect,
            Drawing { ctx: ctx.clone(), frame, pictures: pictures.clone(), format },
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
        resources.get::<Renderer>().into_iter().for_each(|renderer| renderer.paint(pass));
    }
}
