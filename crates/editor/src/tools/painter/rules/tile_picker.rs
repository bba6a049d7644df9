//! A tileset in a popup, from which a click takes a tile and a drag a block.

use belfry_scene::tiles::{CellRect, Flips, Tileset};
use egui::{
    Popup, PopupCloseBehavior, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo,
};
use glam::IVec2;

use crate::{
    session::Session,
    theme,
    tools::painter::{
        Painter,
        art::{fitted, points},
        palette::Slots,
    },
    widgets,
};

const ROOM: f32 = 440.0;

/// Tiles, each with its place from the block's top left.
pub type Picked = Vec<(IVec2, u32)>;

impl Painter {
    pub(super) fn pick_tiles(
        &mut self,
        button: &Response,
        session: &Session,
        tileset: Option<&Tileset>,
        hint: &str,
    ) -> Option<Picked> {
        let popup = Popup::from_toggle_button_response(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            ui.set_width(ROOM + 12.0);
            widgets::note(
                ui,
                tileset.map_or("Choose a Tileset under All rules' settings first.", |_| hint),
                theme::TEXT_SOFT,
            );
            let area =
                ScrollArea::both().max_height(ROOM).min_scrolled_height(ROOM).animated(false);
            area.show(ui, |ui| self.sheet_to_pick_from(ui, session, tileset?))
                .inner
                .inspect(|_| ui.close())
        });
        shown?.inner
    }

    fn sheet_to_pick_from(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        tileset: &Tileset,
    ) -> Option<Picked> {
        let slots = Slots::new(session, tileset);
        let (size, step) = (slots.size(), (ROOM / slots.columns as f32).clamp(14.0, 40.0).floor());
        let (whole, response) =
            ui.allocate_exact_size(points(size.as_dvec2()) * step, Sense::DRAG | Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles to pick from"));
        let place_at = |at: Pos2| {
            let place = ((at - whole.min) / step).floor();
            IVec2::new(place.x as i32, place.y as i32).min(size - 1).max(IVec2::ZERO)
        };
        let rect_of = |at: IVec2| {
            Rect::from_min_size(whole.min + points(at.as_dvec2()) * step, Vec2::splat(step))
        };
        let seen = CellRect::between(place_at(ui.clip_rect().min), place_at(ui.clip_rect().max));
        for (at, tile) in seen.cells().filter_map(|at| Some((at, slots.tile_at(at)?))) {
            let rect = rect_of(at).shrink(0.5);
            ui.painter().rect_filled(rect, 0, theme::FIELD);
            self.art.paint_tile(
                ui,
                fitted(rect, tileset.size_of(tile)),
                session,
                tileset,
                (tile, Flips::default()),
            );
        }
        let now = place_at(response.interact_pointer_pos().or(response.hover_pos())?);
        // The frame on which the button comes up no longer knows where it went down.
        if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
            ui.data_mut(|data| data.insert_temp(response.id, place_at(origin)));
        }
        let is_dragging = response.dragged() || response.drag_stopped();
        let block = CellRect::between(
            ui.data(|data| data.get_temp(response.id)).filter(|_| is_dragging).unwrap_or(now),
            now,
        );
        ui.painter().rect_stroke(
            rect_of(block.min).union(rect_of(block.max)),
            0,
            (1.5, theme::ACCENT),
            StrokeKind::Inside,
        );
        let tiles =
            || block.cells().filter_map(|at| Some((at - block.min, slots.tile_at(at)?))).collect();
        (response.clicked() || response.drag_stopped())
            .then(tiles)
            .filter(|it: &Picked| !it.is_empty())
    }
}
