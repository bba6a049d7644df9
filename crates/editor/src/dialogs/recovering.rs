//! Offering back the unsaved edits of an editor that died.

use belfry_edit::recovery::LostWork;
use egui::Ui;

use super::{Answer, answers, heading};
use crate::{session::Session, theme, widgets};

/// Asks about the last of `lost`. Returns true once all are answered.
pub fn ask_about_lost_work(ui: &mut Ui, session: &mut Session, lost: &mut Vec<LostWork>) -> bool {
    let Some(work) = lost.last() else { return true };
    heading(ui, "Restore unsaved edits?", "Belfry stopped before these were saved:");
    egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for (path, changed) in &work.files {
            ui.label(egui::RichText::new(path.as_str()).color(theme::TEXT));
            if *changed {
                let note = format!("{} has changed on the disk since.", path.file_name());
                widgets::note(ui, &note, theme::WARNING);
            }
        }
    });
    let buttons = [
        (Answer::Main, "Restore", "Brings them back, still unsaved. Undo takes them away again."),
        (Answer::Cancel, "Not now", "Asks again at the next start. (Esc)"),
        (Answer::Other, "Discard", "Deletes those edits for good."),
    ];
    match answers(ui, &buttons).and_then(|answer| Some((answer, lost.pop()?))) {
        Some((Answer::Main, work)) => session.restore_lost_work(work),
        Some((Answer::Other, work)) => work.discard(),
        Some((Answer::Cancel, _)) | None => {}
    }
    lost.is_empty()
}
