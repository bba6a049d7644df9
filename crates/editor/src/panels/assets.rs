//! The project's files, by folder or by search.

use belfry_edit::{
    EditError,
    assets::{self, Trashed},
};
use belfry_scene::{AssetKind, AssetPath};
use egui::{
    DragAndDrop, Popup, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::adding;
use crate::{
    commands::Command,
    console::Severity,
    dialogs::{Dialog, Naming},
    session::{Request, Session},
    theme::{self, Look},
    widgets::{self, Row},
};

const CARD: egui::Vec2 = vec2(92.0, 72.0);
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

    fn delete(&mut self, session: &mut Session, path: &AssetPath) {
        if let Some(trashed) = session.checked(assets::trash(&session.project, path)) {
            self.trashed.push(trashed);
            session.list_files();
            session.say(Severity::Info, format!("Moved {path} to .belfry/trash."));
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
            widgets::search_box(
                ui,
                &mut self.search,
                "Search assets",
                "Finds files by name, in every folder.",
            );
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
                depth: (depth > 0).then_some(depth - usize::from(depth > 0)),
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

    fn cards(&mut self, ui: &mut Ui, session: &mut Session, folder: &AssetPath) {
        let is_shown = |path: &AssetPath| match self.search.trim() {
            "" => path.folder().as_ref() == Some(folder),
            search => widgets::matches(search, path.as_str()),
        };
        let mut entries: Vec<(AssetPath, bool)> = session
            .entries
            .iter()
            .filter(|(path, _)| is_shown(path))
            .map(|(path, is_folder)| (path.clone(), *is_folder))
            .collect();
        entries.sort_by_key(|(_, is_folder)| !is_folder);
        if entries.is_empty() {
            return widgets::empty_note(
                ui,
                if self.search.is_empty() {
                    "Nothing here yet. Drop files from the desktop, or use Create."
                } else {
                    "No file matches."
                },
            );
        }
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let columns = (((ui.available_width() - 10.0) / (CARD.x + 2.0)) as usize).max(1);
        ScrollArea::vertical().id_salt(folder).auto_shrink(false).show_rows(
            ui,
            CARD.y,
            entries.len().div_ceil(columns),
            |ui, rows| {
                for row in entries.chunks(columns).take(rows.end).skip(rows.start) {
                    ui.horizontal(|ui| {
                        row.iter()
                            .for_each(|(path, is_folder)| self.card(ui, session, path, *is_folder))
                    });
                }
            },
        );
    }

    fn card(&mut self, ui: &mut Ui, session: &mut Session, path: &AssetPath, is_folder: bool) {
        let (_, rect) = ui.allocate_space(CARD);
        let card = ui.interact(rect, egui::Id::unique(("asset", path)), Sense::CLICK | Sense::DRAG);
        let selected = self.selected.as_ref() == Some(path);
        card.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, path));
        if selected || card.hovered() {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if selected { theme::ACCENT_FILL } else { theme::FIELD },
            );
        }
        paint_face(
            ui,
            session,
            Rect::from_min_size(rect.min + vec2(6.0, 4.0), vec2(CARD.x - 12.0, 48.0)),
            path,
            is_folder,
        );
        let name = widgets::line_galley(
            ui,
            path.file_name(),
            theme::small(),
            theme::TEXT_SOFT,
            CARD.x - 4.0,
        );
        ui.painter().galley(
            rect.center_bottom() - vec2(name.size().x / 2.0, 17.0),
            name,
            theme::TEXT_SOFT,
        );
        let card = card.on_hover_text(tip(session, path, is_folder));

        if card.clicked() || card.secondary_clicked() {
            (self.selected, self.has_keys) = (Some(path.clone()), true);
        }
        if card.double_clicked() && is_folder {
            (self.folder, self.search) = (Some(path.clone()), String::new());
        } else if card.double_clicked() {
            session.request(Request::Open(path.clone(), None));
        }
        card.dnd_set_drag_payload(path.clone());
        if let Some(pointer) = card.interact_pointer_pos().filter(|_| card.dragged()) {
            let on_top = Ui::new(
                ui.ctx().clone(),
                card.id.with("ghost"),
                egui::UiBuilder::new().layer_id(egui::LayerId::new(egui::Order::Tooltip, card.id)),
            );
            paint_face(
                &on_top,
                session,
                Rect::from_min_size(pointer + vec2(10.0, 10.0), vec2(32.0, 32.0)),
                path,
                is_folder,
            );
        }
        if is_folder {
            take_drop(ui, &card, session, path);
        }
        card.context_menu(|ui| self.menu(ui, session, path));
    }

    fn menu(&mut self, ui: &mut Ui, session: &mut Session, path: &AssetPath) {
        let is_folder = session.entries.get(path) == Some(&true);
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
}

fn rename(session: &mut Session, path: &AssetPath) {
    let name =
        if session.entries.get(path) == Some(&true) { path.file_name() } else { path.stem() };
    session.request(Request::Ask(Dialog::name(Naming::Rename(path.clone()), name)));
}

fn create_menu(ui: &mut Ui, session: &mut Session) {
    let chosen = [Command::NewScript, Command::NewScene, Command::NewFolder]
        .into_iter()
        .filter(|command| command.menu_item(ui, true, None));
    session.requests.extend(chosen.map(Request::Run));
}

fn paint_face(ui: &Ui, session: &Session, rect: Rect, path: &AssetPath, is_folder: bool) {
    let is_picture = !is_folder && path.kind() == Some(AssetKind::Picture);
    if !(is_picture && session.thumbnails.paint(ui, rect, &session.pictures, path)) {
        let look = if is_folder { Look::FOLDER } else { Look::of_file(path.kind()) };
        widgets::paint_icon(
            ui,
            rect.center(),
            if is_picture { Look::new(Icon::CircleX, theme::ERROR) } else { look },
            26.0,
        );
    }
}

fn tip(session: &Session, path: &AssetPath, is_folder: bool) -> String {
    let says = match path.kind().filter(|_| !is_folder) {
        Some(AssetKind::Picture) => match session.pictures.get(path) {
            Ok(picture) => format!(
                "{}×{}. Drag it onto a Texture, or into the Viewport to make a Sprite.",
                picture.size().x,
                picture.size().y
            ),
            Err(error) => error.cause,
        },
        Some(AssetKind::Scene) => {
            "Double-click to open it. Drag it into the Viewport to place it as a prefab.".into()
        }
        Some(AssetKind::Script) => {
            "Double-click to edit it. Drag it onto a node in the Hierarchy to add its component."
                .into()
        }
        Some(AssetKind::Sound) => "Double-click to hear it.".into(),
        _ => "Drag it onto a folder to move it. Right-click for more.".into(),
    };
    format!("{path}\n{says}")
}

fn take_drop(ui: &Ui, target: &Response, session: &mut Session, folder: &AssetPath) {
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
