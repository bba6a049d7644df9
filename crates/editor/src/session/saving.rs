//! Saving, and settling a file that was changed both here and outside.

use std::{collections::BTreeSet, path::Path};

use belfry_edit::{IfDeleted, OpenScene, SaveError, assets};
use belfry_scene::{AssetKind, AssetPath};

use super::{Command, Question, Session, Severity};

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

impl Session {
    pub(crate) fn unsaved_files(&self) -> Vec<AssetPath> {
        let scenes = self
            .scenes
            .iter()
            .filter(|tab| tab.open.is_unsaved())
            .map(|tab| &tab.open.document().path);
        scenes.chain(self.texts.unsaved().map(|(path, _)| path)).cloned().collect()
    }

    /// Saves scenes, and Code's edited files together with the first. Says whether all went well.
    pub(crate) fn save(&mut self, scenes: Scenes) -> bool {
        let (current, count) = (self.current(), self.scenes.len());
        let (indices, command, if_deleted) = match scenes {
            Scenes::Current => (current..current + 1, Command::Save, IfDeleted::Recreate),
            Scenes::All => (0..count, Command::SaveAll, IfDeleted::RecreateIfEdited),
            Scenes::ForExport => (0..count, Command::SaveAll, IfDeleted::Leave),
        };
        let (mut written, mut failures) = (BTreeSet::new(), Vec::new());
        let (code, project) = (&mut self.texts, &self.project);
        let mut texts =
            code.files_to_save(project).map_err(|it| failures.push(it)).unwrap_or_default();
        texts.retain(|(path, _)| if_deleted != IfDeleted::Leave || project.file(path).exists());
        for tab in &mut self.scenes[indices] {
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
        self.say(Severity::Info, said);
        let went_well = failures.is_empty();
        failures.into_iter().for_each(|failure| self.save_failed(failure, command));
        went_well
    }

    pub(crate) fn store_views(&self) {
        super::views::SceneView::store(&self.project, &self.scenes);
    }

    /// `file` is what the system's dialog gave.
    pub(crate) fn save_as(&mut self, file: &Path) {
        let folder =
            file.parent().and_then(|folder| dunce::canonicalize(folder).ok()).unwrap_or_default();
        let path = self
            .project
            .asset_path(&folder.join(file.with_extension("ron").file_name().unwrap_or_default()));
        let Some(path) = path.filter(|path| {
            path.kind() == Some(AssetKind::Scene) && assets::belongs(AssetKind::Scene, path)
        }) else {
            return self.say(
                Severity::Warning,
                "Not saved: a scene goes in this project's scenes folder.",
            );
        };
        let is_open = self.scenes.iter().any(|tab| tab.open.document().path == path);
        if is_open && path != self.document().path {
            return self
                .say(Severity::Warning, format!("Not saved: {path} is open. Close it first."));
        }
        match self.tab_mut().open.save_as(&path) {
            Ok(written) => self.files_changed(&written.into_iter().collect()),
            Err(failure) => self.save_failed(failure, Command::SaveAs),
        }
    }

    fn save_failed(&mut self, failure: SaveError, save: Command) {
        self.say(Severity::Warning, format!("Not saved: {failure}."));
        match failure {
            SaveError::ChangedOutside(path) => {
                self.ask(Question::Conflict { path, save: Some(save) })
            }
            SaveError::File(error) => {
                self.ask(Question::SaveFailed { cause: error.to_string(), save });
                self.report(error.into());
            }
        }
    }

    pub(crate) fn settle_conflict(&mut self, path: &AssetPath, keep: Keep) {
        self.texts.settle(&self.project, path, keep);
        let settle = |open: &mut OpenScene| {
            match keep {
                _ if !open.document().files().contains(path) => {}
                Keep::Mine => open.keep_mine(path),
                Keep::Theirs => open.reload(path)?,
            }
            Ok::<_, belfry_scene::FileError>(())
        };
        for index in 0..self.scenes.len() {
            let settled = self.reloading(index, settle);
            self.checked(settled.transpose());
        }
    }
}
