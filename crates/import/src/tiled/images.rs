//! Image layers, as Sprites.

use belfry_scene::{
    FileError,
    components::{DrawMode, Sprite},
};
use glam::DVec2;

use super::{
    MapReader,
    layers::Layer,
    tileset::{copy_image, image_size},
};
use crate::draft::Draft;

/// How far from its middle a wide view reaches.
const HALF_VIEW: DVec2 = DVec2::new(960.0, 540.0);

impl MapReader<'_, '_> {
    /// A picture that repeats does so over all that is seen from within `corners`, the map's.
    pub(super) fn add_image(
        &mut self,
        layer: &Layer<'_>,
        corners: [DVec2; 2],
    ) -> Result<(), FileError> {
        let mut node = layer.node();
        // Before offsets, an image layer had a place.
        let mut corner = layer.offset + layer.element.pair("x", "y", DVec2::ZERO)?;
        if let Some(image) = layer.element.child("image")
            && let Some(copied) = copy_image(image, self.pictures, self.batch)?
        {
            let pixels = image_size(image, &copied)?.as_dvec2().max(DVec2::ONE);
            let mut sprite = Sprite {
                texture: Some(copied.path),
                size: pixels,
                anchor: DVec2::ZERO,
                sort_layer: layer.sort_layer,
                tint: layer.sprite_tint(),
                additive: layer.is_additive,
                ..Sprite::default()
            };
            let covered = layer.depth().map_or(corners, |depth| {
                let [a, b] = corners.map(|corner| depth.seen_from(corner));
                [a.min(b) - HALF_VIEW, a.max(b) + HALF_VIEW]
            });
            let [min, max] = covered.map(|it| (it - corner) / pixels);
            for (axis, name) in ["repeatx", "repeaty"].into_iter().enumerate() {
                if layer.element.flag(name) == Some(true) {
                    (sprite.draw_mode, sprite.tile_size) = (DrawMode::Tiled, pixels);
                    corner[axis] += min[axis].floor() * pixels[axis];
                    sprite.size[axis] *= max[axis] - min[axis].floor();
                }
            }
            match layer.depth() {
                Some(depth) => sprite.anchor = (DVec2::ZERO - depth.inside(corner)) / sprite.size,
                None => node.position = corner,
            }
            node.put(sprite);
        }
        self.draft.add_as(&layer.key(), Draft::ROOT, node);
        Ok(())
    }
}
