use std::fs;

use super::*;

#[test]
fn export_saves_first_and_says_why_a_folder_is_refused() {
    let (scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Node Position x", "123");
    editor.click("File menu");
    editor.click("Export game…");
    editor.click("Make a zip too");
    editor.click(belfry_ship::Target::THIS_SYSTEM.label());
    editor.enter("scenes");
    editor.wait_until("the refusal", |editor| editor.says("among the project's own files"));
    editor.enter("out");
    editor.wait_until("the export", |editor| editor.has("Open folder"));
    assert!(editor.says(" MB") && !editor.has("Browse…"));
    let exported = fs::read_to_string(scratch.project.root().join("out/game").join(TOWER));
    assert!(exported.unwrap().contains("position: (123.0, "));
}

#[test]
fn a_double_click_on_a_broken_sound_says_so() {
    let (scratch, mut editor) = tower();
    fs::write(scratch.file("sounds/bell.wav"), "no sound").unwrap();
    editor.fill("Search assets", "sounds/bell.wav");
    editor.double_click("sounds/bell.wav");
    assert!(editor.says("not a sound that Belfry can play"));
}

#[test]
fn a_scene_deleted_outside_shows_it_and_only_its_own_save_brings_it_back() {
    let scratch = Scratch::tower();
    let spare = scratch.file("scenes/spare.ron");
    fs::copy(scratch.file(TOWER), &spare).unwrap();
    let mut editor = Driver::open(&scratch, "scenes/spare.ron");
    editor.command(TOWER);
    fs::remove_file(&spare).unwrap();
    editor.wait_until("the tab says so", |editor| editor.has("spare.ron (deleted)"));
    editor.command("Save all");
    assert!(!spare.exists());

    editor.click("spare.ron (deleted)");
    editor.select("knight");
    editor.fill("Node Position x", "123");
    editor.click("tower.ron");
    editor.command("Export game…");
    editor.click("Make a zip too");
    editor.click(belfry_ship::Target::THIS_SYSTEM.label());
    editor.enter("out");
    editor.wait_until("the export", |editor| editor.has("Open folder"));
    assert!(!spare.exists());
    editor.press(egui::Key::Escape);

    editor.click("spare.ron • (deleted)");
    editor.ctrl(egui::Key::S);
    assert!(editor.has("spare.ron") && fs::read_to_string(spare).unwrap().contains("(123.0, "));
}
