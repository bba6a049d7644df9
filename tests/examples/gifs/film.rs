//! A GIF of the editor, whose every frame holds only the pixels that changed.

use std::fs::File;

use belfry_tests::{Driver, Screen};
use egui::{Pos2, vec2};
use image::{Rgba, RgbaImage};

const SIZE: [u16; 2] = [1180, 720];

pub struct Film {
    encoder: gif::Encoder<File>,
    last: RgbaImage,
}

impl Film {
    /// `name` is its file in `docs/images`.
    pub fn new(name: &str) -> Self {
        let file = File::create(format!("{}/../docs/images/{name}", env!("CARGO_MANIFEST_DIR")));
        let mut encoder = gif::Encoder::new(file.unwrap(), SIZE[0], SIZE[1], &[]).unwrap();
        encoder.set_repeat(gif::Repeat::Infinite).unwrap();
        Self { encoder, last: RgbaImage::default() }
    }

    pub fn screen() -> Screen {
        Screen { size: vec2(SIZE[0].into(), SIZE[1].into()), draws: true, ..Screen::default() }
    }

    pub fn shoot(&mut self, editor: &mut Driver, pointer: Pos2, hundredths: u16) {
        let mut picture = editor.harness.render().unwrap();
        draw_pointer(&mut picture, pointer);
        let mut changed = picture.clone();
        for (pixel, before) in changed.pixels_mut().zip(self.last.pixels()) {
            if pixel == before {
                *pixel = Rgba([0; 4]);
            }
        }
        let mut frame = gif::Frame::from_rgba_speed(SIZE[0], SIZE[1], &mut changed, 3);
        (frame.delay, frame.dispose) = (hundredths, gif::DisposalMethod::Keep);
        self.encoder.write_frame(&frame).unwrap();
        self.last = picture;
    }
}

fn draw_pointer(picture: &mut RgbaImage, at: Pos2) {
    for (x, y) in (0..15).flat_map(|y| (0..=y.min(2 * (15 - y) + 3)).map(move |x| (x, y))) {
        let shade = if x == 0 || x == y || y == 14 { 0 } else { 255 };
        if let Some(pixel) = picture.get_pixel_mut_checked(at.x as u32 + x * 3 / 4, at.y as u32 + y)
        {
            *pixel = Rgba([shade, shade, shade, 255]);
        }
    }
}
