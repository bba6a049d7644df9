//! The project's files, by folder or by search.

mod actions;
mod cards;

use actions::{create_menu, take_drop};
use belfry_edit::assets::Trashed;
use belfry_scene::AssetPath;
use egui::{Context, Popup, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::{
    session::{Command, PanelId, Question, Request, Session},
    theme::Look,
    traits::{Panel, PanelInfo, Region},
    widgets::{self, Row},
};

const FOLDERS_WIDTH: f32 = 150.0;

#[derive(Default)]
pub struct Assets {
    /// What was deleted, latest last.
    trashed: Vec<Vec<Trashed>>,
    /// The files and folders that have cards, in their order.
    shown: Vec<AssetPath>,
    /// Whether the last press was here, which makes Delete and F2 mean the selected file.
    has_keys: bool,
}

impl Panel for Assets {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("Assets"),
            title: "Assets",
            help: "The project's pictures, sounds, scenes and scripts.",
            region: Region::Below,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Ok(folder) = session.assets.folder() else { return };
        let whole = ui.available_rect_before_wrap();

        let part = |rect| egui::UiBuilder::new().max_rect(rect);
        let mut left =
            ui.new_child(part(whole.with_max_x(whole.left() + FOLDERS_WIDTH)).id_salt("folders"));
        let create = widgets::flat(
            &mut left,
            Some(Icon::Plus),
            "Create",
            false,
            "Makes a new script, scene or folder.",
        );
        Popup::menu(&create).show(|ui| create_menu(ui, session));
        left.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut left, |ui| self.folders(ui, session, &folder));

        let mut right = ui
            .new_child(part(whole.with_min_x(whole.left() + FOLDERS_WIDTH + 8.0)).id_salt("files"));
        right.horizontal(|ui| {
            self.restore_button(ui, session);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let add = Command::AddFiles;
                if widgets::flat(
                    ui,
                    Some(Icon::FileUp),
                    add.about().label,
                    false,
                    &add.tip(ui.ctx()),
                )
                .clicked()
                {
                    session.request(Request::Run(add));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    widgets::search_box(
                        ui,
                        &mut session.assets.search,
                        "Search assets",
                        "Finds files by name, in every folder.",
                    );
                });
            });
        });
        right.add_space(2.0);
        self.cards(&mut right, session, &folder);
    }

    /// Any press takes the keys away, before a click on a file gives them back.
    fn take_keys(&mut self, ctx: &Context, _: &mut Session) {
        self.has_keys &= !ctx.input(|input| input.pointer.any_pressed());
    }

    /// Rename, Delete and Select all mean files, if this is where someone last clicked.
    fn take_command(&mut self, command: Command, session: &mut Session) -> bool {
        let mut selected = session.assets.selected.clone();
        selected.retain(|path| session.entries.contains_key(path));
        let Some(last) = selected.last().filter(|_| self.has_keys) else { return false };
        if command == Command::Rename {
            session.ask(Question::RenameFile(last.clone()));
        } else if command == Command::Delete {
            self.delete(session, &selected);
        } else if command == Command::SelectAll {
            session.assets.selected.clone_from(&self.shown);
        } else {
            return false;
        }
        true
    }
}

impl Assets {
    fn folders(&mut self, ui: &mut Ui, session: &mut Session, shown: &AssetPath) {
        let mut folders: Vec<AssetPath> = session
            .entries
            .iter()
            .filter(|(_, is_folder)| **is_folder)
            .map(|(path, _)| path.clone())
            .collect();
        folders.sort_by(|a, b| a.as_str().split('/').cmp(b.as_str().split('/')));
        for path in folders {
            let (depth, selected) = (
                path.as_str().matches('/').count(),
                path == *shown && session.assets.search.is_empty(),
            );
            let row = Row {
                depth: depth.checked_sub(1),
                selected,
                ..Row::new(path.file_name()).look(Look::FOLDER)
            };
            let row = row.show(ui).accessible_name(format!("Folder {path}")).on_hover_text(
                format!("Shows {path}. Drop a file here to move it; whatever names it follows."),
            );
            if row.clicked() {
                (session.assets.folder, session.assets.search) =
                    (Some(path.clone()), String::new());
            }
            take_drop(ui, &row, session, &path);
            row.context_menu(|ui| self.menu(ui, session, &path));
        }
    }
}
