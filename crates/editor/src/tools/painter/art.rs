//! Tiles, drawn in the tab.

use std::sync::Arc;

use belfry_edit::tiles::tilesets::sheet_size;
use belfry_scene::{
    AssetPath, Picture,
    tiles::{CellRect, Flips, Grid, Tileset},
};
use egui::{Color32, Mesh, Pos2, Rect, TextureId, Ui, Vec2, epaint::Vertex, vec2};
use glam::{DVec2, IVec2};

use super::Target;
use crate::{session::Session, theme, widgets::Sheets};

/// A small picture of a block shows at most this many cells each way.
const MAX_SHOWN_SIDE: i32 = 40;

#[derive(Default)]
pub struct Art(Sheets);

pub fn points(size: DVec2) -> Vec2 {
    vec2(size.x as f32, size.y as f32)
}

/// The largest box of that shape in the middle of `room`.
pub fn fitted(room: Rect, shape: IVec2) -> Rect {
    let shape = points(shape.max(IVec2::ONE).as_dvec2());
    Rect::from_center_size(room.center(), shape * (room.size() / shape).min_elem())
}

impl Art {
    pub fn texture(
        &mut self,
        ui: &Ui,
        session: &Session,
        path: &AssetPath,
    ) -> Option<(TextureId, Arc<Picture>)> {
        self.0.texture(ui, &session.pictures, path)
    }

    /// Stretches a tile over `rect`. One whose picture is missing is a red box.
    pub fn paint_tile(
        &mut self,
        ui: &Ui,
        rect: Rect,
        session: &Session,
        tileset: &Tileset,
        (number, flips): (u32, Flips),
    ) {
        let source = tileset.source_of(number);
        let Some((texture, picture)) = source.and_then(|(path, _)| self.texture(ui, session, path))
        else {
            ui.painter().rect_filled(rect.shrink(1.0), 0, theme::ERROR.gamma_multiply(0.4));
            return;
        };
        let (corner, size) = match source {
            Some((_, Some(corner))) => (corner, tileset.tile_size),
            _ => (IVec2::ZERO, picture.size().as_ivec2()),
        };
        let mut mesh = Mesh::with_texture(texture);
        for unit in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            // A hair inside the tile, so that its neighbour on the sheet never shows.
            let pixel = corner.as_dvec2() + 0.02 + unit * (size.as_dvec2() - 0.04);
            mesh.vertices.push(Vertex {
                pos: rect.min + rect.size() * points(flips.in_unit_square().transform_point2(unit)),
                uv: Pos2::ZERO + points(pixel / sheet_size(&picture).as_dvec2()),
                color: Color32::WHITE,
            });
        }
        mesh.indices = vec![0, 1, 2, 2, 1, 3];
        ui.painter().add(mesh);
    }

    /// Draws a block of `size` cells as large as fits in `room`.
    pub fn paint_cells(
        &mut self,
        ui: &Ui,
        room: Rect,
        session: &Session,
        target: &Target,
        cells: &Grid,
        size: IVec2,
    ) {
        let size = size.clamp(IVec2::ONE, IVec2::splat(MAX_SHOWN_SIDE));
        let rect = fitted(room, size);
        let step = rect.size() / points(size.as_dvec2());
        for at in (CellRect { min: IVec2::ZERO, max: size - 1 }).cells() {
            let cell = cells.get(at);
            if let Some((index, number)) = cell.tile()
                && let Some(tileset) = target.tileset(index)
            {
                let place = Rect::from_min_size(rect.min + step * points(at.as_dvec2()), step);
                self.paint_tile(ui, place, session, tileset, (number, cell.flips()));
            }
        }
    }
}
