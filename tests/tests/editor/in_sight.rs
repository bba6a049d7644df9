//! What a click adds is in sight, and what it doesn't touch stays where it is.

use belfry_tests::Screen;
use egui::{Key, Rect, vec2};

use super::*;

fn small_tower() -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    let screen = Screen { size: vec2(1280.0, 720.0), ..Screen::default() };
    let editor = Driver::open_on(&scratch, TOWER, screen);
    (scratch, editor)
}

/// Unlike `find`, it doesn't scroll.
#[track_caller]
fn place(editor: &Driver, name: &str) -> Rect {
    *editor.all(name).last().expect(name)
}

#[track_caller]
fn assert_in_inspector(editor: &mut Driver, name: &str) {
    editor.frames(30);
    let (top, bottom) = (place(editor, "Filter fields"), place(editor, "Add component"));
    let row = place(editor, name);
    assert!(top.bottom() <= row.top() && row.bottom() <= bottom.top(), "{name} is at {row:?}");
}

#[test]
fn a_new_node_and_its_name_box_are_in_sight_in_a_full_hierarchy() {
    let (_scratch, mut editor) = small_tower();
    for number in 0..4 {
        editor.press(Key::Escape);
        editor.click("+ Add node");
        editor.enter("Node");
        editor.frames(60);
        assert!(place(&editor, "Node name").bottom() <= place(&editor, "Assets").top());
        editor.enter(&format!("new_{number}"));
    }
}

#[test]
fn new_list_rows_and_opened_groups_are_scrolled_to() {
    let (_scratch, mut editor) = small_tower();
    editor.select("crane_lever");
    editor.click("Add to Signal Connections");
    assert_in_inspector(&mut editor, "Signal Connections [6] To");
    let foot = place(&editor, "Add item to Signal Connections");
    for last in 7..9 {
        editor.click_at(foot.center());
        assert_in_inspector(&mut editor, &format!("Signal Connections [{last}] To"));
    }

    editor.select("high_pillar");
    editor.click("Collider Material");
    assert_in_inspector(&mut editor, "Collider Material Bounce");
}

#[test]
fn play_moves_no_panel_and_leaves_the_scene_where_it_was() {
    let (_scratch, mut editor) = small_tower();
    editor.select("knight");
    let names =
        ["Filter nodes", "knight", "Node Position x", "Add component", "Search assets", "Zoom"];
    let places = |editor: &Driver| names.map(|name| place(editor, name).center().round());
    let (before, knight) = (places(&editor), editor.on_screen(48.0, 1792.0));
    editor.press(Key::F5);
    editor.send([Driver::key_event(Key::D, Default::default(), true)]);
    editor.frames(20);
    assert!(editor.has("Timeline"));
    assert_eq!(places(&editor), before);
    editor.press(Key::F5);
    assert!(editor.has("Timeline"));
    assert_eq!((places(&editor), editor.on_screen(48.0, 1792.0)), (before, knight));
}

#[test]
fn x_then_tab_then_y_is_one_undo_step_and_the_next_field_is_another() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.click("Node Position x");
    for text in ["149", "448"] {
        editor.type_text(text);
        editor.press(Key::Tab);
    }
    editor.enter("1");
    assert_eq!(editor.field("knight.rotation"), Value::Float(1.0));
    editor.ctrl(Key::Z);
    assert_eq!(editor.field("knight.position"), pair(149.0, 448.0));
    editor.ctrl(Key::Z);
    assert_eq!(editor.field("knight.position"), pair(48.0, 1792.0));
}
