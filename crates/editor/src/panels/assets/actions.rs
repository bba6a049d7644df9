//! What a menu, a key or a drop does to a file.

use belfry_edit::assets::{self, Trashed};
use belfry_scene::{AssetKind, AssetPath};
use egui::{DragAndDrop, Response, Stroke, StrokeKind, Ui};
use lucide_icons::Icon;

use super::Assets;
use crate::{
    forms,
    session::{Command, Notice, Question, Request, Session, Severity, adding},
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
        let all = session.assets.with_selected(path);
        let clicked = |ui: &mut Ui, is_offered: bool, label, tip| {
            is_offered && widgets::button(ui, label, tip).clicked()
        };
        let is_alone = all.len() == 1;
        if clicked(ui, opens && is_alone, "Open", "Opens it to be edited.") {
            session.request(Request::Open(path.clone(), None));
        }
        if clicked(ui, is_placed, "Place in the scene", "Adds it under the selected node.") {
            let parent = session.target();
            all.iter().for_each(|path| adding::place_file(session, path, parent, None));
        }
        let tip = "Paints its instances on the grid, like a tile.";
        if clicked(ui, is_alone && kind == Some(AssetKind::Scene), "Paint with it", tip) {
            session.notify(Notice::PaintPrefab(path.clone()));
        }
        if clicked(ui, is_alone, "Rename", "Renames it; whatever names it follows.") {
            session.ask(Question::RenameFile(path.clone()));
        }
        if clicked(ui, !is_folder, "Duplicate", "Makes a copy beside it.") {
            duplicate(session, &all);
        }
        if clicked(ui, true, "Copy path", "Puts its path on the clipboard, as scripts name it.") {
            ui.ctx().copy_text(all.iter().map(AssetPath::as_str).collect::<Vec<_>>().join("\n"));
        }
        ui.separator();
        let tip = "Moves it to .belfry/trash. Whatever names it shows it as missing.";
        if clicked(ui, true, "Delete", tip) {
            self.delete(session, &all);
        }
    }

    pub(super) fn delete(&mut self, session: &mut Session, paths: &[AssetPath]) {
        let trashed: Vec<_> = outermost(paths)
            .filter_map(|path| session.checked(assets::trash(&session.project, path)))
            .collect();
        session.list_files();
        if trashed.len() == outermost(paths).count() {
            let what = describe(&trashed, |path| path.as_str());
            session.say(Severity::Info, format!("Moved {what} to .belfry/trash."));
        }
        self.trashed.extend(Some(trashed).filter(|it| !it.is_empty()));
    }

    /// Offers to bring back all that was deleted last.
    pub(super) fn restore_button(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(last) = self.trashed.last_mut() else { return };
        let label = format!("Restore {}", describe(last, AssetPath::file_name));
        let tip = "Brings back what was deleted last.";
        if widgets::flat(ui, Some(Icon::Undo2), &label, false, tip).clicked() {
            last.retain(|it| session.checked(assets::restore(&session.project, it)).is_none());
            self.trashed.pop_if(|last| last.is_empty());
            session.list_files();
        }
    }
}

fn describe(trashed: &[Trashed], name: fn(&AssetPath) -> &str) -> String {
    match trashed {
        [only] => name(&only.path).into(),
        _ => widgets::counted(trashed.len(), "file"),
    }
}

/// A search may select a folder and what it holds, which goes with it.
fn outermost(paths: &[AssetPath]) -> impl Iterator<Item = &AssetPath> {
    paths.iter().filter(|path| !paths.iter().any(|other| other != *path && path.is_within(other)))
}

fn duplicate(session: &mut Session, paths: &[AssetPath]) {
    let mut copies = Vec::new();
    for path in paths {
        if session.is_folder(path) {
            continue;
        }
        let folder = path.folder().map_or_else(|| session.assets.folder(), Ok);
        let (project, file) = (&session.project, session.project.file(path));
        let copied = folder.and_then(|folder| assets::copy_in(project, &file, &folder));
        copies.extend(session.checked(copied));
    }
    session.assets.selected = copies;
    session.list_files();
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
    if ui.input(|input| input.pointer.any_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        for from in outermost(&session.assets.with_selected(&from)).filter(|it| *it != folder) {
            if let Some(to) = session.checked(folder.join(from.file_name())) {
                session.request(Request::Move { from: from.clone(), to });
            }
        }
    }
}
