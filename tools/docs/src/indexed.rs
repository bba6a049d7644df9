//! Small PNG files, since the pictures are inside the program.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::Context;
use color_quant::NeuQuant;
use image::RgbaImage;

const COLOURS: usize = 256;
/// This many of the commonest colours are kept exactly. Flat panels and pixel art are all of them.
const EXACT: usize = 128;

type Colour = [u8; 4];

pub fn save(picture: &RgbaImage, file: &Path) -> anyhow::Result<()> {
    let mut counts: BTreeMap<Colour, usize> = BTreeMap::new();
    picture.pixels().for_each(|pixel| *counts.entry(pixel.0).or_default() += 1);
    let palette = palette(&counts);
    let nearest = |colour: &Colour| {
        let apart = |other: &Colour| -> u32 {
            colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
        };
        (0..=u8::MAX).zip(&palette).min_by_key(|(_, other)| apart(other)).map_or(0, |it| it.0)
    };
    let index_of: BTreeMap<_, _> = counts.keys().map(|it| (*it, nearest(it))).collect();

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
