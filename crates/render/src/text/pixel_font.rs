//! The built-in font, as one picture. Letters are cut to their own width.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use belfry_scene::Picture;
use font8x8::{BASIC_UNICODE, GREEK_UNICODE, HIRAGANA_UNICODE, LATIN_UNICODE};
use glam::UVec2;
use image::{Rgba, RgbaImage};

/// In the font's own pixels.
pub(crate) const LETTER_HEIGHT: u32 = 8;
pub(crate) const LINE_HEIGHT: u32 = 11;
/// A letter's place in the picture, with a pixel all round for its outline.
pub(crate) const CELL: u32 = LETTER_HEIGHT + 2;
const SPACE_WIDTH: u32 = 3;
const COLUMNS: u32 = 32;

pub(crate) static FONT: LazyLock<PixelFont> = LazyLock::new(PixelFont::new);

pub(crate) struct PixelFont {
    /// White on clear.
    pub picture: Arc<Picture>,
    glyphs: BTreeMap<char, Glyph>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Glyph {
    /// The corners of its two cells.
    pub letter: UVec2,
    pub outline: UVec2,
    pub width: u32,
}

impl PixelFont {
    fn new() -> Self {
        let sets = [&BASIC_UNICODE[..], &LATIN_UNICODE, &GREEK_UNICODE, &HIRAGANA_UNICODE].concat();
        let rows = (sets.len() as u32).div_ceil(COLUMNS);
        let mut image = RgbaImage::new(COLUMNS * CELL, 2 * rows * CELL);
        let mut glyphs = BTreeMap::new();
        for (number, drawn) in (0..).zip(sets) {
            let letter = UVec2::new(number % COLUMNS, number / COLUMNS) * CELL;
            let outline = letter + UVec2::Y * rows * CELL;
            // Each byte is a row, with its lowest bit on the left.
            let bits = drawn.byte_array();
            let used = bits.iter().fold(0, |all, row| all | row);
            let (left, right) = (used.trailing_zeros(), u8::BITS - used.leading_zeros());
            for (y, row) in (0..).zip(bits) {
                for x in (left..right).filter(|x| row >> x & 1 == 1) {
                    let mut ink = |at: UVec2| image[(at.x + x - left, at.y + y)] = Rgba([255; 4]);
                    ink(letter + 1);
                    (0..9).for_each(|near| ink(outline + UVec2::new(near % 3, near / 3)));
                }
            }
            let width = if used == 0 { SPACE_WIDTH } else { right - left };
            glyphs.insert(drawn.char(), Glyph { letter, outline, width });
        }
        Self { picture: Arc::new(image.into()), glyphs }
    }

    /// A question mark stands for a letter that the font lacks.
    pub fn glyph(&self, letter: char) -> Glyph {
        let plain = match letter {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '–' | '—' | '−' => '-',
            other => other,
        };
        self.glyphs.get(&plain).or(self.glyphs.get(&'?')).copied().unwrap_or_default()
    }
}
