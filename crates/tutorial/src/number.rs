//! Chapters' numbers, and the two parts that they fall in.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A run of chapters that builds one game, in a project of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The knight's tower, which is one scene.
    Tower,
    /// "A game of your own". It has several scenes, and how they look is the reader's choice.
    Course,
}

impl Part {
    pub const ALL: [Self; 2] = [Self::Tower, Self::Course];

    pub fn first(self) -> ChapterNumber {
        match self {
            Self::Tower => ChapterNumber::FIRST,
            Self::Course => ChapterNumber(14),
        }
    }

    pub fn chapters(self) -> impl DoubleEndedIterator<Item = ChapterNumber> {
        ChapterNumber::all().filter(move |it| it.part() == self)
    }
}

/// From 1 to 19.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct ChapterNumber(usize);

impl ChapterNumber {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(19);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::FIRST.0..=Self::LAST.0).map(Self)
    }

    pub fn part(self) -> Part {
        if self < Part::Course.first() { Part::Tower } else { Part::Course }
    }

    /// How many chapters of its part come before it.
    pub(crate) fn index_in_part(self) -> usize {
        self.0 - self.part().first().0
    }

    /// How many chapters come before it.
    pub(crate) fn index(self) -> usize {
        self.0 - Self::FIRST.0
    }
}

impl TryFrom<usize> for ChapterNumber {
    type Error = NoSuchChapter;

    fn try_from(number: usize) -> Result<Self, NoSuchChapter> {
        Self::all().find(|chapter| chapter.0 == number).ok_or_else(|| no_chapter(number))
    }
}

impl From<ChapterNumber> for usize {
    fn from(number: ChapterNumber) -> Self {
        number.0
    }
}

impl FromStr for ChapterNumber {
    type Err = NoSuchChapter;

    fn from_str(text: &str) -> Result<Self, NoSuchChapter> {
        text.trim().parse::<usize>().map_err(|_| no_chapter(text))?.try_into()
    }
}

impl fmt::Display for ChapterNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A number that no chapter has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no chapter `{0}`; they go from 1 to {last}", last = ChapterNumber::LAST)]
pub struct NoSuchChapter(String);

fn no_chapter(number: impl fmt::Display) -> NoSuchChapter {
    NoSuchChapter(number.to_string())
}
