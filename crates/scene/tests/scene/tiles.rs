use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, CellRect, Flips, Grid, TileLayer, Tilemap, Tileset};
use glam::{IVec2, dvec2, ivec2};

use crate::*;

fn map_of(cells: Grid) -> Tilemap {
    Tilemap { layers: vec![TileLayer { cells, ..TileLayer::default() }], ..Tilemap::default() }
}

/// The rows start on line 2.
fn with_rows(rows: &str) -> Result<Tilemap, FileError> {
    Tilemap::from_text("a", &format!("(version: 1, layers: [(rows: [\n{rows}\n])])"))
}

#[test]
fn a_grid_holds_what_was_set_and_comes_back_from_its_file() {
    let mut random = fastrand::Rng::with_seed(1);
    for middle in [IVec2::ZERO, IVec2::splat(Grid::REACH - 40), IVec2::splat(40 - Grid::REACH)] {
        let (mut grid, mut model) = (Grid::default(), BTreeMap::new());
        for _ in 0..2000 {
            let at = middle + ivec2(random.i32(-40..40), random.i32(-40..40));
            let flips = Flips { x: random.bool(), y: random.bool(), diagonal: random.bool() };
            let far = Cell::new(Cell::MAX_TILESETS - 1, Cell::MAX_TILE).unwrap().with_flips(flips);
            let cell = [Cell::EMPTY, Cell::new(0, 0).unwrap(), far][random.usize(..3)];
            let run = random.i32(1..5).min(middle.x + 40 - at.x);
            grid.set_row(at, &vec![cell; run as usize]);
            model.extend((0..run).map(|step| ((at.x + step, at.y), cell)));
        }
        model.retain(|_, cell| !cell.is_empty());
        assert_eq!(BTreeMap::from_iter(grid.tiles().map(|(at, cell)| (at.into(), cell))), model);
        assert_eq!(grid.tile_count(), model.len());
        assert_eq!(grid.bounds(), Some(CellRect::between(middle - 40, middle + 39)));
        let map = map_of(grid);
        assert_eq!(Tilemap::from_text("a", &map.to_text()), Ok(map));
    }
}

#[test]
fn negative_cells_are_like_any_other() {
    let map = with_rows(r#"(-1, -2, "7*2 . 1:3xd")"#).unwrap();
    let layer = &map.layers[0];
    assert_eq!(map.cell_at(layer, dvec2(-0.5, -16.0)), ivec2(-1, -1));
    assert_eq!(map.corner_of(layer, ivec2(-1, -1)), dvec2(-16.0, -16.0));
    assert_eq!(
        [-3, -2, -1, 0, 1].map(|x| layer.cells.get(ivec2(x, -1)).to_string()),
        [".", "7", "7", ".", "1:3xd"]
    );
    let seen = layer.cells.chunks_in(CellRect::between(ivec2(-1, -1), ivec2(-1, 5)));
    assert!(seen.map(|(place, _)| place).eq([ivec2(-1, -1)]));
}

#[test]
fn erasing_leaves_no_trace_and_a_snapshot_keeps_its_cells() {
    let (mut grid, at) = (Grid::default(), ivec2(-33, 64));
    grid.set(at, Cell::new(0, 1).unwrap());
    let snapshot = grid.clone();
    grid.set(at, Cell::EMPTY);
    grid.set(ivec2(Grid::REACH, 0), Cell::new(0, 1).unwrap());
    assert_eq!((&grid, snapshot.tile_count()), (&Grid::default(), 1));
    assert!(grid.changed_chunks(&snapshot).eq([ivec2(-2, 2)]));
}

#[test]
fn a_bad_row_is_refused_on_its_line() {
    for (row, cause) in [
        (r#"(1, 0, "7 stone")"#, "`stone` is not a cell"),
        (r#"(1, 0, "2097151")"#, "is not a cell"),
        (r#"(1, 0, "256:0")"#, "is not a cell"),
        (r#"(1, 0, "7*")"#, "needs a count"),
        (r#"(0, 0, "8")"#, "row 0 is given twice"),
        (r#"(1, 16777216, "7")"#, "from zero"),
        (r#"(16777216, 0, "7")"#, "from zero"),
        (r#"(1, 0, ".*4000000000 7")"#, "from zero"),
        (r#"(1, 0, "7*16000000")"#, "limit of 65536 blocks"),
    ] {
        let error = with_rows(&format!("(0, 0, \"7\"),\n{row}")).expect_err(row).to_string();
        assert!(error.starts_with("a:3:1: ") && error.contains(cause), "{row}: {error}");
    }
}

#[test]
fn unknown_fields_of_maps_and_tilesets_are_kept() {
    let map = "(version: 1, a: 1, stamps: [(b: 2, rows: [(0, 0, \"1\")])], layers: [(c: 3)])";
    let map = Tilemap::from_text("a", map).unwrap();
    assert_eq!(Tilemap::from_text("a", &map.to_text()).as_ref(), Ok(&map));
    let tileset = "(version: 1, d: 4, terrains: [(e: 5, tiles: [(f: 6)])], tiles: {\"2\": (g: 7)})";
    let saved = map.to_text() + &Tileset::from_text("a", tileset).unwrap().to_text();
    for field in ["a: 1", "b: 2", "c: 3", "d: 4", "e: 5", "f: 6", "g: 7"] {
        assert!(saved.contains(field), "{field}");
    }
}

#[test]
fn a_filled_map_of_4096_by_4096_loads_and_saves() {
    let row = (0..64).map(|tile| format!("{tile}*64")).collect::<Vec<_>>().join(" ");
    let rows: String = (0..4096).map(|y| format!("({y}, 0, \"{row}\"),\n")).collect();
    let map = with_rows(&rows).unwrap();
    assert_eq!(map.layers[0].cells.tile_count(), 4096 * 4096);
    assert_eq!(map.to_text().matches(&row).count(), 4096);
}
