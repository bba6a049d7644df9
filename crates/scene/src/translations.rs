//! A game's texts in other languages, from a CSV table.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::{AssetPath, FileError, Position, Project};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translations {
    /// The headings. The first is the language that the game is written in.
    pub languages: Vec<String>,
    /// Each text, with its row.
    rows: BTreeMap<String, Vec<String>>,
}

impl Translations {
    /// Cells are parted by whichever of comma, semicolon and tab comes first: spreadsheets write all three.
    pub fn from_text(file: &str, text: &str) -> Result<Self, FileError> {
        let text =
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").nfc().collect::<String>();
        let is_separator = |byte: &u8| b",;\t".contains(byte);
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .delimiter(text.bytes().find(is_separator).unwrap_or(b','))
            .from_reader(text.as_bytes());
        let (mut table, mut blank_columns) = (Self::default(), 0);
        for record in reader.records() {
            let record = record.map_err(|cause| FileError::new(file, cause))?;
            let fault = |cause: String| {
                // A record's place is where the last ended, before any blank lines.
                let start = record.position().map_or(0, |it| it.byte() as usize);
                let start = text
                    .get(start..)
                    .map_or(0, |rest| text.len() - rest.trim_start_matches('\n').len());
                Err(FileError {
                    position: Some(Position::of(&text, start)),
                    ..FileError::new(file, cause)
                })
            };
            let mut cells = Vec::from_iter(record.iter().map(String::from));
            while cells.pop_if(|it| it.is_empty()).is_some() {}
            // Excel's line that names the separator.
            if table.languages.is_empty() && cells.first().is_some_and(|it| it == "sep=") {
                continue;
            }
            if table.languages.is_empty() {
                blank_columns = cells.iter().take_while(|it| it.is_empty()).count();
            }
            cells.drain(..blank_columns.min(cells.len()));
            let Some(own) = cells.first().map(|it| plain(it)) else { continue };
            if table.languages.is_empty() {
                table.languages = cells;
            } else if cells.len() > table.languages.len() {
                return fault("the row has more cells than there are languages. Put a text that has a separator in it between double quotes".into());
            } else if table
                .rows
                .insert(own.clone(), cells.clone())
                .is_some_and(|other| other != cells)
            {
                return fault(format!("`{own}` has an earlier row that says otherwise"));
            }
        }
        Ok(table)
    }

    /// A text with no row, or an empty cell, stays as it is.
    pub fn translate<'a>(&'a self, text: &'a str, language: &str) -> &'a str {
        let cell = || {
            self.rows.get(&plain(text))?.get(self.languages.iter().position(|it| it == language)?)
        };
        cell().filter(|it| !it.is_empty()).map_or(text, String::as_str)
    }
}

/// Texts that look alike are one text, however their spaces and accents are written.
fn plain(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").nfc().collect()
}

impl Project {
    pub fn translations(&self, path: &AssetPath) -> Result<Translations, FileError> {
        Translations::from_text(&Self::name_from_top(path), &self.read_text(path)?)
    }
}
