use super::*;

#[test]
fn the_tab_fits_a_narrow_window() {
    let scratch = Scratch::tower();
    let editor = open(&scratch, Screen { size: vec2(1000.0, 700.0), ..Screen::default() });
    for control in ["Fill", "Select", "Random", "Add layer", "Remove tileset"] {
        assert!(editor.all(control)[0].right() < 995.0, "{control}");
    }
}

#[test]
fn merge_keeps_what_is_under_empty_cells_and_replace_clears_it() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 1);
    editor.drag_cells((0, 2), (5, 2));
    editor.choose(2, 2);
    editor.click_cell((0, 0));
    editor.click("Pick");
    editor.drag_cells((0, 0), (1, 0));
    editor.click("Stamp");
    assert!(editor.says("2x1, 1 tile"));
    editor.click_cell((0, 2));
    editor.click("Replace");
    editor.click_cell((3, 2));
    assert_eq!(editor.rows((0, 2), (5, 2)), "2 1 1 2 . 1");
}

#[test]
fn a_block_is_a_pattern_for_rectangles_and_repeats_edge_to_edge_when_stamped() {
    let (_scratch, mut editor) = blank();
    editor.choose(0, 9);
    editor.press(Key::R);
    editor.drag_cells((1, 1), (-1, -1));
    assert_eq!(editor.rows((-1, -1), (1, 1)), "0 1 0 / 8 9 8 / 0 1 0");
    editor.press(Key::S);
    editor.drag_cells((3, 0), (5, 0));
    assert_eq!(editor.rows((2, 0), (7, 1)), ". 0 1 0 1 . / . 8 9 8 9 .");
}

#[test]
fn shift_straightens_a_line_and_a_rectangle_can_be_hollow() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 1);
    editor.click("Line");
    editor.hold(Modifiers::SHIFT);
    editor.drag_cells((0, -3), (7, -2));
    editor.hold(Modifiers::NONE);
    assert_eq!(editor.cells().bounds(), Some(rect((0, -3), (7, -3))));
    editor.click("Rectangle");
    editor.click("Hollow");
    editor.drag_cells((0, 0), (2, 2));
    assert_eq!(editor.rows((0, 0), (2, 2)), "1 1 1 / 1 . 1 / 1 1 1");
}

#[test]
fn flips_and_turns_move_a_block_and_each_of_its_tiles() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 2);
    editor.press(Key::X);
    editor.click_cell((0, 0));
    editor.press(Key::X);
    editor.press(Key::Z);
    editor.click_cell((3, 0));
    editor.press_with(Modifiers::SHIFT, Key::Z);
    editor.click("Flip Y");
    editor.click_cell((0, 1));
    assert_eq!(editor.rows((0, 0), (3, 1)), "2x 1x . 1xd / 1y 2y . 2xd");
}

#[test]
fn a_selection_moves_turns_copies_and_deletes() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 2);
    editor.click_cell((0, 0));
    editor.press(Key::M);
    editor.drag_cells((0, 0), (1, 0));
    editor.drag_cells((0, 0), (1, 0));
    assert_eq!(editor.rows((0, 0), (3, 0)), ". 1 2 .");
    editor.send([Event::Copy]);
    editor.press(Key::Z);
    assert_eq!(editor.rows((1, 0), (2, 1)), "1xd . / 2xd .");
    editor.press(Key::Delete);
    assert!(editor.cells().is_empty());
    editor.choose(5, 5);
    editor.paste(&editor.clipboard.clone());
    editor.click_cell((4, 4));
    assert_eq!(editor.rows((4, 4), (5, 4)), "1 2");
}

#[test]
fn random_tiles_depend_on_the_cell_alone() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 3);
    editor.click("Random");
    editor.press(Key::R);
    editor.drag_cells((-4, 0), (4, 2));
    let first = editor.cells().clone();
    let kinds: std::collections::BTreeSet<Cell> = first.tiles().map(|(_, cell)| cell).collect();
    assert_eq!(kinds, [1, 2, 3].map(tile).into());
    editor.ctrl(Key::Z);
    editor.press(Key::B);
    (0..3).for_each(|row| editor.drag_cells((4, row), (-4, row)));
    assert_eq!(*editor.cells(), first);
}

#[test]
fn a_terrain_comes_out_the_same_by_any_tool_in_any_order() {
    let (_scratch, mut editor) = blank();
    editor.click("Paint stone");
    editor.press(Key::R);
    editor.drag_cells((-4, -2), (4, 2));
    let slab = editor.cells().clone();
    let corners = [(-4, -2), (4, -2), (-4, 2), (4, 2)].map(|at| slab.get(at.into()));
    let terrain = editor.document().tilesets[&asset(STONE)].terrains[0].clone();
    let neighbours =
        |cell| terrain.tiles.iter().find(|it| tile(it.tile) == cell).unwrap().neighbours;
    assert_eq!(corners.map(neighbours), [28, 112, 7, 193]);

    editor.ctrl(Key::Z);
    for (key, from, to) in [
        (Key::B, (4, 2), (-4, 2)),
        (Key::L, (-4, -2), (4, -2)),
        (Key::S, (4, 2), (4, -2)),
        (Key::B, (-4, -2), (-4, 2)),
        (Key::G, (0, 0), (0, 0)),
    ] {
        editor.press(key);
        editor.drag_cells(from, to);
    }
    assert_eq!(*editor.cells(), slab);

    editor.press(Key::E);
    editor.click_cell((0, 0));
    assert_eq!(neighbours(editor.cells().get(IVec2::new(0, 1))), 124);
    editor.ctrl(Key::Z);
    editor.click_with(editor.middle_of((0, 0)), PointerButton::Secondary);
    editor.click_cell((0, 0));
    let mut holed = slab;
    holed.set(IVec2::ZERO, Cell::EMPTY);
    assert_eq!(*editor.cells(), holed, "with a plain tile in hand, Erase changes one cell");
}

#[test]
fn a_saved_stamp_is_there_when_the_map_is_opened_again() {
    let (scratch, mut editor) = blank();
    editor.choose(1, 10);
    editor.click("Save stamp");
    editor.double_click("Stamp stamp");
    editor.enter("arch");
    editor.click("Save");
    let mut editor = open(&scratch, small_screen());
    editor.look_at((0, 0));
    editor.click("Stamp arch");
    editor.click_cell((0, 0));
    assert_eq!(editor.rows((0, 0), (1, 1)), "1 2 / 9 10");
}
