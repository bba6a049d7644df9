//! The tutorial's pages, its starting points, and Check it works.
//!
//! There is one tower. Each chapter's data file says what the chapter adds to it, and the project
//! as a chapter begins is the tower with that chapter and all later ones undone. What a chapter
//! asks of its reader is the difference between its beginning and its end.

mod asks;
mod bookmark;
mod chapter;
mod check;
mod files;
pub mod page;
mod stages;
mod starting_point;
mod words;

use std::{
    path::Path,
    sync::{LazyLock, OnceLock},
};

pub use asks::{AskedField, AskedNode, AskedPart};
use belfry_import::Files;
use belfry_runtime::Take;
use belfry_scene::{Document, FileError};
pub use bookmark::Bookmark;
pub use chapter::{Chapter, ChapterNumber};
pub use check::{Finding, Report, Spot, Work};
use stages::Stages;
pub use words::{field_text, value_text};

pub struct Tutorial {
    /// The finished project.
    tower: Files,
    /// What `docs/tutorial/` holds.
    pages: Files,
    /// One for each number, in order.
    chapters: Vec<Chapter>,
    stages: OnceLock<Result<Stages, FileError>>,
}

impl Tutorial {
    /// Where the pages are in the repository.
    pub const FOLDER: &str = "docs/tutorial";

    /// The one inside the program.
    pub fn built_in() -> Result<&'static Self, FileError> {
        static BUILT_IN: LazyLock<Result<Tutorial, FileError>> =
            LazyLock::new(|| Tutorial::of(Files::tower(), files::built_in_pages()));
        BUILT_IN.as_ref().map_err(Clone::clone)
    }

    /// The one in a checkout of the repository, as its files are now.
    pub fn in_checkout(root: &Path) -> Result<Self, FileError> {
        let tower = files::read(root, &["project.ron", "assets", "scenes", "scripts"])?;
        Self::of(tower, files::read(&root.join(Self::FOLDER), &[""])?)
    }

    fn of(tower: Files, pages: Files) -> Result<Self, FileError> {
        Ok(Self { chapters: Chapter::all_in(&pages)?, tower, pages, stages: OnceLock::new() })
    }

    /// In order.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    pub fn chapter(&self, number: ChapterNumber) -> &Chapter {
        &self.chapters[number.index()]
    }

    /// A picture, by the path that a page gives.
    pub fn picture(&self, path: &str) -> Option<&[u8]> {
        self.pages.bytes(path).ok()
    }

    /// The tower as a chapter leaves it.
    pub fn scene_after(&self, chapter: ChapterNumber) -> Result<&Document, FileError> {
        Ok(self.stages()?.after(chapter))
    }

    /// One of the tower's takes, by its path in `scenes/takes/` with no ending.
    pub fn take(&self, name: &str) -> Result<Take, FileError> {
        let path = chapter::take_path(name);
        Take::from_text(&path, &self.tower.text(&path)?)
    }

    /// The takes that a chapter's page quotes, and their names.
    pub fn runs_of(&self, chapter: ChapterNumber) -> Result<Vec<(&str, Take)>, FileError> {
        let names = self.chapter(chapter).adds.takes.iter();
        names.map(|name| Ok((name.as_str(), self.take(name)?))).collect()
    }

    /// The tower's nodes and takes that no data file names. They count as chapter 1's.
    pub fn unclaimed(&self) -> Result<Vec<String>, FileError> {
        let stages = self.stages()?;
        let takes = stages.unclaimed_takes.iter().map(|name| format!("the take `{name}`"));
        Ok(stages.unclaimed_nodes.iter().map(|path| format!("`{path}`")).chain(takes).collect())
    }

    /// The names of a chapter's takes.
    fn takes_of(&self, chapter: ChapterNumber) -> Result<Vec<&String>, FileError> {
        let listed = self.chapter(chapter).adds.takes.iter();
        let unclaimed = self.stages()?.unclaimed_takes.iter();
        Ok(listed.chain(unclaimed.filter(|_| chapter == ChapterNumber::FIRST)).collect())
    }

    fn stages(&self) -> Result<&Stages, FileError> {
        let derive = || Stages::derive(&self.tower, &self.chapters);
        self.stages.get_or_init(derive).as_ref().map_err(Clone::clone)
    }
}
