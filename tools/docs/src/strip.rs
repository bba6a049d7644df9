//! Pictures of a run: one step, or several side by side with their numbers.

use anyhow::{Context, bail};
use belfry_render::{Frame, Gizmos, Offscreen, Pictures, View};
use font8x8::{BASIC_FONTS, UnicodeFonts};
use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage, imageops};

use crate::{
    markers::{Clause, exactly, numbers},
    run::Stage,
};

const GAP: u32 = 4;
const CAPTION_HEIGHT: u32 = 24;
const PAPER: Rgba<u8> = Rgba([0x0c, 0x0d, 0x11, 0xff]);
const INK: Rgba<u8> = Rgba([0xe6, 0xe8, 0xef, 0xff]);

pub fn draw(stage: &Stage<'_>, run: &str, clauses: &[Clause<'_>]) -> anyhow::Result<RgbaImage> {
    let (mut region, mut steps, mut zoom) = (None, vec![0.0], 1.0);
    let (mut columns, mut gizmos) = (None, Gizmos::default());
    for (verb, rest) in clauses {
        match *verb {
            "region" => region = Some(exactly(rest)?),
            "steps" => steps = numbers(rest)?,
            "zoom" => [zoom] = exactly(rest)?,
            "columns" => columns = Some(rest.parse::<u32>()?.max(1)),
            "gizmos" => gizmos = rest.parse().map_err(|error| anyhow::anyhow!("{error}"))?,
            _ => bail!("a strip has no `{verb}`"),
        }
    }
    let [x, y, width, height] = region.context("a strip needs `region X,Y,W,H`")?;
    let size = DVec2::new(width, height);
    let view = View { center: DVec2::new(x, y) + size / 2.0, zoom, size: (size * zoom).as_uvec2() };

    let count = steps.len() as u32;
    let (columns, caption) = (columns.unwrap_or(count), if count > 1 { CAPTION_HEIGHT } else { 0 });
    let cell = view.size + UVec2::new(GAP, GAP + caption);
    let whole = cell * UVec2::new(columns, count.div_ceil(columns)) - GAP;
    let mut strip = RgbaImage::from_pixel(whole.x, whole.y, PAPER);
    let (run, mut offscreen) = (stage.run(run)?, Offscreen::new()?);
    let pictures = Pictures::new(stage.work.project.clone());
    for (index, step) in (0..).zip(steps) {
        let world = run.worlds.get(step as usize).context("the run is not that long")?;
        let document = world.view();
        let selected = document.scene.nodes().map(|(id, _)| id).collect();
        let frame =
            Frame { seconds: world.seconds(), gizmos, selected, ..Frame::new(document, view) };
        let corner = cell * UVec2::new(index % columns, index / columns);
        let drawn = offscreen.draw(&frame, &pictures)?;
        imageops::replace(&mut strip, &drawn, corner.x.into(), (corner.y + caption).into());
        if caption > 0 {
            write(&mut strip, corner + GAP, &format!("step {step}"));
        }
    }
    Ok(strip)
}

/// In letters 16 pixels tall.
fn write(picture: &mut RgbaImage, corner: UVec2, text: &str) {
    for (index, glyph) in (0..).zip(text.chars().filter_map(|letter| BASIC_FONTS.get(letter))) {
        for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
            let pixel = picture.get_pixel_mut_checked(corner.x + index * 16 + x, corner.y + y);
            if let Some(pixel) = pixel.filter(|_| glyph[y as usize / 2] >> (x / 2) & 1 == 1) {
                *pixel = INK;
            }
        }
    }
}
