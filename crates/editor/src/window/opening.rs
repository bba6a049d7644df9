//! A project that is about to open, once its files are free of git's conflict marks.

use std::path::{Path, PathBuf};

use belfry_scene::{FileError, Project, Settings};

use crate::{
    dialogs::{self, MergeAnswer},
    session::{Merges, Session},
    theme,
};

pub struct Opening {
    project: Project,
    /// The project or scene that was asked for.
    path: PathBuf,
    merges: Merges,
}

impl Opening {
    pub fn start(path: &Path) -> Result<Self, FileError> {
        let project = Project::find(path)?;
        let files = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        let files = Settings::path().into_iter().chain(files.map(|(path, _)| path));
        Ok(Self { merges: Merges::start(&project, files), project, path: path.into() })
    }

    pub fn has_questions(&self) -> bool {
        !self.merges.pending.is_empty()
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, theme::BACKDROP);
        let Some(merge) = self.merges.pending.first_mut() else { return };
        let Some(answer) = dialogs::ask_before_opening(ui.ctx(), &self.project, merge) else {
            return;
        };
        self.merges.messages.push(match answer {
            MergeAnswer::Saved(message) => message,
            MergeAnswer::NotNow => merge.reminder(),
        });
        self.merges.pending.remove(0);
        ui.ctx().request_repaint();
    }

    pub fn finish(self) -> Result<Session, FileError> {
        let Self { project, path, merges } = self;
        let opened = project.scene_at(&path).and_then(|scene| Session::open(project, &scene));
        // Why a file couldn't be merged says more than that it has marks.
        let mut session = opened.map_err(|error| {
            let mut failures = merges.messages.iter().filter_map(|message| message.file.clone());
            failures.find(|failure| failure.file == error.file).unwrap_or(error)
        })?;
        merges.messages.into_iter().for_each(|message| session.report(message));
        Ok(session)
    }
}
