//! File ▸ Export game: asking for a folder, and saying how it went.

use std::path::Path;

use belfry_ship::{ExportError, Exported};
use egui::Ui;

use crate::{
    console::{Message, Severity},
    dialogs::{answers, heading},
    editor::Editor,
    layout::Tab,
    session::Request,
    theme, widgets,
};

pub struct ExportDialog {
    /// From the project's top, unless it is a full path.
    folder: String,
    error: Option<String>,
    fresh: bool,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self { folder: "export".into(), error: None, fresh: true }
    }
}

impl Editor {
    /// Returns true once it is answered.
    pub fn export_dialog(&mut self, ui: &mut Ui, dialog: &mut ExportDialog) -> bool {
        heading(
            ui,
            "Export the game",
            "Saves your edits, then writes a program and the files that it uses to this folder. \
             A plain name is a folder inside the project.",
        );
        let help = "A new or empty folder, or an earlier export to bring up to date.";
        let folder = widgets::name_box(ui, &mut dialog.folder, dialog.fresh, "Folder", help);
        dialog.fresh &= ui.is_sizing_pass() || !folder.has_focus();
        dialog.error.iter().for_each(|error| drop(widgets::note(ui, error, theme::ERROR)));
        let buttons = [
            ("Export", "Writes the game to that folder. (Enter)"),
            ("Cancel", "Changes nothing. (Esc)"),
            ("Browse…", "Picks the folder in your system's dialog."),
        ];
        match answers(ui, &buttons).or(widgets::entered(&folder).then_some(0)) {
            // A save that fails asks its own question.
            Some(0) if !self.save(0..self.session.scenes.len()) => true,
            Some(0) => {
                dialog.error = self.export_to(dialog.folder.trim()).err();
                dialog.fresh = true;
                dialog.error.is_none()
            }
            Some(2) => {
                let picker = rfd::FileDialog::new().set_directory(self.session.project.root());
                if let Some(picked) = picker.pick_folder() {
                    dialog.folder = picked.display().to_string();
                }
                false
            }
            answer => answer.is_some(),
        }
    }

    fn export_to(&mut self, folder: &str) -> Result<(), String> {
        let session = &mut self.session;
        let belfry = std::env::current_exe().map_err(|error| error.to_string())?;
        let (project, root) = (&session.project, session.project.root());
        let first = project.scene_at(root).map_err(|error| error.to_string())?;
        match belfry_ship::export(project, &first, &belfry, &root.join(Path::new(folder))) {
            Ok(Exported { program, files }) => {
                let said = format!("Exported {} with {files} files.", program.display());
                session.report(Message::new(Severity::Info, said));
                Ok(())
            }
            Err(ExportError::Faulty(errors)) => {
                errors.into_iter().for_each(|error| session.report(error.into()));
                session.request(Request::Show(Tab::Console));
                Err("Nothing was exported: the project has errors. The Console lists them.".into())
            }
            Err(error) => Err(error.to_string()),
        }
    }
}
