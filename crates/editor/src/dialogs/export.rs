//! File ▸ Export game: asking for a folder, and saying how it went.

use std::path::Path;

use belfry_ship::{ExportError, Exported};
use egui::Ui;

use super::{Answer, CANCEL, Prompt, answers, heading};
use crate::session::{Message, PanelId, Request, Scenes, Session, Severity};

pub(super) fn ask_where_to_export(ui: &mut Ui, session: &mut Session, folder: &mut Prompt) -> bool {
    heading(
        ui,
        "Export the game",
        "Saves your edits, then writes a program and the files that it uses to this folder. \
             A plain name is a folder inside the project.",
    );
    let help = "A new or empty folder, or an earlier export to bring up to date.";
    let entered = folder.show(ui, "Folder", help);
    let buttons = [
        (Answer::Main, "Export", "Writes the game to that folder. (Enter)"),
        CANCEL,
        (Answer::Other, "Browse…", "Picks the folder in your system's dialog."),
    ];
    match answers(ui, &buttons).or(entered) {
        // A save that fails asks its own question.
        Some(Answer::Main) if !session.save(Scenes::ForExport) => true,
        Some(Answer::Main) => folder.submit(|folder| export_to(session, folder.trim())),
        Some(Answer::Other) => {
            let picker = rfd::FileDialog::new().set_directory(session.project.root());
            if let Some(picked) = picker.pick_folder() {
                folder.text = picked.display().to_string();
            }
            false
        }
        answer => answer.is_some(),
    }
}

fn export_to(session: &mut Session, folder: &str) -> Result<(), String> {
    let belfry = std::env::current_exe().map_err(|error| error.to_string())?;
    let (project, root) = (&session.project, session.project.root());
    let first = project.scene_at(root).map_err(|error| error.to_string())?;
    match belfry_ship::export(project, &first, &belfry, &root.join(Path::new(folder))) {
        Ok(Exported { program, files, warnings }) => {
            for warning in warnings {
                session.report(Message { severity: Severity::Warning, ..warning.into() });
            }
            let said = format!("Exported {} with {files} files.", program.display());
            session.report(Message::new(Severity::Info, said));
            Ok(())
        }
        Err(ExportError::Faulty(errors)) => {
            errors.into_iter().for_each(|error| session.report(error.into()));
            session.request(Request::Show(PanelId::CONSOLE));
            Err("Nothing was exported: the project has errors. The Console lists them.".into())
        }
        Err(error) => Err(error.to_string()),
    }
}
