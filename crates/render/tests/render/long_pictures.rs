//! Pictures with a side longer than a texture's, and sheets with frames.

use belfry_scene::Node;
use glam::{dvec2, ivec2};
use image::{Frame, Rgba, RgbaImage, codecs::gif::GifEncoder, imageops};

use crate::studio::*;

#[test]
fn a_picture_longer_than_a_texture_is_drawn_pixel_for_pixel() {
    let mut studio = Studio::new();
    for (name, width, height) in [("wide.png", 20_001, 5), ("tall.png", 3, 9000)] {
        let image = RgbaImage::from_fn(width, height, |x, y| {
            Rgba([x as u8, y as u8, ((x + y) / 256) as u8, 255])
        });
        let id = studio.add(Node::new("backdrop").with(studio.sprite(name, &image)));
        let (part_width, part_height) = (width.min(40), height.min(40));
        for start in [0, 8170, 30_000] {
            let (x, y) = (start.min(width - part_width), start.min(height - part_height));
            let frame = studio.frame(dvec2(x.into(), y.into()), 1.0, part_width, part_height);
            let wanted = imageops::crop_imm(&image, x, y, part_width, part_height).to_image();
            assert_same(&studio.draw(&frame), &wanted, (name, start));
        }
        studio.node(id).visible = false;
    }
}

#[test]
fn every_frame_of_an_animated_sheet_is_a_tile() {
    let mut studio = Studio::new();
    let mut bytes = Vec::new();
    let frames = [WHITE, MAGENTA].map(|colour| Frame::new(plain(4, 4, colour)));
    GifEncoder::new(&mut bytes).encode_frames(frames.into_iter().rev()).unwrap();
    studio.project.write(&[(path("flame.gif"), bytes)]).unwrap();
    let sheet = studio.sheet(&plain(8, 4, WHITE), ivec2(4, 4));
    let tileset = belfry_scene::tiles::Tileset { picture: Some(path("flame.gif")), ..sheet };
    add_map(&mut studio.document, tileset, 4.0, filled(ivec2(0, 0), ivec2(1, 1), tile(1)));
    assert_same(&studio.shot(4, 4), &plain(4, 4, WHITE), "the second frame");
}
