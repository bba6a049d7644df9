//! The packaged program and the games that it exports, in real windows under Xvfb.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../desktop/mod.rs"]
mod desktop;
#[path = "../exports/mod.rs"]
mod exports;
mod game_window;
mod own_game;
mod package;
mod play;
mod players;
mod previews;

use std::process::Command;

/// The standard output of a call that must succeed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Puts a script named `Probe` on the knight of a project's first scene.
fn probe_knight(root: &std::path::Path, body: &str) {
    let project = belfry_scene::Project::find(root).unwrap();
    std::fs::write(root.join("scripts/probe.rgs"), format!("component Probe {{\n{body}\n}}"))
        .unwrap();
    let before = project.load(&project.scene_at(root).unwrap()).unwrap().document;
    let mut after = before.clone();
    let knight = after.scene.find("knight").unwrap();
    after.scene.node_mut(knight).unwrap().add(&belfry_scene::Owner::Script("Probe".into()));
    project.save(&after, Some(&before)).unwrap();
}
