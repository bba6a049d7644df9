//! The start page's card: choose a chapter, and get a project as it begins.

use std::path::{Path, PathBuf};

use belfry_scene::FileError;
use belfry_tutorial::{ChapterNumber, Tutorial};
use egui::{TextEdit, Ui, vec2};

use crate::{
    forms,
    widgets::{self, Described},
};

pub struct TutorialCard {
    chapter: ChapterNumber,
    folder: String,
}

impl TutorialCard {
    /// It offers a folder in `parent` that isn't there yet.
    pub fn new(parent: &Path) -> Self {
        let numbered = (2..1000).map(|number| format!("knights-tower-{number}"));
        let mut folders =
            ["knights-tower".into()].into_iter().chain(numbered).map(|it| parent.join(it));
        let folder = folders.find(|folder| !folder.exists()).unwrap_or_default();
        Self { chapter: ChapterNumber::FIRST, folder: folder.display().to_string() }
    }

    /// Returns the project that it made.
    pub fn show(&mut self, ui: &mut Ui) -> Result<Option<PathBuf>, FileError> {
        let tutorial = Tutorial::built_in()?;
        ui.label("Build the knight's tower room by room. Start at any chapter: the ones before it are done for you.");
        ui.add_space(4.0);
        self.chapter = forms::chapter_list(ui, tutorial, self.chapter).unwrap_or(self.chapter);
        ui.add_space(4.0);
        let folder = |ui: &mut Ui| {
            let edit = TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY);
            let tip = "The folder to make your tower in. It must be new or empty.";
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
