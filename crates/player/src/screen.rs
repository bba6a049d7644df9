//! A window's or a canvas's surface, and the device that draws on it.

use std::sync::{Arc, OnceLock};

use belfry_render::{Frame, Pictures, Renderer};
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

#[derive(Clone, Debug, thiserror::Error)]
pub enum ScreenError {
    #[error("{0}")]
    Unavailable(String),
    /// A new [`Screen`] may work.
    #[error("the graphics device was lost: {0}")]
    Lost(String),
}

fn unavailable(cause: impl ToString) -> ScreenError {
    ScreenError::Unavailable(cause.to_string())
}

pub struct Screen {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    /// Its size is zero while the surface needs configuring.
    config: wgpu::SurfaceConfiguration,
    queue: wgpu::Queue,
    device: wgpu::Device,
    /// The first thing that went wrong on the device.
    fault: Arc<OnceLock<String>>,
}

impl Screen {
    pub fn new(
        instance: wgpu::InstanceDescriptor,
        target: wgpu::SurfaceTarget<'static>,
    ) -> Result<Self, ScreenError> {
        let instance = wgpu::Instance::new(instance);
        let surface = instance.create_surface(target).map_err(unavailable)?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        // With WebGL too, both answers are ready at once.
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(unavailable)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(unavailable)?;

        let formats = surface.get_capabilities(&adapter).formats;
        let is_plain = |it: &TextureFormat| {
            matches!(it, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
        };
        let (format, config) = (formats.into_iter().find(is_plain))
            .zip(surface.get_default_config(&adapter, 0, 0))
            .ok_or_else(|| unavailable("it offers no plain 8-bit colour format"))?;
        let present_mode = wgpu::PresentMode::AutoVsync;
        let config = wgpu::SurfaceConfiguration { format, present_mode, ..config };

        // Left alone, wgpu panics on any error.
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.get_or_init(|| cause));
        Ok(Self { renderer: Renderer::new(&device, format), surface, config, queue, device, fault })
    }

    pub(crate) fn max_size(&self) -> UVec2 {
        UVec2::splat(self.device.limits().max_texture_dimension_2d)
    }

    /// Draws `frame` from `corner`, on black.
    pub(crate) fn draw(
        &mut self,
        frame: &Frame,
        pictures: &Pictures,
        corner: UVec2,
        window: UVec2,
    ) -> Result<(), ScreenError> {
        if frame.view.size.min_element() == 0 {
            return Ok(());
        }
        let Some(target) = self.next_target(window)? else { return Ok(()) };
        self.renderer.prepare(&self.device, &self.queue, frame, pictures);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        let (corner, size) = (corner.as_vec2(), frame.view.size.as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        self.renderer.paint(&mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
        self.check()
    }

    /// `None` if this frame must be skipped.
    fn next_target(&mut self, window: UVec2) -> Result<Option<wgpu::SurfaceTexture>, ScreenError> {
        if (self.config.width, self.config.height) != window.into() {
            (self.config.width, self.config.height) = window.into();
            self.surface.configure(&self.device, &self.config);
        }
        self.check()?;
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) => Ok(Some(target)),
            CurrentSurfaceTexture::Suboptimal(target) => {
                self.config.width = 0;
                Ok(Some(target))
            }
            CurrentSurfaceTexture::Outdated => {
                self.config.width = 0;
                Ok(None)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.check().and(Err(ScreenError::Lost("its surface has gone".into())))
            }
        }
    }

    fn check(&self) -> Result<(), ScreenError> {
        self.fault.get().map_or(Ok(()), |cause| Err(ScreenError::Lost(cause.clone())))
    }
}
