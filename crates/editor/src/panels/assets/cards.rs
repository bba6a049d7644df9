//! A folder's files, or those that a search finds, as a grid of cards.

use std::collections::BTreeSet;

use belfry_scene::{AssetKind, AssetPath};
use egui::{Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::{Assets, actions::take_drop};
use crate::{
    session::{Request, Session},
    theme::{self, Look},
    widgets,
};

const CARD: egui::Vec2 = vec2(92.0, 72.0);

impl Assets {
    pub(super) fn cards(&mut self, ui: &mut Ui, session: &mut Session, folder: &AssetPath) {
        let is_shown = |path: &AssetPath| match session.assets.search.trim() {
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
        self.shown = entries.iter().map(|(path, _)| path.clone()).collect();
        // Nothing that is out of sight is deleted or moved.
        let shown: BTreeSet<_> = self.shown.iter().collect();
        session.assets.selected.retain(|path| shown.contains(path));
        if entries.is_empty() {
            return widgets::empty_note(
                ui,
                if session.assets.search.is_empty() {
                    "Nothing here yet. Use Create or Add files…, or drop files from the desktop."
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
        let selected = session.assets.selected.contains(path);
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
        // A screen reader speaks the tip of the card that has the focus.
        let is_read = card.hovered() || card.has_focus();
        let card = if is_read { card.on_hover_text(tip(session, path, is_folder)) } else { card };

        if card.clicked() || (card.secondary_clicked() && !selected) {
            self.select(ui.input(|input| input.modifiers), &mut session.assets.selected, path);
        }
        self.has_keys |= card.clicked() || card.secondary_clicked();
        if card.double_clicked() && is_folder {
            (session.assets.folder, session.assets.search) = (Some(path.clone()), String::new());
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
            if let count @ 2.. = session.assets.with_selected(path).len() {
                widgets::tag(&on_top, pointer + vec2(48.0, 14.0), &count.to_string(), theme::TEXT);
            }
        }
        if is_folder {
            take_drop(ui, &card, session, path);
        }
        card.context_menu(|ui| self.menu(ui, session, path));
    }

    /// Ctrl adds a file or takes it out, and Shift adds all from the last one to it.
    fn select(&self, keys: egui::Modifiers, selected: &mut Vec<AssetPath>, path: &AssetPath) {
        let place = |path: &AssetPath| self.shown.iter().position(|it| it == path);
        let ends = selected.last().and_then(place).zip(place(path)).filter(|_| keys.shift);
        let was_selected = selected.contains(path);
        if let Some((from, to)) = ends {
            let between = &self.shown[from.min(to)..=from.max(to)];
            selected.retain(|it| !between.contains(it));
            selected.extend_from_slice(between);
        } else if !keys.command {
            selected.clear();
        }
        selected.retain(|it| it != path);
        selected.extend((!(keys.command && was_selected)).then(|| path.clone()));
    }
}

fn paint_face(ui: &Ui, session: &Session, rect: Rect, path: &AssetPath, is_folder: bool) {
    let is_picture = !is_folder && path.kind() == Some(AssetKind::Picture);
    if is_folder || !session.thumbnails.paint(ui, rect, path) {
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
            "Double-click to open it. Drag it into the Viewport to place it as a prefab, or right-click to paint with it.".into()
        }
        Some(AssetKind::Script) => {
            "Double-click to edit it. Drag it onto a node in the Hierarchy to add its component."
                .into()
        }
        Some(AssetKind::Sound) => "Double-click to hear it.".into(),
        Some(AssetKind::Font) => "Drag it onto a Font, on a Label or in Project settings.".into(),
        Some(AssetKind::Table) => {
            "Double-click to edit it. Drag it onto Translations in Project settings.".into()
        }
        Some(AssetKind::Tilemap | AssetKind::Tileset | AssetKind::Take) | None => {
            "Drag it onto a folder to move it. Right-click for more.".into()
        }
    };
    format!("{path}\n{says}")
}
