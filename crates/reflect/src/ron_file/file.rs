//! A whole RON file, parsed.

use std::{borrow::Cow, cell::OnceCell};

use serde::de::{Deserialize, Deserializer, IgnoredAny};

use super::{
    Element, FileError, Position,
    attach::{Attached, attach},
    check_limits,
    parse::{Child, Parser, Token},
};

/// What git's lines begin with: before our side, the common version, their side, and after it.
pub const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// A file whose syntax is right, with its name for messages.
pub struct RonFile<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token>,
    pub(super) comments: Vec<Attached>,
    line_starts: OnceCell<Vec<usize>>,
}

impl<'a> RonFile<'a> {
    pub fn parse(name: &'a str, text: &'a str) -> Result<Self, FileError> {
        check_limits(name, text).map_err(|error| explain(text, error))?;
        Self::parse_unlimited(name, text)
    }

    /// For Belfry's own writing, which is checked against the limits when it is saved.
    pub(super) fn parse_unlimited(name: &'a str, text: &'a str) -> Result<Self, FileError> {
        let mut parser = Parser::new(text);
        if parser.file().is_none() {
            let error = match ron::from_str::<AnyFields>(text) {
                Err(error) => FileError::new(name, error.code)
                    .at(Position { line: error.span.end.line, column: error.span.end.col }),
                Ok(AnyFields) => {
                    FileError::new(name, "this is not RON").at(Position::of(text, parser.at))
                }
            };
            return Err(explain(text, error));
        }
        let comments = attach(text, &parser.tokens, parser.comments);
        Ok(Self { name, text, tokens: parser.tokens, comments, line_starts: OnceCell::new() })
    }

    pub fn root(&self) -> Element<'_> {
        Element::new(self, Child::ROOT)
    }

    /// The fields of a file that has a `version`, which is left out. A newer file is refused.
    pub fn versioned(&self, newest: u32) -> Result<Vec<(Cow<'_, str>, Element<'_>)>, FileError> {
        let mut fields = self.root().fields()?;
        let index = fields.iter().position(|(name, _)| name == "version");
        let missing =
            || FileError::new(self.name, "the file has no `version`").at(self.position(0));
        let (_, element) = fields.remove(index.ok_or_else(missing)?);
        match element.parse::<u32>()? {
            version if version > newest => Err(element.error(format!(
                "a newer Belfry saved this file (format {version}; this one reads up to {newest}): update Belfry to open it"
            ))),
            _ => Ok(fields),
        }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|start| *start <= offset);
        Position { line, column: self.text[starts[line - 1]..offset].chars().count() + 1 }
    }
}

/// What every file is. Knowing that, `ron` stops at a fault in the first field, and not further on.
struct AnyFields;

impl<'a> Deserialize<'a> for AnyFields {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], IgnoredAny).map(|_| Self)
    }
}

/// Names the cause of a syntax error, where the text shows it.
fn explain(text: &str, error: FileError) -> FileError {
    let is_mark = |line: &str| CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark));
    let (line, cause) = match text.lines().position(is_mark) {
        Some(index) => (
            index + 1,
            "this is a conflict mark left by a git merge: both branches changed the file. Open the \
             project in the editor to merge it, or keep one side of each conflict and remove the marks",
        ),
        None if text.trim().is_empty() => (1, "the file is empty"),
        // A comment would run on to the end of such a file.
        None if text.contains('\r') && !text.contains('\n') && text.contains("//") => {
            (1, "its lines end in CR alone; save it with LF or CRLF")
        }
        None => return error,
    };
    FileError::new(error.file, cause).at(Position { line, column: 1 })
}
