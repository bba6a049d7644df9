use std::io::Write;

use belfry_scene::{Picture, components::Animation};

use crate::*;

const SHOWN: u16 = 1;

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    [(parts.concat().len() as u32 + 4).to_le_bytes().into(), parts.concat()].concat()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Kind 0 is an image, 1 a group and 2 a tilemap.
fn layer(flags: u16, kind: u16, level: u16, blend_mode: u16) -> Vec<u8> {
    sized(&[
        words(&[0x2004, flags, kind, level, 0, 0, blend_mode, 255, 0]),
        text("secret"),
        vec![0; 4],
    ])
}

fn cel(layer: u16, x: i16, z_index: i16, kind: u16, content: Vec<u8>) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[place, vec![255], words(&[kind, z_index as u16]), vec![0; 5], content])
}

/// One row of raw pixels.
fn row(layer: u16, z_index: i16, pixels: &[[u8; 4]]) -> Vec<u8> {
    cel(layer, 0, z_index, 0, [words(&[pixels.len() as u16, 1]), pixels.concat()].concat())
}

/// Frame `n` lasts `100 * (n + 1)` ms.
fn file([width, height]: [u16; 2], depth: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let frame = |(number, chunks): (u16, &&[Vec<u8>])| {
        sized(&[words(&[0xf1fa, chunks.len() as u16, 100 * number, 0, 0, 0]), chunks.concat()])
    };
    let header = words(&[0xa5e0, frames.len() as u16, width, height, depth, 1]);
    sized(&[header, vec![0; 112], (1..).zip(frames).flat_map(frame).collect()])
}

fn tags(all: &[(&str, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, direction, repeat): &(&str, u8, u16)| {
        [words(&[0, 2]), vec![direction], words(&[repeat, 0, 0, 0, 0, 0]), text(name)].concat()
    };
    sized(&[words(&[0x2018, all.len() as u16, 0, 0, 0, 0]), all.iter().flat_map(tag).collect()])
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers() {
    let plain = || layer(SHOWN, 0, 0, 0);
    for (z_indices, top) in
        [([0, 0, 0], BLUE), ([1, 0, 0], BLUE), ([2, 0, 0], RED), ([0, 0, -1], GREEN)]
    {
        let cels =
            (0..).zip(z_indices).zip([RED, GREEN, BLUE]).map(|((at, z), it)| row(at, z, &[it]));
        let chunks = Vec::from_iter([plain(), plain(), plain()].into_iter().chain(cels));
        assert_eq!(pixels(&file([1, 1], 32, &[&chunks])), [top], "{z_indices:?}");
    }
}

#[test]
fn layers_blend_by_their_mode_and_cels_are_cut_to_the_canvas() {
    let (plain, addition) = (layer(SHOWN, 0, 0, 0), layer(SHOWN, 0, 0, 16));
    let overhanging = cel(1, -1, 0, 0, [words(&[2, 1]), [GREEN, BLUE].concat()].concat());
    let chunks = [plain, addition, row(0, 0, &[RED, RED, GREEN]), overhanging];
    assert_eq!(pixels(&file([2, 1], 32, &[&chunks])), [[255, 0, 255, 255], RED]);
}

#[test]
fn tiles_are_flipped_and_turned() {
    let tile = [RED, GREEN, BLUE, CLEAR].concat();
    let tileset = sized(&[words(&[0x2023, 0, 0, 2, 0, 1, 0, 2, 2]), vec![0; 22], zlib(&tile)]);
    let (x, y, diagonal) = (0x8000, 0x4000, 0x2000);
    for (cell, wanted) in [
        ([0, x], [GREEN, RED, CLEAR, BLUE]),
        ([0, y], [BLUE, CLEAR, RED, GREEN]),
        ([0, diagonal], [RED, BLUE, GREEN, CLEAR]),
        ([0, diagonal | x], [BLUE, RED, CLEAR, GREEN]),
        ([7, 0], [CLEAR; 4]),
    ] {
        let head = words(&[1, 1, 32, 0xffff, 0x1fff, 0, x, 0, y, 0, diagonal]);
        let tilemap = cel(0, 0, 0, 3, [head, vec![0; 10], zlib(&words(&cell))].concat());
        let chunks = [tileset.clone(), layer(SHOWN, 2, 0, 0), tilemap];
        assert_eq!(pixels(&file([2, 2], 32, &[&chunks])), wanted, "{cell:x?}");
    }
}

#[test]
fn an_index_past_the_palette_is_clear_and_a_frame_may_change_the_palette() {
    let palette = |colour: [u8; 4]| {
        sized(&[words(&[0x2019, 2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0]), colour.into()])
    };
    let first = [
        palette(RED),
        layer(SHOWN, 0, 0, 0),
        cel(0, 0, 0, 0, [words(&[3, 1]), vec![0, 1, 9]].concat()),
    ];
    let second = [palette(BLUE), cel(0, 0, 0, 1, words(&[0]))];
    assert_eq!(
        pixels(&file([3, 1], 8, &[&first, &second])),
        [CLEAR, RED, CLEAR, CLEAR, BLUE, CLEAR]
    );
}

#[test]
fn a_tag_repeats_as_often_as_it_says_under_a_name_in_any_case() {
    let all = tags(&[("Loop", 0, 0), ("Twice", 0, 2), ("Back", 1, 1), ("Bounce", 2, 2)]);
    let file = file([1, 1], 32, &[&[all], &[], &[]]);
    let (picture, animation) = (Picture::decode(&file).unwrap(), Animation::default());
    assert_eq!(Picture::decode_tags(&file).unwrap(), picture.tags);
    for (clip, milliseconds, frames) in [
        ("loop", None, [0, 2, 0, 1]),
        ("twice", Some(1200.0), [0, 2, 0, 2]),
        ("BACK", Some(600.0), [2, 1, 0, 0]),
        ("bounce", Some(900.0), [0, 2, 1, 0]),
    ] {
        let length = animation.length(clip, &picture.tags);
        assert_eq!(length.map(|it| (it * 1000.0).round()), milliseconds, "{clip}");
        let shown =
            [0.0, 0.3, 0.6, 60.15].map(|seconds| animation.frame(&picture, clip, seconds).0.x);
        assert_eq!(shown, frames, "{clip}");
    }
}

#[test]
fn only_what_shows_is_published() {
    let (hidden, reference) = (0, SHOWN | 64);
    let secret = [*b"secr", *b"et!!"];
    let first = [
        layer(SHOWN, 0, 0, 0),
        sized(&[words(&[0x2020, 1, 0]), text("secret")]),
        layer(hidden, 1, 0, 0),
        layer(SHOWN, 0, 1, 0),
        layer(reference, 0, 0, 0),
        tags(&[("Run", 2, 3)]),
        row(0, 0, &[RED, CLEAR]),
        row(2, 0, &secret),
        row(3, 0, &secret),
    ];
    let published = assert_published_without(&file([2, 1], 32, &[&first, &[], &[]]), b"secret");
    assert_eq!(pixels(&published), [RED, CLEAR, CLEAR, CLEAR, CLEAR, CLEAR]);
    let by_another_reader = asefile::AsepriteFile::read(&published[..]).unwrap();
    assert_eq!((by_another_reader.num_layers(), by_another_reader.layer(0).name()), (1, ""));

    let erased = file([1, 1], 32, &[&[layer(SHOWN, 0, 0, 0), row(0, 0, &[[9, 9, 9, 0]])]]);
    assert_eq!(pixels(&Picture::published(&erased).unwrap()), [CLEAR]);
}
