//! A Dialogue's text, read line by line.

use std::collections::BTreeMap;

use crate::components::{Comparison, Operation, Relation, VariableChange};

/// A longer start of a line is part of its text, though a colon follows.
const MAX_NAME_WORDS: usize = 3;
const MAX_CHOICES: usize = 8;
const END: &str = "end";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Talk {
    pub lines: Vec<Line>,
    /// Lines that can't be read, which are left out.
    pub faults: Vec<String>,
    /// Where each `# place` is among the lines.
    places: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Page { speaker: String, text: String, choices: Vec<Choice> },
    GoTo { place: String, only_if: Option<Comparison> },
    Emit(String),
    Change(VariableChange),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub text: String,
    /// With none, the talk goes on below the choices.
    pub place: Option<String>,
}

impl Talk {
    pub fn parse(text: &str) -> Self {
        let (mut talk, mut wanted) = (Self::default(), Vec::new());
        for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty()) {
            let (before, place) =
                match line.rsplit_once("->").filter(|_| line.starts_with(['*', '?', '-'])) {
                    Some((before, place)) => (before.trim(), Some(place.trim().to_lowercase())),
                    None => (line, None),
                };
            wanted.extend(place.clone().map(|place| (number, place)));
            if let Err(fault) = talk.read(before, place) {
                talk.faults.push(format!("line {number}: {fault}"));
            }
        }
        wanted.retain(|(_, place)| place != END && !talk.places.contains_key(place));
        talk.faults.extend(wanted.iter().map(|(number, place)| {
            format!("line {number}: there is no `# {place}`, so it ends there")
        }));
        talk
    }

    /// The line that a place is at. `end`, and any that is missing, is past the last.
    pub fn line_of(&self, place: &str) -> usize {
        self.places.get(place).copied().unwrap_or(self.lines.len())
    }

    fn read(&mut self, line: &str, place: Option<String>) -> Result<(), &'static str> {
        let (mark, rest) =
            line.split_once(' ').map_or((line, ""), |(mark, rest)| (mark, rest.trim()));
        let read = match (mark, place) {
            ("#", _) => {
                let is_new = self.places.insert(rest.to_lowercase(), self.lines.len()).is_none();
                return if is_new { Ok(()) } else { Err("an earlier place has this name") };
            }
            ("*", place) => {
                let Some(Line::Page { choices, .. }) = self.lines.last_mut() else {
                    return Err("a choice must follow a page");
                };
                if choices.len() == MAX_CHOICES {
                    return Err("a page has at most 8 choices");
                }
                choices.push(Choice { text: rest.into(), place });
                return Ok(());
            }
            ("", Some(place)) => Line::GoTo { place, only_if: None },
            ("?", Some(place)) => {
                Line::GoTo { place, only_if: Some(comparison(rest).ok_or(TEST)?) }
            }
            ("?", None) => return Err(TEST),
            ("!", _) => Line::Emit(rest.into()),
            ("$", _) => Line::Change(
                change(rest).ok_or("write a change as `$ coins += 1`, with `=`, `+=` or `-=`")?,
            ),
            (_, Some(_)) => return Err("put a space after the mark that starts it"),
            (_, None) => {
                let is_name =
                    |(name, _): &(&str, &str)| name.split_whitespace().count() <= MAX_NAME_WORDS;
                let (speaker, text) = line.split_once(": ").filter(is_name).unwrap_or(("", line));
                Line::Page {
                    speaker: speaker.trim().into(),
                    text: text.trim().into(),
                    choices: Vec::new(),
                }
            }
        };
        self.lines.push(read);
        Ok(())
    }
}

const TEST: &str = "write a test as `? coins >= 5 -> place`, with `>=`, `<=`, `==` or `!=`, or as `? has_key -> place`";

fn comparison(text: &str) -> Option<Comparison> {
    let signs = [
        (">=", Relation::AtLeast),
        ("<=", Relation::AtMost),
        ("==", Relation::EqualTo),
        ("!=", Relation::OtherThan),
    ];
    let found = signs.into_iter().find_map(|(sign, is)| Some((text.split_once(sign)?, is)));
    let ((variable, value), is) = found.unwrap_or(((text, "0"), Relation::OtherThan));
    Some(Comparison { variable: name(variable)?, is, value: value.trim().into() })
}

fn change(text: &str) -> Option<VariableChange> {
    let (before, value) = text.split_once('=').map(|(before, value)| (before, value.trim()))?;
    let (variable, how, value) = match (before.strip_suffix('+'), before.strip_suffix('-')) {
        (Some(variable), _) => (variable, Operation::Add, value.into()),
        (_, Some(variable)) => {
            (variable, Operation::Add, (-value.parse::<f64>().ok()?).to_string())
        }
        (None, None) => (before, Operation::Set, value.into()),
    };
    Some(VariableChange { word: String::new(), variable: name(variable)?, how, value })
}

fn name(text: &str) -> Option<String> {
    let is_plain =
        |it: &&str| !it.is_empty() && it.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    Some(text.trim()).filter(is_plain).map(String::from)
}
