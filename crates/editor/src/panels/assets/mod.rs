//! The project's files, by folder or by search.

mod actions;
mod cards;

use actions::{create_menu, take_drop};
use belfry_edit::{
    EditError,
    assets::{self, Trashed},
};
use belfry_scene::{AssetKind, AssetPath};
use egui::{Popup, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::{
    commands::Command,
    session::{Request, Session},
    theme::Look,
    widgets::{self, Row},
};

const FOLDERS_WIDTH: f32 = 150.0;

#[derive(Default)]
pub struct Assets {
    /// `None` until one is chosen, which shows the pictures.
    folder: Option<AssetPath>,
    search: String,
    selected: Option<AssetPath>,
    /// What was deleted, latest last.
    trashed: Vec<Trashed>,
    /// Whether the last press was here, which makes Delete and F2 mean the selected file.
    has_keys: bool,
}

impl Assets {
    /// The folder that is shown.
    pub fn folder(&self) -> Result<AssetPath, EditError> {
        Ok(self
            .folder
            .clone()
            .map_or_else(|| AssetPath::new(assets::home(AssetKind::Picture)), Ok)?)
    }

    pub fn reveal(&mut self, path: &AssetPath) {
        (self.folder, self.selected) = (path.folder(), Some(path.clone()));
        self.search.clear();
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for path in [&mut self.folder, &mut self.selected].into_iter().flatten() {
            *path = path.after_move(from, to).unwrap_or_else(|| path.clone());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Ok(folder) = self.folder() else { return };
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
            if let Some(last) = self.trashed.last()
                && widgets::flat(
                    ui,
                    Some(Icon::Undo2),
                    &format!("Restore {}", last.path.file_name()),
                    false,
                    "Brings back what was deleted last.",
                )
                .clicked()
                && session.checked(assets::restore(&session.project, last)).is_some()
            {
                self.trashed.pop();
                session.list_files();
            }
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
                        &mut self.search,
                        "Search assets",
                        "Finds files by name, in every folder.",
                    );
                });
            });
        });
        right.add_space(2.0);
        self.cards(&mut right, session, &folder);
    }

    fn folders(&mut self, ui: &mut Ui, session: &mut Session, shown: &AssetPath) {
        let mut folders: Vec<AssetPath> = session
            .entries
            .iter()
            .filter(|(_, is_folder)| **is_folder)
            .map(|(path, _)| path.clone())
            .collect();
        folders.sort_by(|a, b| a.as_str().split('/').cmp(b.as_str().split('/')));
        for path in folders {
            let (depth, selected) =
                (path.as_str().matches('/').count(), path == *shown && self.search.is_empty());
            let row = Row {
                depth: depth.checked_sub(1),
                selected,
                ..Row::new(path.file_name()).look(Look::FOLDER)
            };
            let row = row.show(ui).accessible_name(format!("Folder {path}")).on_hover_text(
                format!("Shows {path}. Drop a file here to move it; whatever names it follows."),
            );
            if row.clicked() {
                (self.folder, self.search) = (Some(path.clone()), String::new());
            }
            take_drop(ui, &row, session, &path);
            row.context_menu(|ui| self.menu(ui, session, &path));
        }
    }
}
