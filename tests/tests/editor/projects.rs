use belfry_editor::App;
use belfry_tests::{Screen, asset};
use egui::{Key, Modifiers};

use super::*;

#[test]
fn the_start_page_makes_a_playable_project_and_remembers_it() {
    let folder = tempfile::tempdir().unwrap();
    let preferences = folder.path().join("editor.ron");
    let mut editor = Driver::start(App::new(Some(preferences.clone())), Screen::default());
    editor.click("Empty");
    editor.fill("Project folder", folder.path().join("mon jeu").to_str().unwrap());
    editor.frames(3);
    let start = knight_x(&editor);
    editor.press(Key::F5);
    editor.press(Key::D);
    assert!(knight_x(&editor) > start);

    let mut editor = Driver::start(App::new(Some(preferences)), Screen::default());
    editor.click("mon jeu");
    assert_eq!(knight_x(&editor), start);
}

#[test]
fn leaving_with_unsaved_work_asks() {
    let (scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Node Position x", "100");
    editor.command("close project");
    editor.click("Cancel");
    assert_eq!(knight_x(&editor), 100.0);
    editor.command("close project");
    editor.click("Save and close");
    assert!(editor.harness.state().session().is_none());
    assert!(scratch.read(TOWER).contains("position: (100.0, 1792.0)"));
}

#[test]
fn the_layout_scale_and_selection_are_remembered_and_the_layout_resets() {
    let (scratch, folder) = (Scratch::tower(), tempfile::tempdir().unwrap());
    let open = || {
        let mut app = App::new(Some(folder.path().join("editor.ron")));
        app.open(scratch.project.clone(), &asset(TOWER)).unwrap();
        Driver::start(app, Screen::default())
    };
    let mut editor = open();
    editor.select("magnet");
    editor.click("Console");
    editor.press_with(Modifiers::COMMAND, Key::Equals);
    editor.command("close project");

    let mut editor = open();
    assert_eq!(
        (selected(&editor), editor.harness.ctx.zoom_factor()),
        (vec!["magnet".into()], 1.25)
    );
    assert!(!editor.has("Search assets"));
    editor.command("reset layout");
    assert!(editor.has("Search assets"));
}

#[test]
fn esc_and_enter_answer_a_dialog() {
    let (scratch, mut editor) = tower();
    editor.select("drum");
    editor.press(egui::Key::Delete);
    editor.command("Close project");
    editor.press(egui::Key::Escape);
    assert!(!editor.has("Save and close") && scratch.load(TOWER).scene.find("drum").is_ok());
    editor.command("Close project");
    editor.press(egui::Key::Enter);
    assert!(editor.harness.state().session().is_none());
    assert!(scratch.load(TOWER).scene.find("drum").is_err());
}
