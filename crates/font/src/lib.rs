//! A TTF or OTF file: shaped by `harfrust`, and drawn by `ab_glyph`.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use ab_glyph::{Font as _, FontVec, GlyphId, OutlinedGlyph, PxScaleFactor};
use belfry_scene::{AssetPath, FileError, Project};
use glam::DVec2;
use harfrust::{Direction, FontRef, ShapeOptions, ShaperData, UnicodeBuffer};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

const MAX_KEPT_WORDS: usize = 4096;
/// In pixels. A larger glyph is a damaged one.
const MAX_GLYPH_SIDE: f32 = 2048.0;

/// By their text, and whether it is read from the right.
type Words = FxHashMap<(String, bool), Arc<[Shaped]>>;

/// It measures in ems.
pub struct Font {
    /// Tells it from every other that has been read.
    pub id: u64,
    outlines: FontVec,
    units_per_em: f32,
    shaping: ShaperData,
    words: Mutex<Words>,
}

#[derive(Clone, Copy)]
pub struct Shaped {
    /// A character, a picture's cell or a font's glyph.
    pub glyph: u32,
    /// Where its text starts.
    pub byte: usize,
    pub advance: f64,
    pub offset: DVec2,
}

/// One picture of one glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub glyph: u32,
    /// Quarters of a pixel to an em.
    pub size: u32,
    /// By how many pixels it is thickened, to be an outline.
    pub spread: u32,
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "font {}", self.id)
    }
}

impl Font {
    pub fn load(project: &Project, path: &AssetPath) -> Result<Self, FileError> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let read = |bytes: Vec<u8>| {
            let shaping = ShaperData::new(&FontRef::from_index(&bytes, 0).ok()?);
            let outlines = FontVec::try_from_vec(bytes).ok()?;
            Some(Self {
                id: COUNT.fetch_add(1, Ordering::Relaxed),
                units_per_em: outlines.units_per_em()?,
                outlines,
                shaping,
                words: Mutex::default(),
            })
        };
        read(project.read(path)?).ok_or_else(|| {
            FileError::new(
                Project::name_from_top(path),
                "not a TrueType or OpenType font, or a damaged one",
            )
        })
    }

    pub fn line_height(&self) -> f64 {
        ((self.outlines.height_unscaled() + self.outlines.line_gap_unscaled()) / self.units_per_em)
            .into()
    }

    /// From the top of a letter's box, which is an em tall, down to the baseline.
    pub fn baseline(&self) -> f64 {
        f64::from(
            self.outlines.ascent_unscaled()
                / self.outlines.height_unscaled().max(self.units_per_em),
        )
        .clamp(0.0, 1.0)
    }

    pub fn shape(&self, word: &str, is_backward: bool) -> Arc<[Shaped]> {
        let mut words = self.words.lock().unwrap_or_else(PoisonError::into_inner);
        if words.len() > MAX_KEPT_WORDS {
            words.clear();
        }
        let shape = || {
            let Ok(file) = FontRef::from_index(self.outlines.as_slice(), 0) else {
                return Arc::default();
            };
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(word);
            buffer.set_direction(if is_backward {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            buffer.guess_segment_properties();
            let shaped = self.shaping.shaper(&file).build().shape(buffer, ShapeOptions::new());
            let ems = |units: i32| f64::from(units) / f64::from(self.units_per_em);
            let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
            glyphs
                .map(|(info, at)| Shaped {
                    glyph: info.glyph_id,
                    byte: info.cluster as usize,
                    advance: ems(at.x_advance),
                    offset: DVec2::new(ems(at.x_offset), -ems(at.y_offset)),
                })
                .collect()
        };
        words.entry((word.into(), is_backward)).or_insert_with(shape).clone()
    }

    /// White on clear, with its top left corner from the pen. `None` for a space.
    pub fn draw(&self, GlyphKey { glyph, size, spread }: GlyphKey) -> Option<(RgbaImage, DVec2)> {
        let (id, scale) = (GlyphId(glyph.try_into().ok()?), size as f32 / 4.0 / self.units_per_em);
        let glyph = OutlinedGlyph::new(
            id.with_scale(1.0),
            self.outlines.outline(id)?,
            PxScaleFactor { horizontal: scale, vertical: scale },
        );
        let bounds = Some(glyph.px_bounds()).filter(|it| {
            [it.width(), it.height()].iter().all(|side| (1.0..MAX_GLYPH_SIDE).contains(side))
        })?;
        let (width, height) =
            (bounds.width() as u32 + 2 * spread, bounds.height() as u32 + 2 * spread);
        let mut image = RgbaImage::from_pixel(width, height, Rgba([255, 255, 255, 0]));
        glyph.draw(|x, y, covered| {
            image
                .get_pixel_mut_checked(x + spread, y + spread)
                .into_iter()
                .for_each(|it| it[3] = (covered * 255.0).round() as u8)
        });
        for (across, down) in [(1, 0), (0, 1)].into_iter().filter(|_| spread > 0) {
            image = RgbaImage::from_fn(width, height, |x, y| {
                let near = |step: u32| {
                    image.get_pixel_checked(
                        (x + step * across).checked_sub(spread * across)?,
                        (y + step * down).checked_sub(spread * down)?,
                    )
                };
                Rgba([
                    255,
                    255,
                    255,
                    (0..=2 * spread).filter_map(near).map(|it| it[3]).max().unwrap_or(0),
                ])
            });
        }
        Some((image, DVec2::new(bounds.min.x.into(), bounds.min.y.into()) - f64::from(spread)))
    }
}
