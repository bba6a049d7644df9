//! A minimised or covered window gets no frames.

use std::{fs, time::Instant};

use egui::{Key, ViewportCommand};

use super::*;

#[test]
fn closing_it_with_unsaved_edits_brings_it_back_to_ask() {
    let (_scratch, mut editor) = tower();
    assert!(!editor.tick_hidden(true).contains(&ViewportCommand::CancelClose));
    editor.select("knight");
    editor.fill("Node Position x", "123");
    let commands = editor.tick_hidden(true);
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    editor.frames(2);
    assert!(editor.says("Save your changes?"));
}

#[test]
fn files_changed_outside_are_reloaded() {
    let (scratch, mut editor) = tower();
    let text = scratch.read(TOWER).replace("\"knight\"", "\"squire\"");
    fs::write(scratch.file(TOWER), text).unwrap();
    let started = Instant::now();
    while editor.document().scene.find("squire").is_err() {
        assert!(started.elapsed().as_secs() < 60, "it was never reloaded");
        std::thread::sleep(std::time::Duration::from_millis(10));
        editor.tick_hidden(false);
    }
}

#[test]
fn the_game_waits_and_does_not_catch_up() {
    let (_scratch, mut editor) = tower();
    editor.press(Key::F5);
    let steps = |editor: &Driver| editor.session().world().unwrap().steps();
    let before = steps(&editor);
    editor.tick_hidden(false);
    editor.harness.input_mut().time = Some(1000.0);
    editor.frames(1);
    assert_eq!(steps(&editor), before);
    editor.frames(5);
    assert_eq!(steps(&editor), before + 5);
}
