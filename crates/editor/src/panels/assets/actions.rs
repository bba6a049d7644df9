//! What a menu, a key or a drop does to a file.

use belfry_edit::assets;
use belfry_scene::{AssetKind, AssetPath};
use egui::{DragAndDrop, Response, Stroke, StrokeKind, Ui};

use super::Assets;
use crate::{
    forms,
    session::{Command, Question, Request, Session, Severity, adding},
    theme, widgets,
};

impl Assets {
    pub(super) fn menu(&mut self, ui: &mut Ui, session: &mut Session, path: &AssetPath) {
        let is_folder = session.is_folder(path);
        let kind = path.kind().filter(|_| !is_folder);
        let (opens, is_placed) = match kind {
            Some(AssetKind::Scene | AssetKind::Tilemap) => (true, true),
            Some(AssetKind::Script | AssetKind::Table | AssetKind::Tileset | AssetKind::Take) => {
                (true, false)
            }
            Some(AssetKind::Picture) => (false, true),
            Some(AssetKind::Sound | AssetKind::Font) | None => (false, false),
        };
        if opens && widgets::button(ui, "Open", "Opens it to be edited.").clicked() {
            session.request(Request::Open(path.clone(), None));
        }
        if is_placed
            && widgets::button(ui, "Place in the scene", "Adds it under the selected node.")
                .clicked()
        {
            adding::place_file(session, path, session.target(), None);
        }
        if widgets::button(ui, "Rename", "Renames it; whatever names it follows.").clicked() {
            session.ask(Question::RenameFile(path.clone()));
        }
        if !is_folder && widgets::button(ui, "Duplicate", "Makes a copy beside it.").clicked() {
            let copied = session.assets.folder().and_then(|shown| {
                assets::copy_in(
                    &session.project,
                    &session.project.file(path),
                    &path.folder().unwrap_or(shown),
                )
            });
            session.assets.selected = session.checked(copied);
            session.list_files();
        }
        if widgets::button(ui, "Copy path", "Puts its path on the clipboard, as scripts name it.")
            .clicked()
        {
            ui.ctx().copy_text(path.to_string());
        }
        ui.separator();
        if widgets::button(
            ui,
            "Delete",
            "Moves it to .belfry/trash. Whatever names it shows it as missing.",
        )
        .clicked()
        {
            self.delete(session, path);
        }
    }

    pub(super) fn delete(&mut self, session: &mut Session, path: &AssetPath) {
        if let Some(trashed) = session.checked(assets::trash(&session.project, path)) {
            self.trashed.push(trashed);
            session.list_files();
            session.say(Severity::Info, format!("Moved {path} to .belfry/trash."));
        }
    }
}

pub(super) fn create_menu(ui: &mut Ui, session: &mut Session) {
    for command in [Command::NewScript, Command::NewScene, Command::NewFolder] {
        forms::menu_item(ui, session, command);
    }
}

pub(super) fn take_drop(ui: &Ui, target: &Response, session: &mut Session, folder: &AssetPath) {
    let Some(from) = target.dnd_hover_payload::<AssetPath>().filter(|from| **from != *folder)
    else {
        return;
    };
    ui.painter().rect_stroke(
        target.rect,
        theme::RADIUS,
        Stroke::new(1.5, theme::ACCENT),
        StrokeKind::Inside,
    );
    if let Ok(to) = folder.join(from.file_name())
        && ui.input(|input| input.pointer.any_released())
    {
        DragAndDrop::clear_payload(ui.ctx());
        session.request(Request::Move { from: (*from).clone(), to });
    }
}
