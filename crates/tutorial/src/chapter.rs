//! A chapter: its page, and the data file that says what it adds to the tower.

use std::{collections::BTreeMap, fmt, str::FromStr};

use belfry_reflect::ron_file::RonFile;
use belfry_scene::{FileError, tiles::CellRect};
use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use crate::Tutorial;

/// From 1 to 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct ChapterNumber(usize);

impl ChapterNumber {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(13);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::FIRST.0..=Self::LAST.0).map(Self)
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

pub struct Chapter {
    pub number: ChapterNumber,
    /// The name of its two files, with no ending: `06-ice-and-bounce`.
    pub stem: String,
    /// Its Markdown.
    pub page: String,
    pub(crate) adds: Adds,
}

/// A data file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adds {
    /// Where it is built: left, top, width and height.
    pub room: (f64, f64, f64, f64),
    /// Each with all below it.
    pub nodes: Vec<String>,
    /// On earlier nodes, as `NODE.COMPONENT`.
    pub components: Vec<String>,
    /// Earlier nodes' fields and their values before, as `--set` has both.
    pub fields: BTreeMap<String, String>,
    pub tiles: Vec<Region>,
    /// Nodes and components that come with the chapter, but that its reader needn't make.
    pub trimmings: Vec<String>,
    /// Scenes and scripts that no node of the tower uses, such as one that a script spawns.
    pub files: Vec<String>,
    pub takes: Vec<String>,
}

/// Cells that a chapter paints or erases. Both ends count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Region {
    /// The Tilemap node.
    pub map: String,
    columns: (i32, i32),
    rows: (i32, i32),
    /// The one layer that changes, if not all do.
    #[serde(default)]
    pub layer: Option<String>,
    /// They were empty, or like the cells that have this top left corner as the chapter ends.
    #[serde(default)]
    pub was_like: Option<IVec2>,
}

impl Region {
    pub fn cells(&self) -> CellRect {
        let Self { columns, rows, .. } = self;
        CellRect::between(IVec2::new(columns.0, rows.0), IVec2::new(columns.1, rows.1))
    }
}

pub(crate) const TAKES_FOLDER: &str = "scenes/takes/";

pub(crate) fn take_path(name: &str) -> String {
    format!("{TAKES_FOLDER}{name}.ron")
}

impl Chapter {
    /// Its page's first heading: `6. Ice and bounce`.
    pub fn title(&self) -> &str {
        self.page.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(&self.stem)
    }

    /// The top left and bottom right corners of the room that it builds.
    pub fn room(&self) -> (DVec2, DVec2) {
        let (left, top, width, height) = self.adds.room;
        (DVec2::new(left, top), DVec2::new(left + width, top + height))
    }

    /// An error in its data file.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(format!("{}/{}.ron", Tutorial::FOLDER, self.stem), cause)
    }

    pub(crate) fn all_in(pages: &belfry_scene::MemoryFiles) -> Result<Vec<Self>, FileError> {
        let mut chapters = BTreeMap::new();
        for stem in pages.paths().filter_map(|path| path.strip_suffix(".ron")) {
            let file = format!("{}/{stem}.ron", Tutorial::FOLDER);
            let number: ChapterNumber = (stem.split('-').next().unwrap_or_default().parse())
                .map_err(|cause| FileError::new(&file, cause))?;
            let adds: Adds =
                RonFile::parse(&file, &pages.text(&format!("{stem}.ron"))?)?.root().parse()?;
            if adds.room.2.min(adds.room.3) <= 0.0 {
                return Err(FileError::new(file, "it needs a `room`: left, top, width and height"));
            }
            let page = pages.text(&format!("{stem}.md"))?;
            if chapters.insert(number, Self { number, stem: stem.into(), page, adds }).is_some() {
                return Err(FileError::new(file, format!("chapter {number} has another file")));
            }
        }
        let missing =
            |number| FileError::new(Tutorial::FOLDER, format!("it has no chapter {number}"));
        ChapterNumber::all().map(|it| chapters.remove(&it).ok_or_else(|| missing(it))).collect()
    }
}
