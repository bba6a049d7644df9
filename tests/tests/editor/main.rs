//! The editor, worked through its real controls.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod arranging;
mod assets;
mod clips;
mod code;
mod export;
mod hidden;
mod hierarchy;
mod in_sight;
mod inspector;
mod keys;
mod kit;
mod large_scenes;
mod layers;
mod layout;
mod log;
mod manual;
mod merging;
mod outside;
mod playing;
mod prefabs;
mod profiler;
mod projects;
mod reach;
mod safekeeping;
mod screen;
mod screenshots;
mod settings;
mod tutorial;
mod variables;
mod viewport;
mod watching;

use belfry_reflect::Value;
use belfry_tests::{Driver, Scratch, TOWER};
use glam::DVec2;

/// The editor on a copy of the tower, which must be kept for as long as the editor runs.
fn tower() -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    let editor = Driver::open(&scratch, TOWER);
    (scratch, editor)
}

fn lantern(scene: &str) -> (Scratch, Driver) {
    let scratch = Scratch::of(belfry_import::Template::Lantern);
    let editor = Driver::open(&scratch, scene);
    (scratch, editor)
}

fn pair(x: f64, y: f64) -> Value {
    Value::Vec2(DVec2::new(x, y))
}

fn scene_text(editor: &Driver) -> String {
    editor.document().scene_text(&editor.document().scene)
}

fn selected(editor: &Driver) -> Vec<String> {
    let name = |id| editor.document().scene.node(id).unwrap().name.clone();
    editor.session().selection().into_iter().map(name).collect()
}

fn knight_x(editor: &Driver) -> f64 {
    editor.node("knight").position.x
}
