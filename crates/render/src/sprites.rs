//! A Sprite, from its component to its quad.

use belfry_scene::{
    AssetPath, Color,
    components::{DrawMode, Sprite},
    tiles::Flips,
};
use glam::{DAffine2, DVec2};

use crate::{
    Pictures,
    atlas::{Atlas, PLACEHOLDER_SIDE},
    bounds::Bounds,
    draw_list::{DrawList, Quad, Source},
    frame::{is_upright, snap},
    outlines::sprite_box,
};

/// A sprite with a side of more pixels than this is cut down to the view, where `f32` is exact enough.
const LONGEST_SIDE: f64 = 16384.0;

/// A Sprite at its place in the world.
pub(crate) struct PlacedSprite {
    world_from_picture: DAffine2,
    texture: Option<AssetPath>,
    size: DVec2,
    repeats: DVec2,
    tint: Color,
    pub sort_layer: i32,
}

impl PlacedSprite {
    pub fn new(sprite: &Sprite, world_from_node: DAffine2) -> Self {
        let flips = Flips { x: sprite.flip.x, y: sprite.flip.y, diagonal: false };
        let node_from_picture = sprite_box(sprite).placement() * flips.in_unit_square();
        Self {
            world_from_picture: world_from_node * node_from_picture,
            texture: sprite.texture.clone(),
            size: sprite.size,
            repeats: match sprite.draw_mode {
                DrawMode::Simple => DVec2::ONE,
                DrawMode::Tiled => sprite.size / sprite.tile_size,
            },
            tint: sprite.tint,
            sort_layer: sprite.sort_layer,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::UNIT.through(self.world_from_picture)
    }

    /// `view` is in pixels.
    pub fn draw(
        &self,
        pixel_from_world: DAffine2,
        view: Bounds,
        atlas: &mut Atlas,
        pictures: &Pictures,
        list: &mut DrawList,
    ) {
        let chequers = || self.size / f64::from(PLACEHOLDER_SIDE);
        let (region, repeats, tint) =
            match self.texture.as_ref().map(|path| atlas.region(path, pictures)) {
                Some(Some(region)) => (region, self.repeats, self.tint),
                Some(None) => (atlas.missing, chequers(), Color::WHITE),
                None => (atlas.blank, chequers(), self.tint),
            };
        let mut placed = on_whole_pixels(pixel_from_world * self.world_from_picture);
        let mut shown = Bounds { min: DVec2::ZERO, max: repeats };
        if placed.x_axis.abs().max(placed.y_axis.abs()).max_element() > LONGEST_SIDE {
            let seen = view.through(placed.inverse()).intersection(Bounds::UNIT);
            let skipped = (seen.min * repeats).floor();
            placed *= seen.placement();
            shown = Bounds { min: seen.min * repeats - skipped, max: seen.max * repeats - skipped };
        }
        let quad = Quad::new(placed, region, tint).showing(shown);
        list.add_quad(quad, Source::Page(region.page), DrawList::IN_PIXELS);
    }
}

/// Moves an upright quad's corners to pixels' corners, so that at a whole zoom every texel is as
/// wide as the next, wherever the sprite stands.
fn on_whole_pixels(quad: DAffine2) -> DAffine2 {
    if !is_upright(quad) {
        return quad;
    }
    let origin = snap(quad.translation);
    let side = |axis: DVec2| snap(quad.translation + axis) - origin;
    DAffine2::from_cols(side(quad.x_axis), side(quad.y_axis), origin)
}
