use belfry_scene::tiles::{TileCollision, Tileset};
use glam::DVec2;

use super::*;

fn tileset(editor: &Driver, index: usize) -> &Tileset {
    &editor.document().tilesets[&editor.map().tilesets[index]]
}

fn add(editor: &mut Driver, button: &str, choice: &str) {
    editor.click(button);
    editor.enter(choice);
    editor.frames(2);
}

#[test]
fn a_sheet_dragged_from_assets_is_cut_painted_and_saved() {
    let (scratch, mut editor) = blank();
    editor.fill("Search assets", "castle-tiles.png");
    editor.drag_onto("art/castle-tiles.png", "Tileset");
    editor.fill("Tileset Tile Size x", "30");
    editor.fill("Tileset Tile Size y", "30");
    assert_eq!(tileset(&editor, 1).columns, 5);
    editor.choose_in(5, 4, 4);
    editor.click_cell((0, 0));
    editor.click("Remove tileset");
    assert!(editor.says("has tiles of this tileset"));

    add(&mut editor, "Tileset to show", "stone");
    editor.click("Remove tileset");
    editor.click("Save");
    let saved = scratch.load(TOWER);
    let map = &saved.tilemaps[&asset(MAP)];
    assert_eq!(map.layers[0].cells.get(IVec2::ZERO), tile(4));
    assert_eq!(saved.tilesets[&map.tilesets[0]].picture, Some(asset("art/castle-tiles.png")));
    add(&mut editor, "Add tileset", STONE);
    assert_eq!(tileset(&editor, 1).terrains[0].name, "stone");
}

#[test]
fn loose_pictures_are_tiles_of_their_own_size() {
    let (_scratch, mut editor) = blank();
    add(&mut editor, "Add tileset", "Loose pictures");
    add(&mut editor, "Add picture", "art/crate.png");
    add(&mut editor, "Add picture", "art/magnet.png");
    editor.click_cell((0, 0));
    assert_eq!(editor.rows((0, 0), (0, 0)), "1:1");
    assert_eq!(
        [0, 1].map(|it| tileset(&editor, 1).size_of(it)),
        [IVec2::splat(24), IVec2::new(32, 30)]
    );
}

#[test]
fn a_huge_sheet_opens_in_the_palette() {
    let scratch = Scratch::tower();
    image::RgbaImage::new(4096, 64).save(scratch.file("art/wide.png")).unwrap();
    let mut editor = open(&scratch, small_screen());
    add(&mut editor, "Add tileset", "art/wide.png");
    assert!(editor.says("cut into 256x4 tiles"));
}

#[test]
fn several_tiles_are_edited_at_once_and_an_outline_by_hand() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 2);
    editor.click("Tile");
    editor.click("Lower half");
    editor.click("Tile Hazard");
    let half = [(0.0, 8.0), (16.0, 8.0), (16.0, 16.0), (0.0, 16.0)].map(DVec2::from);
    for tile in [1, 2].map(|number| tileset(&editor, 0).tile(number)) {
        assert_eq!((tile.collision, tile.hazard), (TileCollision::Outline, true));
        assert_eq!(tile.outlines, [half]);
    }
    let face = editor.find("Tile outline").shrink(6.0);
    let pixel = |x: f32, y: f32| face.min + face.size() * vec2(x, y) / 16.0;
    editor.drag(pixel(8.0, 8.0), pixel(8.0, 2.0));
    editor.click_with(pixel(0.0, 8.0), PointerButton::Secondary);
    assert_eq!(
        tileset(&editor, 0).tile(2).outlines,
        [[DVec2::new(8.0, 2.0), half[1], half[2], half[3]]]
    );

    editor.click("Animate with these");
    assert_eq!([0.05, 0.15].map(|seconds| tileset(&editor, 0).shown(1, seconds)), [1, 2]);
}

#[test]
fn a_terrain_is_set_up_from_a_layout_and_corrected_tile_by_tile() {
    let (_scratch, mut editor) = blank();
    add(&mut editor, "Add tileset", "art/stone.png");
    editor.click("New terrain");
    editor.click("47 in order");
    let mut own = tileset(&editor, 0).terrains[0].tiles.clone();
    own.retain(|entry| entry.tile < 47);
    assert_eq!(tileset(&editor, 1).terrains[0].tiles, own);
    editor.drag_cells((0, 0), (1, 0));
    assert_eq!(editor.rows((0, 0), (1, 0)), "1:2 1:13");

    editor.choose(50, 50);
    editor.click("North-east");
    editor.click("North");
    let added = tileset(&editor, 1).terrains[0].tiles[47];
    assert_eq!((added.tile, added.neighbours), (50, 4));
    editor.click("In the terrain");
    assert_eq!(tileset(&editor, 1).terrains[0].tiles, own);

    editor.choose(36, 63);
    editor.click("New terrain");
    editor.click("16, box at the left");
    editor.click_cell((0, 3));
    assert_eq!(editor.rows((0, 3), (0, 3)), "1:63");
}

#[test]
fn every_control_has_a_name() {
    let (_scratch, mut editor) = blank();
    editor.choose(56, 56);
    ["Save stamp", "Layer settings", "Tile", "Terrain", "Sheet"]
        .into_iter()
        .for_each(|it| editor.click(it));
    assert_eq!(editor.unnamed_controls(), Vec::<String>::new());
}

#[test]
fn the_first_brush_is_a_terrain_or_else_a_tile_that_shows() {
    let scratch = tower_with(Grid::default());
    let second_is_full = |x, _| image::Rgba([9, 9, 9, if (16..32).contains(&x) { 255 } else { 0 }]);
    image::RgbaImage::from_fn(48, 16, second_is_full).save(scratch.file("art/few.png")).unwrap();
    let mut editor = open(&scratch, small_screen());
    editor.look_at((0, 0));
    editor.press(Key::B);
    editor.drag_cells((0, 0), (1, 0));
    assert_ne!(editor.rows((0, 0), (0, 0)), editor.rows((1, 0), (1, 0)));
    add(&mut editor, "Add tileset", "art/few.png");
    editor.click_cell((0, 2));
    assert_eq!(editor.rows((0, 2), (0, 2)), "1:1");
}
