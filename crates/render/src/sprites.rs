//! A Sprite or a Rope, from its components to its quad.

use std::f64::consts::TAU;

use belfry_scene::{
    AssetPath, Color, Node, NodeId,
    components::{Animation, DrawMode, Effector, Rope, Spin, Sprite},
    tiles::Flips,
};
use glam::{DAffine2, DMat2, DVec2};

use crate::{
    View,
    atlas::{PLACEHOLDER_SIDE, Region},
    bounds::Bounds,
    draw_list::{DrawList, Quad, wrapped_pixel},
    frame::{is_upright, snap},
    outlines::{rope_placement, sprite_box},
    tiles::DrawContext,
};

/// A sprite with a side of more pixels than this is cut down to the view, where `f32` is exact enough.
const LONGEST_SIDE: f64 = 16384.0;

/// The colour of a Rope with no Texture.
const ROPE_COLOUR: Color = Color([176, 132, 84, 255]);

/// A picture at its place in the world.
pub(crate) struct PlacedSprite {
    world_from_picture: DAffine2,
    fill: Fill,
    size: DVec2,
    repeats: DVec2,
    tint: Color,
    pub sort_layer: i32,
    pub is_additive: bool,
    /// Of a nine-slice panel, in texels.
    border: Option<f64>,
    /// Most sprites are still.
    motion: Option<Box<Motion>>,
}

enum Fill {
    Picture(AssetPath),
    NoTexture,
    Plain,
}

/// A sprite as it is at one moment, from wherever it is seen.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    world_from_picture: DAffine2,
    region: Region,
    /// How far into a repeat its corner is, and how many it shows.
    start: DVec2,
    repeats: DVec2,
    tint: Color,
}

/// What changes with the time alone.
#[derive(Default, PartialEq)]
struct Motion {
    animation: Option<Animation>,
    spin: Option<Spin>,
    /// How far the picture has slid at time 0, and how fast it goes: in world units, along its own axes.
    slid: DVec2,
    slides: DVec2,
}

impl PlacedSprite {
    pub fn new(sprite: &Sprite, node: &Node, world_from_node: DAffine2) -> Self {
        let flips = Flips { x: sprite.flip.x, y: sprite.flip.y, diagonal: false };
        let mirror = flips.in_unit_square();
        let is_tiled = sprite.draw_mode == DrawMode::Tiled;
        let mut motion = Motion {
            animation: node.get().cloned(),
            spin: node.get().cloned(),
            ..Motion::default()
        };
        if is_tiled {
            let belt = node.get::<Effector>();
            let (lead, speed) = belt.map_or((0.0, 0.0), |it| (it.belt_lead, it.belt_speed()));
            motion.slid = mirror.matrix2 * (DVec2::X * lead);
            motion.slides = mirror.matrix2 * (DVec2::X * speed + sprite.scroll);
        }
        Self {
            world_from_picture: world_from_node * (sprite_box(sprite).placement() * mirror),
            fill: sprite.texture.clone().map_or(Fill::NoTexture, Fill::Picture),
            size: sprite.size,
            repeats: if is_tiled { sprite.size / sprite.tile_size } else { DVec2::ONE },
            tint: sprite.tint,
            sort_layer: sprite.sort_layer,
            is_additive: sprite.additive,
            border: (sprite.draw_mode == DrawMode::NineSlice).then_some(sprite.border.round()),
            motion: (motion != Motion::default()).then(|| Box::new(motion)),
        }
    }

    pub fn of_rope(rope: &Rope, world_from_node: DAffine2) -> Self {
        let size = DVec2::new(rope.tile_size.x, rope.length);
        Self {
            world_from_picture: rope_placement(rope, world_from_node),
            fill: rope.texture.clone().map_or(Fill::Plain, Fill::Picture),
            size,
            repeats: size / rope.tile_size,
            tint: if rope.texture.is_some() { Color::WHITE } else { ROPE_COLOUR },
            sort_layer: rope.sort_layer,
            is_additive: false,
            border: None,
            motion: None,
        }
    }

    pub fn bounds(&self) -> Bounds {
        let bounds = Bounds::UNIT.through(self.world_from_picture);
        let spins = self.motion.as_ref().is_some_and(|motion| motion.spin.is_some());
        if spins { Bounds::at(bounds.middle()).grown(bounds.size().length() / 2.0) } else { bounds }
    }

    /// Whether it is one plain quad, with the same pose at any time and zoom.
    pub fn is_still(&self) -> bool {
        self.motion.is_none() && !self.is_additive && self.border.is_none()
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        let pose = self.pose(view.zoom, context);
        context.list.set_additive(self.is_additive);
        match self.border {
            Some(border) => {
                pose.slices(border, self.size).for_each(|it| it.draw(view, context.list))
            }
            None => pose.draw(view, context.list),
        }
        context.list.set_additive(false);
    }

    pub fn pose(&self, zoom: f64, context: &mut DrawContext<'_>) -> Pose {
        let chequers = || self.size / f64::from(PLACEHOLDER_SIDE);
        let (region, repeats, tint) = match &self.fill {
            Fill::Picture(path) => match self.region(path, context) {
                Some(region) => (region, self.repeats, self.tint),
                None => (context.atlas.missing, chequers(), Color::WHITE),
            },
            Fill::NoTexture => (context.atlas.blank, chequers(), self.tint),
            Fill::Plain => (context.atlas.white, DVec2::ONE, self.tint),
        };
        let start = self.first_repeat(context.frame.seconds, zoom);
        Pose { world_from_picture: self.turned(context), region, start, repeats, tint }
    }

    /// The whole picture, or the frame of it that shows now.
    fn region(&self, path: &AssetPath, context: &mut DrawContext<'_>) -> Option<Region> {
        match self.motion.as_ref().and_then(|motion| motion.animation.as_ref()) {
            None => context.atlas.region(path, context.pictures),
            Some(animation) => {
                let seconds = context.frame.seconds - animation.began;
                context.atlas.part(path, context.pictures, |picture| {
                    animation.frame(picture, &animation.clip, seconds)
                })
            }
        }
    }

    /// How far into a repeat the picture's corner is. It slides by whole pixels, and so stays crisp.
    fn first_repeat(&self, seconds: f64, zoom: f64) -> DVec2 {
        let Some(motion) = &self.motion else { return DVec2::ZERO };
        let slid = snap((motion.slid + motion.slides * seconds) * zoom) / zoom;
        let start = (-slid * self.repeats / self.sides()).rem_euclid(DVec2::ONE);
        if start.is_finite() { start } else { DVec2::ZERO }
    }

    fn sides(&self) -> DVec2 {
        let DMat2 { x_axis, y_axis } = self.world_from_picture.matrix2;
        DVec2::new(x_axis.length(), y_axis.length())
    }

    /// `world_from_picture`, with its Spin.
    fn turned(&self, context: &DrawContext<'_>) -> DAffine2 {
        let Some(spin) = self.motion.as_ref().and_then(|motion| motion.spin.as_ref()) else {
            return self.world_from_picture;
        };
        let (scene, seconds) = (&context.frame.document.scene, context.frame.seconds);
        let run_of = |belt: NodeId| {
            let mirrored = scene.world_from_node(belt).matrix2.determinant().signum();
            Some(scene.node(belt)?.get::<Effector>()?.belt_distance(seconds) * mirrored)
        };
        let angle = spin.belt.map_or(spin.speed * seconds, |belt| {
            run_of(belt).unwrap_or(0.0) / (self.sides().min_element() / 2.0)
        });
        let middle = self.world_from_picture.transform_point2(DVec2::splat(0.5));
        let turn = DAffine2::from_angle_translation(angle % TAU, middle);
        turn * DAffine2::from_translation(-middle) * self.world_from_picture
    }
}

/// A sprite's quad at one zoom, in the world's pixels. It is right wherever the view is.
#[derive(Clone, Copy)]
pub(crate) struct WorldQuad {
    pub quad: Quad,
    pub page: usize,
}

impl Pose {
    /// The corners, the edges and the middle of a panel of this size.
    fn slices(self, border: f64, size: DVec2) -> impl Iterator<Item = Self> {
        let texels = self.region.size.as_dvec2();
        let edge = ((texels - 1.0) / 2.0).floor().min(DVec2::splat(border));
        let share = (edge / size).min(DVec2::splat(0.5));
        let (cuts, places) = (
            [DVec2::ZERO, edge, texels - edge, texels],
            [DVec2::ZERO, share, 1.0 - share, DVec2::ONE],
        );
        (0..9).filter_map(move |index| {
            let part = |all: [DVec2; 4]| Bounds {
                min: all[index % 3].with_y(all[index / 3].y),
                max: all[index % 3 + 1].with_y(all[index / 3 + 1].y),
            };
            let (cut, place) = (part(cuts), part(places));
            let region = Region {
                corner: self.region.corner + cut.min.as_uvec2(),
                size: cut.size().as_uvec2(),
                ..self.region
            };
            (place.size().min_element() > 0.0).then(|| Self {
                world_from_picture: self.world_from_picture * place.placement(),
                region,
                repeats: DVec2::ONE,
                ..self
            })
        })
    }

    /// `None` if it is so long that it must be cut to the view.
    #[inline(always)]
    pub fn world_quad(&self, zoom: f64) -> Option<WorldQuad> {
        let DAffine2 { matrix2, translation } = self.world_from_picture;
        let mut placed =
            on_whole_pixels(DAffine2::from_mat2_translation(matrix2 * zoom, translation * zoom));
        if placed.x_axis.abs().max(placed.y_axis.abs()).max_element() > LONGEST_SIDE {
            return None;
        }
        let pixel = snap(placed.translation);
        placed.translation -= pixel;
        let shown = Bounds { min: self.start, max: self.start + self.repeats };
        let quad = Quad::new(placed, self.region, self.tint).showing(shown);
        Some(WorldQuad {
            quad: Quad { cell: wrapped_pixel(pixel), ..quad },
            page: self.region.page,
        })
    }

    /// `view` is the frame's, or a Parallax layer's.
    pub fn draw(&self, view: View, list: &mut DrawList) {
        let Some(WorldQuad { mut quad, page }) = self.world_quad(view.zoom) else {
            return self.draw_cut_to_view(view, list);
        };
        quad.cell = quad.cell.wrapping_add(wrapped_pixel(view.pixel_from_world().translation));
        list.add_in_view(quad, page);
    }

    fn draw_cut_to_view(&self, view: View, list: &mut DrawList) {
        let placed = on_whole_pixels(view.pixel_from_world() * self.world_from_picture);
        let seen = view.pixels().through(placed.inverse()).intersection(Bounds::UNIT);
        let [min, max] = [seen.min, seen.max].map(|share| self.start + share * self.repeats);
        let shown = Bounds { min: min - min.floor(), max: max - min.floor() };
        let quad = Quad::new(placed * seen.placement(), self.region, self.tint).showing(shown);
        list.add_in_view(quad, self.region.page);
    }
}

/// Moves an upright quad's corners to pixels' corners, so that at a whole zoom every texel is as
/// wide as the next, wherever the sprite stands.
#[inline]
pub(crate) fn on_whole_pixels(quad: DAffine2) -> DAffine2 {
    if !is_upright(quad) {
        return quad;
    }
    let origin = snap(quad.translation);
    let side = |axis: DVec2| snap(quad.translation + axis) - origin;
    DAffine2::from_cols(side(quad.x_axis), side(quad.y_axis), origin)
}
