//! Saving, and the questions that it can raise.

use std::{collections::BTreeSet, path::Path};

use belfry_edit::{IfDeleted, OpenScene, SaveError, assets};
use belfry_scene::{AssetKind, AssetPath};
use egui::Ui;

use crate::{
    commands::Command,
    console::Severity,
    dialogs::{Answer, CANCEL, Dialog, answers, heading},
    editor::{Editor, Leave},
    session::Request,
};

/// Which of the open scenes to save.
#[derive(Clone, Copy)]
pub enum Scenes {
    Current,
    All,
    /// All, but for what has been deleted from the disk, which must not come back and ship.
    ForExport,
}

/// Which version of a file that was changed both here and outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Mine,
    Theirs,
}

impl Editor {
    pub fn unsaved_files(&self) -> Vec<AssetPath> {
        let scenes = self
            .session
            .scenes
            .iter()
            .filter(|tab| tab.open.is_unsaved())
            .map(|tab| &tab.open.document().path);
        scenes.chain(self.panels.code.unsaved().map(|(path, _)| path)).cloned().collect()
    }

    /// Saves scenes, and Code's edited files together with the first. Says whether all went well.
    pub fn save(&mut self, scenes: Scenes) -> bool {
        let (current, count) = (self.session.current(), self.session.scenes.len());
        let (indices, command, if_deleted) = match scenes {
            Scenes::Current => (current..current + 1, Command::Save, IfDeleted::Recreate),
            Scenes::All => (0..count, Command::SaveAll, IfDeleted::RecreateIfEdited),
            Scenes::ForExport => (0..count, Command::SaveAll, IfDeleted::Leave),
        };
        let (mut written, mut failures) = (BTreeSet::new(), Vec::new());
        let (code, project) = (&mut self.panels.code, &self.session.project);
        let mut texts =
            code.files_to_save(project).map_err(|it| failures.push(it)).unwrap_or_default();
        texts.retain(|(path, _)| if_deleted != IfDeleted::Leave || project.file(path).exists());
        for tab in &mut self.session.scenes[indices] {
            let texts = std::mem::take(&mut texts);
            match tab.open.save_with(&texts, if_deleted) {
                Ok(paths) => written.extend(paths),
                Err(failure) => failures.push(failure),
            }
            code.notice_saved(project, &texts);
        }
        self.files_changed(&written);
        self.store_views();
        let names: Vec<&str> = written.iter().map(AssetPath::file_name).collect();
        let said = match names[..] {
            [] => "Nothing has changed since the last save.".into(),
            _ => format!("Saved {}.", names.join(", ")),
        };
        self.session.say(Severity::Info, said);
        let went_well = failures.is_empty();
        failures.into_iter().for_each(|failure| self.save_failed(failure, command));
        went_well
    }

    /// `file` is what the system's dialog gave.
    pub fn save_as(&mut self, file: &Path) {
        let folder =
            file.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let path = self
            .session
            .project
            .asset_path(&folder.join(file.with_extension("ron").file_name().unwrap_or_default()));
        let Some(path) = path.filter(|path| {
            path.kind() == Some(AssetKind::Scene) && assets::belongs(AssetKind::Scene, path)
        }) else {
            return self.session.say(
                Severity::Warning,
                "Not saved: a scene goes in this project's scenes folder.",
            );
        };
        let is_open = self.session.scenes.iter().any(|tab| tab.open.document().path == path);
        if is_open && path != self.session.document().path {
            return self
                .session
                .say(Severity::Warning, format!("Not saved: {path} is open. Close it first."));
        }
        match self.session.tab_mut().open.save_as(&path) {
            Ok(written) => self.files_changed(&written.into_iter().collect()),
            Err(failure) => self.save_failed(failure, Command::SaveAs),
        }
    }

    fn save_failed(&mut self, failure: SaveError, save: Command) {
        self.session.say(Severity::Warning, format!("Not saved: {failure}."));
        match failure {
            SaveError::ChangedOutside(path) => {
                self.dialogs.push(Dialog::Conflict { path, save: Some(save) })
            }
            SaveError::File(error) => {
                self.dialogs.push(Dialog::SaveFailed { cause: error.to_string(), save });
                self.session.report(error.into());
            }
        }
    }

    /// Like the other questions here, it returns true once it is answered.
    pub fn ask_about_unsaved(
        &mut self,
        ui: &mut Ui,
        files: &[AssetPath],
        leave: &mut Option<Leave>,
    ) -> bool {
        let names: Vec<&str> = files.iter().map(AssetPath::as_str).collect();
        heading(
            ui,
            "Save your changes?",
            &format!("There are unsaved edits in {}.", names.join(", ")),
        );
        let buttons = [
            (Answer::Main, "Save and close", "Saves them first."),
            CANCEL,
            (Answer::Other, "Don't save", "Closes, and loses those edits."),
        ];
        let Some(answer) = answers(ui, &buttons) else { return false };
        let closes = match answer {
            Answer::Main => self.save(if leave.is_some() { Scenes::All } else { Scenes::Current }),
            Answer::Cancel => false,
            Answer::Other => true,
        };
        match leave.take() {
            _ if !closes => {}
            Some(leave) => self.leave = Some(leave),
            None => self.session.close_scene(),
        }
        true
    }

    pub fn ask_to_save_again(&mut self, ui: &mut Ui, cause: &str, save: Command) -> bool {
        heading(
            ui,
            "Not saved",
            &format!("{cause}\n\nThe file is as it was, and your edits are still here."),
        );
        let answer = answers(ui, &[(Answer::Main, "Try again", "Saves once more."), CANCEL]);
        if answer == Some(Answer::Main) {
            self.session.request(Request::Run(save));
        }
        answer.is_some()
    }

    pub fn ask_about_conflict(
        &mut self,
        ui: &mut Ui,
        path: &AssetPath,
        save: Option<Command>,
    ) -> bool {
        let says = format!("{path} has changed on the disk, and it has unsaved edits here too.");
        heading(ui, "Changed outside the editor", &says);
        let (label, tip) = match save {
            Some(_) => ("Overwrite", "Saves your version over the one on the disk."),
            None => {
                ("Keep mine", "Keeps your edits. The next save replaces the version on the disk.")
            }
        };
        let reload =
            (Answer::Other, "Reload", "Takes the version on the disk. Undo brings yours back.");
        let Some(answer) = answers(ui, &[(Answer::Main, label, tip), reload]) else { return false };
        self.settle_conflict(path, if answer == Answer::Main { Keep::Mine } else { Keep::Theirs });
        self.session.requests.extend(save.map(Request::Run));
        true
    }

    fn settle_conflict(&mut self, path: &AssetPath, keep: Keep) {
        self.panels.code.settle(&self.session.project, path, keep);
        let settle = |open: &mut OpenScene| {
            match keep {
                _ if !open.document().files().contains(path) => {}
                Keep::Mine => open.keep_mine(path),
                Keep::Theirs => open.reload(path)?,
            }
            Ok::<_, belfry_scene::FileError>(())
        };
        for index in 0..self.session.scenes.len() {
            let settled = self.reloading(index, settle);
            self.session.checked(settled.transpose());
        }
    }
}
