//! Decoding pictures, and what an export keeps of them.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod aseprite;
mod raster;

use belfry_scene::Picture;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    Picture::decode(file).unwrap().image.pixels().map(|pixel| pixel.0).collect()
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|it| it == part)
}

/// Gives the published file.
#[track_caller]
fn assert_published_without(file: &[u8], secret: &[u8]) -> Vec<u8> {
    let published = Picture::published(file).unwrap();
    assert!(holds(file, secret) && !holds(&published, secret));
    assert_eq!(Picture::decode(&published), Picture::decode(file));
    published
}
