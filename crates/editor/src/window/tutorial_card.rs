//! The start page's card: choose a chapter, and get a project as it begins.

use std::path::{Path, PathBuf};

use belfry_scene::FileError;
use belfry_tutorial::{ChapterNumber, Part, Tutorial};
use egui::{TextEdit, Ui, vec2};

use crate::{
    forms,
    widgets::{self, Described},
};

pub struct TutorialCard {
    chapter: ChapterNumber,
    folder: String,
    /// Where the folders that it offers are.
    parent: PathBuf,
}

impl TutorialCard {
    pub fn new(parent: &Path) -> Self {
        let chapter = ChapterNumber::FIRST;
        Self { chapter, folder: new_folder(parent, chapter.part()), parent: parent.into() }
    }

    /// A folder that the reader has typed stays.
    fn choose(&mut self, chapter: ChapterNumber) {
        if self.folder == new_folder(&self.parent, self.chapter.part()) {
            self.folder = new_folder(&self.parent, chapter.part());
        }
        self.chapter = chapter;
    }

    /// Returns the project that it made.
    pub fn show(&mut self, ui: &mut Ui) -> Result<Option<PathBuf>, FileError> {
        let tutorial = Tutorial::built_in()?;
        ui.label("Build the knight's tower room by room, and from chapter 14 a game of your own. Start at any chapter: the ones before it are done for you.");
        ui.add_space(4.0);
        forms::chapter_list(ui, tutorial, self.chapter).into_iter().for_each(|it| self.choose(it));
        ui.add_space(4.0);
        let folder = |ui: &mut Ui| {
            let edit = TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY);
            let tip = "The folder to make your project in. It must be new or empty.";
            widgets::entered(&ui.add(edit.margin(vec2(6.0, 3.0))).described("Tutorial folder", tip))
        };
        let start = |ui: &mut Ui| {
            let tip = "Makes a project as that chapter begins, and opens it beside the page.";
            widgets::primary(ui, "Start the tutorial", tip).clicked()
        };
        let (entered, clicked) = egui::Sides::new().shrink_left().show(ui, folder, start);
        let make = || tutorial.new_project(self.folder.trim().as_ref(), self.chapter);
        Ok((entered || clicked).then(make).transpose()?.map(|project| project.root().into()))
    }
}

/// A folder in `parent` that isn't there yet.
fn new_folder(parent: &Path, part: Part) -> String {
    let name = match part {
        Part::Tower => "knights-tower",
        Part::Course => "my-game",
    };
    let numbered = (2..1000).map(|number| format!("{name}-{number}"));
    let mut folders = [name.into()].into_iter().chain(numbered).map(|it| parent.join(it));
    folders.find(|folder| !folder.exists()).unwrap_or_default().display().to_string()
}
