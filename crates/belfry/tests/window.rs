//! The real program in a real window, under Xvfb, worked by real keys.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod desktop;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread::sleep,
    time::{Duration, SystemTime},
};

use belfry_import::Template;
use belfry_scene::{AssetPath, Owner, Project};
use desktop::{BELFRY, Desktop, Window};

const ONE_STEP: f64 = 160.0 / 60.0;

/// The tower, with a script on the knight that prints where he is on every step.
fn watched_tower(folder: &Path) -> Project {
    let project = belfry_import::new_project(&folder.join("tower"), Template::Tower).unwrap();
    let script = r#"component Watch { fn loop() { print(get("Node", "position.x")); } }"#;
    fs::write(project.root().join("scripts/watch.rgs"), script).unwrap();
    let before = project.load(&AssetPath::new("scenes/tower.ron").unwrap()).unwrap().document;
    let mut after = before.clone();
    let knight = after.scene.find("knight").unwrap();
    after.scene.node_mut(knight).unwrap().add(&Owner::Script("Watch".into()));
    project.save(&after, Some(&before)).unwrap();
    project
}

fn files(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_time = |path: PathBuf| (path.clone(), path.metadata().unwrap().modified().unwrap());
    entries
        .flat_map(|path| if path.is_dir() { files(&path) } else { [with_time(path)].into() })
        .collect()
}

/// The knight's x on each step so far.
fn steps(window: &Window) -> Vec<f64> {
    window.printed().iter().map(|line| line.parse().unwrap()).collect()
}

fn wait_for_pause(window: &Window) -> usize {
    window.wait_for_title("paused on step");
    let step = window
        .title()
        .split(['(', ')'])
        .nth(1)
        .unwrap()
        .trim_start_matches("paused on step ")
        .parse()
        .unwrap();
    window.wait_until("a line for each step", || steps(window).len() == step);
    step
}

#[test]
fn play_pause_step_and_stop() {
    let folder = tempfile::tempdir().unwrap();
    let project = watched_tower(folder.path());
    let untouched = files(project.root());
    let desktop = Desktop::start(folder.path());
    let window = desktop.open(Command::new(BELFRY).arg(project.root()), "tower.ron");
    let editing = window.title();

    window.keys(&["key", "F5"]);
    window.wait_for_title("playing");
    window.keys(&["keydown", "d"]);
    window.wait_until("the knight to walk", || steps(&window).last().is_some_and(|x| *x > 50.0));

    window.keys(&["key", "F6"]);
    let paused_on = wait_for_pause(&window);
    sleep(Duration::from_millis(500));
    assert_eq!(steps(&window).len(), paused_on, "paused with D held, he must not move");

    // Back the way he came, where nothing can be in his way.
    window.keys(&["keyup", "d", "keydown", "a"]);
    for taken in 1..=3 {
        window.keys(&["key", "F7"]);
        window.wait_for_title(&format!("paused on step {})", paused_on + taken));
        wait_for_pause(&window);
        let steps = steps(&window);
        assert!(
            (steps[paused_on - 1] - steps[paused_on + taken - 1] - ONE_STEP * taken as f64).abs()
                < 1e-6,
            "{steps:?}"
        );
    }
    window.keys(&["keyup", "a", "key", "F5"]);
    window.wait_until("the scene to be as it was", || window.title() == editing);

    // Held for long enough to repeat many times, F5 starts the game once, from where the scene has him.
    let before = steps(&window).len();
    window.keys(&["keydown", "F5"]);
    window.wait_for_title("playing");
    sleep(Duration::from_millis(1500));
    window.keys(&["keyup", "F5", "key", "F6"]);
    window.wait_for_title("paused on step");
    let title = window.title();
    window.wait_until("one unbroken run", || {
        title.contains(&format!("step {})", steps(&window).len() - before))
    });
    assert_eq!(steps(&window)[before], 48.0);

    window.keys(&["key", "F5"]);
    window.wait_until("the scene to be as it was", || window.title() == editing);
    assert_eq!(files(project.root()), untouched);
}

fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(!said.contains("panicked"), "{said}");
    said
}

#[test]
fn with_no_display_it_says_what_to_do() {
    let said = failure(Command::new(BELFRY).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    assert!(said.contains("there is no display") && said.contains("xvfb-run"), "{said}");
}

#[test]
fn with_no_graphics_adapter_it_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::start(folder.path());
    // Linux has no DirectX, so this leaves no adapter.
    let said = failure(desktop.on_it(Command::new(BELFRY).env("WGPU_BACKEND", "dx12")));
    assert!(said.contains("no graphics adapter") && said.contains("mesa-vulkan-drivers"), "{said}");
}

#[test]
fn a_broken_scene_gives_file_line_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    let project = watched_tower(folder.path());
    fs::write(
        project.root().join("scenes/tower.ron"),
        "(\n    version: 1,\n    nodes: {\n        \"1\": (position: \"here\"),\n    },\n)",
    )
    .unwrap();
    let said = failure(Command::new(BELFRY).arg(project.root()));
    assert!(
        said.contains("scenes/tower.ron:4:") && said.contains("`position` takes two numbers"),
        "{said}"
    );
}
