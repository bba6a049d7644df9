//! From a Label's text to letters in their places.

mod layout;
pub(crate) mod pixel_font;

use std::{borrow::Cow, sync::Arc};

use belfry_font::{Font, Shaped};
use belfry_scene::{
    Document,
    components::{Label, PictureFont},
};
use glam::DVec2;
pub(crate) use layout::{Layout, lay_out};
use pixel_font::{FONT, LETTER_HEIGHT, LINE_HEIGHT};

use crate::Pictures;

/// Each measures in units of its own.
pub(crate) enum Face {
    Pixel,
    Picture(PictureFont),
    /// With its size.
    Outlines(Arc<Font>, f64),
}

impl Face {
    /// A font that can't be read gives way to the built-in one; `pictures` keeps the error.
    pub fn of(label: &Label, document: &Document, pictures: &Pictures) -> Self {
        let file = || pictures.font(label.font.as_ref().or(document.settings.font.as_ref())?).ok();
        match label.picture_font.as_ref().filter(|it| it.picture.is_some()) {
            Some(font) => Self::Picture(font.clone()),
            None => file().map_or(Self::Pixel, |font| Self::Outlines(font, label.size)),
        }
    }

    /// How tall a letter is, how far apart lines are, and the gap after a line's last letter.
    pub fn metrics(&self) -> [f64; 3] {
        match self {
            Self::Pixel => [LETTER_HEIGHT.into(), LINE_HEIGHT.into(), 1.0],
            Self::Picture(font) => [font.letter_size.y, font.letter_size.y + 2.0, 0.0],
            Self::Outlines(font, size) => {
                [*size, (font.line_height() * size).round().max(1.0), 0.0]
            }
        }
    }

    /// One word, from left to right as it is seen.
    fn shape(&self, word: &str, is_backward: bool) -> Vec<Shaped> {
        let each = |glyph_of: &dyn Fn(char) -> (u32, f64)| {
            let shaped = |(byte, letter)| {
                let (glyph, advance) = glyph_of(letter);
                Shaped { glyph, byte, advance, offset: DVec2::ZERO }
            };
            let mut all = Vec::from_iter(word.char_indices().map(shaped));
            if is_backward {
                all.reverse();
            }
            all
        };
        match self {
            Self::Pixel => each(&|letter| (letter.into(), f64::from(FONT.glyph(letter).width + 1))),
            Self::Picture(font) => each(&|letter| {
                let place = |wanted: char| {
                    font.letters.chars().filter(|it| !it.is_control()).position(|it| it == wanted)
                };
                let cell = place(letter).or_else(|| letter.to_uppercase().find_map(place));
                (cell.map_or(u32::MAX, |it| it as u32), font.letter_size.x)
            }),
            Self::Outlines(font, size) => (font.shape(word, is_backward).iter())
                .map(|it| Shaped { advance: it.advance * size, offset: it.offset * size, ..*it })
                .collect(),
        }
    }
}

/// A text in the player's language, with its variables, keys and language filled in.
pub(crate) fn as_shown(text: &str, document: &Document, pictures: &Pictures) -> String {
    let (settings, options) = (&document.settings, &document.show.options);
    let table = settings
        .translations
        .as_ref()
        .and_then(|path| pictures.translations(path).ok())
        .unwrap_or_default();
    let translated = |text| {
        if options.language.is_empty() { text } else { table.translate(text, &options.language) }
    };
    let mut text = Cow::from(translated(text));
    if text.contains("{option:language}") {
        let language =
            table.languages.iter().find(|it| **it == options.language).or(table.languages.first());
        text = text.replace("{option:language}", language.map_or("", String::as_str)).into();
    }
    if text.contains("{key:") {
        for action in &settings.actions {
            let is_waiting = options.rebinding.as_ref() == Some(&action.name);
            let key = if is_waiting {
                translated("press a key")
            } else {
                options.keys_of(action).first().map_or("", String::as_str)
            };
            text = text.replace(&format!("{{key:{}}}", action.name), key).into();
        }
    }
    document.fill_in(&text).into_owned()
}
