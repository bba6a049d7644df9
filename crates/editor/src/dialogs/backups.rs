//! File ▸ Restore a backup. It comes back as an unsaved edit, so that choosing the wrong one loses nothing.

use belfry_edit::{EditError, assets};
use belfry_scene::{AssetKind, AssetPath, Backup};
use egui::Ui;

use super::{CANCEL, answers, heading};
use crate::{
    session::{PanelId, Request, Session, Severity},
    widgets::{self, Choice},
};

pub(super) fn ask_for_backup(
    ui: &mut Ui,
    session: &mut Session,
    backups: &[(AssetPath, Backup)],
) -> bool {
    let says = "These are the versions that saves replaced, newest first. The one that you choose comes back as an unsaved edit.";
    heading(ui, "Restore a backup", says);
    let choices = backups.iter().map(|entry @ (path, backup)| Choice {
        detail: format!("until {}", backup.age()),
        ..Choice::of_file(path.as_str(), "Brings this version back.", path, entry)
    });
    let Some((path, backup)) = widgets::choose(ui, choices.collect()) else {
        return answers(ui, &[CANCEL]).is_some();
    };
    let restored = restore_backup(session, path, backup);
    session.checked(restored);
    true
}

fn restore_backup(
    session: &mut Session,
    path: &AssetPath,
    backup: &Backup,
) -> Result<(), EditError> {
    let text = belfry_scene::read_text(&backup.file)?;
    let is_shown = session.document().files().contains(path);
    if !is_shown && !session.project.file(path).exists() {
        assets::create(&session.project, path, &belfry_scene::read_file(&backup.file)?)?;
        session.say(Severity::Info, format!("Restored {path}, which had been deleted."));
        session.created(path);
        return Ok(());
    }
    // A scene that is too broken to open is restored as text, like any file that no scene shows.
    if is_shown || (path.kind() == Some(AssetKind::Scene) && session.open_scene(path).is_ok()) {
        session.tab_mut().open.restore_backup(path, &text)?;
        session.request(Request::Show(PanelId::VIEWPORT));
    } else {
        session.texts.restore(&session.project, path, &text)?;
        session.request(Request::Show(PanelId::CODE));
    }
    session.say(Severity::Info, format!("Restored {path}. Save keeps it, and Undo takes it back."));
    Ok(())
}
