use std::io::Write;

use belfry_scene::{Picture, components::Sprite};
use glam::{DVec2, UVec2};

use crate::{Bench, assert_says, part, tiled, tilemap};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn sized(rest: Vec<u8>) -> Vec<u8> {
    [(rest.len() as u32 + 4).to_le_bytes().into(), rest].concat()
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    sized([words(&[kind]), parts.concat()].concat())
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn cel(layer: u16, kind: u16, rest: &[Vec<u8>]) -> Vec<u8> {
    chunk(0x2005, &[words(&[layer, 0, 0]), vec![255], words(&[kind]), vec![0; 7], rest.concat()])
}

fn frame(milliseconds: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    sized([words(&[0xf1fa, chunks.len() as u16, milliseconds, 0, 0, 0]), chunks.concat()].concat())
}

/// 8×8, with an ICC profile. Frame 0 is red, 1 is one blue tile, and 2 is linked to 1.
fn file() -> Vec<u8> {
    let layer = |kind| chunk(0x2004, &[words(&[1, kind, 0, 0, 0, 0, 255, 0, 0, 0, 0])]);
    let tag = |direction, name| {
        [words(&[0, 2]), vec![direction], vec![0; 12], words(&[1]), vec![name]].concat()
    };
    let first = [
        chunk(0x2007, &[words(&[2]), vec![0; 18]]),
        chunk(0x2023, &[words(&[0, 0, 2, 0, 1, 0, 8, 8]), vec![0; 22], zlib(&BLUE.repeat(64))]),
        layer(0),
        layer(2),
        chunk(0x2018, &[words(&[3]), vec![0; 8], tag(1, b'r'), tag(2, b'p'), tag(3, b'q')]),
        cel(0, 2, &[words(&[8, 8]), zlib(&RED.repeat(64))]),
    ];
    let tiles = cel(1, 3, &[words(&[1, 1, 32, 0xffff, 0x1fff]), vec![0; 22], zlib(&[0; 4])]);
    let header = [words(&[0xa5e0, 3, 8, 8, 32, 1]), vec![0; 112]].concat();
    let frames =
        [frame(100, &first), frame(250, &[tiles]), frame(50, &[cel(1, 1, &[words(&[1])])])];
    sized([header, frames.concat()].concat())
}

#[test]
fn frames_lie_side_by_side_and_tags_play_in_their_direction() {
    let picture = Picture::decode(&file()).unwrap();
    assert_eq!((picture.size(), picture.image.dimensions()), (UVec2::splat(8), (24, 8)));
    let frames: Vec<_> = (picture.frames.iter())
        .map(|frame| (picture.image[frame.corner.into()].0, frame.seconds))
        .collect();
    assert_eq!(frames, [(RED, 0.1), (BLUE, 0.25), (BLUE, 0.05)]);
    let tags: Vec<_> =
        picture.tags.iter().map(|tag| (tag.name.as_str(), &tag.frames[..])).collect();
    assert_eq!(tags, [("r", &[2, 1, 0][..]), ("p", &[0, 1, 2, 1]), ("q", &[2, 1, 0, 1])]);
}

#[test]
fn reference_layers_are_not_drawn_and_old_layers_are_opaque() {
    let first_pixel = |file: &[u8]| Picture::decode(file).unwrap().image[(0, 0)].0;
    let layer = file().windows(4).position(|bytes| bytes == [4, 0x20, 1, 0]).unwrap() + 2;
    let mut traced = file();
    traced[layer] |= 64;
    assert_eq!(first_pixel(&traced), [0; 4]);
    let mut old = file();
    (old[14], old[layer + 12]) = (0, 0);
    assert_eq!(first_pixel(&old), RED);
}

#[test]
fn it_serves_as_a_picture_and_as_a_tileset() {
    let bench = Bench::new();
    let (document, _) = bench.open("Hero.aseprite", file());
    assert_eq!(part::<Sprite>(&document, "picture").size, DVec2::splat(8.0));
    let sheet = tiled::SHEET.replace("sheet.png", "Hero.aseprite");
    let (document, warnings) =
        bench.open("a.tmx", tiled::map(&(sheet + &*tiled::layer("a", "1,0,0,0"))));
    let tileset = document.tilesets_of(tilemap(&document, "tilemap"))[0].unwrap();
    assert_eq!(bench.project.read(tileset.picture.as_ref().unwrap()).unwrap(), file());
    assert_eq!(warnings, "");
}

#[test]
fn a_damaged_file_is_an_error_or_a_picture_but_never_a_panic() {
    let whole = file();
    for length in 0..whole.len() {
        assert!(Picture::decode(&whole[..length]).is_err(), "cut to {length}");
    }
    let mut refused = 0;
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 1, 2, 3, 255].map(|byte| (at, byte))) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        refused += usize::from(Picture::decode(&damaged).is_err());
    }
    assert!(refused > 0);
    let mut huge = whole;
    huge[8..12].fill(255);
    assert_says(&Picture::decode(&huge).unwrap_err().to_string(), "past the limit of 65535 pixels");
}
