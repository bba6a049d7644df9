//! Play across scenes.

use std::fs;

use belfry_scene::Owner;
use egui::Key;

use super::*;

const SECOND: &str = "scenes/second.ron";

/// The tower, where E goes on to a copy of it.
fn two_scenes() -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    fs::copy(scratch.file(TOWER), scratch.file(SECOND)).unwrap();
    let script =
        r#"component Leave { fn loop() { if pressed("action") { change_scene("second"); } } }"#;
    fs::write(scratch.file("scripts/leave.rgs"), script).unwrap();
    scratch.change(TOWER, |document| {
        let root = document.scene.root();
        document.scene.node_mut(root).unwrap().add(&Owner::Script("Leave".into()));
    });
    let editor = Driver::open(&scratch, TOWER);
    (scratch, editor)
}

#[test]
fn edits_in_every_scene_that_was_visited_are_offered_and_kept() {
    let (scratch, mut editor) = two_scenes();
    editor.press(Key::F5);
    editor.select("magnet");
    editor.fill("Effector Strength", "6000");
    editor.press(Key::E);
    assert_eq!(editor.document().path.as_str(), SECOND);
    editor.select("magnet");
    editor.fill("Effector Strength", "7000");
    editor.press(Key::F5);
    assert!(
        editor.has("magnet · Strength 8000 → 6000") && editor.has("magnet · Strength 8000 → 7000")
    );
    assert!(editor.says("In scenes/second.ron"));

    editor.click("Keep");
    assert_eq!(editor.document().path.as_str(), TOWER);
    assert_eq!(editor.field("magnet.effector.strength"), Value::Float(6000.0));
    assert!(editor.has("second.ron •") && !editor.has("Keep"));
    let mut wanted = scratch.load(SECOND);
    wanted.set_typed("magnet.effector.strength", "7000", &Default::default()).unwrap();
    editor.command("Save all");
    assert!(scratch.load(SECOND) == wanted);
}

#[test]
fn edits_stay_with_a_scene_that_is_renamed_in_play() {
    let (_scratch, mut editor) = two_scenes();
    editor.press(Key::F5);
    editor.press(Key::E);
    editor.fill("Search assets", "second");
    editor.click(SECOND);
    editor.press(Key::F2);
    editor.frames(2);
    editor.enter("third");
    editor.select("magnet");
    editor.fill("Effector Strength", "7000");
    editor.press(Key::F5);
    editor.click("Keep");
    editor.click("third.ron •");
    assert_eq!(editor.field("magnet.effector.strength"), Value::Float(7000.0));
}

#[test]
fn reloading_the_first_scene_leaves_the_one_that_the_game_went_on_to() {
    let (scratch, mut editor) = two_scenes();
    editor.press(Key::F5);
    editor.press(Key::E);
    scratch.change(TOWER, |document| {
        document.set_typed("magnet.effector.strength", "1", &Default::default()).unwrap();
    });
    editor.wait_until("the reload", |editor| editor.says("Reloaded"));
    assert_eq!(editor.field("magnet.effector.strength"), Value::Float(8000.0));
}
