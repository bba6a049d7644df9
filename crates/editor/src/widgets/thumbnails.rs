//! Small copies of pictures, for egui to draw.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
};

use belfry_render::Pictures;
use belfry_scene::{AssetPath, Picture};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use image::imageops;

const MAX_SIDE: u32 = 128;

/// Each is made again when its picture is reloaded.
#[derive(Default)]
pub struct Thumbnails(Mutex<HashMap<AssetPath, (Weak<Picture>, TextureHandle)>>);

impl Thumbnails {
    /// Draws the picture as large as fits in `rect`. False if it can't be read.
    pub fn paint(&self, ui: &Ui, rect: Rect, pictures: &Pictures, path: &AssetPath) -> bool {
        let (Ok(picture), Ok(mut made)) = (pictures.get(path), self.0.lock()) else { return false };
        if made.get(path).is_none_or(|(source, _)| !source.ptr_eq(&Arc::downgrade(&picture))) {
            let texture = ui.ctx().load_texture(
                path.as_str(),
                shrink(&picture),
                TextureOptions {
                    minification: egui::TextureFilter::Linear,
                    ..TextureOptions::NEAREST
                },
            );
            made.insert(path.clone(), (Arc::downgrade(&picture), texture));
        }
        let Some((_, texture)) = made.get(path) else { return false };
        let fit = (rect.size() / texture.size_vec2()).min_elem();
        let size = texture.size_vec2() * if fit >= 1.0 { fit.floor().min(3.0) } else { fit };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(
            texture.id(),
            Rect::from_min_size((rect.center() - size / 2.0).round(), size),
            whole,
            Color32::WHITE,
        );
        true
    }
}

fn shrink(picture: &Picture) -> ColorImage {
    let size = picture.size();
    let first_frame = imageops::crop_imm(&picture.image, 0, 0, size.x, size.y).to_image();
    let small = (size * MAX_SIDE / size.max_element().max(MAX_SIDE)).max(glam::UVec2::ONE);
    let image = if small == size {
        first_frame
    } else {
        imageops::thumbnail(&first_frame, small.x, small.y)
    };
    ColorImage::from_rgba_unmultiplied([small.x as usize, small.y as usize], &image)
}
