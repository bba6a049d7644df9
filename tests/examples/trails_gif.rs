//! Makes `docs/images/trails.gif` by working the real editor: the magnet's Strength is dragged
//! down and up again, and the crate's trail follows.

#![allow(clippy::unwrap_used)]

use std::fs::File;

use belfry_tests::{Driver, Scratch, Screen, TOWER};
use egui::{Key, PointerButton, Pos2, vec2};
use image::{Rgba, RgbaImage};

const OUTPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/trails.gif");
const SIZE: [u16; 2] = [1180, 720];

/// Each frame holds only the pixels that changed.
struct Film {
    encoder: gif::Encoder<File>,
    last: RgbaImage,
}

impl Film {
    fn shoot(&mut self, editor: &mut Driver, pointer: Pos2, hundredths: u16) {
        let crate_8 = editor.document().scene.find("crate_8").unwrap();
        editor.wait_until("the trail is drawn", |editor| editor.session().trail(crate_8).is_some());
        editor.frames(12);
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

fn main() {
    let scratch = Scratch::tower();
    let size = vec2(SIZE[0].into(), SIZE[1].into());
    let mut editor =
        Driver::open_on(&scratch, TOWER, Screen { size, draws: true, ..Screen::default() });
    editor.command("Takes");
    editor.wait_until("the takes are listed", |editor| editor.has("crane"));
    editor.click("crane");
    editor.wait_until("the take has run", |editor| editor.has("follows your edits"));
    editor.select("crate_8");
    editor.click("Plots");
    let track = editor.find("Timeline");
    editor.click_at(track.left_center() + vec2(8.0 + (track.width() - 16.0) * 250.0 / 520.0, 0.0));
    editor.select("magnet");
    editor.fill("Filter fields", "effector");
    editor.hover(editor.canvas().rect.center());
    editor.press(Key::Equals);
    let shift = editor.canvas().rect.center() - editor.on_screen(500.0, 372.0);
    let from = editor.canvas().rect.center();
    editor.button(from, PointerButton::Middle, true);
    editor.hover(from + shift);
    editor.button(from + shift, PointerButton::Middle, false);

    let mut encoder =
        gif::Encoder::new(File::create(OUTPUT).unwrap(), SIZE[0], SIZE[1], &[]).unwrap();
    encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    let mut film = Film { encoder, last: RgbaImage::default() };
    let mut at = editor.find("Effector Strength").center() + vec2(30.0, 4.0);
    editor.hover(at);
    editor.button(at, PointerButton::Primary, true);
    film.shoot(&mut editor, at, 120);
    let strength = |editor: &Driver| editor.field("magnet.effector.strength").as_f64().unwrap();
    for (way, goal) in [(-1.0, 6500.0), (1.0, 8000.0)] {
        while (goal - strength(&editor)) * f64::from(way) > 0.0 {
            at.x += way * 10.0;
            editor.hover(at);
            let is_there = (goal - strength(&editor)) * f64::from(way) <= 0.0;
            film.shoot(&mut editor, at, if is_there { 140 } else { 14 });
        }
    }
}
