//! The tutorial's own steps.

use super::*;

fn pick(editor: &mut Driver, from: Place, to: Place) {
    editor.look_at(((from.0 + to.0) / 2, (from.1 + to.1) / 2));
    editor.press(Key::I);
    editor.drag_cells(from, to);
}

fn stamp(editor: &mut Driver, at: Place) {
    editor.look_at(at);
    editor.press(Key::S);
    editor.click_cell(at);
}

#[test]
fn pick_stamp_and_erase_rebuild_the_belfry_floor_and_the_cellar() {
    let whole = Scratch::tower();
    let own = whole.load(TOWER).tilemaps[&asset(MAP)].layers[0].cells.clone();
    let mut cells = own.clone();
    for at in rect((1, 14), (38, 15)).cells().chain(rect((0, 114), (39, 127)).cells()) {
        cells.set(at, Cell::EMPTY);
    }
    // The cellar's floor is a copy of the ground floor from before its opening was cut.
    rect((6, 112), (9, 113)).cells().for_each(|at| cells.set(at, own.get(at + IVec2::new(0, 14))));
    let scratch = tower_with(cells);
    assert_ne!(scratch.read(MAP), whole.read(MAP));
    let editor = &mut open(&scratch, small_screen());

    pick(editor, (1, 42), (25, 43));
    assert!(editor.says("Lifted 25x2"));
    stamp(editor, (1, 14));
    assert!(editor.says("25x2, 50 tiles") && editor.has("Merge") && editor.has("Replace"));
    pick(editor, (6, 42), (12, 43));
    stamp(editor, (32, 14));
    for column in [0, 39] {
        pick(editor, (column, 110), (column, 111));
        (114..=126).step_by(2).for_each(|row| stamp(editor, (column, row)));
    }
    pick(editor, (1, 112), (38, 113));
    stamp(editor, (1, 126));
    pick(editor, (18, 112), (25, 113));
    stamp(editor, (18, 117));
    pick(editor, (16, 87), (17, 93));
    [18, 20, 22, 24].into_iter().for_each(|column| stamp(editor, (column, 119)));
    editor.look_at((7, 112));
    editor.press(Key::E);
    editor.hold(Modifiers::SHIFT);
    editor.drag_cells((6, 112), (9, 113));
    editor.hold(Modifiers::NONE);
    editor.click("Save");

    assert_eq!(scratch.read(MAP), whole.read(MAP));
    assert_eq!(scratch.read(TOWER), whole.read(TOWER));
}

#[test]
fn the_status_bar_counts_collision_and_names_the_cell() {
    let (_scratch, mut editor) = blank();
    editor.click("Rectangle");
    editor.drag_cells((-2, 0), (3, 1));
    editor.choose(58, 58);
    editor.click_cell((5, -3));
    assert!(editor.says("Collision: 1 rect from 12 tiles"));
    assert!(editor.says("Column 5, row -3: tile 58 (ladder)"));
    editor.click("Inspector");
    assert!(!editor.says("Collision: 1 rect"));
}

#[test]
fn the_knight_meets_tiles_painted_in_play_and_stop_takes_them_away() {
    let scratch = Scratch::tower();
    let mut editor = open(&scratch, small_screen());
    let before = editor.cells().clone();
    editor.press(Key::F5);
    editor.look_at((5, 110));
    editor.press(Key::L);
    editor.drag_cells((5, 108), (5, 111));
    editor.send([Driver::key_event(Key::D, Modifiers::NONE, true)]);
    editor.frames(40);
    assert_eq!(editor.node("knight").position.x, 74.0);

    // S and E are the game's, so the tool is still Line.
    editor.press(Key::S);
    editor.press(Key::E);
    assert!(editor.says("Line (L)"));

    editor.press(Key::B);
    let painted = editor.cells().clone();
    editor.start_drag(editor.middle_of((8, 105)), editor.middle_of((12, 105)));
    assert_ne!(*editor.cells(), painted);
    editor.press(Key::Escape);
    editor.button(editor.middle_of((12, 105)), PointerButton::Primary, false);
    assert_eq!(*editor.cells(), painted);
    editor.press(Key::F5);
    assert_eq!(*editor.cells(), before);
}
