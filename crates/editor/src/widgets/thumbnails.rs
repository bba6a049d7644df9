//! Small copies of pictures, for egui to draw.

use std::{collections::HashMap, sync::Mutex};

use belfry_render::Pictures;
use belfry_scene::{AssetPath, Picture};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use glam::UVec2;
use image::imageops;

const MAX_SIDE: u32 = 128;
const MAX_KEPT: usize = 4096;

/// The corner and size of a part of a picture.
type Frame = (UVec2, UVec2);
/// With no frame, the whole picture or its first.
type Key = (AssetPath, Option<Frame>);

/// Each is made again when pictures are reloaded. None keeps its picture in memory.
#[derive(Default)]
pub struct Thumbnails(Mutex<HashMap<Key, (u64, TextureHandle)>>);

impl Thumbnails {
    /// Draws the picture as large as fits in `rect`. False if it can't be read.
    pub fn paint(&self, ui: &Ui, rect: Rect, pictures: &Pictures, path: &AssetPath) -> bool {
        self.paint_frame(ui, rect, pictures, path, None)
    }

    pub fn paint_frame(
        &self,
        ui: &Ui,
        rect: Rect,
        pictures: &Pictures,
        path: &AssetPath,
        frame: Option<Frame>,
    ) -> bool {
        let Ok(mut made) = self.0.lock() else { return false };
        let (key, edition) = ((path.clone(), frame), pictures.edition());
        if made.get(&key).is_none_or(|(made_from, _)| *made_from != edition) {
            let Ok(picture) = pictures.get(path) else { return false };
            if made.len() >= MAX_KEPT {
                made.clear();
            }
            let options = TextureOptions {
                minification: egui::TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            let small = shrink(&picture, frame.unwrap_or((UVec2::ZERO, picture.size())));
            made.insert(
                key.clone(),
                (edition, ui.ctx().load_texture(path.as_str(), small, options)),
            );
        }
        let Some((_, texture)) = made.get(&key) else { return false };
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

fn shrink(picture: &Picture, (corner, size): Frame) -> ColorImage {
    let frame = imageops::crop_imm(&picture.image, corner.x, corner.y, size.x, size.y).to_image();
    let small = (size * MAX_SIDE / size.max_element().max(MAX_SIDE)).max(UVec2::ONE);
    let image = if small == size { frame } else { imageops::thumbnail(&frame, small.x, small.y) };
    ColorImage::from_rgba_unmultiplied([small.x as usize, small.y as usize], &image)
}
