//! The tilemap painter, worked through its real controls.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod importing;
mod keys;
mod layers;
mod linked;
mod pitfalls;
mod rules;
mod tilesets;
mod tools;
mod tower;

use belfry_scene::tiles::{Cell, CellRect, Grid, Tilemap};
use belfry_tests::{Driver, Scratch, Screen, TOWER, asset};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, vec2};
use glam::IVec2;

const MAP: &str = "art/stone.tilemap.ron";
const STONE: &str = "art/stone.tileset.ron";

type Place = (i32, i32);

fn small_screen() -> Screen {
    Screen { size: vec2(1280.0, 720.0), ..Screen::default() }
}

fn open(scratch: &Scratch, screen: Screen) -> Driver {
    let mut editor = Driver::open_on(scratch, TOWER, screen);
    editor.click("Tilemap");
    editor.hover(editor.canvas().rect.center());
    editor
}

/// The tower, with its map's layer holding only `cells`.
fn tower_with(cells: Grid) -> Scratch {
    let scratch = Scratch::tower();
    scratch.change(TOWER, |document| {
        document.tilemap_mut(&asset(MAP)).unwrap().layers[0].cells = cells
    });
    scratch
}

/// The Tilemap tab on an empty map, with cell 0, 0 in view.
fn blank() -> (Scratch, Driver) {
    let scratch = tower_with(Grid::default());
    let mut editor = open(&scratch, small_screen());
    editor.look_at((0, 0));
    (scratch, editor)
}

fn tile(number: u32) -> Cell {
    Cell::new(0, number).unwrap()
}

fn rect(from: Place, to: Place) -> CellRect {
    CellRect::between(from.into(), to.into())
}

trait Painting {
    fn map(&self) -> &Tilemap;
    fn cells(&self) -> &Grid;
    /// The first layer's cells in a rectangle, as its file writes them, with `/` between rows.
    fn rows(&self, from: Place, to: Place) -> String;
    fn middle_of(&self, cell: Place) -> Pos2;
    fn look_at(&mut self, cell: Place);
    fn click_cell(&mut self, cell: Place);
    fn drag_cells(&mut self, from: Place, to: Place);
    /// Drags in a palette of that many columns, from one tile to another.
    fn choose_in(&mut self, columns: u32, first: u32, last: u32);
    fn choose(&mut self, first: u32, last: u32);
}

impl Painting for Driver {
    fn map(&self) -> &Tilemap {
        &self.document().tilemaps[&asset(MAP)]
    }

    fn cells(&self) -> &Grid {
        &self.map().layers[0].cells
    }

    fn rows(&self, from: Place, to: Place) -> String {
        let row = |y| {
            (from.0..=to.0)
                .map(|x| self.cells().get(IVec2::new(x, y)).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        (from.1..=to.1).map(row).collect::<Vec<_>>().join(" / ")
    }

    fn middle_of(&self, (column, row): Place) -> Pos2 {
        self.on_screen(f64::from(column * 16 + 8), f64::from(row * 16 + 8))
    }

    fn look_at(&mut self, cell: Place) {
        let center = self.canvas().rect.center();
        self.hover(center);
        self.send([Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: center - self.middle_of(cell),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        }]);
        self.frames(1);
    }

    fn click_cell(&mut self, cell: Place) {
        self.click_at(self.middle_of(cell));
    }

    fn drag_cells(&mut self, from: Place, to: Place) {
        self.drag(self.middle_of(from), self.middle_of(to));
    }

    fn choose_in(&mut self, columns: u32, first: u32, last: u32) {
        // Scrolling to the palette itself moves only its own scroll area, so a row beside it stands in.
        self.find(if first.max(last) / columns < 4 { "Tileset to show" } else { "Tile" });
        let palette = self.all("Palette")[0];
        let side = palette.width() / columns as f32;
        let at = |tile: u32| {
            palette.min + side * vec2((tile % columns) as f32 + 0.5, (tile / columns) as f32 + 0.5)
        };
        self.drag(at(first), at(last));
    }

    fn choose(&mut self, first: u32, last: u32) {
        self.choose_in(8, first, last);
    }
}
