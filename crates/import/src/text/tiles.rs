//! A text level's tilemap.

use std::collections::BTreeMap;

use belfry_scene::{
    AssetPath, FileError, NodeId,
    tiles::{Cell, Grid, Tile, TileCollision, TileLayer, Tilemap, Tileset},
};
use glam::{DVec2, IVec2};
use image::{Rgba, RgbaImage};

use super::{
    letters::{Letter, Level},
    prefabs::Prefabs,
};
use crate::batch::Batch;

/// Where each letter's picture is on the stone sheet.
const STONE_TILES: [(Letter<'_>, u32); 5] = [
    (Letter::RisingSlope, 56),
    (Letter::FallingSlope, 57),
    (Letter::Ladder, 58),
    (Letter::OneWay, 59),
    (Letter::Spikes, 60),
];
const SIDE: u32 = 16;
const MARKER_COLUMNS: u32 = 64;
const MAX_OTHER_LETTERS: usize = 4096;

pub fn add_map(
    level: &Level<'_>,
    cell: f64,
    prefabs: &mut Prefabs,
    batch: &mut Batch<'_>,
) -> Result<AssetPath, FileError> {
    let mut stone = Tileset { fit_to_cell: true, ..prefabs.stone(batch)? };
    let mut bricks = BTreeMap::<u32, Vec<u32>>::new();
    for choice in stone.terrains.first().into_iter().flat_map(|terrain| &terrain.tiles) {
        bricks.entry(choice.neighbours).or_default().push(choice.tile);
        stone.tiles.insert(choice.tile, tile_for(Letter::Brick));
    }
    stone.tiles.extend(STONE_TILES.map(|(letter, number)| (number, tile_for(letter))));

    let mut others = BTreeMap::new();
    let mut cell_for = |at: IVec2, letter| match letter {
        Letter::Other(name) => {
            let next = others.len() as u32;
            Cell::new(1, *others.entry(name).or_insert(next))
        }
        _ if letter.is_block() => Cell::new(0, variant(bricks.get(&neighbours(level, at))?, at)?),
        _ => Cell::new(0, STONE_TILES.iter().find(|(drawn, _)| *drawn == letter)?.1),
    };
    let cells: Grid =
        level.cells().filter_map(|(at, letter)| Some((at, cell_for(at, letter)?))).collect();

    let mut tilesets = vec![batch.add_tileset("stone", &stone)?];
    if !others.is_empty() {
        tilesets.push(add_markers(&others, batch)?);
    }
    let layer = TileLayer { name: "stone".into(), solid: true, cells, ..TileLayer::default() };
    let cell_size = DVec2::splat(cell);
    let map = Tilemap { cell_size, tilesets, layers: vec![layer], ..Tilemap::default() };
    batch.add_tilemap(&batch.name.clone(), &map)
}

fn tile_for(letter: Letter<'_>) -> Tile {
    let side = f64::from(SIDE);
    let slope = |peak: f64| {
        let corners = vec![DVec2::new(peak, 0.0), DVec2::splat(side), DVec2::new(0.0, side)];
        (TileCollision::Outline, vec![corners])
    };
    let (collision, outlines) = match letter {
        Letter::Brick => (TileCollision::Full, Vec::new()),
        Letter::OneWay => (TileCollision::OneWay, Vec::new()),
        Letter::RisingSlope => slope(side),
        Letter::FallingSlope => slope(0.0),
        _ => (TileCollision::Nothing, Vec::new()),
    };
    Tile {
        name: letter.text().into(),
        collision,
        outlines,
        ladder: letter == Letter::Ladder,
        hazard: letter == Letter::Spikes,
        ..Tile::default()
    }
}

/// The terrain's mask for a brick. It joins other bricks, and slopes except from above.
fn neighbours(level: &Level<'_>, at: IVec2) -> u32 {
    const CLOCKWISE_FROM_NORTH: [(i32, i32); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let joins = CLOCKWISE_FROM_NORTH.map(|(x, y)| match level.get(at + IVec2::new(x, y)) {
        Letter::RisingSlope => y < 0 || x < 0,
        Letter::FallingSlope => y < 0 || x > 0,
        letter => letter.is_block(),
    });
    let counts = |way: &usize| {
        joins[*way] && (way.is_multiple_of(2) || (joins[way - 1] && joins[(way + 1) % 8]))
    };
    (0..8).filter(counts).map(|way| 1 << way).sum()
}

/// The plain tile, or on one cell in six a variant. It depends on the cell alone.
fn variant(choices: &[u32], at: IVec2) -> Option<u32> {
    let (plain, variants) = choices.split_first()?;
    let roll = NodeId(at.x as u64).derive(at.y as u64).0;
    let chosen = (roll / 6).checked_rem(variants.len() as u64).filter(|_| roll.is_multiple_of(6));
    Some(*chosen.and_then(|index| variants.get(index as usize)).unwrap_or(plain))
}

/// A tileset for the letters that mean nothing to Belfry: a small gem each, coloured by its letter.
fn add_markers(
    numbers: &BTreeMap<&str, u32>,
    batch: &mut Batch<'_>,
) -> Result<AssetPath, FileError> {
    const COLOURS: [[u8; 3]; 7] = [
        [242, 196, 78],
        [226, 92, 84],
        [104, 190, 232],
        [132, 204, 96],
        [196, 128, 226],
        [240, 146, 66],
        [226, 226, 236],
    ];
    if numbers.len() > MAX_OTHER_LETTERS {
        let cause = format!("the level is past the limit of {MAX_OTHER_LETTERS} different letters");
        return Err(batch.error(cause));
    }
    let count = numbers.len() as u32;
    let columns = count.min(MARKER_COLUMNS);
    let mut sheet = RgbaImage::new(columns * SIDE, count.div_ceil(columns) * SIDE);
    let mut tiles = BTreeMap::new();
    for (name, number) in numbers {
        let colour = COLOURS[name.bytes().map(usize::from).sum::<usize>() % COLOURS.len()];
        for (x, y) in (0..SIDE * SIDE).map(|pixel| (pixel % SIDE, pixel / SIDE)) {
            let from_middle = (2 * x).abs_diff(SIDE - 1) + (2 * y).abs_diff(SIDE - 1);
            let [red, green, blue] = match from_middle {
                0..=8 if y < SIDE / 2 => colour,
                0..=8 => colour.map(|channel| channel / 4 * 3),
                9..=10 => colour.map(|channel| channel / 3),
                _ => continue,
            };
            let (x, y) = (number % columns * SIDE + x, number / columns * SIDE + y);
            sheet.put_pixel(x, y, Rgba([red, green, blue, 255]));
        }
        tiles.insert(*number, tile_for(Letter::Other(name)));
    }
    let picture = Some(batch.add_image("letters", &sheet)?);
    let tileset = Tileset { picture, columns, tiles, fit_to_cell: true, ..Tileset::default() };
    batch.add_tileset("letters", &tileset)
}
