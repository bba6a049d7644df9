//! Drawing with no window.

use glam::UVec2;
use image::RgbaImage;

use crate::{
    Frame, Pictures, Renderer, Stats, View,
    gpu::{RGBA, rgba_texture, rows_of},
};

/// A larger picture is drawn in pieces of this many pixels a side.
const PIECE_SIDE: u32 = 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OffscreenError {
    #[error(
        "there is no graphics adapter to draw with. Install your graphics card's driver, or a \
         software one: on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers`"
    )]
    NoAdapter,
    #[error(
        "the picture is past the limit of {} pixels a side and {} million in all",
        Offscreen::MAX_SIDE,
        Offscreen::MAX_PIXELS / 1_000_000
    )]
    TooLarge,
    #[error("the graphics driver failed: {0}")]
    Driver(String),
}

fn driver(cause: impl ToString) -> OffscreenError {
    OffscreenError::Driver(cause.to_string())
}

/// A [`Renderer`] with a device of its own.
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Offscreen {
    pub const MAX_SIDE: u32 = 65_536;
    pub const MAX_PIXELS: u64 = 128_000_000;

    /// `WGPU_BACKEND` and wgpu's other variables choose among drivers.
    pub fn new() -> Result<Self, OffscreenError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .inspect_err(|error| tracing::warn!("no graphics adapter: {error}"))
            .map_err(|_| OffscreenError::NoAdapter)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(driver)?;
        Ok(Self { renderer: Renderer::new(&device, RGBA), device, queue })
    }

    /// Refuses a size that is past the limits.
    pub fn check_size(size: UVec2) -> Result<(), OffscreenError> {
        let fits = size.max_element() <= Self::MAX_SIDE
            && u64::from(size.x) * u64::from(size.y) <= Self::MAX_PIXELS;
        if fits { Ok(()) } else { Err(OffscreenError::TooLarge) }
    }

    /// The frame's pixels, with straight alpha.
    pub fn draw(
        &mut self,
        frame: &Frame,
        pictures: &Pictures,
    ) -> Result<RgbaImage, OffscreenError> {
        let View { zoom, size: whole, .. } = frame.view;
        Self::check_size(whole)?;
        let origin = frame.view.pixel_from_world().translation;
        let (mut image, mut piece) = (RgbaImage::new(whole.x, whole.y), frame.clone());
        piece.screen = Some(frame.screen());
        for y in (0..whole.y).step_by(PIECE_SIDE as usize) {
            for x in (0..whole.x).step_by(PIECE_SIDE as usize) {
                let corner = UVec2::new(x, y);
                let size = (whole - corner).min(UVec2::splat(PIECE_SIDE));
                let center = (corner.as_dvec2() + size.as_dvec2() / 2.0 - origin) / zoom;
                piece.view = View { center, zoom, size };
                self.renderer.prepare(&self.device, &self.queue, &piece, pictures);
                self.paint_into(&mut image, corner, size)?;
            }
        }
        Ok(image)
    }

    /// Those of the last piece drawn.
    pub fn stats(&self) -> Stats {
        self.renderer.stats()
    }

    fn paint_into(
        &self,
        image: &mut RgbaImage,
        corner: UVec2,
        size: UVec2,
    ) -> Result<(), OffscreenError> {
        let row_bytes = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.paint_to_buffer(size, row_bytes);
        // If mapping fails, so does `get_mapped_range`, which reports it.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(driver)?;
        let painted = buffer.get_mapped_range(..).map_err(driver)?;
        let image_row_bytes = image.width() as usize * 4;
        let rows = image.chunks_exact_mut(image_row_bytes).skip(corner.y as usize);
        for (row, painted) in rows.zip(painted.chunks_exact(row_bytes as usize)) {
            let row = &mut row[corner.x as usize * 4..][..size.x as usize * 4];
            row.copy_from_slice(&painted[..row.len()]);
            row.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
        }
        Ok(())
    }

    fn paint_to_buffer(&self, size: UVec2, row_bytes: u32) -> wgpu::Buffer {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = rgba_texture(&self.device, size, usage);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes * size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.paint(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        }));
        let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows_of(row_bytes) };
        encoder.copy_texture_to_buffer(target.as_image_copy(), copy, target.size());
        self.queue.submit([encoder.finish()]);
        buffer
    }
}

/// From premultiplied alpha to straight.
fn unpremultiply([colour @ .., alpha]: &mut [u8; 4]) {
    if !matches!(*alpha, 0 | 255) {
        let alpha = u32::from(*alpha);
        *colour = colour.map(|part| ((u32::from(part) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}
