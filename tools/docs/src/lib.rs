//! Makes and verifies the generated parts of the tutorial and the reference.
//! `docs/writing-the-tutorial.md` describes the markers that it reads.

mod figures;
mod indexed;
mod markers;
mod progress;
mod reference;
mod run;
mod screenshot;
mod strip;
mod tables;
mod vocabulary;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use belfry_scene::Project;
use belfry_tutorial::{ChapterNumber, Part, Tutorial};
use markers::Page;
use run::Stage;
use strip::Easel;
use vocabulary::Vocabulary;

const REFERENCE: &str = "docs/reference.md";
const CONTENTS: &str = "README";

/// The repository, as its files are now.
pub struct Checkout {
    project: Project,
    pub tutorial: Tutorial,
}

impl Checkout {
    pub fn around(inside: &Path) -> anyhow::Result<Self> {
        let project = Project::find(inside)?;
        Ok(Self { tutorial: Tutorial::in_checkout(project.root())?, project })
    }

    /// Writes what is generated, for one chapter or all. Returns the markers that are wrong.
    pub fn make(&self, only: Option<ChapterNumber>, pictures: bool) -> anyhow::Result<Vec<String>> {
        let (mut faults, mut easel) = (Vec::new(), Easel::default());
        self.write(REFERENCE, &reference::text())?;
        for (page, stage) in self.pages(only)? {
            self.write(&page.file, &page.filled(&stage, &mut faults))?;
            if pictures {
                faults.extend(page.draw_pictures(&stage, &mut easel, |picture, path| {
                    indexed::save(picture, &self.picture_file(path))
                }));
            }
        }
        Ok(faults)
    }

    /// Says what is no longer true, in one chapter or all. It draws no picture.
    pub fn verify(&self, only: Option<ChapterNumber>) -> anyhow::Result<Vec<String>> {
        let (mut faults, vocabulary) = (Vec::new(), Vocabulary::of(&self.project, &self.tutorial)?);
        faults.extend(stale(REFERENCE, &self.read(REFERENCE)?, &reference::text()));
        for (page, stage) in self.pages(only)? {
            let filled = page.filled(&stage, &mut faults);
            faults.extend(stale(&page.file, &page.text, &filled));
            let untrue = vocabulary.untrue_in(&page.text, &stage)?;
            faults.extend(untrue.iter().map(|fault| format!("{}: {fault}", page.file)));
        }
        for chapter in ChapterNumber::all().filter(|it| only.is_none_or(|only| only == *it)) {
            faults.extend(self.faults_in_progress(chapter)?);
        }
        for part in Part::ALL.into_iter().filter(|it| only.is_none_or(|only| only == it.first())) {
            let unclaimed = self.tutorial.unclaimed(part)?.into_iter();
            faults.extend(unclaimed.map(|it| format!("no chapter's data file names {it}")));
        }
        Ok(faults)
    }

    /// Draws the pictures again, and says which are out of date, in one chapter or all.
    pub fn verify_pictures(&self, only: Option<ChapterNumber>) -> anyhow::Result<Vec<String>> {
        let (mut faults, mut easel) = (Vec::new(), Easel::default());
        for (page, stage) in self.pages(only)? {
            faults.extend(page.draw_pictures(&stage, &mut easel, |picture, path| {
                indexed::confirm(picture, &self.picture_file(path)).context(path.to_owned())
            }));
        }
        Ok(faults)
    }

    fn picture_file(&self, path: &str) -> PathBuf {
        self.project.root().join(Tutorial::FOLDER).join(path)
    }

    /// The table of contents and the chapters' pages, each with the project as it leaves it.
    fn pages(&self, only: Option<ChapterNumber>) -> anyhow::Result<Vec<(Page, Stage<'_>)>> {
        let chapters = self.tutorial.chapters().iter();
        let written = chapters.filter(|chapter| only.is_none_or(|only| only == chapter.number));
        let stems = written.map(|chapter| (chapter.stem.as_str(), chapter.number));
        let page = |(stem, number)| {
            let file = format!("{}/{stem}.md", Tutorial::FOLDER);
            Ok((Page { text: self.read(&file)?, file }, Stage::after(&self.tutorial, number)?))
        };
        [(CONTENTS, Part::Tower.chapters().next_back().unwrap_or(ChapterNumber::LAST))]
            .into_iter()
            .chain(stems)
            .map(page)
            .collect()
    }

    fn read(&self, file: &str) -> anyhow::Result<String> {
        Ok(belfry_scene::read_text(&self.project.root().join(file))?.replace("\r\n", "\n"))
    }

    fn write(&self, file: &str, text: &str) -> anyhow::Result<()> {
        // The pages are inside the program, so touching one means a rebuild.
        if self.read(file).ok().as_deref() != Some(text) {
            fs::write(self.project.root().join(file), text).with_context(|| file.to_owned())?;
            println!("wrote {file}");
        }
        Ok(())
    }
}

fn stale(file: &str, is: &str, should_be: &str) -> Option<String> {
    let same = is.lines().zip(should_be.lines()).take_while(|(is, should)| is == should).count();
    let line = should_be.lines().nth(same).unwrap_or_default();
    (is != should_be)
        .then(|| format!("{file}:{}: out of date; `make docs` would write\n    {line}", same + 1))
}
