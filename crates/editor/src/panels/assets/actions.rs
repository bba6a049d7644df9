//! What a menu, a key or a drop does to a file.

use belfry_edit::assets;
use belfry_scene::{AssetKind, AssetPath};
use egui::{DragAndDrop, Response, Stroke, StrokeKind, Ui};

use super::Assets;
use crate::{
    commands::Command,
    console::Severity,
    dialogs::{Dialog, Naming},
    panels::adding,
    session::{Request, Session},
    theme, widgets,
};

impl Assets {
    /// Does a command to the selected file if this is where someone last clicked, and says whether it did.
    pub fn take_key(&mut self, session: &mut Session, command: Command) -> bool {
        let Some(path) = self
            .selected
            .clone()
            .filter(|path| self.has_keys && session.entries.contains_key(path))
        else {
            return false;
        };
        match command {
            Command::Rename => rename(session, &path),
            Command::Delete => self.delete(session, &path),
            _ => return false,
        }
        true
    }

    /// Every press calls this, before a click on a file takes the keys again.
    pub fn release_keys(&mut self) {
        self.has_keys = false;
    }

    pub(super) fn menu(&mut self, ui: &mut Ui, session: &mut Session, path: &AssetPath) {
        let is_folder = session.is_folder(path);
        let kind = path.kind().filter(|_| !is_folder);
        if kind.is_some_and(|kind| !matches!(kind, AssetKind::Picture | AssetKind::Sound))
            && widgets::button(ui, "Open", "Opens it to be edited.").clicked()
        {
            session.request(Request::Open(path.clone(), None));
        }
        if matches!(kind, Some(AssetKind::Picture | AssetKind::Scene | AssetKind::Tilemap))
            && widgets::button(ui, "Place in the scene", "Adds it under the selected node.")
                .clicked()
        {
            adding::place_file(session, path, session.target(), None);
        }
        if widgets::button(ui, "Rename", "Renames it; whatever names it follows.").clicked() {
            rename(session, path);
        }
        if !is_folder && widgets::button(ui, "Duplicate", "Makes a copy beside it.").clicked() {
            let copied = self.folder().and_then(|shown| {
                assets::copy_in(
                    &session.project,
                    &session.project.file(path),
                    &path.folder().unwrap_or(shown),
                )
            });
            self.selected = session.checked(copied);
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

    fn delete(&mut self, session: &mut Session, path: &AssetPath) {
        if let Some(trashed) = session.checked(assets::trash(&session.project, path)) {
            self.trashed.push(trashed);
            session.list_files();
            session.say(Severity::Info, format!("Moved {path} to .belfry/trash."));
        }
    }
}

fn rename(session: &mut Session, path: &AssetPath) {
    let name = if session.is_folder(path) { path.file_name() } else { path.stem() };
    session.request(Request::Ask(Dialog::name(Naming::Rename(path.clone()), name)));
}

pub(super) fn create_menu(ui: &mut Ui, session: &mut Session) {
    let chosen = [Command::NewScript, Command::NewScene, Command::NewFolder]
        .into_iter()
        .filter(|command| command.menu_item(ui, true, None));
    session.requests.extend(chosen.map(Request::Run));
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
