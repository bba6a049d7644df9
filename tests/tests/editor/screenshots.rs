//! The main panels as they look. `UPDATE_SNAPSHOTS=1` takes the pictures again; look at each before committing it.

use belfry_editor::App;
use belfry_tests::Screen;
use egui::{Event, Key, Vec2, vec2};
use egui_kittest::SnapshotOptions;

use super::*;

const SMALL: Vec2 = vec2(1280.0, 720.0);

fn drawn(size: Vec2) -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    let editor =
        Driver::open_on(&scratch, TOWER, Screen { size, draws: true, ..Screen::default() });
    (scratch, editor)
}

fn frame(editor: &mut Driver, group: &str, node: &str) {
    editor.select(group);
    editor.press(Key::F);
    editor.select(node);
}

#[track_caller]
fn compare(editor: &mut Driver, name: &str) {
    editor.send([Event::PointerGone]);
    editor.frames(3);
    assert_eq!(editor.unnamed_controls(), Vec::<String>::new());
    // Graphics drivers differ a little at the edges of text and lines.
    editor
        .harness
        .snapshot_options(name, &SnapshotOptions::new().threshold(2.0).max_failed_pixels(200));
}

#[test]
fn the_loft_with_a_magnet_selected() {
    let (_scratch, mut editor) = drawn(vec2(1600.0, 900.0));
    frame(&mut editor, "loft", "magnet");
    editor.click("Sprite");
    editor.click("Collider");
    compare(&mut editor, "loft");
}

#[test]
fn a_small_window_with_signal_rows() {
    let (_scratch, mut editor) = drawn(SMALL);
    frame(&mut editor, "loft", "crane_lever");
    editor.fill("Filter fields", "signal");
    compare(&mut editor, "small_signals");
}

#[test]
fn a_small_window_in_play() {
    let (_scratch, mut editor) = drawn(SMALL);
    editor.select("knight");
    editor.click("Sprite");
    editor.press(Key::F7);
    editor.send([Key::D, Key::Space].map(|key| Driver::key_event(key, Default::default(), true)));
    (0..12).for_each(|_| editor.press(Key::F7));
    compare(&mut editor, "small_play");
}

#[test]
fn a_small_window_with_code_and_problems() {
    let (_scratch, mut editor) = drawn(SMALL);
    editor.select("magnet");
    editor.press(Key::Delete);
    editor.select("crate_8");
    editor.click("Problems");
    editor.command("magnet_lever.rgs");

    (0..9).for_each(|_| editor.press(Key::ArrowDown));
    editor.press(Key::End);
    editor.press(Key::Enter);
    editor.type_text("fn on_");
    compare(&mut editor, "small_code");
}

#[test]
fn a_small_window_with_settings_and_the_palette() {
    let (_scratch, mut editor) = drawn(SMALL);
    editor.command("project settings");
    compare(&mut editor, "small_settings");
    editor.click("Input");
    editor.click("Add a key to jump");
    compare(&mut editor, "small_input");
    editor.click("General");
    editor.ctrl(Key::P);
    editor.frames(2);
    compare(&mut editor, "small_palette");
}

#[test]
fn the_start_page() {
    let mut editor =
        Driver::start(App::new(None), Screen { size: SMALL, draws: true, ..Screen::default() });
    // By default, both name the home folder of whoever runs the test.
    for (field, folder) in
        [("Tutorial folder", "Games/knights-tower"), ("Project folder", "Games/my-game")]
    {
        editor.click(field);
        editor.ctrl(Key::A);
        editor.type_text(folder);
    }
    compare(&mut editor, "small_start_page");
}

#[test]
fn a_small_window_with_a_lantern_heros_clips() {
    let scratch = Scratch::of(belfry_import::Template::Lantern);
    let screen = Screen { size: SMALL, draws: true, ..Screen::default() };
    let mut editor = Driver::open_on(&scratch, "scenes/prefabs/hero.ron", screen);
    let scene = &editor.document().scene;
    let (animated, _) = scene.all::<belfry_scene::components::Animation>().next().unwrap();
    let name = scene.node(animated).unwrap().name.clone();
    editor.select(&name);
    editor.click("Edit clips");
    editor.click("Edit run");
    editor.fill("Frame 2 word", "step");
    editor.fill("Search assets", "prefabs/");
    compare(&mut editor, "small_clips");
}

#[test]
fn a_small_window_with_terrain_layouts() {
    let (_scratch, mut editor) = drawn(SMALL);
    editor.click("Gizmos");
    editor.click("Collision");
    editor.click("Tilemap");
    editor.click("New terrain");
    compare(&mut editor, "small_layouts");
}

/// No ghost lies on the crate that the knight ends up against.
#[test]
fn a_small_window_with_trails_past_an_overridden_crate() {
    let (_scratch, mut editor) = drawn(SMALL);
    editor.press(Key::F5);
    editor.send([Key::D, Key::Space].map(|key| Driver::key_event(key, Default::default(), true)));
    editor.frames(100);
    editor.press(Key::F5);
    editor.select("crate_4");
    let group =
        editor.document().scene.world_from_parent(editor.session().selection()[0]).translation;
    editor.fill("Node Position x", &(176.0 - group.x).to_string());
    editor.fill("Node Position y", &(1792.0 - group.y).to_string());
    editor.fill("Sprite Sort Layer", "1");
    editor.press(Key::F);
    editor.press(Key::Minus);
    editor.press(Key::Minus);
    editor.wait_until("the trails", |editor| editor.has("follows your edits"));
    editor.frames(20);
    compare(&mut editor, "small_trails");
}
