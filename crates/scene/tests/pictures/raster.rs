use std::io::Cursor;

use belfry_scene::{Picture, PictureError};
use image::{Delay, DynamicImage, Frame, ImageFormat, Rgba, RgbaImage, codecs::gif::GifEncoder};

use crate::*;

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn gif(frames: &[([u8; 4], u32)]) -> Vec<u8> {
    let frame = |&(colour, milliseconds)| {
        let image = RgbaImage::from_pixel(1, 1, Rgba(colour));
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1))
    };
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(frames.iter().map(frame)).unwrap();
    bytes
}

#[test]
fn a_gif_has_its_frames_and_their_times() {
    let file = gif(&[(RED, 250), (GREEN, 0), (BLUE, 20)]);
    assert_eq!(pixels(&file), [RED, GREEN, BLUE]);
    let frames = Picture::decode(&file).unwrap().frames;
    assert_eq!(Vec::from_iter(frames.iter().map(|it| it.seconds)), [0.25, 0.1, 0.02]);
    assert_eq!(pixels(&file[..file.len() - 1]), [RED, GREEN, BLUE]);
    assert_eq!(Picture::decode(&gif(&[(RED, 100)])).unwrap().frames, []);
}

#[test]
fn a_jpeg_is_upright_and_is_published_without_its_metadata() {
    let image = image::GrayImage::from_fn(16, 8, |x, _| image::Luma([if x < 8 { 0 } else { 255 }]));
    let plain = encoded(image, ImageFormat::Jpeg);
    // Orientation 6, a quarter turn to the right, in little-endian Exif with some text after it.
    let exif = b"\xff\xe1\0\x28Exif\0\0II\x2a\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0secret";
    let file = [&plain[..2], exif, b"\xff\xfe\0\x08secret", &plain[2..], b"secret"].concat();
    let upright = Picture::decode(&file).unwrap().image;
    assert_eq!(upright.dimensions(), (8, 16));
    assert!(upright[(4, 2)][0] < 20 && upright[(4, 13)][0] > 235);
    assert_published_without(&file, b"secret");
    assert_eq!(Picture::published(&plain).unwrap(), plain);
}

#[test]
fn a_png_is_published_without_its_text() {
    let plain = encoded(RgbaImage::from_pixel(2, 2, Rgba(RED)), ImageFormat::Png);
    let (text, mut checksum) = (b"tEXtAuthor\0secret", flate2::Crc::new());
    checksum.update(text);
    let chunk = [&13_u32.to_be_bytes()[..], text, &checksum.sum().to_be_bytes()].concat();
    let file = [&plain[..33], &chunk, &plain[33..], b"secret"].concat();
    assert_eq!(assert_published_without(&file, b"secret"), plain);
}

#[test]
fn too_many_pixels_are_refused_from_the_header_alone() {
    let mut file = gif(&[(RED, 100)]);
    file[6..10].copy_from_slice(&[0x28, 0x23, 0x28, 0x23]);
    let size = glam::UVec2::splat(9000);
    assert_eq!(Picture::decode(&file), Err(PictureError::TooLarge { size, frames: 1 }));
}
