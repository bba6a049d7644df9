//! From text to a grid of letters.

use std::collections::BTreeMap;

use belfry_scene::{Position, tiles::CellRect};
use glam::IVec2;
use unicode_segmentation::UnicodeSegmentation;

/// 2048 by 2048, or any other shape of that area.
pub const MAX_CELLS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter<'a> {
    Nothing,
    Brick,
    OneWay,
    RisingSlope,
    FallingSlope,
    Ladder,
    Spikes,
    Water,
    BeltRight,
    BeltLeft,
    Knight,
    Crate,
    Other(&'a str),
}

impl<'a> Letter<'a> {
    const SPELLINGS: [(Letter<'static>, &'static str); 12] = [
        (Letter::Nothing, "."),
        (Letter::Brick, "#"),
        (Letter::OneWay, "="),
        (Letter::RisingSlope, "/"),
        (Letter::FallingSlope, "\\"),
        (Letter::Ladder, "H"),
        (Letter::Spikes, "^"),
        (Letter::Water, "~"),
        (Letter::BeltRight, ">"),
        (Letter::BeltLeft, "<"),
        (Letter::Knight, "S"),
        (Letter::Crate, "C"),
    ];

    /// `None` unless the text is one letter, as a reader would count, and one that shows.
    pub fn spelt(text: &'a str) -> Option<Self> {
        match Self::SPELLINGS.iter().find(|(_, spelling)| *spelling == text) {
            Some((letter, _)) => Some(*letter),
            None if text.graphemes(true).count() != 1 || text.contains(char::is_control) => None,
            // Web pages turn spaces into no-break spaces.
            None if text.trim().is_empty() => Some(Self::Nothing),
            None => Some(Self::Other(text)),
        }
    }

    pub fn text(self) -> &'a str {
        match self {
            Self::Other(text) => text,
            _ => Self::SPELLINGS.iter().find(|(letter, _)| *letter == self).map_or(".", |s| s.1),
        }
    }

    /// Whether its whole cell is solid.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Brick | Self::BeltRight | Self::BeltLeft)
    }

    pub fn is_slope(self) -> bool {
        matches!(self, Self::RisingSlope | Self::FallingSlope)
    }
}

pub struct Level<'a> {
    pub size: IVec2,
    /// Row by row.
    letters: Vec<Letter<'a>>,
}

pub struct Fault {
    pub position: Option<Position>,
    pub cause: String,
}

/// A line of the file, and its number.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    width: usize,
}

impl<'a> Level<'a> {
    /// One line longer than `columns` is a save code.
    pub fn read(text: &'a str, columns: usize) -> Result<Self, Fault> {
        let whole = |cause: String| Fault { position: None, cause };
        let text = text.trim_start_matches('\u{feff}');
        // The length in bytes is known at once, and rules out a huge file before it is looked at.
        if text.len() > 8 * MAX_CELLS || text.chars().count() > 3 * MAX_CELLS {
            return Err(whole(super::LevelTextError::TooLarge.to_string()));
        }
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let line = |(number, text): (usize, &'a str)| Line {
            number,
            text,
            width: if text.is_ascii() { text.len() } else { text.graphemes(true).count() },
        };
        let lines: Vec<_> = (1..).zip(lines).map(line).collect();
        let usual = usual_line(&lines).ok_or_else(|| whole("the level is empty".into()))?;
        let rows = without_blank_ends(&lines, usual.width);
        if rows.iter().map(|row| row.width).sum::<usize>() > MAX_CELLS {
            return Err(whole(super::LevelTextError::TooLarge.to_string()));
        }
        let mut letters = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            read_row(row, index, &mut letters)?;
        }
        let width = match rows {
            [code] if code.width > columns => check_code(code, columns).map(|()| columns)?,
            _ => check_widths(rows, usual).map(|()| usual.width)?,
        };
        Ok(Self { size: IVec2::new(width as i32, (letters.len() / width) as i32), letters })
    }

    /// Outside the level there is nothing.
    pub fn get(&self, at: IVec2) -> Letter<'a> {
        let index = self.rect().contains(at).then(|| (at.y * self.size.x + at.x) as usize);
        index.and_then(|index| self.letters.get(index).copied()).unwrap_or(Letter::Nothing)
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Letter<'a>)> {
        self.rect().cells().zip(self.letters.iter().copied())
    }

    fn rect(&self) -> CellRect {
        CellRect { min: IVec2::ZERO, max: self.size - 1 }
    }
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn fault(&self, column: usize, cause: String) -> Fault {
        Fault { position: Some(Position { line: self.number, column }), cause }
    }

    fn spaces_advice(&self) -> &'static str {
        if self.text.ends_with(' ') { "; spaces at the end of a row are cells too" } else { "" }
    }
}

/// The first line of the commonest width, so that the odd one out gets the blame.
fn usual_line<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let written = || lines.iter().filter(|line| !line.is_blank());
    let mut counts = BTreeMap::<usize, usize>::new();
    written().for_each(|line| *counts.entry(line.width).or_default() += 1);
    written().rev().max_by_key(|line| counts.get(&line.width)).copied()
}

/// A line of spaces just as wide as the level is a row of nothing, and so is not blank.
fn without_blank_ends<'l, 'a>(lines: &'l [Line<'a>], width: usize) -> &'l [Line<'a>] {
    let is_outside =
        |line: &&Line<'_>| line.is_blank() && (line.width != width || line.text.contains('\t'));
    let first = lines.iter().position(|line| !line.is_blank()).unwrap_or(0);
    let last = lines.iter().rposition(|line| !line.is_blank()).unwrap_or(0);
    let above = lines[..first].iter().rev().take_while(|line| !is_outside(line)).count();
    let below = lines[last + 1..].iter().take_while(|line| !is_outside(line)).count();
    &lines[first - above..=last + below]
}

fn read_row<'a>(row: &Line<'a>, index: usize, letters: &mut Vec<Letter<'a>>) -> Result<(), Fault> {
    for (column, text) in (1..).zip(row.text.graphemes(true)) {
        letters.push(Letter::spelt(text).ok_or_else(|| {
            let what = match text {
                "\t" => "a tab; a cell of nothing is `.` or one space".into(),
                "\0" => "a zero byte; UTF-16 needs a byte-order mark".into(),
                _ => format!("the control character {text:?}"),
            };
            row.fault(column, format!("row {} has {what}", index + 1))
        })?);
    }
    Ok(())
}

fn check_code(code: &Line<'_>, columns: usize) -> Result<(), Fault> {
    let (whole_rows, rest) = (code.width / columns, code.width % columns);
    if rest == 0 {
        return Ok(());
    }
    let cause = format!(
        "row {} of this save code has {rest} cells, not {columns}; \
         if its rows are of another length, say so with --columns{}",
        whole_rows + 1,
        code.spaces_advice()
    );
    Err(code.fault(code.width - rest + 1, cause))
}

fn check_widths(rows: &[Line<'_>], usual: Line<'_>) -> Result<(), Fault> {
    let Some(odd) = rows.iter().find(|row| row.width != usual.width) else { return Ok(()) };
    let row_of = |line: &Line<'_>| line.number + 1 - rows.first().map_or(1, |first| first.number);
    let cause = format!(
        "row {} has {} cells, but row {} has {}{}",
        row_of(odd),
        odd.width,
        row_of(&usual),
        usual.width,
        if odd.width > usual.width { odd } else { &usual }.spaces_advice()
    );
    Err(odd.fault(odd.width.min(usual.width) + 1, cause))
}
