//! The tutorial's pages, its starting points, and Check it works.
//!
//! Each part has one finished game. A chapter's data file says what the chapter adds to it, and the
//! project as a chapter begins is that game with that chapter and all later ones undone. What a
//! chapter asks of its reader is the difference between its beginning and its end.

mod asks;
mod bookmark;
mod chapter;
mod check;
mod number;
pub mod page;
mod pages;
mod stages;
mod starting_point;
mod undo;
mod words;

use std::{
    path::Path,
    sync::{LazyLock, OnceLock},
};

pub use asks::{AskedField, AskedNode, AskedPart, Latitude};
use belfry_import::tower_files;
use belfry_runtime::Take;
use belfry_scene::{AssetPath, Document, FileError, MemoryFiles, Project};
pub use bookmark::Bookmark;
pub use chapter::Chapter;
pub use check::{Finding, Report, Spot, Work};
pub use number::{ChapterNumber, NoSuchChapter, Part};
use stages::Stages;
pub use words::{field_text, value_text};

pub struct Tutorial {
    tower: Game,
    course: Game,
    /// What `docs/tutorial/` holds.
    pages: MemoryFiles,
    /// One for each number, in order.
    chapters: Vec<Chapter>,
}

/// What one part builds.
struct Game {
    finished: Project,
    stages: OnceLock<Result<Stages, FileError>>,
}

impl Tutorial {
    /// Where the pages are in the repository.
    pub const FOLDER: &str = "docs/tutorial";
    /// Where part two's game is. Part one's is the repository's own project.
    pub const COURSE_FOLDER: &str = "samples/course";

    /// The one inside the program.
    pub fn built_in() -> Result<&'static Self, FileError> {
        static BUILT_IN: LazyLock<Result<Tutorial, FileError>> = LazyLock::new(|| {
            Tutorial::of(tower_files(), pages::built_in_course(), pages::built_in())
        });
        BUILT_IN.as_ref().map_err(Clone::clone)
    }

    /// The one in a checkout of the repository, as its files are now.
    pub fn in_checkout(root: &Path) -> Result<Self, FileError> {
        let read = |folder| pages::read(&root.join(folder));
        Self::of(Project::find(root)?.to_memory()?, read(Self::COURSE_FOLDER)?, read(Self::FOLDER)?)
    }

    fn of(tower: MemoryFiles, course: MemoryFiles, pages: MemoryFiles) -> Result<Self, FileError> {
        let game = |files| Game { finished: Project::in_memory(files), stages: OnceLock::new() };
        Ok(Self {
            chapters: Chapter::all_in(&pages)?,
            tower: game(tower),
            course: game(course),
            pages,
        })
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

    /// The game that a part builds, finished.
    pub fn finished(&self, part: Part) -> &Project {
        &self.game(part).finished
    }

    /// The game's scenes as a chapter leaves them, the main one first. Prefabs are inside them.
    pub fn scenes_after(&self, chapter: ChapterNumber) -> Result<&[Document], FileError> {
        Ok(self.stages(chapter.part())?.after(chapter).scenes())
    }

    /// One of a game's takes, by its path in `scenes/takes/` with no ending.
    pub fn take(&self, part: Part, name: &str) -> Result<Take, FileError> {
        Take::load(self.finished(part), &game_path(&chapter::take_path(name))?)
    }

    /// The takes that a chapter's page quotes, and their names.
    pub fn runs_of(&self, chapter: ChapterNumber) -> Result<Vec<(&str, Take)>, FileError> {
        let names = self.chapter(chapter).adds.takes.iter();
        names.map(|name| Ok((name.as_str(), self.take(chapter.part(), name)?))).collect()
    }

    /// A game's nodes, scenes and takes that no data file names. They count as its first chapter's.
    pub fn unclaimed(&self, part: Part) -> Result<Vec<String>, FileError> {
        let stages = self.stages(part)?;
        let takes = stages.unclaimed_takes.iter().map(|name| format!("the take `{name}`"));
        Ok(stages.unclaimed.iter().map(|path| format!("`{path}`")).chain(takes).collect())
    }

    /// The names of a chapter's takes.
    fn takes_of(&self, chapter: ChapterNumber) -> Result<Vec<&String>, FileError> {
        let listed = self.chapter(chapter).adds.takes.iter();
        let unclaimed = self.stages(chapter.part())?.unclaimed_takes.iter();
        Ok(listed.chain(unclaimed.filter(|_| chapter == chapter.part().first())).collect())
    }

    fn chapters_of(&self, part: Part) -> &[Chapter] {
        &self.chapters[part.first().index()..][..part.chapters().count()]
    }

    fn game(&self, part: Part) -> &Game {
        match part {
            Part::Tower => &self.tower,
            Part::Course => &self.course,
        }
    }

    fn stages(&self, part: Part) -> Result<&Stages, FileError> {
        let derive = || Stages::derive(part, self.finished(part), self.chapters_of(part));
        self.game(part).stages.get_or_init(derive).as_ref().map_err(Clone::clone)
    }
}

/// A file of a game, by the name that a chapter's data file gives it.
fn game_path(name: &str) -> Result<AssetPath, FileError> {
    AssetPath::new(name).map_err(|cause| FileError::new(name, cause))
}
