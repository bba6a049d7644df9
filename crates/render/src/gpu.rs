//! The wgpu objects behind a draw list.

use std::num::NonZeroU64;

use glam::UVec2;
use image::RgbaImage;
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device, Queue, RenderPipeline};

use crate::{
    draw_list::{GizmoVertex, Placement, Quad},
    lighting::Lamp,
};

/// What it takes to make and fill buffers and textures.
#[derive(Clone, Copy)]
pub(crate) struct Gpu<'a> {
    pub device: &'a Device,
    pub queue: &'a Queue,
    pub pipelines: &'a Pipelines,
}

pub(crate) struct Pipelines {
    pub quads: RenderPipeline,
    pub gizmos: RenderPipeline,
    /// Made when a scene first has light: one adds lamps to a light map, and one multiplies by that map.
    lighting: std::sync::OnceLock<[RenderPipeline; 2]>,
    shared: Shared,
}

struct Shared {
    format: wgpu::TextureFormat,
    module: wgpu::ShaderModule,
    placement_layout: BindGroupLayout,
    texture_layout: BindGroupLayout,
}

const PLACEMENT_BYTES: Option<NonZeroU64> = NonZeroU64::new(size_of::<Placement>() as u64);

impl Pipelines {
    pub fn new(device: &Device, format: wgpu::TextureFormat) -> Self {
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let layout_of = |entries: &[_]| {
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let uniform = |has_dynamic_offset, min_binding_size| wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size,
        };
        let placement_layout =
            layout_of(&[entry(0, wgpu::ShaderStages::VERTEX, uniform(true, PLACEMENT_BYTES))]);
        let texels = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let texture_layout = layout_of(&[
            entry(0, wgpu::ShaderStages::FRAGMENT, texels),
            entry(1, wgpu::ShaderStages::FRAGMENT, uniform(false, None)),
        ]);
        let module = device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
        let shared = Shared { format, module, placement_layout, texture_layout };
        let covering = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let gizmos = pipeline(
            device,
            (&shared.module, "gizmo"),
            &[Some(&shared.placement_layout)],
            (format, covering),
            wgpu::VertexBufferLayout {
                array_stride: size_of::<GizmoVertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &const {
                    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4]
                },
            },
        );
        Self { quads: shared.quads(device, covering), gizmos, lighting: Default::default(), shared }
    }

    pub fn lamps(&self, device: &Device) -> &RenderPipeline {
        use wgpu::BlendFactor::{Dst, One, Src, Zero};
        let blend = |src_factor, dst_factor| {
            let operation = wgpu::BlendOperation::Add;
            let color = wgpu::BlendComponent { src_factor, dst_factor, operation };
            wgpu::BlendState {
                color,
                alpha: wgpu::BlendComponent { src_factor: Zero, dst_factor: One, operation },
            }
        };
        let make = || {
            let module = device.create_shader_module(wgpu::include_wgsl!("lighting/lamps.wgsl"));
            let lamps = pipeline(
                device,
                (&module, "lamp"),
                &[Some(&self.shared.texture_layout)],
                (RGBA, blend(One, One)),
                wgpu::VertexBufferLayout {
                    array_stride: size_of::<Lamp>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &const {
                        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x2]
                    },
                },
            );
            // Twice the product, so that a light can be brighter than day.
            [lamps, self.shared.quads(device, blend(Dst, Src))]
        };
        &self.lighting.get_or_init(make)[0]
    }

    /// `None` until [`Pipelines::lamps`] has been called.
    pub fn light_map(&self) -> Option<&RenderPipeline> {
        self.lighting.get().map(|[_, map]| map)
    }
}

impl Shared {
    fn quads(&self, device: &Device, blend: wgpu::BlendState) -> RenderPipeline {
        pipeline(
            device,
            (&self.module, "quad"),
            &[Some(&self.placement_layout), Some(&self.texture_layout)],
            (self.format, blend),
            wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &const {
                    wgpu::vertex_attr_array![0 => Sint32x2, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4, 4 => Uint16x4, 5 => Unorm8x4]
                },
            },
        )
    }
}

/// Instances are drawn as strips, and plain vertices as triangles.
fn pipeline(
    device: &Device,
    (module, name): (&wgpu::ShaderModule, &str),
    bind_group_layouts: &[Option<&BindGroupLayout>],
    (format, blend): (wgpu::TextureFormat, wgpu::BlendState),
    vertices: wgpu::VertexBufferLayout<'_>,
) -> RenderPipeline {
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts,
        ..Default::default()
    });
    let topology = match vertices.step_mode {
        wgpu::VertexStepMode::Instance => wgpu::PrimitiveTopology::TriangleStrip,
        wgpu::VertexStepMode::Vertex => wgpu::PrimitiveTopology::TriangleList,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&format!("{name}_vertex")),
            compilation_options: Default::default(),
            buffers: &[Some(vertices)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&format!("{name}_fragment")),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend: Some(blend),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

impl Gpu<'_> {
    pub fn bind_placements(self, buffer: &Buffer) -> BindGroup {
        let binding = wgpu::BufferBinding { buffer, offset: 0, size: PLACEMENT_BYTES };
        self.bind(&self.pipelines.shared.placement_layout, [wgpu::BindingResource::Buffer(binding)])
    }

    fn bind<const N: usize>(
        self,
        layout: &BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &Vec::from_iter((0..).zip(resources).map(entry));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    /// Puts `items` in `old` if that has room, and otherwise in a new buffer.
    pub fn fill<T: bytemuck::Pod>(
        self,
        old: Option<Buffer>,
        usage: BufferUsages,
        items: &[T],
    ) -> Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let buffer = old.filter(|old| old.size() >= bytes.len() as u64).unwrap_or_else(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: (bytes.len() as u64).next_power_of_two().max(256),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }
}

/// Texels with straight alpha, for quads to show.
#[derive(Clone, PartialEq)]
pub(crate) struct Texture {
    texture: wgpu::Texture,
    pub bind_group: BindGroup,
}

impl Texture {
    /// The longest side that every graphics card takes.
    pub const MAX_SIDE: u32 = 8192;

    pub fn new(gpu: Gpu<'_>, size: UVec2) -> Self {
        Self::with_wrapped_width(gpu, size, 0, wgpu::TextureUsages::COPY_DST)
    }

    /// One that is drawn on, and not written to.
    pub fn target(gpu: Gpu<'_>, size: UVec2) -> Self {
        Self::with_wrapped_width(gpu, size, 0, wgpu::TextureUsages::RENDER_ATTACHMENT)
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    /// Holds an image with a side past [`Texture::MAX_SIDE`]. Its texels run on from row to row, as
    /// text wraps, and the shader works out where each has gone.
    pub fn wrapped(gpu: Gpu<'_>, image: &RgbaImage) -> Self {
        let width = Self::MAX_SIDE.min(gpu.device.limits().max_texture_dimension_2d);
        let texels = (image.len() / 4) as u32;
        let (rows, rest) = (texels / width, texels % width);
        let size = UVec2::new(width, texels.div_ceil(width));
        let texture =
            Self::with_wrapped_width(gpu, size, image.width(), wgpu::TextureUsages::COPY_DST);
        let (full_rows, last_row) = image.as_raw().split_at((rows * width) as usize * 4);
        texture.write(gpu, UVec2::ZERO, UVec2::new(width, rows), full_rows);
        if rest > 0 {
            texture.write(gpu, UVec2::new(0, rows), UVec2::new(rest, 1), last_row);
        }
        texture
    }

    fn with_wrapped_width(
        gpu: Gpu<'_>,
        size: UVec2,
        wrapped_width: u32,
        usage: wgpu::TextureUsages,
    ) -> Self {
        let usage = usage | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = rgba_texture(gpu.device, size, usage);
        let view = texture.create_view(&Default::default());
        let wrap = gpu.fill(None, BufferUsages::UNIFORM, &[wrapped_width, size.x, 0, 0]);
        let resources = [wgpu::BindingResource::TextureView(&view), wrap.as_entire_binding()];
        Self { bind_group: gpu.bind(&gpu.pipelines.shared.texture_layout, resources), texture }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    pub fn write(&self, gpu: Gpu<'_>, corner: UVec2, size: UVec2, texels: &[u8]) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let target = wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() };
        gpu.queue.write_texture(target, texels, rows_of(size.x * 4), extent(size));
    }
}

pub(crate) const RGBA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn rgba_texture(
    device: &Device,
    size: UVec2,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: RGBA,
        usage,
        view_formats: &[],
    })
}

pub(crate) fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bytes), rows_per_image: None }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
