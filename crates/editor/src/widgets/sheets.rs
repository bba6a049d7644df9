//! Whole pictures as textures, to draw tiles and frames from.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use belfry_render::Pictures;
use belfry_scene::{AssetPath, Picture};
use egui::{ColorImage, TextureHandle, TextureId, TextureOptions, Ui};
use image::RgbaImage;

/// Each is made again when its picture is reloaded.
#[derive(Default)]
pub struct Sheets(HashMap<AssetPath, (Weak<Picture>, TextureHandle)>);

impl Sheets {
    pub fn texture(
        &mut self,
        ui: &Ui,
        pictures: &Pictures,
        path: &AssetPath,
    ) -> Option<(TextureId, Arc<Picture>)> {
        let picture = pictures.get(path).ok()?;
        let source = Arc::downgrade(&picture);
        if self.0.get(path).is_none_or(|(known, _)| !known.ptr_eq(&source)) {
            self.0.insert(path.clone(), (source, load_texture(ui.ctx(), path, &picture.image)));
        }
        Some((self.0.get(path)?.1.id(), picture))
    }
}

/// Shrinks an image that is larger than the graphics card takes.
pub(super) fn load_texture(
    ctx: &egui::Context,
    path: &AssetPath,
    image: &RgbaImage,
) -> TextureHandle {
    let max_side = ctx.input(|input| input.max_texture_side) as u32;
    let (width, height) = (image.width().min(max_side), image.height().min(max_side));
    let smaller = ((width, height) != image.dimensions())
        .then(|| image::imageops::thumbnail(image, width, height));
    let size = [width as usize, height as usize];
    let pixels = ColorImage::from_rgba_unmultiplied(size, smaller.as_ref().unwrap_or(image));
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    ctx.load_texture(path.as_str(), pixels, options)
}

/// How far into a clip its preview is. One that plays once rests on its last frame, and starts again.
pub fn replayed(length: Option<f64>, now: f64) -> f64 {
    const REST: f64 = 0.6;
    length.map_or(now, |length| now % (length + REST).max(2.0 * REST))
}
