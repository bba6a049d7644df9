//! A game with no script, made through the editor's controls and played in its own window.

use std::{fs, process::Command};

use belfry_runtime::Save;
use belfry_scene::Variable;
use belfry_tests::{Driver, Scratch};
use egui::Key;
use serde_json::Value;

use crate::{
    desktop::{BELFRY, Desktop},
    run,
};

const MAIN: &str = "scenes/main.ron";

fn add(editor: &mut Driver, what: &str, name: &str, x: f64) {
    editor.click("+ Add node");
    editor.enter(what);
    editor.enter(name);
    editor.fill("Node Position x", &x.to_string());
    editor.fill("Node Position y", "320");
}

/// The knight falls onto an enemy, and a coin and a door are to his right. The door leads to a cave with
/// another coin, whose own door waits for E.
fn make_game() -> Scratch {
    let scratch = Scratch::empty();
    let mut editor = Driver::open(&scratch, MAIN);
    editor.select("knight");
    editor.fill("Node Position y", "280");
    editor.click("Start from a feel");
    editor.enter("Acrobat");
    add(&mut editor, "Enemy", "slime", 68.0);
    // However early the keys come, it is then never in his way.
    editor.fill("Character Body Speed", "0");
    add(&mut editor, "Coin", "coin", 200.0);
    editor.select("main");
    add(&mut editor, "Saved Game", "loader", 0.0);
    add(&mut editor, "Door", "door", 616.0);
    editor.ctrl(Key::S);

    editor.command("New scene");
    editor.enter("cave");
    for (name, x, y, size) in
        [("floor", 320.0, "352", "Collider Size x"), ("wall", 656.0, "320", "Collider Size y")]
    {
        editor.select("cave");
        add(&mut editor, "Collider", name, x);
        editor.fill("Node Position y", y);
        editor.fill(size, "800");
    }
    add(&mut editor, "Player", "hero", 72.0);
    add(&mut editor, "Coin", "coin", 200.0);
    add(&mut editor, "Door", "door", 616.0);
    editor.click("Exit Scene");
    editor.enter("main");
    editor.fill("Exit Action", "action");
    editor.ctrl(Key::S);

    editor.click("main.ron");
    editor.select("door");
    editor.click("Exit Scene");
    editor.enter("cave");
    editor.ctrl(Key::S);
    scratch
}

#[test]
fn a_count_survives_a_door_and_a_restart() {
    let (scratch, home) = (make_game(), tempfile::tempdir().unwrap());
    let belfry = |args: &str| {
        let mut command = Command::new(BELFRY);
        command.args(args.split(' ')).current_dir(scratch.project.root());
        command
    };
    let sim = |args: &str| -> Value {
        serde_json::from_str(&run(&mut belfry(&format!(
            "sim . --last --watch knight --watch slime {args}"
        ))))
        .unwrap()
    };
    assert_eq!(sim("--steps 60")["nodes"]["slime"], Value::Null);
    assert_eq!(sim("--steps 61 --hold dash:60..61")["nodes"]["knight"]["velocity"][0], 450.0);
    let off_the_wall =
        sim("--steps 111 --hold left:60..111 --hold jump:90..105 --hold jump:110..111");
    assert_eq!(off_the_wall["nodes"]["knight"]["velocity"][0], 206.0);

    let saved = || {
        let text = fs::read_to_string(scratch.project.root().join("kept/slot-1.ron")).ok()?;
        let save = Save::from_text("slot", &text).unwrap();
        Some((save.scene.stem().to_owned(), save.variables.get("coins")?.clone()))
    };
    let desktop = Desktop::start(home.path());
    for (key, scene, coins) in [("s", "cave", 1), ("e", "main", 2)] {
        let window = desktop.open(&mut belfry("play --saves kept"), "la tour");
        window.keys(&["sleep", "1", "keydown", "d"]);
        window.wait_until("the door", || {
            window.keys(&["key", key]);
            saved().is_some_and(|(saved, _)| saved == scene)
        });
        window.keys(&["keyup", "d"]);
        assert_eq!(saved(), Some((scene.into(), Variable::Int(coins))));
    }
    assert!(!home.path().join("data/belfry-games").exists());
}

#[test]
fn a_game_keeps_its_saves_in_the_users_folder_and_quits_with_code_0() {
    let (scratch, home) = (Scratch::empty(), tempfile::tempdir().unwrap());
    crate::probe_knight(
        scratch.project.root(),
        "fn loop() { print(has_save()); save_game(); quit(); }",
    );
    let desktop = Desktop::start(home.path());
    let play = || run(desktop.on_it(Command::new(BELFRY).arg("play").arg(scratch.project.root())));
    assert_eq!([play(), play()], ["false\n", "true\n"]);
    let id = scratch.project.game_id().unwrap();
    assert!(home.path().join(format!("data/belfry-games/game-{id}/slot-1.ron")).is_file());
}
