//! Unsaved edits, after the editor has died.

use std::sync::Arc;

use belfry_edit::{
    EditError, OpenScene, SaveError,
    recovery::{LostWork, Recovery, Unsaved},
};
use egui::Key;

use super::*;

const QUESTION: &str = "Restore unsaved edits?";

fn side_files(project: &Project) -> usize {
    let listed = fs::read_dir(project.root().join(".belfry/recovery")).into_iter().flatten();
    listed
        .filter(|entry| entry.as_ref().unwrap().path().extension() == Some("json".as_ref()))
        .count()
}

fn knight_moved(scratch: &Scratch, x: &str) -> Driver {
    let mut editor = Driver::open(scratch, TOWER);
    editor.select("knight");
    editor.fill("Node Position x", x);
    editor
}

fn knight_x(editor: &Driver) -> f64 {
    editor.node("knight").position.x
}

#[cfg(target_os = "linux")]
#[test]
fn the_real_editor_killed_after_an_edit_offers_it_back() {
    let (scratch, home) = (Scratch::tower(), tempfile::tempdir().unwrap());
    let (before, nodes) = (scratch.read(TOWER), scratch.load(TOWER).scene.node_count());
    let desktop = desktop::Desktop::start(home.path());
    let window =
        desktop.open(Command::new(desktop::BELFRY).arg(scratch.project.root()), "tower.ron");
    window.keys(&["key", "ctrl+a", "sleep", "0.5", "key", "Delete"]);
    window.wait_for_title("• tower.ron");
    window.wait_until("the recovery file", || side_files(&scratch.project) == 1);
    assert!(!Driver::open(&scratch, TOWER).says(QUESTION), "its editor is still running");
    drop(window);

    let mut editor = Driver::open(&scratch, TOWER);
    assert!(editor.says(QUESTION));
    editor.click("Restore");
    assert_eq!((editor.document().scene.node_count(), scratch.read(TOWER)), (1, before));
    editor.ctrl(Key::Z);
    assert_eq!(editor.document().scene.node_count(), nodes);
}

#[test]
fn a_panic_keeps_the_very_last_edit_of_scenes_and_scripts() {
    let scratch = Scratch::tower();
    let script = scratch.read("scripts/magnet.rgs");
    let died = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut editor = knight_moved(&scratch, "101");
        editor.command("magnet.rgs");
        editor.ctrl(Key::A);
        editor.paste("// half done");
        std::panic::resume_unwind(Box::new("the graphics device is lost"));
    }));
    assert!(died.is_err());

    let mut editor = Driver::open(&scratch, TOWER);
    assert!(editor.says("scripts/magnet.rgs") && !editor.says("has changed on the disk"));
    editor.click("Restore");
    assert_eq!(knight_x(&editor), 101.0);
    editor.command("magnet.rgs");
    assert_eq!(editor.reads("Script text"), "// half done");
    editor.ctrl(Key::Z);
    assert_eq!(editor.reads("Script text"), script);
}

#[test]
fn edits_are_offered_until_they_are_saved_or_discarded() {
    let scratch = Scratch::tower();
    drop(knight_moved(&scratch, "101"));
    Driver::open(&scratch, TOWER).click("Not now");
    Driver::open(&scratch, TOWER).click("Restore");
    assert_eq!(side_files(&scratch.project), 1);
    let mut editor = Driver::open(&scratch, TOWER);
    editor.click("Restore");
    editor.ctrl(Key::S);
    drop(editor);
    assert!(scratch.read(TOWER).contains("(101.0,") && side_files(&scratch.project) == 0);

    drop(knight_moved(&scratch, "202"));
    Driver::open(&scratch, TOWER).click("Discard");
    assert_eq!(side_files(&scratch.project), 0);
}

#[test]
fn playing_writes_nothing_and_not_saving_clears() {
    let scratch = Scratch::tower();
    let mut editor = Driver::open(&scratch, TOWER);
    editor.press(Key::F5);
    editor.select("knight");
    editor.fill("Node Position x", "101");
    drop(editor);
    assert!(!scratch.project.root().join(".belfry").exists());

    let mut editor = knight_moved(&scratch, "101");
    editor.wait_until("the recovery file", |_| side_files(&scratch.project) == 1);
    editor.command("Close project");
    editor.click("Don't save");
    assert_eq!(side_files(&scratch.project), 0);
}

#[test]
fn two_editors_keep_their_own_and_a_changed_file_is_named() {
    let scratch = Scratch::tower();
    drop([knight_moved(&scratch, "101"), knight_moved(&scratch, "202")]);
    assert_eq!(side_files(&scratch.project), 2);
    scratch.change(TOWER, |tower| {
        tower.set_typed("knight.position", "7,7", &Default::default()).unwrap()
    });

    let mut editor = Driver::open(&scratch, TOWER);
    assert!(editor.says("has changed on the disk since"));
    assert!(!Driver::open(&scratch, TOWER).says(QUESTION), "the first is asking already");
    let restored = [(); 2].map(|()| {
        editor.click("Restore");
        knight_x(&editor)
    });
    assert!(restored.contains(&101.0) && restored.contains(&202.0));
}

#[test]
fn maps_tilesets_prefabs_and_settings_come_back_as_one_step() {
    let (_folder, project) = small_project();
    let mut open = OpenScene::open(&project, &asset(ROOM)).unwrap();
    let saved = open.document().clone();
    let edit = open.history.change("Edit", |now| {
        let document = &mut now.document;
        paint(document, 0, -70, 900);
        document.tileset_mut(&asset("art/room.tileset.ron")).unwrap().spacing = 5;
        Arc::make_mut(&mut document.settings).name = "Renamed".into();
        let (path, mut prefab) = document.prefabs().clone().into_iter().next().unwrap();
        prefab.add(prefab.root(), belfry_scene::Node::new("added"))?;
        document.set_prefab(path, prefab).map_err(EditError::from)
    });
    edit.unwrap();
    let unsaved = Unsaved { scenes: open.edits().into_iter().collect(), texts: Vec::new() };
    Recovery::start(&project).keep(unsaved);
    fs::write(project.file(&asset(MAP)), "(version: 1)").unwrap();

    let lost = LostWork::find(&project).remove(0).unwrap();
    let changed: Vec<_> = lost.files.iter().filter(|(_, changed)| *changed).collect();
    assert_eq!((lost.files.len(), changed), (4, vec![&(asset(MAP), true)]));
    let mut again = OpenScene::open(&project, &asset(ROOM)).unwrap();
    again.restore(&lost.drafts.scenes[0].files).unwrap();
    assert!(again.document() == open.document());
    assert_eq!(again.save(), Err(SaveError::ChangedOutside(asset(MAP))));
    again.history.undo();
    assert!(again.document().scene == saved.scene && again.document().settings == saved.settings);
}
