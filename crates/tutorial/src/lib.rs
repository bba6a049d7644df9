//! The tutorial's pages, its starting points, and Check it works.
//!
//! There is one tower. Each chapter's data file says what the chapter adds to it, and the project
//! as a chapter begins is the tower with that chapter and all later ones undone. What a chapter
//! asks of its reader is the difference between its beginning and its end.

mod asks;
mod bookmark;
mod chapter;
mod check;
pub mod page;
mod pages;
mod stages;
mod starting_point;
mod words;

use std::{
    path::Path,
    sync::{LazyLock, OnceLock},
};

pub use asks::{AskedField, AskedNode, AskedPart};
use belfry_import::tower_files;
use belfry_runtime::Take;
use belfry_scene::{AssetPath, Document, FileError, MemoryFiles, Project};
pub use bookmark::Bookmark;
pub use chapter::{Chapter, ChapterNumber, NoSuchChapter};
pub use check::{Finding, Report, Spot, Work};
use stages::Stages;
pub use words::{field_text, value_text};

pub struct Tutorial {
    /// The finished project.
    tower: Project,
    /// What `docs/tutorial/` holds.
    pages: MemoryFiles,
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
            LazyLock::new(|| Tutorial::of(tower_files(), pages::built_in()));
        BUILT_IN.as_ref().map_err(Clone::clone)
    }

    /// The one in a checkout of the repository, as its files are now.
    pub fn in_checkout(root: &Path) -> Result<Self, FileError> {
        Self::of(Project::find(root)?.to_memory()?, pages::read(&root.join(Self::FOLDER))?)
    }

    fn of(tower: MemoryFiles, pages: MemoryFiles) -> Result<Self, FileError> {
        let tower = Project::in_memory(tower);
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
        Take::load(&self.tower, &tower_path(&chapter::take_path(name))?)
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

/// A file of the tower, by the name that a chapter's data file gives it.
fn tower_path(name: &str) -> Result<AssetPath, FileError> {
    AssetPath::new(name).map_err(|cause| FileError::new(name, cause))
}
