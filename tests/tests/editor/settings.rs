use belfry_scene::GamepadInput;
use egui::{Key, Modifiers};

use super::*;

#[test]
fn layers_are_renamed_and_added_and_only_the_last_is_removed() {
    let (scratch, mut editor) = tower();
    editor.command("project settings");
    editor.click("Collision layers");
    editor.fill("Name of layer 3", "Box");
    assert!(!editor.has("Remove layer Knight") && editor.has("Remove layer Box"));
    editor.click("Add layer");
    editor.select("magnet");
    assert_eq!(editor.reads("Area Mask"), "Knight, Box");
    editor.ctrl(Key::S);
    assert_eq!(scratch.project.settings().unwrap().layers, ["World", "Knight", "Box", "Layer"]);
}

#[test]
fn a_key_is_bound_by_pressing_it_and_is_no_shortcut_meanwhile() {
    let (scratch, mut editor) = tower();
    editor.command("project settings");
    editor.click("Input");
    editor.click("Remove D from right");
    editor.click("Add a key to right");
    assert!(editor.has("Press a key or button…"));
    editor.press(Key::L);
    editor.click("Add action");
    editor.fill("Name of action new_action", "map");
    for (modifiers, key) in [
        (Modifiers::NONE, Key::F5),
        (Modifiers::SHIFT, Key::ShiftRight),
        (Modifiers::NONE, Key::Escape),
    ] {
        editor.click("Add a key to map");
        editor.press_with(modifiers, key);
    }
    editor.click("Add a key to map");
    editor.click("Input");
    editor.press(Key::Q);
    editor.click("Add a button to map");
    editor.enter("Select");
    assert!(!editor.session().is_playing());
    assert_eq!(editor.unnamed_controls(), [""; 0]);
    editor.ctrl(Key::S);
    let added = scratch.project.settings().unwrap().actions.pop().unwrap();
    assert_eq!(added.keys, ["F5", "Shift", "Escape"]);
    assert_eq!(added.gamepad, [GamepadInput::Select]);

    editor.click("Remove action map");
    editor.press(Key::F5);
    editor.press(Key::D);
    assert_eq!(knight_x(&editor), 48.0);
    editor.press(Key::L);
    assert!(knight_x(&editor) > 48.0);
}
