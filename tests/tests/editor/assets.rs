use std::fs;

use belfry_tests::asset;
use egui::Key;

use super::*;

fn rename(editor: &mut Driver, path: &str, name: &str) {
    editor.fill("Search assets", path);
    editor.right_click(path);
    editor.click("Rename");
    editor.enter(name);
}

#[test]
fn a_renamed_picture_is_followed_by_open_scenes_closed_ones_and_undo() {
    let (scratch, mut editor) = tower();
    fs::copy(scratch.file(TOWER), scratch.file("scenes/closed.ron")).unwrap();
    editor.select("knight");
    editor.fill("Node Position x", "100");
    rename(&mut editor, "art/drum.png", "tambour géant");

    let renamed = Value::Asset(asset("art/tambour géant.png"));
    assert_eq!(editor.field("drum.sprite.texture"), renamed);
    assert_eq!(knight_x(&editor), 100.0);
    for scene in [TOWER, "scenes/closed.ron"] {
        assert!(
            scratch.read(scene).contains("art/tambour géant.png")
                && !scratch.read(scene).contains("art/drum.png")
        );
    }
    assert!(
        scratch.read(TOWER).contains("position: (48.0, 1792.0)"),
        "the unsaved edit stays unsaved"
    );
    editor.ctrl(Key::Z);
    assert_eq!((knight_x(&editor), editor.field("drum.sprite.texture")), (48.0, renamed));
    assert_eq!(scene_text(&editor), scratch.read(TOWER));
}

#[test]
fn a_file_dragged_to_a_folder_is_followed_by_tilesets_and_prefabs() {
    let (scratch, mut editor) = tower();
    editor.click("Create");
    editor.click("New folder");
    editor.enter("props");
    for picture in ["art/stone.png", "art/crate.png"] {
        editor.fill("Search assets", picture);
        editor.drag_onto(picture, "Folder art/props");
    }
    assert!(scratch.read("art/stone.tileset.ron").contains("art/props/stone.png"));
    assert_eq!(editor.field("crate_4.sprite.texture"), Value::Asset(asset("art/props/crate.png")));
    assert_eq!(scratch.load(TOWER), *editor.document());
}

#[test]
fn renaming_a_folder_a_prefab_and_the_first_scene_leaves_a_whole_project() {
    let (scratch, mut editor) = tower();
    rename(&mut editor, "scenes/prefabs/plank.ron", "board");
    rename(&mut editor, TOWER, "keep");
    editor.right_click("Folder art");
    editor.click("Rename");
    editor.enter("pictures");
    assert_eq!(scratch.project.scene_at(scratch.project.root()), Ok(asset("scenes/keep.ron")));
    assert_eq!(scratch.load("scenes/keep.ron"), *editor.document());
    editor.click("Problems");
    assert!(editor.says("No problems."));
}

#[test]
fn a_name_that_is_taken_or_leads_elsewhere_is_refused() {
    let (scratch, mut editor) = tower();
    let crate_picture = fs::read(scratch.file("art/crate.png")).unwrap();
    rename(&mut editor, "art/drum.png", "crate");
    assert!(editor.says("art/crate.png exists already"));
    editor.frames(2);
    editor.enter("../drum");
    assert!(editor.says("a name can't"));
    assert_eq!(fs::read(scratch.file("art/crate.png")).unwrap(), crate_picture);
    assert!(scratch.file("art/drum.png").exists());
}

#[test]
fn a_picture_moved_outside_shows_as_missing_and_saving_keeps_the_reference() {
    let (scratch, mut editor) = tower();
    editor.select("drum");
    fs::rename(scratch.file("art/drum.png"), scratch.file("art/elsewhere.png")).unwrap();
    editor
        .wait_until("the loss", |editor| editor.reads("Sprite Texture") == "Missing: art/drum.png");
    editor.fill("Node Position x", "600");
    editor.ctrl(Key::S);
    assert!(scratch.read(TOWER).contains("art/drum.png"));
    editor.click("Problems");
    assert!(editor.says("drum: the picture art/drum.png is missing"));
}

#[test]
fn a_deleted_file_can_be_restored() {
    let (scratch, mut editor) = tower();
    editor.fill("Search assets", "drum.png");
    editor.right_click("art/drum.png");
    editor.click("Delete");
    assert!(!scratch.file("art/drum.png").exists());
    editor.click("Restore drum.png");
    assert!(scratch.file("art/drum.png").exists());
}

#[test]
fn a_file_dropped_from_the_desktop_is_copied_in_and_overwrites_nothing() {
    let (scratch, mut editor) = tower();
    let desktop = tempfile::tempdir().unwrap();
    let file = desktop.path().join("drum.png");
    fs::copy(scratch.file("art/crate.png"), &file).unwrap();
    editor.drop_file(&file);
    assert_eq!(fs::read(scratch.file("art/drum_2.png")).unwrap(), fs::read(&file).unwrap());
    assert_ne!(fs::read(scratch.file("art/drum.png")).unwrap(), fs::read(&file).unwrap());
}

#[test]
fn delete_means_the_file_or_the_node_that_was_clicked_last() {
    let (scratch, mut editor) = tower();
    editor.click("knight");
    editor.click("art/barrel.png");
    editor.press(Key::Delete);
    assert!(!scratch.file("art/barrel.png").exists() && editor.has("knight"));
    editor.click("art/bell.png");
    editor.click("knight");
    editor.press(Key::Delete);
    assert!(scratch.file("art/bell.png").exists() && !editor.has("knight"));
}
