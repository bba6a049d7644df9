use std::collections::BTreeSet;

use belfry_edit::tiles::{Block, Brush, Stroke, Surface, Tool, Transform, tilesets};
use belfry_scene::{
    AssetPath, Picture, PictureFrame, PictureTag,
    tiles::{Cell, CellRect, Grid, TileLayer, Tilemap},
};
use glam::{IVec2, UVec2};

const FIELD: CellRect = CellRect { min: IVec2::splat(-6), max: IVec2::splat(6) };

/// `FIELD`, with tiles in its corners and about half its other cells.
fn scattered(random: &mut fastrand::Rng) -> Grid {
    let mut cell = |at: IVec2| {
        let is_filled = at == FIELD.min || at == FIELD.max || random.u8(..5) < 2;
        Some((at, Cell::new(0, random.u32(1..3))?)).filter(|_| is_filled)
    };
    FIELD.cells().filter_map(&mut cell).collect()
}

#[test]
fn a_fill_covers_what_a_walk_from_cell_to_cell_reaches() {
    let (mut random, brush) = (fastrand::Rng::with_seed(4), Brush::default());
    for _ in 0..200 {
        let cells = scattered(&mut random);
        let start = IVec2::new(random.i32(-6..=6), random.i32(-6..=6));
        let (mut reached, mut waiting, mut leaks) = (BTreeSet::new(), vec![start], false);
        while let Some(at) = waiting.pop() {
            let fits = cells.get(at) == cells.get(start);
            leaks |= fits && !FIELD.contains(at);
            if fits && FIELD.contains(at) && reached.insert(at.to_array()) {
                waiting
                    .extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| at + way));
            }
        }
        let layers = vec![TileLayer { cells: cells.clone(), ..TileLayer::default() }];
        let (map, surface) =
            (Tilemap { layers, ..Tilemap::default() }, Surface::new(cells, &[], &brush.paint));
        let fill = Stroke::begin(Tool::Fill, start, false, None);
        let mark = fill.mark(&surface, &brush, &map, Stroke::FILL_REACH).unwrap();
        let filled = mark.region.rects().into_iter().flat_map(CellRect::cells);
        assert_eq!(filled.map(|at| at.to_array()).collect::<BTreeSet<_>>(), reached);
        assert_eq!(mark.stopped_at, leaks.then_some(FIELD));
    }
}

#[test]
fn two_turns_are_both_flips_and_a_turn_back_undoes_one() {
    let cells = scattered(&mut fastrand::Rng::with_seed(1));
    let block = Block::lift(&cells, CellRect::between(FIELD.min, IVec2::new(4, 0))).unwrap();
    let turned = block.transformed(Transform::Turn);
    let flipped = block.transformed(Transform::FlipX).transformed(Transform::FlipY);
    assert_eq!(turned.transformed(Transform::Turn), flipped);
    assert_eq!(turned.transformed(Transform::TurnBack), block);
}

#[test]
fn a_stroke_across_the_whole_world_is_refused() {
    let brush = Brush::default();
    let surface = Surface::new(Grid::default(), &[], &brush.paint);
    for tool in [Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Erase, Tool::Stamp] {
        let mut stroke = Stroke::begin(tool, IVec2::splat(-Grid::REACH), false, None);
        stroke.move_to(IVec2::splat(Grid::REACH), false);
        let refusal = stroke.mark(&surface, &brush, &Tilemap::default(), 0).unwrap_err();
        assert!(refusal.to_string().contains("limit"));
    }
}

#[test]
fn a_pictures_frames_become_tiles_and_its_tags_animations() {
    let size = UVec2::new(10, 12);
    let frame = |index| PictureFrame { corner: UVec2::X * 10 * index, size, seconds: 0.25 };
    let picture = Picture {
        frames: (0..3).map(frame).collect(),
        tags: vec![PictureTag::new("flame".into(), vec![1, 2], None, |_| 0.1)],
        ..image::RgbaImage::new(30, 12).into()
    };
    let tileset =
        tilesets::from_sheet(&AssetPath::new("art/torch.ase").unwrap(), &picture, IVec2::splat(16));
    assert_eq!((tileset.tile_size, tileset.columns), (size.as_ivec2(), 3));
    assert_eq!(tileset.tile(1).name, "flame");
    assert_eq!([0.1, 0.3, 0.6].map(|seconds| tileset.shown(1, seconds)), [1, 2, 1]);
}
