//! Small PNG files, since the pictures are inside the program.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, ensure};
use color_quant::NeuQuant;
use image::RgbaImage;

const COLOURS: usize = 256;
/// This many of the commonest colours are kept exactly. Flat panels and pixel art are all of them.
const EXACT: usize = 128;

type Colour = [u8; 4];

/// Processors and versions of a driver round differently, so a channel may be off by this much.
const SAME_WITHIN: u8 = 16;
/// And a few pixels on an edge may fall the other way. Another digit in a label changes more.
const STRAY_PIXELS: usize = 6;

/// A picture's palette, and the place in it of each of its colours.
fn indexed(picture: &RgbaImage) -> (Vec<Colour>, BTreeMap<Colour, u8>) {
    let mut counts: BTreeMap<Colour, usize> = BTreeMap::new();
    picture.pixels().for_each(|pixel| *counts.entry(pixel.0).or_default() += 1);
    let palette = palette(&counts);
    let index_of = counts.keys().map(|it| (*it, nearest(&palette, it))).collect();
    (palette, index_of)
}

fn nearest(palette: &[Colour], colour: &Colour) -> u8 {
    let apart = |other: &Colour| -> u32 {
        colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
    };
    (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| apart(other)).map_or(0, |it| it.0)
}

/// Fails unless `file` shows this picture.
pub fn confirm(picture: &RgbaImage, file: &Path) -> anyhow::Result<()> {
    let saved = image::open(file)?.into_rgba8();
    ensure!(
        saved.dimensions() == picture.dimensions(),
        "out of date; `make docs` would draw it at another size"
    );
    let is_near = |a: &Colour, b: &Colour| {
        a.iter().zip(b).take(3).all(|(a, b)| a.abs_diff(*b) <= SAME_WITHIN)
    };
    let pairs = picture.pixels().zip(saved.pixels()).map(|(drawn, saved)| (drawn.0, saved.0));
    let mut differing: Vec<_> = pairs.filter(|(drawn, saved)| !is_near(drawn, saved)).collect();
    if differing.len() > STRAY_PIXELS {
        // A rare colour was saved as the nearest in the palette, which may be far from it.
        let (palette, index_of) = indexed(picture);
        differing.retain(|(drawn, saved)| !is_near(&palette[usize::from(index_of[drawn])], saved));
    }
    let count = differing.len();
    ensure!(count <= STRAY_PIXELS, "out of date; `make docs` would draw {count} pixels otherwise");
    Ok(())
}

pub fn save(picture: &RgbaImage, file: &Path) -> anyhow::Result<()> {
    let (palette, index_of) = indexed(picture);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|[r, g, b, _]| [*r, *g, *b]).collect::<Vec<_>>());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels().map(|it| index_of[&it.0]).collect::<Vec<_>>())?;
    writer.finish()?;
    if fs::read(file).ok().as_ref() != Some(&bytes) {
        fs::write(file, &bytes).with_context(|| file.display().to_string())?;
        println!("wrote {} ({} KB)", file.display(), bytes.len() / 1000);
    }
    Ok(())
}

fn palette(counts: &BTreeMap<Colour, usize>) -> Vec<Colour> {
    let mut colours: Vec<Colour> = counts.keys().copied().collect();
    if colours.len() <= COLOURS {
        return colours;
    }
    colours.sort_by_key(|colour| std::cmp::Reverse(counts[colour]));
    let rare = colours.split_off(EXACT);
    // The quantiser learns from samples, and needs many more than there are rare colours.
    let samples: Vec<u8> = rare.iter().cycle().take(50_000).flatten().copied().collect();
    let learnt = NeuQuant::new(1, COLOURS - EXACT, &samples).color_map_rgba();
    colours.extend(learnt.as_chunks().0.iter().collect::<BTreeSet<&Colour>>());
    colours
}
