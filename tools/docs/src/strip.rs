//! Pictures of a run: one step, or several side by side with their numbers.

use anyhow::{Context, bail};
use belfry_render::{Frame, Gizmos, Offscreen, Pictures, Strip, View};
use font8x8::{BASIC_FONTS, UnicodeFonts};
use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage, imageops};

use crate::{
    markers::{Clause, exactly, numbers},
    run::Stage,
};

const CAPTION_HEIGHT: u32 = 24;
const PAPER: Rgba<u8> = Rgba([0x0c, 0x0d, 0x11, 0xff]);
const INK: Rgba<u8> = Rgba([0xe6, 0xe8, 0xef, 0xff]);

/// Draws strips. It opens the graphics device once, when the first is asked for.
#[derive(Default)]
pub struct Easel(Option<Offscreen>);

impl Easel {
    pub fn draw(
        &mut self,
        stage: &Stage<'_>,
        run: &str,
        clauses: &[Clause<'_>],
    ) -> anyhow::Result<RgbaImage> {
        let offscreen = match &mut self.0 {
            Some(offscreen) => offscreen,
            none => none.insert(Offscreen::new()?),
        };
        draw(offscreen, stage, run, clauses)
    }
}

fn draw(
    offscreen: &mut Offscreen,
    stage: &Stage<'_>,
    run: &str,
    clauses: &[Clause<'_>],
) -> anyhow::Result<RgbaImage> {
    let (mut region, mut steps, mut zoom) = (None, vec![0.0], 1.0);
    let (mut columns, mut gizmos) = (None, Gizmos::default());
    for (verb, rest) in clauses {
        match *verb {
            "region" => region = Some(exactly(rest)?),
            "steps" => steps = numbers(rest)?,
            "zoom" => [zoom] = exactly(rest)?,
            "columns" => columns = Some(rest.parse()?),
            "gizmos" => gizmos = rest.parse().map_err(|error| anyhow::anyhow!("{error}"))?,
            _ => bail!("a strip has no `{verb}`"),
        }
    }
    let [x, y, width, height] = region.context("a strip needs `region X,Y,W,H`")?;
    let size = DVec2::new(width, height);
    let view = View { center: DVec2::new(x, y) + size / 2.0, zoom, size: (size * zoom).as_uvec2() };

    let caption = if steps.len() > 1 { CAPTION_HEIGHT } else { 0 };
    let cell = view.size + UVec2::Y * caption;
    let mut strip = Strip::new(cell, steps.len(), columns.unwrap_or(steps.len()))?;
    let run = stage.run_to(run, steps.iter().fold(0.0_f64, |last, it| last.max(*it)) as u64)?;
    let pictures = Pictures::new(stage.work.project.clone());
    for (place, step) in (0..).zip(steps) {
        let world = run.worlds.get(step as usize).context("the run is not that long")?;
        let frame = Frame::still(world.view(), view, world.seconds(), gizmos);
        let mut captioned = RgbaImage::new(cell.x, cell.y);
        write(&mut captioned, UVec2::splat(Strip::GAP), &format!("step {step}"));
        // With no room for a caption, the picture covers it.
        imageops::replace(&mut captioned, &offscreen.draw(&frame, &pictures)?, 0, caption.into());
        strip.put(place, &captioned);
    }
    strip.image.pixels_mut().filter(|pixel| pixel.0[3] == 0).for_each(|pixel| *pixel = PAPER);
    Ok(strip.image)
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
