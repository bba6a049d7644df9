//! Painting prefabs, lining nodes up, and working on several files.

use belfry_scene::Origin;
use egui::{Key, Modifiers};

use super::*;

fn coins(editor: &Driver) -> Vec<[f64; 2]> {
    let scene = &editor.document().scene;
    let is_coin = |origin: &Origin| matches!(origin, Origin::Instance { prefab, .. } if prefab.stem() == "coin");
    let all = scene.subtree(scene.root()).filter(|id| is_coin(&scene.node(*id).unwrap().origin));
    all.map(|id| scene.world_position(id).to_array()).collect()
}

#[test]
fn a_prefab_is_painted_and_erased_on_the_maps_grid() {
    let (_scratch, mut editor) = lantern("scenes/forest_1.ron");
    let (before, view) = (coins(&editor), editor.canvas());
    let corner = (view.world(view.rect.min + egui::vec2(60.0, 40.0)) / 16.0).round() * 16.0;
    let cell = |column: f64| view.screen(corner + DVec2::new(column * 16.0 + 3.0, 13.0));
    let new = |editor: &Driver| -> Vec<_> {
        coins(editor)
            .into_iter()
            .filter(|it| !before.contains(it))
            .map(|it| DVec2::from(it) - corner)
            .collect()
    };
    editor.click("Paint a prefab");
    editor.enter("coin");
    editor.drag(cell(0.0), cell(3.0));
    editor.click_at(cell(1.0));
    assert_eq!(new(&editor), [8.0, 24.0, 40.0, 56.0].map(|x| DVec2::new(x, 8.0)));
    editor.hold(Modifiers::SHIFT);
    editor.drag(cell(1.0), cell(2.0));
    editor.hold(Modifiers::NONE);
    assert_eq!(new(&editor).len(), 2);
    editor.ctrl(Key::Z);
    assert_eq!(new(&editor).len(), 4);
    editor.ctrl(Key::Z);
    editor.press(Key::Escape);
    editor.click_at(cell(0.0));
    assert_eq!(coins(&editor), before);

    editor.fill("Search assets", "prefabs/coin");
    editor.right_click("scenes/prefabs/coin.ron");
    editor.click("Paint with it");
    editor.start_drag(cell(0.0), cell(2.0));
    assert_eq!(new(&editor).len(), 3);
    editor.press(Key::Escape);
    assert_eq!(coins(&editor), before);
}

#[test]
fn nodes_are_aligned_by_their_edges_and_spaced_evenly() {
    let (_scratch, mut editor) = tower();
    let crates = ["crate_8", "crate_9", "crate_10"];
    for (name, x) in crates.into_iter().zip(["100", "110", "300"]) {
        editor.select(name);
        editor.fill("Node Position x", x);
    }
    editor.hold(Modifiers::COMMAND);
    editor.click("crate_8");
    editor.click("crate_9");
    editor.hold(Modifiers::NONE);
    let lowest = crates.map(|it| editor.node(it).position.y).into_iter().fold(0.0, f64::max);
    editor.click("Align and distribute");
    editor.click("Align bottoms");
    editor.command("Distribute across");
    let places = crates.map(|it| editor.node(it).position.to_array());
    assert_eq!(places, [[100.0, lowest], [200.0, lowest], [300.0, lowest]]);
}

#[test]
fn several_files_are_deleted_restored_and_moved_together() {
    let (scratch, mut editor) = tower();
    let files = ["art/bell.png", "art/belt-roller.png", "art/belt.png", "art/barrel.png"];
    let select = |editor: &mut Driver| {
        editor.click(files[0]);
        for (keys, file) in [(Modifiers::SHIFT, files[2]), (Modifiers::COMMAND, files[3])] {
            editor.hold(keys);
            editor.click(file);
        }
        editor.hold(Modifiers::NONE);
    };
    let exist = || files.map(|file| scratch.file(file).exists());
    select(&mut editor);
    editor.press(Key::Delete);
    assert_eq!(exist(), [false; 4]);
    editor.click("Restore 4 files");
    assert_eq!(exist(), [true; 4]);
    select(&mut editor);
    editor.drag_onto(files[1], "art/girders");
    assert_eq!(exist(), [false; 4]);
    assert!(scratch.read(TOWER).contains("art/girders/bell.png"));
}
