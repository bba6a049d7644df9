//! A tileset's tiles, to choose from.

use belfry_edit::tiles::{Block, Paint, tilesets::sheet_size};
use belfry_scene::tiles::{Cell, CellRect, Flips, Grid, Tileset};
use egui::{Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use glam::IVec2;

use super::{Painter, Target, art, terrains};
use crate::{session::Session, theme};

const MAX_HEIGHT: f32 = 232.0;
/// The least and the most that a tile's longer side is shown at, in points.
const SIDES: (f32, f32) = (8.0, 128.0);
/// Until it is zoomed it fits the tab's width, within these.
const FITTED_SIDES: (f32, f32) = (14.0, 40.0);
const LOOSE_COLUMNS: u32 = 6;

#[derive(Default)]
pub struct Palette {
    /// The shown tileset's place in the map's list.
    pub tileset: usize,
    /// The chosen tiles: a block in reading order, or as they were clicked.
    pub chosen: Vec<u32>,
    /// A tile's longer side, once it has been zoomed; and as it was last shown.
    side: Option<f32>,
    shown_side: f32,
    /// Where the drag under way began.
    anchor: Option<IVec2>,
    scroll_to_chosen: bool,
}

/// Where a tileset's tiles are in the palette: the sheet's as they are on it, then the loose ones.
pub struct Slots {
    pub columns: u32,
    pub on_sheet: u32,
    loose: Vec<u32>,
}

impl Slots {
    pub fn new(session: &Session, tileset: &Tileset) -> Self {
        let sheet = tileset.picture.as_ref().and_then(|path| session.pictures.get(path).ok());
        let rows = sheet.map_or(0, |picture| tileset.grid_on(sheet_size(&picture)).y as u32);
        let columns = if rows > 0 { tileset.columns.max(1) } else { LOOSE_COLUMNS };
        let on_sheet = rows.saturating_mul(columns).min(Cell::MAX_TILE + 1);
        let loose = tileset.tiles.range(on_sheet..).filter(|(_, tile)| tile.picture.is_some());
        Self { columns, on_sheet, loose: loose.map(|(number, _)| *number).collect() }
    }

    pub fn size(&self) -> IVec2 {
        let count = self.on_sheet + self.loose.len() as u32;
        IVec2::new(self.columns as i32, count.div_ceil(self.columns) as i32)
    }

    pub fn tile_at(&self, at: IVec2) -> Option<u32> {
        let is_inside = at.min_element() >= 0 && at.cmplt(self.size()).all();
        let index = is_inside.then(|| at.y as u32 * self.columns + at.x as u32)?;
        index
            .checked_sub(self.on_sheet)
            .map_or(Some(index), |it| self.loose.get(it as usize).copied())
    }

    pub fn place_of(&self, tile: u32) -> Option<IVec2> {
        let index = match tile < self.on_sheet {
            true => tile,
            false => self.on_sheet + self.loose.binary_search(&tile).ok()? as u32,
        };
        Some(IVec2::new((index % self.columns) as i32, (index / self.columns) as i32))
    }

    /// The rectangle round some tiles.
    pub fn bounds(&self, tiles: &[u32]) -> Option<CellRect> {
        let mut places = tiles.iter().filter_map(|tile| self.place_of(*tile));
        let first = places.next()?;
        Some(places.fold(CellRect::between(first, first), CellRect::including))
    }
}

impl Palette {
    pub fn turn_to(&mut self, tileset: usize) {
        *self = Self { tileset, ..Self::default() };
    }

    pub fn reveal(&mut self, tileset: usize, tile: u32) {
        if tileset != self.tileset {
            self.turn_to(tileset);
        }
        (self.chosen, self.scroll_to_chosen) = (vec![tile], true);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.side = Some((self.shown_side * factor).clamp(SIDES.0, SIDES.1));
    }

    /// The chosen tiles, placed as the palette has them.
    pub fn block(&self, slots: &Slots) -> Option<Block> {
        let cell = |tile: &u32| slots.place_of(*tile).zip(Cell::new(self.tileset, *tile));
        let cells: Grid = self.chosen.iter().filter_map(cell).collect();
        Block::lift(&cells, cells.bounds()?).ok()
    }
}

/// The palette's tiles on the screen.
#[derive(Clone, Copy)]
struct Board {
    corner: Pos2,
    step: Vec2,
    last: IVec2,
}

impl Board {
    fn place_at(self, at: Pos2) -> IVec2 {
        let place = ((at - self.corner) / self.step).floor();
        IVec2::new(place.x as i32, place.y as i32).min(self.last).max(IVec2::ZERO)
    }

    fn rect(self, place: IVec2) -> Rect {
        Rect::from_min_size(self.corner + self.step * art::points(place.as_dvec2()), self.step)
    }
}

impl Painter {
    pub(super) fn palette(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        target: &Target,
        tileset: &Tileset,
        slots: &Slots,
    ) {
        let size = slots.size();
        let shape = art::points(tileset.tile_size.max(IVec2::ONE).as_dvec2());
        let shape = (shape / shape.max_elem()).max(Vec2::splat(0.25));
        let room =
            vec2(ui.available_width() - 10.0, MAX_HEIGHT) / (shape * art::points(size.as_dvec2()));
        // A sheet that is a little too tall is shrunk, and a much taller one scrolls.
        let fitting = if room.y >= 20.0 { room.min_elem() } else { room.x };
        let side =
            self.palette.side.unwrap_or(fitting.clamp(FITTED_SIDES.0, FITTED_SIDES.1)).floor();
        self.palette.shown_side = side;
        let step = shape * side;
        let whole = step * art::points(size.as_dvec2());
        let area = ScrollArea::both()
            .id_salt(("palette", self.palette.tileset))
            .auto_shrink([false, true]);
        let height = whole.y.min(MAX_HEIGHT);
        area.animated(false).max_height(MAX_HEIGHT).min_scrolled_height(height).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(whole, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Palette"));
            let board = Board { corner: rect.min, step, last: size - 1 };
            self.choose_tiles(ui, &response, board, slots);
            self.paint_palette(ui, session, tileset, board, slots);
            if std::mem::take(&mut self.palette.scroll_to_chosen)
                && let Some(chosen) = slots.bounds(&self.palette.chosen)
            {
                ui.scroll_to_rect(board.rect(chosen.min), None);
            }
            let Some(place) = response.hover_pos().map(|at| board.place_at(at)) else { return };
            ui.painter().rect_stroke(board.rect(place), 0, (1.0, theme::TEXT), StrokeKind::Inside);
            let pinch = ui.input(|input| input.zoom_delta());
            if pinch != 1.0 {
                self.palette.side =
                    Some((self.palette.side.unwrap_or(side) * pinch).clamp(SIDES.0, SIDES.1));
            }
            if let Some(cell) =
                slots.tile_at(place).and_then(|tile| Cell::new(self.palette.tileset, tile))
            {
                let what = target.describe(cell);
                response.on_hover_text(format!(
                    "Click for {what}, or drag for a block. Ctrl+click adds a tile."
                ));
            }
        });
    }

    fn choose_tiles(&mut self, ui: &Ui, response: &Response, board: Board, slots: &Slots) {
        let palette = &mut self.palette;
        let (origin, adds) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers.command));
        let Some(place) = response.interact_pointer_pos().map(|at| board.place_at(at)) else {
            palette.anchor = None;
            return;
        };
        if !adds {
            let anchor =
                *palette.anchor.get_or_insert(origin.map_or(place, |at| board.place_at(at)));
            palette.chosen = CellRect::between(anchor, place)
                .cells()
                .filter_map(|at| slots.tile_at(at))
                .collect();
        } else if let Some(tile) = slots.tile_at(place).filter(|_| response.clicked()) {
            match palette.chosen.iter().position(|chosen| *chosen == tile) {
                Some(index) => drop(palette.chosen.remove(index)),
                None => palette.chosen.push(tile),
            }
        }
        if let Some(block) = palette.block(slots) {
            self.use_paint(Paint::Block(block));
            ui.ctx().request_repaint();
        }
    }

    /// Draws only the tiles in view, so a sheet of any size is quick.
    fn paint_palette(
        &mut self,
        ui: &Ui,
        session: &Session,
        tileset: &Tileset,
        board: Board,
        slots: &Slots,
    ) {
        let view = ui.clip_rect();
        let seen = CellRect::between(board.place_at(view.min), board.place_at(view.max));
        let tiles: Vec<(Rect, u32)> =
            seen.cells().filter_map(|at| Some((board.rect(at), slots.tile_at(at)?))).collect();
        let gap = if board.step.min_elem() >= 14.0 { 1.0 } else { 0.0 };
        for (rect, _) in &tiles {
            ui.painter().rect_filled(rect.shrink(gap), 0, theme::FIELD);
        }
        for (rect, tile) in &tiles {
            let place = art::fitted(rect.shrink(gap), tileset.size_of(*tile));
            self.art.paint_tile(ui, place, session, tileset, (*tile, Flips::default()));
        }
        let chosen: std::collections::BTreeSet<u32> = self.palette.chosen.iter().copied().collect();
        let terrain =
            tileset.terrains.get(self.terrain).filter(|_| terrains::FOLD.is_open(ui.ctx()));
        for (rect, tile) in tiles {
            if let Some(entry) =
                terrain.and_then(|it| it.tiles.iter().find(|entry| entry.tile == tile))
            {
                terrains::paint_marks(ui, rect, entry.neighbours);
            }
            if chosen.contains(&tile) {
                let fill = theme::ACCENT.gamma_multiply(0.25);
                ui.painter().rect(rect, 0, fill, (1.5, theme::ACCENT), StrokeKind::Inside);
            }
        }
    }
}
