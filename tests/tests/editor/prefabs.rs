use egui::Key;

use super::*;

const PUSH: &str = "character_body.gravity";

fn gravity(editor: &Driver, node: &str) -> f64 {
    editor.field(&format!("{node}.{PUSH}")).as_f64().unwrap()
}

#[test]
fn an_override_is_reverted_by_its_dot_or_applied_to_every_instance() {
    let (scratch, mut editor) = tower();
    editor.select("crate_4");
    assert!(!editor.has("Reset Character Body Size"), "what the prefab gives is no override");
    editor.fill("Character Body Gravity", "900");
    editor.click("Reset Character Body Gravity");
    assert_eq!(gravity(&editor, "crate_4"), 1800.0);

    editor.fill("Character Body Gravity", "900");
    editor.fill("Character Body Speed", "10");
    assert_eq!(gravity(&editor, "crate_8"), 1800.0);
    editor.right_click("Reset Character Body Gravity");
    editor.click("Apply to prefab");
    assert_eq!(gravity(&editor, "crate_8"), 900.0);
    assert_eq!(editor.field("crate_8.character_body.speed"), Value::Float(160.0));
    editor.ctrl(Key::S);
    assert!(scratch.read("scenes/prefabs/crate.ron").contains("gravity: 900.0"));
    assert!(scratch.read(TOWER).contains("\"CharacterBodyComponent.speed\": 10.0"));

    editor.ctrl(Key::Z);
    assert_eq!((gravity(&editor, "crate_4"), gravity(&editor, "crate_8")), (900.0, 1800.0));
}

#[test]
fn a_prefab_is_made_from_a_selection_and_holds_other_prefabs() {
    let (scratch, mut editor) = tower();
    editor.select("ice_hall");
    editor.command("make prefab");
    editor.enter("rink");
    assert!(scratch.read("scenes/prefabs/rink.ron").contains("scenes/prefabs/crate.ron"));
    editor.select("tower");
    editor.click("+ Add node");
    editor.enter("rink");
    editor.enter("second_rink");

    editor.select("crate_8");
    editor.fill("Character Body Gravity", "900");
    editor.click("Apply");
    assert_eq!(gravity(&editor, "second_rink/crate_4"), 900.0);
    editor.ctrl(Key::S);
    assert_eq!(scratch.load(TOWER), *editor.document());
}

#[test]
fn a_prefabs_part_is_deleted_only_once_it_is_unpacked() {
    let (_scratch, mut editor) = tower();
    editor.select("hatch");
    editor.command("make prefab");
    editor.press(Key::Enter);
    editor.select("hatch_east");
    editor.press(Key::Delete);
    assert!(editor.says("is part of a prefab"));
    editor.command("unpack");
    editor.press(Key::Delete);
    assert!(editor.document().scene.find("hatch_east").is_err());
}

#[test]
fn a_prefab_saved_in_its_own_tab_changes_its_instances() {
    let (_scratch, mut editor) = tower();
    editor.select("crate_4");
    editor.click("Open");
    editor.select("crate");
    editor.fill("Character Body Gravity", "700");
    editor.ctrl(Key::S);
    editor.click("tower.ron");
    assert_eq!(gravity(&editor, "crate_8"), 700.0);
}

#[test]
fn in_play_only_changes_by_hand_are_overrides() {
    let (_scratch, mut editor) = tower();
    editor.select("crate_8");
    editor.press(Key::F5);
    editor.frames(5);
    assert_eq!(editor.field("crate_8.character_body.grounded"), Value::Bool(true));
    assert!(editor.says("From crate.ron") && !editor.has("Reset Character Body Grounded"));
    editor.fill("Character Body Gravity", "900");
    assert!(editor.has("1 override") && editor.has("Reset Character Body Gravity"));
}
