use belfry_render::{Frame, node_outlines};
use belfry_scene::{
    Color, Node,
    tiles::{Cell, Flips, Grid, Tile, TileFrame, TileLayer, Tileset},
};
use glam::{DVec2, IVec2, dvec2, ivec2};
use image::{Rgba, RgbaImage, imageops};

use crate::studio::*;

#[test]
fn no_line_opens_between_tiles_and_no_neighbour_bleeds_in() {
    let mut studio = Studio::new();
    let is_middle = |x, y| (16..32).contains(&x) && (16..32).contains(&y);
    let sheet = RgbaImage::from_fn(48, 48, |x, y| Rgba(if is_middle(x, y) { GREEN } else { RED }));
    let tileset = studio.sheet(&sheet, IVec2::splat(16));
    let mut random = fastrand::Rng::with_seed(1);
    let map = add_map(&mut studio.document, tileset, 16.0, Grid::default());
    for middle in [IVec2::ZERO, IVec2::splat(1 << 22)] {
        let cells = filled(middle - 48, IVec2::splat(96), tile(4));
        let flips = |bits: u8| Flips { x: bits & 1 > 0, y: bits & 2 > 0, diagonal: bits & 4 > 0 };
        layers(&mut studio.document)[0].cells =
            cells.tiles().map(|(at, cell)| (at, cell.with_flips(flips(random.u8(..))))).collect();
        // At an even opacity, a pixel that two tiles cover shows as well as one that none does.
        layers(&mut studio.document)[0].opacity = 0.5;
        for round in 0..60 {
            let zoom = [0.25, 0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 3.0].get(round).copied();
            let zoom = zoom.unwrap_or(0.2 + 9.0 * random.f64() * random.f64());
            studio.node(map).rotation = if round % 4 == 3 { random.f64() } else { 0.0 };
            studio.node(map).position = dvec2(random.f64(), 0.5);
            let mut frame = studio.frame(DVec2::ZERO, zoom, 97, 64);
            let world_from_map = studio.document.scene.world_from_node(map);
            frame.view.center =
                world_from_map.transform_point2(middle.as_dvec2() * 16.0 + random.f64());
            let drawn = studio.draw(&frame);
            assert_near(at(&drawn, 0, 0), [0, 255, 0, 128]);
            assert_same(&drawn, &plain(97, 64, at(&drawn, 0, 0)), frame.view);
        }
    }
}

#[test]
fn every_flip_of_a_tile_from_a_spaced_sheet_is_exact_in_a_negative_cell() {
    let (mut studio, sheet) = (Studio::new(), gradient(20, 20));
    let tileset =
        Tileset { margin: 2, spacing: 1, columns: 2, ..studio.sheet(&sheet, IVec2::splat(7)) };
    add_map(&mut studio.document, tileset, 7.0, Grid::default());
    let (mut flips, mut wanted) =
        (Flips::default(), imageops::crop_imm(&sheet, 10, 10, 7, 7).to_image());
    for turn in 0..8 {
        layers(&mut studio.document)[0].cells.set(IVec2::NEG_ONE, tile(3).with_flips(flips));
        let drawn = studio.draw(&studio.frame(DVec2::splat(-7.0), 3.0, 21, 21));
        assert_same(&drawn, &imageops::resize(&wanted, 21, 21, imageops::Nearest), flips);
        (flips, wanted) = (flips.turned(), imageops::rotate90(&wanted));
        if turn == 3 {
            (flips.x, wanted) = (true, imageops::flip_horizontal(&wanted));
        }
    }
}

#[test]
fn large_tiles_overlap_in_row_order_across_chunks_and_reach_in_from_outside_the_view() {
    let mut studio = Studio::new();
    let colours = [RED, GREEN, BLUE, WHITE];
    let tileset = studio.sheet(&squares(12, &colours), IVec2::splat(12));
    let tileset = Tileset { offset: dvec2(-1.0, 2.0), ..tileset };
    let mut random = fastrand::Rng::with_seed(2);
    let (mut cells, mut wanted) = (Grid::default(), plain(40, 40, CLEAR));
    for (y, x) in (-8..8).flat_map(|y| (-8..8).map(move |x| (y, x))) {
        let number = random.usize(..8);
        if let Some(colour) = colours.get(number) {
            cells.set(ivec2(x, y), tile(number as u32));
            let (left, top) = (20 + x * 4 - 1, 20 + (y + 1) * 4 - 12 + 2);
            imageops::replace(&mut wanted, &plain(12, 12, *colour), left.into(), top.into());
        }
    }
    add_map(&mut studio.document, tileset, 4.0, cells);
    assert_same(&studio.draw(&studio.frame(DVec2::splat(-20.0), 1.0, 40, 40)), &wanted, ());
    let in_one_chunk = studio.draw(&studio.frame(dvec2(2.0, -10.0), 1.0, 8, 8));
    assert_same(&in_one_chunk, &imageops::crop_imm(&wanted, 22, 10, 8, 8).to_image(), ());
}

#[test]
fn loose_animated_and_lacking_tiles() {
    let mut studio = Studio::new();
    let mut tileset = studio.sheet(&squares(1, &[RED, GREEN]), IVec2::ONE);
    let animation =
        [(1, 0.1), (5, 0.3)].map(|(tile, duration)| TileFrame { tile, duration }).into();
    let picture = Some(studio.save("loose.png", &plain(1, 1, BLUE)));
    tileset.tiles.insert(0, Tile { animation, ..Tile::default() });
    tileset.tiles.insert(5, Tile { picture, ..Tile::default() });
    let row = [tile(0), tile(5), tile(9), Cell::new(3, 0).unwrap()];
    add_map(&mut studio.document, tileset, 1.0, (0..).map(|x| ivec2(x, 0)).zip(row).collect());
    for (seconds, colour, built) in
        [(0.0, GREEN, 1), (0.05, GREEN, 0), (0.2, BLUE, 1), (0.45, GREEN, 1)]
    {
        let drawn = studio.draw(&Frame { seconds, ..studio.frame(DVec2::ZERO, 16.0, 64, 16) });
        assert_eq!([0, 16, 32, 48].map(|x| at(&drawn, x, 0)), [colour, BLUE, MAGENTA, MAGENTA]);
        assert_eq!(studio.offscreen.stats().chunks_built, built);
    }
}

#[test]
fn layers_sort_among_sprites_and_have_offset_tint_and_focus() {
    let mut studio = Studio::new();
    let tileset = studio.sheet(&squares(1, &[RED, WHITE]), IVec2::ONE);
    let map =
        add_map(&mut studio.document, tileset, 1.0, filled(IVec2::ZERO, ivec2(3, 1), tile(0)));
    studio.add(Node::new("a").at(DVec2::X).with(studio.sprite("a.png", &plain(2, 1, BLUE))));
    layers(&mut studio.document).push(TileLayer {
        cells: filled(IVec2::ZERO, IVec2::ONE, tile(1)),
        offset: dvec2(2.0, 0.0),
        tint: Color(GREEN),
        sort_layer: 1,
        ..TileLayer::default()
    });
    let frame = studio.frame(DVec2::ZERO, 1.0, 4, 1);
    assert_same(&studio.draw(&frame), &squares(1, &[RED, BLUE, GREEN, CLEAR]), ());
    let tiles_only = Frame { tiles_only: true, background: Color::WHITE, ..frame.clone() };
    assert_same(&studio.draw(&tiles_only), &squares(1, &[RED, RED, GREEN, CLEAR]), ());
    let focused = studio.draw(&Frame { focus_layer: Some((map, 1)), ..frame });
    assert!(at(&focused, 0, 0)[3] < 128 && at(&focused, 2, 0) == GREEN);
    layers(&mut studio.document)[1].visible = false;
    assert_eq!(at(&studio.shot(4, 1), 2, 0), BLUE);
    assert_eq!(node_outlines(&studio.document, map, &studio.pictures)[0][2], dvec2(3.0, 1.0));
}

#[test]
fn a_huge_map_costs_what_is_in_view_from_near_and_far() {
    let mut studio = Studio::new();
    let tileset = studio.sheet(&squares(16, &[RED, BLUE]), IVec2::splat(16));
    add_map(&mut studio.document, tileset, 16.0, filled(IVec2::ZERO, IVec2::splat(4096), tile(0)));
    let near = |studio: &mut Studio| {
        studio.draw(&studio.frame(DVec2::splat(1200.0), 1.0, 640, 360));
        let stats = studio.offscreen.stats();
        (stats.chunks, stats.chunks_built)
    };
    assert_eq!([near(&mut studio), near(&mut studio)], [(4, 4), (4, 0)]);
    layers(&mut studio.document)[0].cells.set(ivec2(80, 80), tile(1));
    assert_eq!(near(&mut studio), (4, 1));

    let far = |studio: &mut Studio| {
        let drawn = studio.draw(&studio.frame(DVec2::splat(-1024.0), 1.0 / 256.0, 264, 264));
        assert_eq!(studio.offscreen.stats().chunks, 0);
        [3, 4, 132, 259, 260].map(|place| at(&drawn, place, place))
    };
    assert_eq!(far(&mut studio), [CLEAR, RED, RED, RED, CLEAR]);
    layers(&mut studio.document)[0].cells.set(ivec2(2048, 2048), tile(1));
    assert_eq!(far(&mut studio), [CLEAR, RED, BLUE, RED, CLEAR]);
    for zoom in [1e-6, 1e-12, 1e-150, 1e12] {
        studio.draw(&studio.frame(DVec2::splat(-1.0 / zoom), zoom, 64, 64));
        assert!(studio.offscreen.stats().chunks <= 4, "at {zoom}");
    }
}
