//! Light. The Ambient Light and every Light in view are added up in a map with a texel to a unit, and
//! the world is multiplied by that.

mod shadows;

use belfry_scene::{
    Color, NodeId,
    components::{AmbientLight, Light},
};
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2, Vec3, Vec4};
use shadows::Blockers;

use crate::{
    Frame, TileCollisionCache, atlas::Region, bounds::Bounds, directions, draw_list::Quad,
    flat_scene::FlatScene, gpu::Texture, tiles::DrawContext,
};

/// Past this many in view, those furthest from its middle are left out.
const MAX_LAMPS: usize = 512;
const MAX_MAP_SIDE: f64 = 2000.0;
/// How deep into a wall light shows, so that its face is lit.
const WALL_DEPTH: f64 = 12.0;

/// A Light, as `lamps.wgsl` takes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Lamp {
    place: [Vec2; 2],
    colour: [f32; 4],
    cone: [f32; 4],
    shadow: [f32; 2],
}

struct PlacedLight<'a> {
    id: NodeId,
    light: &'a Light,
    at: DVec2,
    heading: DVec2,
}

/// What is kept from frame to frame.
#[derive(Default)]
pub(crate) struct Lighting {
    map: Option<Texture>,
    reaches: Option<Texture>,
    lamps: Option<wgpu::Buffer>,
}

/// One frame's light.
pub(crate) struct Lights<'a> {
    ambient: Vec3,
    in_view: Vec<PlacedLight<'a>>,
}

fn shares(color: Color) -> Vec3 {
    let parts = Vec4::from(color.0.map(f32::from)) / 255.0;
    parts.truncate() * parts.w
}

impl<'a> Lights<'a> {
    /// `None` if the scene has no light of either kind.
    pub fn of(flat: &FlatScene, frame: &'a Frame) -> Option<Self> {
        let nodes = flat
            .shown(&flat.lights)
            .into_iter()
            .filter_map(|it| Some((it, frame.document.scene.node(it.id)?)));
        let (mut ambient, mut in_view, mut is_lit) = (None, Vec::new(), false);
        for (placed, node) in nodes.filter(|_| !frame.fully_lit && !frame.tiles_only) {
            is_lit = true;
            ambient = node.get::<AmbientLight>().map(|it| shares(it.color)).or(ambient);
            let Some(light) = node.get::<Light>() else { continue };
            let at = placed.world_from_node.translation + frame.view.center
                - placed.layer.view(frame).center;
            if Bounds::at(at).grown(light.radius).meets(frame.view.world(1.0)) {
                in_view.push(PlacedLight {
                    id: placed.id,
                    light,
                    at,
                    heading: placed.world_from_node.x_axis.normalize_or(DVec2::X),
                });
            }
        }
        let away = |it: &PlacedLight<'_>| it.at.distance_squared(frame.screen().center);
        in_view.sort_by(|a, b| away(a).total_cmp(&away(b)));
        in_view.truncate(MAX_LAMPS);
        is_lit.then(|| Self { ambient: ambient.unwrap_or(Vec3::ONE), in_view })
    }
}

impl PlacedLight<'_> {
    fn brightness(&self, seconds: f64) -> f32 {
        let phase = (self.id.0 % 1000) as f64;
        let wave = |speed: f64| DVec2::from_angle(seconds * speed + phase).x;
        let dip = 0.5 + 0.25 * wave(7.3) + 0.15 * wave(12.9) + 0.1 * wave(23.1);
        (self.light.strength * (1.0 - self.light.flicker * dip)) as f32
    }

    fn cone(&self) -> [f32; 4] {
        let cosine =
            |share: f64| DVec2::from_angle(self.light.cone.to_radians() / 2.0 * share).x as f32;
        let (outer, inner) =
            if self.light.cone < 360.0 { (cosine(1.0), cosine(0.7)) } else { (-3.0, -2.0) };
        [self.heading.x as f32, self.heading.y as f32, outer, inner]
    }
}

impl Lighting {
    pub fn draw(
        &mut self,
        lights: &Lights<'_>,
        flat: &FlatScene,
        tiles: &mut TileCollisionCache,
        context: &mut DrawContext<'_>,
    ) {
        let DrawContext { gpu, frame, .. } = *context;
        let seen = frame.view.world(1.0);
        let texel = (1.0 / frame.view.zoom).max(1.0).max(seen.size().max_element() / MAX_MAP_SIDE);
        let size = (seen.size() / texel)
            .ceil()
            .as_uvec2()
            .saturating_add(UVec2::ONE)
            .min(UVec2::splat(2048));
        let min = (seen.min / texel).floor() * texel;
        let covered = Bounds { min, max: min + size.as_dvec2() * texel };

        let shadowed = lights.in_view.iter().filter(|it| it.light.shadows);
        let reached =
            shadowed.map(|it| Bounds::at(it.at).grown(it.light.radius)).reduce(Bounds::union);
        let blockers = reached
            .map(|bounds| Blockers::within(bounds, flat, &frame.document, tiles))
            .unwrap_or_default();
        let (mut lamps, mut rows) = (Vec::new(), Vec::new());
        for it in &lights.in_view {
            let row = if it.light.shadows { (rows.len() / directions::COUNT) as f32 } else { -1.0 };
            if it.light.shadows {
                blockers.add_row(it.at, it.light.radius, &mut rows);
            }
            let to_clip =
                |offset: DVec2| (offset / covered.size() * DVec2::new(2.0, -2.0)).as_vec2();
            // In daylight a lamp adds less, or it would burn the picture out.
            let colour = shares(it.light.color)
                * it.brightness(frame.seconds)
                * (1.0 - 0.6 * lights.ambient)
                / 2.0;
            lamps.push(Lamp {
                place: [to_clip(it.at - covered.middle()), to_clip(DVec2::splat(it.light.radius))],
                colour: colour.extend(0.0).into(),
                cone: it.cone(),
                shadow: [row, (WALL_DEPTH / it.light.radius) as f32],
            });
        }

        context.stats.lights = lamps.len();
        let used = UVec2::new(directions::COUNT as u32, (rows.len() / directions::COUNT) as u32);
        self.reaches.take_if(|it| it.size().y < used.y);
        let reaches = self
            .reaches
            .get_or_insert_with(|| Texture::new(gpu, used.with_y(used.y.next_power_of_two())));
        if !rows.is_empty() {
            reaches.write(gpu, UVec2::ZERO, used, bytemuck::cast_slice(&rows));
        }
        self.map.take_if(|it| it.size() != size);
        let map = self.map.get_or_insert_with(|| Texture::target(gpu, size));
        let buffer = gpu.fill(self.lamps.take(), wgpu::BufferUsages::VERTEX, &lamps);

        let [r, g, b] = (lights.ambient / 2.0).to_array().map(f64::from);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &map.view(),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(gpu.pipelines.lamps(gpu.device));
        pass.set_bind_group(0, &reaches.bind_group, &[]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..lamps.len() as u32);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        self.lamps = Some(buffer);

        let quad = Quad::new(
            frame.view.pixel_from_world() * covered.placement(),
            Region { size, ..Region::default() },
            Color::WHITE,
        );
        context.list.add_light_map(quad, map.clone());
    }
}
