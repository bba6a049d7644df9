//! Saves, backups, and a lost graphics device.

use std::fs;

use belfry_tests::Screen;
use egui::Key;

use super::*;

const SCRIPT: &str = "scripts/magnet.rgs";

fn move_knight(editor: &mut Driver, x: &str) {
    editor.click("knight");
    editor.fill("Node Position x", x);
}

fn rewrite_script(editor: &mut Driver, text: &str) {
    editor.command("magnet.rgs");
    editor.ctrl(Key::A);
    editor.paste(text);
}

fn restore(editor: &mut Driver, file: &str) {
    editor.click("File menu");
    editor.click("Restore a backup…");
    assert!(editor.says("newest first") && editor.unnamed_controls().is_empty());
    editor.enter(file);
}

#[test]
fn a_restored_backup_is_an_edit_that_undo_takes_back() {
    let (scratch, mut editor) = tower();
    editor.command("Restore a backup");
    assert!(editor.says("There are no backups"));
    let script = scratch.read(SCRIPT);
    move_knight(&mut editor, "100");
    rewrite_script(&mut editor, "// saved");
    editor.ctrl(Key::S);
    let saved = scratch.read(TOWER);
    move_knight(&mut editor, "200");

    restore(&mut editor, TOWER);
    assert_eq!((knight_x(&editor), scratch.read(TOWER)), (48.0, saved));
    editor.ctrl(Key::Z);
    assert_eq!(knight_x(&editor), 200.0);

    restore(&mut editor, SCRIPT);
    assert_eq!((editor.reads("Script text"), scratch.read(SCRIPT)), (script, "// saved".into()));
    editor.ctrl(Key::Z);
    assert_eq!(editor.reads("Script text"), "// saved");
}

#[test]
fn a_deleted_file_and_a_scene_too_broken_to_open_come_back_from_their_backups() {
    let scratch = Scratch::tower();
    let (annexe, good) = ("scenes/annexe.ron", scratch.read(TOWER));
    for (file, text) in [
        (annexe, &*good),
        (annexe, "(half"),
        ("scripts/old.rgs", "// one"),
        ("scripts/old.rgs", "// two"),
    ] {
        scratch.project.write(&[(belfry_tests::asset(file), text)]).unwrap();
    }
    fs::remove_file(scratch.file("scripts/old.rgs")).unwrap();
    let mut editor = Driver::open(&scratch, TOWER);
    restore(&mut editor, "old.rgs");
    assert_eq!(scratch.read("scripts/old.rgs"), "// one");
    restore(&mut editor, annexe);
    editor.ctrl(Key::S);
    assert_eq!(scratch.read(annexe), good);
}

#[test]
fn a_scene_and_a_script_are_saved_together_or_not_at_all() {
    let (scratch, mut editor) = tower();
    let script = scratch.read(SCRIPT);
    move_knight(&mut editor, "100");
    rewrite_script(&mut editor, "// new");
    fs::write(scratch.file(TOWER), "(half a file").unwrap();
    editor.ctrl(Key::S);
    editor.frames(2);
    assert_eq!(scratch.read(SCRIPT), script);
    editor.click("Overwrite");
    assert_eq!((scratch.read(SCRIPT), scratch.read(TOWER)), ("// new".into(), scene_text(&editor)));
}

#[test]
fn overwrite_finishes_a_save_of_all_scenes() {
    let (scratch, mut editor) = tower();
    move_knight(&mut editor, "100");
    let edited = scene_text(&editor);
    editor.command("plank.ron");
    fs::write(scratch.file(TOWER), "(half a file").unwrap();
    editor.command("Save all");
    editor.click("Overwrite");
    assert_eq!(scratch.read(TOWER), edited);
}

#[test]
fn a_lost_graphics_device_has_the_last_edit_kept_at_once() {
    let scratch = Scratch::tower();
    let mut editor = Driver::open_on(&scratch, TOWER, Screen { draws: true, ..Screen::default() });
    move_knight(&mut editor, "101");
    let device = editor.device.clone().unwrap();
    device.destroy();
    device.poll(eframe::wgpu::PollType::wait_indefinitely()).ok();

    // The editor is still alive, so this is no work of its dropping.
    let files = fs::read_dir(scratch.project.root().join(".belfry/recovery")).unwrap();
    let mut texts = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    assert!(texts.any(|text| text.contains("position: (101.0, 1792.0)")));
}
