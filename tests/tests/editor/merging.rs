//! Files with git's conflict marks, and the offer of the merge driver.

use std::{fs, process::Command};

use belfry_editor::App;
use belfry_tests::{Screen, asset};

use super::*;

const STRENGTH: &str = "magnet.effector.strength";
const ROW: &str = "magnet › Effector › Strength";

/// Puts marks in the `diff3` style in place of the first `base` in a file.
fn mark(scratch: &Scratch, path: &str, base: &str, ours: &str, theirs: &str) -> String {
    let marks =
        format!("\n<<<<<<< HEAD\n{ours}\n||||||| base\n{base}\n=======\n{theirs}\n>>>>>>> art\n");
    let text = scratch.read(path).replacen(base, &marks, 1);
    assert!(text.contains(&marks));
    fs::write(scratch.file(path), &text).unwrap();
    text
}

fn mark_strength(scratch: &Scratch) -> String {
    mark(scratch, TOWER, "strength: 8000.0,", "strength: 1.0,", "strength: 2.0,")
}

fn open(scratch: &Scratch) -> Driver {
    let mut app = App::new(None);
    app.open_path(scratch.project.root()).unwrap();
    Driver::start(app, Screen::default())
}

#[test]
fn marks_with_no_true_conflict_are_merged_as_the_project_opens() {
    let scratch = Scratch::tower();
    let first = "first_scene: \"scenes/tower.ron\",";
    let [ours, theirs] =
        ["window_size: (640, 480),", "background: \"#010203\","].map(|it| format!("{first} {it}"));
    let marked = mark(&scratch, "project.ron", first, &ours, &theirs);
    let editor = open(&scratch);
    let settings = &editor.document().settings;
    assert_eq!((settings.window_size.x, settings.background.0), (640, [1, 2, 3, 255]));
    assert!(editor.says("Merged project.ron"));
    let backup = &scratch.project.backups(&asset("project.ron"))[0];
    assert_eq!(fs::read_to_string(&backup.file).unwrap(), marked);
}

#[test]
fn a_true_conflict_is_asked_about_before_the_project_opens() {
    let scratch = Scratch::tower();
    let marked = mark_strength(&scratch);
    let mut editor = open(&scratch);
    editor.click("Merge");
    assert!(editor.says("1 left to choose") && editor.unnamed_controls().is_empty());
    editor.click("Not now");
    editor.frames(2);
    assert!(editor.says("conflict mark") && scratch.read(TOWER) == marked);

    let mut editor = open(&scratch);
    editor.click(&format!("{ROW}: theirs"));
    editor.click("Merge");
    editor.frames(2);
    assert_eq!(editor.field(STRENGTH), Value::Float(2.0));
    assert_eq!(scene_text(&editor), scratch.read(TOWER));
}

#[test]
fn marks_that_arrive_in_an_open_scene_are_asked_about_and_a_later_change_is_not_overwritten() {
    let (scratch, mut editor) = tower();
    let before = scratch.read(TOWER);
    mark_strength(&scratch);
    editor.wait_until("the question", |editor| editor.has("Take all ours"));
    editor.click("Take all ours");
    // As `git merge --abort` does.
    fs::write(scratch.file(TOWER), &before).unwrap();
    editor.click("Merge");
    assert_eq!(scratch.read(TOWER), before);

    mark_strength(&scratch);
    editor.wait_until("the question", |editor| editor.has("Take all ours"));
    editor.click("Take all ours");
    editor.click("Merge");
    assert_eq!(editor.field(STRENGTH), Value::Float(1.0));
}

#[test]
fn a_project_in_git_is_offered_the_driver_until_it_has_it_or_declines() {
    const OFFER: &str = "Set up git merging…";
    assert!(!tower().1.has(OFFER));
    for answer in ["Register", "Don't offer again"] {
        let scratch = Scratch::tower();
        let root = scratch.project.root();
        let git = |arguments: &[&str]| {
            Command::new("git").args(arguments).current_dir(root).output().unwrap().status.success()
        };
        assert!(git(&["init"]));
        let mut editor = open(&scratch);
        editor.click(OFFER);
        editor.click(answer);
        assert!(!editor.has(OFFER) && !open(&scratch).has(OFFER));
        assert_eq!(git(&["config", "--local", "merge.belfry.driver"]), answer == "Register");
    }
}
