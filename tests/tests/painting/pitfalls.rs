//! Where painters usually go wrong.

use super::*;

#[test]
fn half_a_unit_left_of_zero_is_column_minus_one_and_is_saved_so() {
    let (scratch, mut editor) = blank();
    editor.choose(3, 3);
    editor.click_at(editor.on_screen(-0.5, -0.5));
    editor.ctrl(Key::S);
    let saved = scratch.load(TOWER).tilemaps[&asset(MAP)].layers[0].cells.clone();
    assert_eq!(saved.tiles().collect::<Vec<_>>(), [(IVec2::NEG_ONE, tile(3))]);
    assert!(editor.says("Collision: 1 rect from 1 tile"));
}

#[test]
fn filling_a_tile_with_itself_is_no_edit() {
    let (_scratch, mut editor) = blank();
    editor.choose(3, 3);
    editor.click("Rectangle");
    editor.drag_cells((0, 0), (4, 4));
    editor.press(Key::G);
    editor.click_cell((2, 2));
    editor.ctrl(Key::Z);
    assert!(editor.cells().is_empty());
}

#[test]
fn an_open_fill_stops_at_a_bound_and_says_which() {
    let (_scratch, mut editor) = blank();
    editor.choose(3, 3);
    editor.click("Fill");
    editor.click_cell((1, 2));
    assert_eq!(editor.cells().bounds(), Some(rect((-15, -14), (17, 18))));
    assert!(editor.says("open, so Fill stopped at columns -15 to 17 and rows -14 to 18"));
}

#[test]
fn a_closed_fill_of_512_by_512_is_one_step() {
    let (outer, inner) = (rect((-1, -1), (512, 512)), rect((0, 0), (511, 511)));
    let walls: Grid =
        outer.cells().filter(|at| !inner.contains(*at)).map(|at| (at, tile(59))).collect();
    let scratch = tower_with(walls.clone());
    let mut editor = open(&scratch, small_screen());
    editor.click("Paint stone");
    editor.look_at((0, 0));
    editor.press(Key::G);
    editor.click_cell((0, 0));
    assert_eq!(editor.cells().tile_count(), 514 * 514);
    assert!(!editor.says("is open"));
    editor.ctrl(Key::Z);
    assert_eq!(*editor.cells(), walls);
}

#[test]
fn a_whole_drag_in_one_frame_skips_no_cell_and_cuts_no_corner() {
    let (_scratch, mut editor) = blank();
    editor.choose(3, 3);
    let [start, corner, end] = [(-9, -5), (9, -5), (9, 5)].map(|cell| editor.middle_of(cell));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let moved = Event::PointerMoved;
    editor.send([moved(start), button(start, true), moved(corner), moved(end), button(end, false)]);
    let path = rect((-9, -5), (9, -5)).cells().chain(rect((9, -5), (9, 5)).cells());
    assert_eq!(*editor.cells(), path.map(|at| (at, tile(3))).collect());
    editor.ctrl(Key::Z);
    assert!(editor.cells().is_empty());
}

#[test]
fn a_click_lands_on_the_cell_under_the_pointer_at_any_scale() {
    for pixels_per_point in [1.25, 1.75, 2.0] {
        let scratch = tower_with(Grid::default());
        let mut editor = open(&scratch, Screen { pixels_per_point, draws: true, ..small_screen() });
        editor.look_at((-20, 0));
        editor.choose(59, 59);
        editor.click("Rectangle");
        editor.send([Event::PointerGone]);
        editor.frames(1);
        let bare = editor.harness.render().unwrap();
        // Two opposite corners of one cell, each half a unit inside it.
        let corners = [editor.on_screen(-511.5, -127.5), editor.on_screen(-496.5, -112.5)];
        editor.drag(corners[0], corners[1]);
        assert_eq!(editor.cells().bounds(), Some(rect((-32, -8), (-32, -8))));

        editor.send([Event::PointerGone]);
        editor.frames(1);
        let painted = editor.harness.render().unwrap();
        let changed = |at: Pos2| {
            let (x, y) = ((at.x * pixels_per_point) as u32, (at.y * pixels_per_point) as u32);
            bare.get_pixel(x, y) != painted.get_pixel(x, y)
        };
        assert!(changed(corners[0] + vec2(1.0, 1.0)), "at {pixels_per_point}");
        assert!(!changed(corners[0] - vec2(3.0, 3.0)), "at {pixels_per_point}");
    }
}

#[test]
fn undoing_random_strokes_restores_the_saved_bytes_and_redoing_gives_the_last() {
    const STROKES: usize = 14;
    for seed in 0..3 {
        let scratch = Scratch::tower();
        let (first, mut random) = (scratch.read(MAP), fastrand::Rng::with_seed(seed));
        let mut editor = open(&scratch, small_screen());
        editor.look_at((2, 112));
        for _ in 0..STROKES {
            match random.u8(..4) {
                0 => editor.choose(random.u32(..64), random.u32(..64)),
                1 => editor.click("Paint stone"),
                _ => editor.press(
                    random.choice([Key::X, Key::Y, Key::Z, Key::V, Key::CloseBracket]).unwrap(),
                ),
            }
            editor.press(
                random
                    .choice([Key::B, Key::L, Key::R, Key::G, Key::I, Key::S, Key::E, Key::M])
                    .unwrap(),
            );
            let mut place = || (random.i32(-8..12), random.i32(104..120));
            editor.drag_cells(place(), place());
        }
        editor.ctrl(Key::S);
        let last = scratch.read(MAP);
        assert_ne!(last, first);
        (0..2 * STROKES).for_each(|_| editor.ctrl(Key::Z));
        editor.ctrl(Key::S);
        assert_eq!(scratch.read(MAP), first, "seed {seed}");
        (0..2 * STROKES).for_each(|_| editor.ctrl(Key::Y));
        editor.ctrl(Key::S);
        assert_eq!(scratch.read(MAP), last, "seed {seed}");
    }
}
