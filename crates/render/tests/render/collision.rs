use belfry_physics::{Chunk, merge_cells};
use belfry_render::TileCollisionCache;
use belfry_scene::{
    components::Material,
    tiles::{Cell, CellRect, Grid, Tile, TileCollision, Tileset},
};
use glam::{IVec2, ivec2};

use crate::studio::*;

/// Tiles 0 and 1 are plain; 2 is One Way, 3 is ice, 4 stops nothing, and 5 has Outlines.
fn tileset() -> Tileset {
    let with = |collision| Tile { collision, ..Tile::default() };
    let ice = Tile {
        material: Some(Material { friction: 0.1, bounce: 0.0, ..Material::default() }),
        ..Tile::default()
    };
    let special = [
        with(TileCollision::OneWay),
        ice,
        with(TileCollision::Nothing),
        with(TileCollision::Outline),
    ];
    Tileset { tiles: (2..).zip(special).collect(), ..Tileset::default() }
}

#[test]
fn the_count_after_each_stroke_is_that_of_merging_the_whole_map() {
    let (mut document, mut cache) = (empty_document(), TileCollisionCache::default());
    let map = add_map(&mut document, tileset(), 16.0, Grid::default());
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let cell = if random.u8(..4) == 0 { Cell::EMPTY } else { tile(random.u32(..5)) };
        let mut point = || ivec2(random.i32(-50..50), random.i32(-70..70));
        let grid = &mut layers(&mut document)[0].cells;
        CellRect::between(point(), point()).cells().for_each(|at| grid.set(at, cell));

        let kind =
            |cell: Cell| cell.tile().map_or(0, |(_, number)| [1, 1, 2, 3, 0][number as usize]);
        let chunks: Vec<(IVec2, Chunk)> =
            grid.chunks().map(|(place, chunk)| (place, chunk.cells().map(kind))).collect();
        let boxes = merge_cells(chunks.iter().map(|(place, chunk)| (*place, chunk))).len();
        let tiles = grid.tiles().filter(|(_, cell)| kind(*cell) != 0).count();
        assert_eq!(cache.count(&document, map), (boxes, tiles));
    }
}

#[test]
fn the_count_follows_the_tileset_and_the_solid_mark() {
    let (mut document, mut cache) = (empty_document(), TileCollisionCache::default());
    let map = add_map(&mut document, tileset(), 16.0, filled(ivec2(0, 30), ivec2(2, 4), tile(5)));
    assert_eq!(cache.count(&document, map), (8, 8));
    document.tileset_mut(&path("a.tileset.ron")).unwrap().tiles.clear();
    assert_eq!(cache.count(&document, map), (1, 8));
    layers(&mut document)[0].solid = false;
    assert_eq!(cache.count(&document, map), (0, 0));
}
