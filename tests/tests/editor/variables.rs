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

#[test]
fn a_renamed_variable_is_followed_in_every_file_and_in_unsaved_edits() {
    let scratch = Scratch::of(belfry_import::Template::Lantern);
    let code = "component Rich {\n    fn loop() { let my_game = #{}; game.coins += game.coins_left + my_game.coins; }\n}\n";
    std::fs::write(scratch.file("scripts/rich.rgs"), code).unwrap();
    let talk = "? coins >= 5 -> rich\n$ coins -= 1\nI like coins. You have {coins}.\n# rich\nBye.";
    scratch.change("scenes/forest_1.ron", |document| {
        let dialogue =
            belfry_scene::components::Dialogue { text: talk.into(), ..Default::default() };
        document
            .scene
            .add(document.scene.root(), belfry_scene::Node::new("miser").with(dialogue))
            .unwrap();
    });
    let mut editor = Driver::open(&scratch, "scenes/forest_1.ron");
    editor.select("miser");
    editor.fill("Node Position x", "7");
    editor.command("Variables");
    editor.click("Rename coins");
    editor.enter("2 much");
    assert!(editor.has("Cancel"), "a name that scripts couldn't use is asked for again");
    editor.enter("gold");

    let renamed = "? gold >= 5 -> rich\n$ gold -= 1\nI like coins. You have {gold}.\n# rich\nBye.";
    assert_eq!(editor.field("miser.dialogue.text"), Value::Text(renamed.into()));
    assert_eq!(editor.node("miser").position.x, 7.0);
    assert!(
        scratch.read("scripts/rich.rgs").contains("game.gold += game.coins_left + my_game.coins")
    );
    assert!(scratch.read("scenes/prefabs/coin.ron").contains("\"gold\""));
    for (path, _) in scratch.project.entries().iter().filter(|it| it.0.as_str().ends_with(".ron")) {
        let text = scratch.read(path.as_str());
        assert!(
            ["variable: \"coins\"", "\"coins\":", "{coins}"].iter().all(|it| !text.contains(it)),
            "{path}"
        );
    }
    editor.ctrl(egui::Key::S);
    assert!(
        !editor.has("Overwrite")
            && scratch.project.settings().unwrap().variables.get("gold").is_some()
    );
}
