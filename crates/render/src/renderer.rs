//! Drawing a frame in a render pass.

use belfry_scene::AssetPath;
use wgpu::BufferUsages;

use crate::{
    Frame, Pictures, TileCollisionCache,
    atlas::Atlas,
    draw_list::{DrawList, Placement, Quad, Source},
    gizmos,
    gpu::{Gpu, Pipelines},
    looks::Distance,
    stage::Stage,
    tiles::{self, Canvas, TileCache},
};

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: usize,
    /// Those in view.
    pub sprites: usize,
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
    stage: Stage,
    tiles: TileCache,
    collision: TileCollisionCache,
    list: DrawList,
    uploaded: Option<Uploaded>,
    stats: Stats,
}

/// The draw list's contents, on the graphics card.
struct Uploaded {
    placements: wgpu::Buffer,
    placements_bound: wgpu::BindGroup,
    quads: wgpu::Buffer,
    ink: wgpu::Buffer,
}

impl Renderer {
    /// The target must have one sample and no depth, and its `format` must not be an sRGB one.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self {
            pipelines: Pipelines::new(device, format),
            atlas: Atlas::new(device.limits().max_texture_dimension_2d),
            scene_path: None,
            stage: Stage::default(),
            tiles: TileCache::default(),
            collision: TileCollisionCache::default(),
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
        self.stats = Stats::default();
        self.list.restart(frame.view.size);
        if !frame.view.shows_anything() {
            return;
        }
        if self.scene_path.as_ref().is_some_and(|path| *path != frame.document.path) {
            self.atlas = Atlas::new(device.limits().max_texture_dimension_2d);
            (self.stage, self.tiles, self.collision) = Default::default();
        }
        self.scene_path = Some(frame.document.path.clone());
        if self.atlas.forget_stale(pictures) {
            (self.stage, self.tiles) = Default::default();
        }
        self.stage.update(&frame.document);

        let gpu = Gpu { device, queue, pipelines: &self.pipelines };
        let (atlas, list, stats) = (&mut self.atlas, &mut self.list, &mut self.stats);
        draw_scene(
            &mut self.stage,
            &mut self.tiles,
            Canvas { gpu, frame, pictures, atlas, list, stats },
        );
        gizmos::draw(frame, &self.stage, &mut self.collision, &mut self.list.ink);
        self.stats.draw_calls = self.list.batches.len() + usize::from(!self.list.ink.is_empty());

        self.atlas.upload(gpu);
        let old = self.uploaded.take().map(|old| [old.placements, old.quads, old.ink].map(Some));
        let [placements, quads, ink] = old.unwrap_or_default();
        let placements = gpu.fill(placements, BufferUsages::UNIFORM, &self.list.placements);
        self.uploaded = Some(Uploaded {
            placements_bound: gpu.bind_placements(&placements),
            placements,
            quads: gpu.fill(quads, BufferUsages::VERTEX, &self.list.quads),
            ink: gpu.fill(ink, BufferUsages::VERTEX, &self.list.ink),
        });
    }

    /// Draws the prepared frame, background included, over the pass's viewport.
    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(uploaded) = &self.uploaded else { return };
        let place = |pass: &mut wgpu::RenderPass<'_>, placement: usize| {
            let offset = (placement * size_of::<Placement>()) as u32;
            pass.set_bind_group(0, &uploaded.placements_bound, &[offset]);
        };
        pass.set_pipeline(&self.pipelines.quads);
        for batch in &self.list.batches {
            let texture = match &batch.source {
                Source::Page(page) => self.atlas.texture(*page),
                Source::Own(texture) => Some(texture),
            };
            let Some(texture) = texture else { continue };
            place(pass, batch.placement);
            pass.set_bind_group(1, &texture.bind_group, &[]);
            pass.set_vertex_buffer(0, batch.buffer.as_ref().unwrap_or(&uploaded.quads).slice(..));
            pass.draw(0..4, batch.quads.clone());
        }
        if !self.list.ink.is_empty() {
            pass.set_pipeline(&self.pipelines.ink);
            place(pass, DrawList::IN_PIXELS);
            pass.set_vertex_buffer(0, uploaded.ink.slice(..));
            pass.draw(0..self.list.ink.len() as u32, 0..1);
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// The background, then sprites and tile layers together by Sort Layer and Hierarchy order.
fn draw_scene(stage: &mut Stage, tiles: &mut TileCache, mut canvas: Canvas<'_>) {
    let Frame { view, background, tiles_only, document, .. } = canvas.frame;
    let (pixels, seen) = (view.pixels(), view.world(1.0));
    let mut layers = tiles::layers_in_order(stage, document).into_iter().peekable();
    if !tiles_only {
        let white = canvas.atlas.white;
        let quad = Quad::new(pixels.placement(), white, *background);
        canvas.list.add_quad(quad, Source::Page(white.page), DrawList::IN_PIXELS);
        let in_view =
            |(_, number, _): &&(i32, usize, usize)| stage.look_bounds[*number].meets(seen);
        for &(sort_layer, number, place) in stage.looks.iter().filter(in_view) {
            while let Some(layer) = layers.next_if(|layer| layer.depth < (sort_layer, number)) {
                tiles.draw(&layer, &mut canvas);
            }
            if let Some(pose) = &stage.stills[number] {
                pose.draw(*view, canvas.list);
                canvas.stats.sprites += 1;
                continue;
            }
            let node = &stage.nodes[number];
            stage.stills[number] = node.still_sprite().map(|it| it.pose(view.zoom, &mut canvas));
            let (look, view) = (&node.looks[place], Distance::view(node.distance, canvas.frame));
            if node.distance.is_none() || look.bounds().meets(view.world(1.0)) {
                look.draw(view, &mut canvas);
                canvas.stats.sprites += 1;
            }
        }
    }
    layers.for_each(|layer| tiles.draw(&layer, &mut canvas));
    tiles.forget_undrawn();
}
