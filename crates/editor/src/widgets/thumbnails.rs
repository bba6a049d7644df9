//! Small copies of pictures, for egui to draw.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use belfry_render::Pictures;
use belfry_scene::{AssetPath, Picture};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use glam::UVec2;
use image::imageops;

const MAX_SIDE: u32 = 128;
const MAX_KEPT: usize = 4096;

/// A picture, and the corner and size of the part of it that is shown.
type Key = (AssetPath, UVec2, UVec2);

/// Each is made again when its picture is reloaded.
#[derive(Default)]
pub struct Thumbnails(Mutex<HashMap<Key, (Weak<Picture>, TextureHandle)>>);

impl Thumbnails {
    /// Draws the picture as large as fits in `rect`. False if it can't be read.
    pub fn paint(&self, ui: &Ui, rect: Rect, pictures: &Pictures, path: &AssetPath) -> bool {
        let paint =
            |it: Arc<Picture>| self.paint_frame(ui, rect, path, &it, (UVec2::ZERO, it.size()));
        pictures.get(path).map(paint).is_ok()
    }

    /// Draws a part of it, given as its corner and size.
    pub fn paint_frame(
        &self,
        ui: &Ui,
        rect: Rect,
        path: &AssetPath,
        picture: &Arc<Picture>,
        (corner, size): (UVec2, UVec2),
    ) {
        let Ok(mut made) = self.0.lock() else { return };
        let key = (path.clone(), corner, size);
        if made.get(&key).is_none_or(|(source, _)| !source.ptr_eq(&Arc::downgrade(picture))) {
            if made.len() >= MAX_KEPT {
                made.clear();
            }
            let options = TextureOptions {
                minification: egui::TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            let texture =
                ui.ctx().load_texture(path.as_str(), shrink(picture, corner, size), options);
            made.insert(key.clone(), (Arc::downgrade(picture), texture));
        }
        let Some((_, texture)) = made.get(&key) else { return };
        let fit = (rect.size() / texture.size_vec2()).min_elem();
        let size = texture.size_vec2() * if fit >= 1.0 { fit.floor().min(3.0) } else { fit };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_min_size((rect.center() - size / 2.0).round(), size),
            whole,
            Color32::WHITE,
        );
    }
}

fn shrink(picture: &Picture, corner: UVec2, size: UVec2) -> ColorImage {
    let frame = imageops::crop_imm(&picture.image, corner.x, corner.y, size.x, size.y).to_image();
    let small = (size * MAX_SIDE / size.max_element().max(MAX_SIDE)).max(UVec2::ONE);
    let image = if small == size { frame } else { imageops::thumbnail(&frame, small.x, small.y) };
    ColorImage::from_rgba_unmultiplied([small.x as usize, small.y as usize], &image)
}
