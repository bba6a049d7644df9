//! Choosing a new terrain's layout by its diagram.

use belfry_edit::tiles::{NEIGHBOURS, SheetLayout, layers::free_name};
use belfry_scene::tiles::{Terrain, Tileset};
use egui::{
    Align2, Popup, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    emath::GuiRounding, vec2,
};
use glam::IVec2;

use super::{Painter, art, palette::Slots, terrains::ninth};
use crate::{theme, widgets};

const CARD: Vec2 = vec2(164.0, 118.0);
const CAPTION: f32 = 22.0;
const COLUMNS: usize = 3;

impl Painter {
    /// Shows the layouts under `button`, those that fill the chosen block first.
    pub(super) fn choose_layout(
        &self,
        button: &Response,
        tileset: &Tileset,
        slots: &Slots,
    ) -> Option<Terrain> {
        let shown = Popup::menu(button).gap(4.0).show(|ui| {
            let name = free_name("terrain", tileset.terrains.iter().map(|terrain| &terrain.name));
            let chosen = slots.bounds(&self.palette.chosen);
            let corner = chosen.map_or(IVec2::ZERO, |rect| rect.min);
            let size = chosen
                .map(|rect| rect.size())
                .filter(|size| *size != IVec2::ONE)
                .unwrap_or(slots.size() - corner);
            let terrain = |layout: SheetLayout| {
                layout.terrain(name.clone(), size.x, |at| slots.tile_at(corner + at))
            };
            let mut layouts = SheetLayout::ALL;
            layouts.sort_by_key(|layout| (!layout.fills(size), terrain(*layout).is_none()));
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.set_width(COLUMNS as f32 * (CARD.x + 4.0));
            let help = "Which looks like your tiles? Green ones are the size of the chosen block.";
            widgets::note(ui, help, theme::TEXT_SOFT);
            ui.horizontal_wrapped(|ui| {
                let mut picked = None;
                for layout in layouts {
                    let made = terrain(layout);
                    if layout_card(ui, layout, size, made.is_some()) {
                        picked = made;
                    }
                }
                let tip = "Starts with no tiles, for any other layout.";
                let (stage, by_hand) = card(ui, "Tile by tile", tip, false);
                let look = theme::Look::new(lucide_icons::Icon::Pencil, theme::TEXT_SOFT);
                widgets::paint_icon(ui, stage.center(), look, 28.0);
                picked.or(by_hand.then(|| Terrain { name: name.clone(), ..Terrain::default() }))
            })
            .inner
        });
        shown?.inner
    }
}

/// Says whether it was clicked.
fn layout_card(ui: &mut Ui, layout: SheetLayout, block: IVec2, has_room: bool) -> bool {
    let fits = has_room && layout.fills(block);
    let lacks = if has_room { "" } else { " The sheet has no room for it from the chosen tile." };
    let (stage, is_clicked) = card(ui, layout.name, &format!("{}{lacks}", layout.help), fits);
    let color = match (fits, has_room) {
        (true, _) => theme::GOOD,
        (false, true) => theme::TEXT_SOFT,
        (false, false) => theme::TEXT_FAINT.gamma_multiply(0.4),
    };
    let places = layout.places(if has_room { block.x } else { 8 });
    let grid = places.iter().fold(IVec2::ONE, |size, (at, _)| size.max(at + 1));
    let grid = art::points(grid.as_dvec2());
    // Each ninth of a tile is a whole number of points, and a point parts two tiles.
    let side = ((((stage.size() / grid).min_elem() - 1.0) / 3.0).floor() * 3.0).clamp(3.0, 21.0);
    let corner = (stage.center() - grid * (side + 1.0) / 2.0).round();
    let painter = ui.painter().with_clip_rect(stage);
    for (at, neighbours) in places {
        let min = corner + art::points(at.as_dvec2()) * (side + 1.0);
        let tile = Rect::from_min_size(min, Vec2::splat(side));
        painter.rect_filled(tile, 0, theme::BACKDROP);
        for way in filled(neighbours, layout.counts_corners()) {
            painter.rect_filled(ninth(tile, way).round_to_pixels(ui.pixels_per_point()), 0, color);
        }
    }
    is_clicked
}

/// The ninths of a tile that are ground. Where corners don't count, one is ground if both its sides are.
fn filled(neighbours: u32, counts_corners: bool) -> impl Iterator<Item = IVec2> {
    let has = move |way| NEIGHBOURS.iter().any(|(it, bit)| *it == way && neighbours & bit != 0);
    let is_ground = move |way: &IVec2| {
        has(*way) || (!counts_corners && has(way.with_x(0)) && has(way.with_y(0)))
    };
    NEIGHBOURS.into_iter().map(|(way, _)| way).filter(is_ground).chain([IVec2::ZERO])
}

/// Gives the room for its picture, and says whether it was clicked.
fn card(ui: &mut Ui, name: &str, tip: &str, fits: bool) -> (Rect, bool) {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let fill = if response.hovered() || response.has_focus() { theme::HOVER } else { theme::FIELD };
    let edge = (1.0, if fits { theme::GOOD } else { fill });
    ui.painter().rect(rect, theme::RADIUS, fill, edge, StrokeKind::Inside);
    let (stage, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
    ui.painter().text(caption.center(), Align2::CENTER_CENTER, name, theme::small(), theme::TEXT);
    (stage.shrink(2.0), response.on_hover_text(tip).clicked())
}
