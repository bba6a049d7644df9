//! A small picture of a prefab, made of its Sprites.

use std::sync::Arc;

use belfry_scene::{
    AssetPath, Node, Picture, Scene,
    components::{Animation, DrawMode, Sprite, TilemapComponent},
};
use glam::{DAffine2, DVec2, UVec2};
use image::{Pixel as _, Rgba, RgbaImage};

const MAX_SIDE: f64 = 128.0;
const MAX_SPRITES: usize = 256;

struct Part<'a> {
    sprite: &'a Sprite,
    picture: Arc<Picture>,
    /// The corner and size of its frame.
    frame: (UVec2, UVec2),
    /// From a square of side 1.
    world_from_picture: DAffine2,
}

/// `None` for a level, which its Sprites say little about, and for a scene that shows nothing.
pub fn portrait(
    scene: &Scene,
    pictures: impl Fn(&AssetPath) -> Option<Arc<Picture>>,
) -> Option<RgbaImage> {
    if scene.all::<TilemapComponent>().next().is_some() {
        return None;
    }
    let shown = scene.subtree(scene.root()).filter(|id| scene.holds_upward(*id, |it| it.visible));
    let part = |id| Part::of(scene.node(id)?, scene.world_from_node(id), &pictures);
    let mut parts: Vec<Part<'_>> = shown.filter_map(part).take(MAX_SPRITES).collect();
    parts.sort_by_key(|part| part.sprite.sort_layer);
    let (min, max) = crate::align::bounds(parts.iter().flat_map(Part::corners))?;
    let scale = (MAX_SIDE / (max - min).max_element()).min(1.0);
    let size = ((max - min) * scale).ceil().as_uvec2().max(UVec2::ONE);
    let mut image = RgbaImage::new(size.x, size.y);
    for part in &parts {
        let picture_from_world = part.world_from_picture.inverse();
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let world = min + (UVec2::new(x, y).as_dvec2() + 0.5) / scale;
            if let Some(color) = part.color_at(picture_from_world.transform_point2(world)) {
                pixel.blend(&color);
            }
        }
    }
    Some(image)
}

impl<'a> Part<'a> {
    /// A glow is left out: it would dwarf the lamp.
    fn of(
        node: &'a Node,
        world_from_node: DAffine2,
        pictures: impl Fn(&AssetPath) -> Option<Arc<Picture>>,
    ) -> Option<Self> {
        let sprite = node.get::<Sprite>().filter(|it| !it.additive)?;
        let picture = pictures(sprite.texture.as_ref()?)?;
        let whole = (UVec2::ZERO, picture.size());
        let frame = node.get::<Animation>().map_or(whole, |it| it.frame(&picture, &it.clip, 0.0));
        let placed = DAffine2::from_scale_angle_translation(sprite.size, 0.0, sprite.corner());
        Some(Self { sprite, picture, frame, world_from_picture: world_from_node * placed })
    }

    fn corners(&self) -> [DVec2; 4] {
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|corner| self.world_from_picture.transform_point2(corner))
    }

    fn color_at(&self, at: DVec2) -> Option<Rgba<u8>> {
        let (sprite, (corner, size)) = (self.sprite, self.frame);
        if !(at.cmpge(DVec2::ZERO).all() && at.cmplt(DVec2::ONE).all()) {
            return None;
        }
        let mut at = DVec2::select([sprite.flip.x, sprite.flip.y].into(), 1.0 - at, at);
        if sprite.draw_mode == DrawMode::Tiled {
            at = (at * sprite.size / sprite.tile_size).fract();
        }
        let texel = corner + (at * size.as_dvec2()).as_uvec2();
        let color = self.picture.image.get_pixel_checked(texel.x, texel.y)?;
        Some(color.map2(&Rgba(sprite.tint.0), |a, b| (u16::from(a) * u16::from(b) / 255) as u8))
    }
}
