//! When clicks and keys are the painter's.

use super::*;

#[test]
fn the_viewport_selects_until_a_tool_is_chosen_and_again_after_esc() {
    let scratch = Scratch::tower();
    let mut editor = open(&scratch, small_screen());
    let (before, knight) = (editor.cells().clone(), editor.on_screen(48.0, 1780.0));
    editor.click_at(knight);
    assert_eq!(editor.session().selection(), [editor.document().scene.find("knight").unwrap()]);
    assert_eq!(*editor.cells(), before);

    editor.press(Key::B);
    editor.click_at(knight);
    assert_eq!(editor.cells().tile_count(), before.tile_count() + 1);
    editor.press(Key::Delete);
    assert!(editor.document().scene.find("knight").is_ok());

    editor.press(Key::Escape);
    editor.press(Key::Delete);
    assert!(editor.document().scene.find("knight").is_err());
}

#[test]
fn nothing_paints_while_another_tab_covers_it() {
    let (_scratch, mut editor) = blank();
    editor.press(Key::B);
    editor.click("Inspector");
    editor.hover(editor.middle_of((0, 0)));
    editor.press(Key::B);
    editor.click_cell((0, 0));
    assert!(editor.cells().is_empty());
}

#[test]
fn esc_cancels_a_stroke_and_leaves_no_step() {
    let (_scratch, mut editor) = blank();
    editor.press(Key::B);
    editor.click_cell((0, 5));
    let before = editor.cells().clone();
    for key in [Key::B, Key::R] {
        editor.press(key);
        editor.start_drag(editor.middle_of((0, 0)), editor.middle_of((5, 0)));
        editor.press(Key::Escape);
        editor.button(editor.middle_of((7, 0)), PointerButton::Primary, false);
        assert_eq!(*editor.cells(), before);
    }
    editor.ctrl(Key::Z);
    assert!(editor.cells().is_empty());
}

#[test]
fn a_key_in_the_frame_that_ends_a_stroke_is_still_the_painters() {
    let (_scratch, mut editor) = blank();
    editor.choose(0, 0);
    editor.hover(editor.middle_of((0, 0)));
    editor.press(Key::R);
    let (pos, modifiers) = (editor.middle_of((2, 1)), Modifiers::NONE);
    editor.start_drag(editor.middle_of((0, 0)), pos);
    let up =
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers };
    editor.send([up, Driver::key_event(Key::E, modifiers, true)]);
    editor.click_cell((1, 0));
    assert_eq!(editor.rows((0, 0), (2, 1)), "0 . 0 / 0 0 0");
}

#[test]
fn a_click_that_closes_a_menu_or_pans_paints_nothing() {
    let (_scratch, mut editor) = blank();
    editor.press(Key::B);
    editor.click("Gizmos");
    editor.click_cell((5, -5));
    editor.ctrl(Key::P);
    editor.frames(2);
    editor.click_cell((-20, 10));
    editor.send([Driver::key_event(Key::Space, Modifiers::NONE, true)]);
    editor.drag_cells((0, 0), (3, 3));
    assert!(editor.cells().is_empty());
}

#[test]
fn a_painting_click_in_play_reaches_no_script() {
    let scratch = tower_with(Grid::default());
    let script =
        r#"component Mark { fn loop() { if pointer_held() { set("Node", "position.x", 5.0); } } }"#;
    std::fs::write(scratch.file("scripts/mark.rgs"), script).unwrap();
    scratch.change(TOWER, |it| {
        let drum = it.scene.find("drum").unwrap();
        it.scene.node_mut(drum).unwrap().add(&belfry_scene::Owner::Script("Mark".into()));
    });
    let mut editor = open(&scratch, small_screen());
    editor.press(Key::F5);
    let at = editor.canvas().rect.center();
    editor.press(Key::B);
    editor.drag(at, at + vec2(20.0, 0.0));
    assert!(!editor.cells().is_empty() && editor.node("drum").position.x != 5.0);
    editor.press(Key::Escape);
    editor.drag(at, at);
    assert_eq!(editor.node("drum").position.x, 5.0);
}

#[test]
fn a_scene_with_no_map_is_offered_one() {
    let scratch = Scratch::tower();
    scratch.change(TOWER, |it| it.scene.remove(it.scene.find("stone").unwrap()).unwrap());
    let mut editor = open(&scratch, small_screen());
    editor.click("Add a tilemap");
    editor.enter("ground");
    editor.click("Brush");
    editor.click_at(editor.canvas().rect.center());
    let document = editor.document();
    let (_, map) = document.tilemap_of(document.scene.find("ground").unwrap()).unwrap();
    assert_eq!(map.layers[0].cells.tile_count(), 1);
}

#[test]
fn a_map_or_tileset_in_assets_opens_in_the_tab() {
    for file in [MAP, STONE] {
        let scratch = Scratch::tower();
        let mut editor = Driver::open(&scratch, TOWER);
        editor.fill("Search assets", "stone.tile");
        editor.double_click(file);
        assert!(editor.has("Paint mode") && editor.has("Scene view"));
    }
}
