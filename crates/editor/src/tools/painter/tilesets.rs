//! The Tileset fold: which tilesets a map has, and which one shows.

use std::sync::Arc;

use belfry_edit::{
    EditError, assets,
    tiles::{Block, Paint, tilesets},
};
use belfry_scene::{
    AssetKind, AssetPath,
    tiles::{Cell, Tileset},
};
use egui::{Align, Layout, Rect, StrokeKind, Ui};
use lucide_icons::Icon;

use super::{Fold, Painter, Target, drop_down, palette::Slots, sheet};
use crate::{
    session::{Session, Severity},
    theme::{self, Look},
    widgets::{self, Choice},
};

const TILESET: Fold = Fold {
    title: "Tileset",
    tip: "The tiles to paint with. Drop a picture or a tileset from Assets here to add it.",
    is_main: true,
};

/// Where a map's next tileset comes from.
enum NewTileset {
    /// A sheet, or a tileset that exists.
    File(AssetPath),
    LoosePictures,
}

impl Painter {
    pub(super) fn tileset(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let top = ui.cursor().top();
        let (open, mut end) = TILESET.show(ui, "");
        let tip = "Adds a tileset: from a sheet, from loose pictures, or one that exists.";
        let add = widgets::icon_button(&mut end, Icon::Plus, "Add tileset", tip);
        let mut source = widgets::choose_below(&add, 340.0, || sources(session, target));
        if open && target.map.tilesets.is_empty() {
            widgets::empty_note(
                ui,
                "Drop a sheet of tiles from Assets here, or click + to choose one.",
            );
            ui.add_space(18.0);
        } else if open {
            self.tileset_bar(ui, session, target);
            self.tileset_body(ui, session, target);
        }
        let zone = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top());
        if let Some(path) = dropped(ui, zone) {
            let is_loose =
                target.tileset(self.palette.tileset).is_some_and(|it| it.picture.is_none());
            if is_loose && path.kind() == Some(AssetKind::Picture) {
                self.add_loose_picture(session, target, &path);
            } else {
                source = Some(NewTileset::File(path));
            }
        }
        if let Some(source) = source {
            TILESET.set_open(ui.ctx(), true);
            let is_new_sheet = matches!(&source, NewTileset::File(path) if path.kind() == Some(AssetKind::Picture));
            sheet::FOLD.set_open(ui.ctx(), is_new_sheet);
            self.add_tileset(session, target, source);
        }
    }

    fn tileset_bar(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let (paths, index) = (&target.map.tilesets, self.palette.tileset);
        let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let tip = "Takes this tileset off the map, if no cell uses it. Its file stays.";
            if widgets::icon_button(ui, Icon::X, "Remove tileset", tip).clicked() {
                target.edit_map(session, "Remove tileset", |map| tilesets::detach(map, index));
            }
            for (factor, icon, name, tip) in [
                (1.4, Icon::ZoomIn, "Larger tiles", "Shows the palette larger. (Ctrl+wheel)"),
                (
                    1.0 / 1.4,
                    Icon::ZoomOut,
                    "Smaller tiles",
                    "Shows the palette smaller. (Ctrl+wheel)",
                ),
            ] {
                if widgets::icon_button(ui, icon, name, tip).clicked() {
                    self.palette.zoom(factor);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = paths.get(index).map_or("", AssetPath::stem);
                let button =
                    drop_down(ui, name, "Tileset to show", "Chooses among this map's tilesets.");
                let choice = |(index, path): (usize, &AssetPath)| {
                    Choice::of_file(path.stem(), path.as_str(), path, index)
                };
                if let Some(index) = widgets::choose_below(&button, 300.0, || {
                    paths.iter().enumerate().map(choice).collect()
                }) {
                    self.palette.turn_to(index);
                }
            });
        });
    }

    fn tileset_body(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let Some(tileset) = target.tileset(self.palette.tileset) else {
            widgets::note(ui, "This tileset can't be read. Problems says why.", theme::ERROR);
            return;
        };
        let slots = Slots::new(session, tileset);
        self.terrain_inks(ui, tileset);
        if let Some(error) =
            tileset.picture.as_ref().and_then(|path| session.pictures.get(path).err())
        {
            widgets::note(ui, error.to_string(), theme::ERROR);
        }
        if slots.size().y > 0 {
            self.palette(ui, session, target, tileset, &slots);
        }
        if tileset.picture.is_none() {
            let tip = "Adds a picture as a tile. Dropping one here from Assets does too.";
            let add = widgets::flat(ui, Some(Icon::Plus), "Add picture", false, tip);
            let choices = || {
                files(session, AssetKind::Picture)
                    .map(|path| choice(path, "", path.clone()))
                    .collect()
            };
            if let Some(path) = widgets::choose_below(&add, 320.0, choices) {
                self.add_loose_picture(session, target, &path);
            }
        }
        self.tile_editor(ui, session, target, tileset);
        self.terrain_editor(ui, session, target, tileset, &slots);
        self.sheet_editor(ui, session, target, tileset);
    }

    fn add_loose_picture(&mut self, session: &mut Session, target: &Target, path: &AssetPath) {
        let index = self.palette.tileset;
        let Some(picture) = session.checked(session.pictures.get(path)) else { return };
        let first_free = target.tileset(index).map_or(0, |it| Slots::new(session, it).on_sheet);
        let added = target.edit_tileset(session, "Add picture", index, |tileset| {
            tilesets::add_picture(tileset, path, &picture, first_free)
        });
        added.into_iter().for_each(|tile| self.take_tile(index, tile));
    }

    pub(super) fn take_tile(&mut self, tileset: usize, tile: u32) {
        self.palette.reveal(tileset, tile);
        self.use_paint(Paint::Block(Block::single(Cell::new(tileset, tile).unwrap_or_default())));
    }

    fn add_tileset(&mut self, session: &mut Session, target: &Target, source: NewTileset) {
        let (project, pictures) = (session.project.clone(), session.pictures.clone());
        let tile_size = target.map.cell_size.round().as_ivec2();
        let added = session.edit("Add tileset", |document| {
            let mut create = |beside: &AssetPath, tileset: Tileset| {
                let wanted = beside.with_file_name(&format!("{}.tileset.ron", beside.stem()))?;
                let path = assets::free_path(&wanted, |path| {
                    document.tilesets.contains_key(path) || project.file(path).exists()
                });
                document.tilesets.insert(path.clone(), Arc::new(tileset));
                Ok::<_, EditError>(path)
            };
            let path = match source {
                NewTileset::File(path) if path.kind() == Some(AssetKind::Tileset) => path,
                NewTileset::File(path) => {
                    create(&path, tilesets::from_sheet(&path, &*pictures.get(&path)?, tile_size))?
                }
                NewTileset::LoosePictures => {
                    create(&target.path, Tileset { tile_size, ..Tileset::default() })?
                }
            };
            document.tilemap_mut(&target.path).map(|map| tilesets::attach(map, &path)).transpose()
        });
        session.load_references();
        if let Some((index, target)) = added.flatten().zip(self.target(session)) {
            self.take_tile(index, 0);
            self.take_first_brush(session, &target, index);
        }
    }

    /// Turns to a map or a tileset that was opened in Assets.
    pub fn open(&mut self, session: &mut Session, path: &AssetPath) {
        let document = session.document();
        let uses = |id: &_| {
            document
                .tilemap_of(*id)
                .is_some_and(|(own, map)| own == path || map.tilesets.contains(path))
        };
        let Some(node) =
            self.node.filter(uses).or_else(|| super::target::maps(document).find(uses))
        else {
            let place = if path.kind() == Some(AssetKind::Tileset) {
                "onto Tileset"
            } else {
                "into the Viewport"
            };
            return session.say(
                Severity::Info,
                format!("This scene doesn't use {path}. Drag it {place} to add it."),
            );
        };
        session.select(vec![node]);
        if let Some(index) =
            self.target(session).and_then(|it| it.map.tilesets.iter().position(|it| it == path))
        {
            self.palette.turn_to(index);
        }
    }
}

fn files(session: &Session, kind: AssetKind) -> impl Iterator<Item = &AssetPath> {
    session.files().filter(move |path| path.kind() == Some(kind))
}

fn choice<T>(path: &AssetPath, detail: &str, value: T) -> Choice<T> {
    Choice {
        detail: detail.into(),
        ..Choice::of_file(path.as_str(), format!("Adds {path}."), path, value)
    }
}

fn sources(session: &Session, target: &Target) -> Vec<Choice<NewTileset>> {
    let look = Look::new(Icon::Images, theme::TEXT_SOFT);
    let loose = Choice::new(
        "Loose pictures",
        "Each tile is a picture of its own.",
        look,
        NewTileset::LoosePictures,
    );
    let unsaved =
        session.document().tilesets.keys().filter(|path| !session.entries.contains_key(path));
    let existing = (files(session, AssetKind::Tileset).chain(unsaved))
        .filter(|path| !target.map.tilesets.contains(path))
        .map(|path| choice(path, "as it is", NewTileset::File(path.clone())));
    let sheets = files(session, AssetKind::Picture)
        .map(|path| choice(path, "as a sheet", NewTileset::File(path.clone())));
    [loose].into_iter().chain(existing).chain(sheets).collect()
}

/// Outlines `zone` while a picture or a tileset is being dragged, and returns that once dropped on it.
fn dropped(ui: &Ui, zone: Rect) -> Option<AssetPath> {
    let path = egui::DragAndDrop::payload::<AssetPath>(ui.ctx())
        .filter(|path| matches!(path.kind(), Some(AssetKind::Picture | AssetKind::Tileset)))?;
    let is_over = ui.rect_contains_pointer(zone);
    let stroke = (if is_over { 2.0 } else { 1.0 }, theme::ACCENT);
    ui.painter().rect_stroke(zone, theme::RADIUS, stroke, StrokeKind::Inside);
    (is_over && ui.input(|input| input.pointer.any_released())).then(|| (*path).clone())
}
