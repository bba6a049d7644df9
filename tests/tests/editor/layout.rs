//! Saved layouts, and the list of panels.

use std::fs;

use belfry_editor::App;
use belfry_tests::{Screen, asset};

use super::*;

/// As the first release saved it, with the Tutorial open.
const RELEASED: &str = include_str!("released_layout.ron");

fn open_with(scratch: &Scratch, preferences: &std::path::Path) -> Driver {
    let mut app = App::new(Some(preferences.into()));
    app.open(scratch.project.clone(), &asset(TOWER)).unwrap();
    Driver::start(app, Screen::default())
}

#[test]
fn a_released_layout_opens_and_is_saved_in_the_same_form() {
    let scratch = Scratch::tower();
    let file = scratch.project.root().join("editor.ron");
    fs::write(&file, RELEASED).unwrap();
    let mut editor = open_with(&scratch, &file);
    assert!(editor.has("Check it works"));
    editor.command("Plots");
    editor.command("Close project");
    assert!(fs::read_to_string(&file).unwrap().contains("[Assets,Console,Problems,Plots]"));
    let editor = open_with(&scratch, &file);
    assert!(editor.has("Check it works") && editor.has("Plots"));
}

#[test]
fn a_layout_with_an_unknown_or_a_missing_panel_keeps_the_rest() {
    let scratch = Scratch::tower();
    let file = scratch.project.root().join("editor.ron");
    assert!(RELEASED.contains("History"));
    fs::write(&file, RELEASED.replace("History", "FromTheFuture")).unwrap();
    let editor = open_with(&scratch, &file);
    assert!(editor.has("Check it works") && editor.has("History"));
    assert_eq!(editor.unnamed_controls(), [""; 0]);
}

#[test]
fn each_panel_that_starts_closed_opens_from_its_menu() {
    let (_scratch, mut editor) = tower();
    for (menu, panels) in [
        ("File menu", &["Project settings"][..]),
        ("Game menu", &["Plots", "Takes", "Profiler"]),
        ("Help menu", &["Tutorial", "Log"]),
    ] {
        for panel in panels {
            assert!(!editor.has(panel));
            editor.click(menu);
            editor.click(panel);
            assert_eq!(editor.all(panel).len(), 1, "{panel}");
        }
    }
}
