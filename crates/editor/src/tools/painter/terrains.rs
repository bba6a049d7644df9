//! Choosing a terrain to paint with, and setting one up.

use belfry_edit::tiles::{
    Brush, NEIGHBOURS, Paint, Stroke, Surface, TerrainId, Tool, toggle_neighbour,
};
use belfry_reflect::{Record, Reflect};
use belfry_scene::tiles::{Flips, Grid, Terrain, TerrainLayout, Tileset};
use egui::{Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use glam::IVec2;
use lucide_icons::Icon;

use super::{Fold, Painter, Target, art, palette::Slots};
use crate::{
    forms::{Form, FormAction, FormEdit},
    session::{Session, Severity},
    theme, widgets,
};

pub const FOLD: Fold = Fold {
    title: "Terrain",
    tip: "Tiles that choose themselves by their neighbours. While this is open, the palette marks them.",
    is_main: false,
};
/// In the order of [`NEIGHBOURS`].
const WAYS: [&str; 8] =
    ["North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west"];

/// A slab of the terrain, to show what it looks like.
pub fn sample(target: &Target, id: TerrainId, size: IVec2) -> Grid {
    let brush = Brush { paint: Paint::Terrain(id), ..Brush::default() };
    let mut surface = Surface::new(Grid::default(), &target.tilesets(), &brush.paint);
    let mut stroke = Stroke::begin(Tool::Rectangle, IVec2::ZERO, false, None);
    stroke.move_to(size - 1, false);
    let mark = stroke.mark(&surface, &brush, &target.map, 0);
    mark.and_then(|mark| stroke.apply(&mut surface, &brush, &mark))
        .map(|()| surface.cells)
        .unwrap_or_default()
}

/// One of the nine squares of a tile, by its way from the middle.
pub fn ninth(rect: Rect, way: IVec2) -> Rect {
    let size = rect.size() / 3.0;
    Rect::from_center_size(rect.center() + size * art::points(way.as_dvec2()), size)
}

/// Tints a tile's middle, and its parts that go on into a neighbour.
pub fn paint_marks(ui: &Ui, rect: Rect, neighbours: u32) {
    let joined = NEIGHBOURS.iter().filter(|(_, bit)| neighbours & bit != 0).map(|(way, _)| *way);
    for way in joined.chain([IVec2::ZERO]) {
        ui.painter().rect_filled(ninth(rect, way), 0, theme::WARNING.gamma_multiply(0.45));
    }
}

impl Painter {
    pub(super) fn terrain_inks(&mut self, ui: &mut Ui, tileset: &Tileset) {
        if tileset.terrains.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (index, terrain) in tileset.terrains.iter().enumerate() {
                let paint = Paint::Terrain(TerrainId { tileset: self.palette.tileset, index });
                let button = egui::Button::new((widgets::icon_text(Icon::Mountain), &terrain.name));
                let response = ui.add(button.selected(self.brush.paint == paint));
                let tip = "Paints with this terrain, in any tool: its edges choose themselves.";
                if widgets::Described::described(response, format!("Paint {}", terrain.name), tip)
                    .clicked()
                {
                    self.terrain = index;
                    self.use_paint(paint);
                }
            }
        });
    }

    pub(super) fn terrain_editor(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        tileset: &Tileset,
        slots: &Slots,
    ) {
        self.terrain = self.terrain.min(tileset.terrains.len().saturating_sub(1));
        let (set, index, terrain) =
            (self.palette.tileset, self.terrain, tileset.terrains.get(self.terrain));
        let (open, mut end) = FOLD.show(ui, terrain.map_or("", |terrain| &terrain.name));
        let tip =
            "Makes a terrain of the tiles that start at the chosen one, by how they are laid out.";
        let add = widgets::icon_button(&mut end, Icon::Plus, "New terrain", tip);
        if let Some(new) = self.choose_layout(&add, tileset, slots) {
            FOLD.set_open(ui.ctx(), true);
            return self.add_terrain(session, target, new);
        }
        if !open {
            return;
        }
        let Some(terrain) = terrain else {
            let help =
                "Drag over a terrain's tiles in the palette, click +, and choose their layout.";
            widgets::note(ui, help, theme::TEXT_FAINT);
            return;
        };
        if widgets::icon_button(
            &mut end,
            Icon::Trash2,
            "Delete terrain",
            "Painted cells keep their tiles.",
        )
        .clicked()
        {
            target.edit_tileset(session, "Delete terrain", set, |it| {
                it.terrains.retain(|other| other != terrain)
            });
            self.take_tile(set, self.palette.chosen.first().copied().unwrap_or(0));
        }
        let form = Form {
            hidden: vec!["tiles"],
            ..Form::new(session, "Terrain", Terrain::schema(), vec![terrain.to_value()])
        };
        if let Some(FormEdit { path, label, action: FormAction::Set(value) }) = form.show(ui).pop()
        {
            target.edit_tileset(session, &format!("Set a terrain's {label}"), set, |tileset| {
                tileset
                    .terrains
                    .get_mut(index)
                    .map(|terrain| Terrain::schema().set(terrain, &path, value))
            });
        }
        ui.horizontal_top(|ui| {
            let Some(&tile) = self.palette.chosen.first() else {
                widgets::note(ui, "To correct a tile or add a variant, click it in the palette.", theme::TEXT_FAINT);
                return;
            };
            if let Some(bit) = self.neighbour_buttons(ui, session, tileset, terrain, tile) {
                target.edit_tileset(session, "Change a terrain's tile", set, |tileset| {
                    tileset.terrains.get_mut(index).map(|terrain| toggle_neighbour(terrain, tile, bit))
                });
            }
            let help = "Mark where this tile goes on into more of the terrain. Its middle puts it in \
                the terrain, or takes it out. Tiles with the same marks are variants.";
            widgets::note(ui, help, theme::TEXT_FAINT);
        });
    }

    /// Returns the square that was clicked: a neighbour's bit, or `None` for the middle.
    fn neighbour_buttons(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        tileset: &Tileset,
        terrain: &Terrain,
        tile: u32,
    ) -> Option<Option<u32>> {
        let (_, rect) = ui.allocate_space(vec2(90.0, 90.0));
        ui.painter().rect_filled(rect, 0, theme::FIELD);
        self.art.paint_tile(ui, rect, session, tileset, (tile, Flips::default()));
        if let Some(entry) = terrain.tiles.iter().find(|entry| entry.tile == tile) {
            paint_marks(ui, rect, entry.neighbours);
        }
        let step = if terrain.layout == TerrainLayout::Sides { 2 } else { 1 };
        let around = NEIGHBOURS
            .into_iter()
            .zip(WAYS)
            .step_by(step)
            .map(|((way, bit), name)| (way, Some(bit), name));
        let mut clicked = None;
        for (way, bit, name) in around.chain([(IVec2::ZERO, None, "In the terrain")]) {
            let response = ui.interact(ninth(rect, way), ui.scope_id().with(name), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
            let color = if response.hovered() { theme::TEXT } else { theme::BACKDROP };
            ui.painter().rect_stroke(response.rect, 0, (1.0, color), StrokeKind::Inside);
            clicked = clicked.or(response.on_hover_text(name).clicked().then_some(bit));
        }
        clicked
    }

    fn add_terrain(&mut self, session: &mut Session, target: &Target, terrain: Terrain) {
        let (tileset, count) = (self.palette.tileset, terrain.tiles.len());
        let added = target.edit_tileset(session, "New terrain", tileset, |tileset| {
            tileset.terrains.push(terrain);
            tileset.terrains.len() - 1
        });
        if let Some(index) = added {
            self.terrain = index;
            self.palette.chosen.clear();
            self.use_paint(Paint::Terrain(TerrainId { tileset, index }));
            session.say(
                Severity::Info,
                format!("Made a terrain of {}.", widgets::counted(count, "tile")),
            );
        }
    }
}
