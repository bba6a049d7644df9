//! The Variables panel, and what Play starts with.

use std::fs;

use belfry_scene::{Owner, Variable};
use egui::Key;

use super::*;

const MAIN: &str = "scenes/main.ron";

fn coins(editor: &Driver) -> Option<Variable> {
    editor.document().variable("coins").cloned()
}

/// E saves, and W quits.
fn with_coins() -> (Scratch, Driver) {
    let scratch = Scratch::empty();
    let script = r#"component Keys { fn loop() { if pressed("action") { save_game(); } if pressed("up") { quit(); } } }"#;
    fs::write(scratch.file("scripts/keys.rgs"), script).unwrap();
    scratch.change(MAIN, |document| {
        let root = document.scene.root();
        document.scene.node_mut(root).unwrap().add(&Owner::Script("Keys".into()));
    });
    let mut editor = Driver::open(&scratch, MAIN);
    editor.command("Variables");
    editor.fill("New variable", "coins");
    (scratch, editor)
}

#[test]
fn a_variable_is_declared_started_higher_edited_live_and_rewound() {
    let (scratch, mut editor) = with_coins();
    editor.fill("coins first value", "2");
    editor.fill("coins in Play", "5");
    editor.ctrl(Key::S);
    assert!(
        fs::read_to_string(scratch.project.root().join("project.ron"))
            .unwrap()
            .contains(r#""coins": 2,"#)
    );
    assert_eq!(editor.unnamed_controls(), [""; 0]);

    editor.press(Key::F7);
    assert_eq!(coins(&editor), Some(Variable::Int(5)));
    editor.press(Key::F7);
    editor.fill("coins now", "9");
    assert_eq!(coins(&editor), Some(Variable::Int(9)));
    editor.press_with(egui::Modifiers::SHIFT, Key::F7);
    assert_eq!(coins(&editor), Some(Variable::Int(5)));
    editor.press(Key::F5);
    assert_eq!((coins(&editor), editor.has("Keep")), (Some(Variable::Int(2)), false));
}

#[test]
fn play_starts_from_a_chosen_save_and_stops_when_the_game_quits() {
    let (_scratch, mut editor) = with_coins();
    editor.press(Key::F5);
    editor.fill("coins now", "7");
    editor.press(Key::E);
    editor.press(Key::W);
    editor.frames(2);
    assert!(!editor.session().is_playing());

    editor.press(Key::F5);
    assert_eq!(coins(&editor), Some(Variable::Int(0)));
    editor.press(Key::F5);
    editor.click("Slot 1: main");
    editor.press(Key::F5);
    assert_eq!(coins(&editor), Some(Variable::Int(7)));
}

#[test]
fn a_fields_new_variable_and_a_prefixs_actions_are_added_from_the_inspector() {
    let (_scratch, mut editor) = with_coins();
    editor.select("knight");
    editor.click("Character Body Player fold");
    editor.fill("Character Body Action Prefix", "p2_");
    editor.click("Add the missing actions");
    assert!(
        editor.document().settings.has_action("p2_jump") && !editor.has("Add the missing actions")
    );

    editor.fill("Filter fields", "dash needs");
    editor.fill("Character Body Dash Needs", "boots");
    editor.click("Character Body Dash Needs list");
    editor.enter("tick");
    assert_eq!(editor.document().variable("boots"), Some(&Variable::Bool(false)));
}
