//! The editor for the tiles that are chosen in the palette.

use belfry_reflect::{Record, Reflect};
use belfry_scene::tiles::{Flips, Tile, TileCollision, TileFrame, Tileset};
use egui::{Sense, Ui, vec2};
use lucide_icons::Icon;

use super::{Fold, Painter, Target, art, outline};
use crate::{
    forms::{Form, FormAction, FormEdit},
    log::Logged,
    session::Session,
    theme, widgets,
};

const FOLD: Fold = Fold {
    title: "Tile",
    tip: "The chosen tiles' name, collision, Material, marks and animation.",
    is_main: false,
};
/// An edit goes to all the chosen tiles, but only this many are compared to say "mixed".
const MAX_COMPARED: usize = 256;

impl Painter {
    pub(super) fn tile_editor(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        tileset: &Tileset,
    ) {
        let detail = match self.palette.chosen[..] {
            [] => String::new(),
            [only] => format!("{only} {}", tileset.tile(only).name),
            ref many => widgets::counted(many.len(), "tile"),
        };
        if !FOLD.show(ui, &detail).0 {
            return;
        }
        let Some(&first) = self.palette.chosen.first() else {
            widgets::note(
                ui,
                "Click a tile in the palette, or drag over several.",
                theme::TEXT_FAINT,
            );
            return;
        };
        ui.horizontal_top(|ui| self.shape_editor(ui, session, target, tileset, first));

        let values =
            self.palette.chosen.iter().take(MAX_COMPARED).map(|it| tileset.tile(*it).to_value());
        let form = Form {
            record: Some(tileset.tile(first)),
            hidden: vec!["outlines"],
            ..Form::new(session, "Tile", Tile::schema(), values.collect())
        };
        if let Some(FormEdit { path, label, action: FormAction::Set(value) }) = form.show(ui).pop()
        {
            self.edit_tiles(session, target, &format!("Set a tile's {label}"), |tile, _| {
                // A tile whose list is too short for the path is left as it is.
                Tile::schema()
                    .set(tile, &path, value.clone())
                    .log_error("a tile was left as it is");
            });
        }
        self.animation(ui, session, target, tileset, first);
    }

    /// `edit` gets each chosen tile, and its size in pixels.
    fn edit_tiles(
        &self,
        session: &mut Session,
        target: &Target,
        name: &str,
        edit: impl Fn(&mut Tile, glam::DVec2),
    ) {
        target.edit_tileset(session, name, self.palette.tileset, |tileset| {
            for number in &self.palette.chosen {
                let (mut tile, size) = (tileset.tile(*number).clone(), tileset.size_of(*number));
                edit(&mut tile, size.as_dvec2());
                if tile == Tile::default() {
                    tileset.tiles.remove(number);
                } else {
                    tileset.tiles.insert(*number, tile);
                }
            }
        });
    }

    fn shape_editor(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        tileset: &Tileset,
        first: u32,
    ) {
        let (room, response) =
            ui.allocate_exact_size(vec2(124.0, 124.0), Sense::CLICK | Sense::DRAG);
        let (pixels, tile) = (tileset.size_of(first), tileset.tile(first));
        let room = room.shrink(6.0);
        let rect = outline::place(ui, &response, room, tile, pixels.as_dvec2());
        ui.painter().rect_filled(rect, 0, theme::FIELD);
        self.art.paint_tile(ui, rect, session, tileset, (first, Flips::default()));
        if let Some(outlines) = outline::edit(ui, response, (rect, room), tile, pixels.as_dvec2()) {
            self.edit_tiles(session, target, "Change a tile's outline", |tile, _| {
                if !tile.takes_outlines() {
                    tile.collision = TileCollision::Outline;
                }
                tile.outlines.clone_from(&outlines);
            });
        }
        if let Some(preset) = ui.vertical(outline::presets).inner {
            self.edit_tiles(session, target, "Set a tile's Collision", |tile, size| {
                preset.give_to(tile, size)
            });
        }
    }

    fn animation(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        tileset: &Tileset,
        first: u32,
    ) {
        ui.horizontal(|ui| {
            if !tileset.tile(first).animation.is_empty() {
                let (rect, response) = ui.allocate_exact_size(vec2(48.0, 48.0), Sense::hover());
                response.on_hover_text("The animation, as the game shows it.");
                let shown = tileset.shown(first, ui.input(|input| input.time));
                ui.painter().rect_filled(rect, 0, theme::FIELD);
                let place = art::fitted(rect, tileset.size_of(shown));
                self.art.paint_tile(ui, place, session, tileset, (shown, Flips::default()));
                if ui.is_rect_visible(rect) {
                    ui.ctx().request_repaint_after_secs(1.0 / 30.0);
                }
            }
            let (chosen, tip) = (
                &self.palette.chosen,
                "Makes the first of the chosen tiles show them all in turn.",
            );
            if chosen.len() > 1
                && widgets::flat(ui, Some(Icon::Film), "Animate with these", false, tip).clicked()
            {
                let frames =
                    chosen.iter().map(|&tile| TileFrame { tile, ..TileFrame::default() }).collect();
                target.edit_tileset(session, "Animate a tile", self.palette.tileset, |tileset| {
                    tileset.tiles.entry(first).or_default().animation = frames;
                });
                self.take_tile(self.palette.tileset, first);
            }
        });
    }
}
