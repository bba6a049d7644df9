//! Drawing a frame in a render pass.
//!
//! `prepare` brings the flat scene up to date, makes a draw list of it, and uploads what the graphics
//! card lacks. Neighbours that share an atlas page become one draw call. `paint` only replays that list.

use belfry_scene::AssetPath;
use wgpu::BufferUsages;

use crate::{
    Frame, Pictures, TileCollisionCache,
    atlas::Atlas,
    draw_list::{DrawList, Placement, TextureSource},
    flat_scene::FlatScene,
    gizmos,
    gpu::{Gpu, Pipelines},
    lighting::Lighting,
    scene_pass::draw_scene,
    tiles::{DrawContext, TileCache},
};

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: usize,
    /// Those in view.
    pub sprites: usize,
    /// Of the emissions that reach into view.
    pub particles: usize,
    pub lights: usize,
    /// Sprites and letters that the graphics card didn't have from the frame before.
    pub quads_uploaded: usize,
    /// The chunks in view that were drawn tile by tile. A large map seen from afar is one picture instead.
    pub chunks: usize,
    /// Those of them that the frame before didn't have ready.
    pub chunks_built: usize,
}

/// Draws one view. Two views on the screen at once need one each.
pub struct Renderer {
    pipelines: Pipelines,
    atlas: Atlas,
    /// The scene that the atlas was filled for.
    scene_path: Option<AssetPath>,
    flat: FlatScene,
    tiles: TileCache,
    collision: TileCollisionCache,
    lighting: Lighting,
    list: DrawList,
    uploaded: Option<Uploaded>,
    stats: Stats,
}

/// The draw list's contents, on the graphics card.
struct Uploaded {
    placements: wgpu::Buffer,
    placements_bound: wgpu::BindGroup,
    gizmo_vertices: wgpu::Buffer,
}

impl Renderer {
    /// The target must have one sample and no depth, and its `format` must not be an sRGB one.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self {
            pipelines: Pipelines::new(device, format),
            atlas: Atlas::new(device.limits().max_texture_dimension_2d),
            scene_path: None,
            flat: FlatScene::default(),
            tiles: TileCache::default(),
            collision: TileCollisionCache::default(),
            lighting: Lighting::default(),
            list: DrawList::default(),
            uploaded: None,
            stats: Stats::default(),
        }
    }

    /// Works out what [`Renderer::paint`] will draw, and queues its uploads.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frame: &Frame,
        pictures: &Pictures,
    ) {
        let shaken = frame.shaken();
        let frame = shaken.as_ref().unwrap_or(frame);
        self.stats = Stats::default();
        self.list.restart(frame.view);
        if !frame.view.shows_anything() {
            return;
        }
        if self.atlas.is_cluttered()
            || self.scene_path.as_ref().is_some_and(|path| *path != frame.document.path)
        {
            self.atlas = Atlas::new(device.limits().max_texture_dimension_2d);
            (self.flat, self.tiles, self.collision) = Default::default();
        }
        self.scene_path = Some(frame.document.path.clone());
        if self.atlas.forget_stale(pictures) {
            (self.flat, self.tiles) = Default::default();
        }
        self.flat.update(&frame.document, pictures);
        self.flat.set_zoom(frame.view.zoom);

        let gpu = Gpu { device, queue, pipelines: &self.pipelines };
        let (atlas, list, stats) = (&mut self.atlas, &mut self.list, &mut self.stats);
        draw_scene(
            &mut self.flat,
            (&mut self.tiles, &mut self.collision, &mut self.lighting),
            DrawContext { gpu, frame, pictures, atlas, list, stats },
        );
        gizmos::draw(frame, &self.flat, &mut self.collision, &mut self.list.gizmo_vertices);
        self.stats.draw_calls =
            self.list.batches.len() + usize::from(!self.list.gizmo_vertices.is_empty());

        self.atlas.upload(gpu);
        let old = self.uploaded.take().map(|old| [old.placements, old.gizmo_vertices].map(Some));
        self.stats.quads_uploaded = self.list.quads.upload(gpu);
        let [placements, gizmo_vertices] = old.unwrap_or_default();
        let placements = gpu.fill(placements, BufferUsages::UNIFORM, &self.list.placements);
        self.uploaded = Some(Uploaded {
            placements_bound: gpu.bind_placements(&placements),
            placements,
            gizmo_vertices: gpu.fill(
                gizmo_vertices,
                BufferUsages::VERTEX,
                &self.list.gizmo_vertices,
            ),
        });
    }

    /// Draws the prepared frame, background included, over the pass's viewport.
    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(uploaded) = &self.uploaded else { return };
        let place = |pass: &mut wgpu::RenderPass<'_>, placement: usize| {
            let offset = (placement * size_of::<Placement>()) as u32;
            pass.set_bind_group(0, &uploaded.placements_bound, &[offset]);
        };
        for batch in &self.list.batches {
            let texture = match &batch.source {
                TextureSource::Page(page) => self.atlas.texture(*page),
                TextureSource::Own(texture) | TextureSource::LightMap(texture) => Some(texture),
            };
            let buffer = batch.buffer.as_ref().or(self.list.quads.buffer());
            let Some((texture, buffer)) = texture.zip(buffer) else { continue };
            let is_light = matches!(batch.source, TextureSource::LightMap(_));
            pass.set_pipeline(
                self.pipelines.light_map().filter(|_| is_light).unwrap_or(&self.pipelines.quads),
            );
            place(pass, batch.placement);
            pass.set_bind_group(1, &texture.bind_group, &[]);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, batch.quads.clone());
        }
        if !self.list.gizmo_vertices.is_empty() {
            pass.set_pipeline(&self.pipelines.gizmos);
            place(pass, DrawList::IN_PIXELS);
            pass.set_vertex_buffer(0, uploaded.gizmo_vertices.slice(..));
            pass.draw(0..self.list.gizmo_vertices.len() as u32, 0..1);
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
