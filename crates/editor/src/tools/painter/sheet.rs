//! How a tileset's sheet is cut.

use belfry_edit::tiles::tilesets::{fit_columns, sheet_size};
use belfry_scene::tiles::Tileset;
use egui::{Color32, Pos2, Rect, Ui, pos2, vec2};

use super::{Fold, Painter, Target, art, size_text};
use crate::{forms, session::Session, theme, widgets};

pub const FOLD: Fold = Fold {
    title: "Sheet",
    tip: "The picture, and the size, margin and spacing of the tiles on it.",
    is_main: false,
};

impl Painter {
    pub(super) fn sheet_editor(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        tileset: &Tileset,
    ) {
        if !FOLD.show(ui, &format!("tiles of {}", size_text(tileset.tile_size))).0 {
            return;
        }
        if let Some((label, mut changed)) = forms::edit_record(ui, session, "Tileset", tileset) {
            let cut = |it: &Tileset| (it.picture.clone(), it.tile_size, it.margin, it.spacing);
            let picture = changed.picture.as_ref().and_then(|path| session.pictures.get(path).ok());
            if let Some(picture) = picture.filter(|_| cut(&changed) != cut(tileset)) {
                fit_columns(&mut changed, &picture);
            }
            let name = format!("Set a tileset's {label}");
            target.edit_tileset(session, &name, self.palette.tileset, |tileset| *tileset = changed);
        }
        self.cut_sheet(ui, session, tileset);
    }

    /// The whole picture, with a line along each side of each tile.
    fn cut_sheet(&mut self, ui: &mut Ui, session: &Session, tileset: &Tileset) {
        let Some((texture, picture)) =
            tileset.picture.as_ref().and_then(|path| self.art.texture(ui, session, path))
        else {
            return;
        };
        let (pixels, grid) = (sheet_size(&picture), tileset.grid_on(sheet_size(&picture)));
        let shape = art::points(pixels.as_dvec2());
        let scale = (vec2(ui.available_width() - 10.0, 240.0) / shape).min_elem().clamp(0.001, 4.0);
        let (_, rect) = ui.allocate_space(shape * scale);
        ui.painter().rect_filled(rect, 0, theme::FIELD);
        ui.painter().image(
            texture,
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        let edges = |count: i32, side: i32| {
            let starts =
                (0..count).map(move |index| tileset.margin + index * (side + tileset.spacing));
            let is_legible = side as f32 * scale >= 3.0;
            starts
                .flat_map(move |start| [start, start + side])
                .filter(move |_| is_legible)
                .map(|edge| edge as f32 * scale)
        };
        let stroke = (1.0, theme::ACCENT.gamma_multiply(0.6));
        for x in edges(grid.x, tileset.tile_size.x) {
            ui.painter().vline(rect.left() + x, rect.y_range(), stroke);
        }
        for y in edges(grid.y, tileset.tile_size.y) {
            ui.painter().hline(rect.x_range(), rect.top() + y, stroke);
        }
        let said = format!("{} pixels, cut into {} tiles.", size_text(pixels), size_text(grid));
        widgets::note(ui, said, theme::TEXT_FAINT);
    }
}
