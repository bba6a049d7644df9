//! The log is the whole process's, so this is its only test here.

use std::fs;

use super::*;

#[test]
fn help_shows_the_consoles_errors_and_panics() {
    let folder = tempfile::tempdir().unwrap();
    belfry_editor::start_log(folder.path().join("belfry.log")).unwrap();
    let scratch = Scratch::tower();
    fs::write(scratch.file("scripts/logged.rgs"), "component Logged { fn loop( }").unwrap();
    let mut editor = Driver::open(&scratch, TOWER);
    assert!(std::thread::spawn(|| panic!("a panic for the log")).join().is_err());
    editor.click("Help menu");
    editor.click("Log");
    editor.click("Copy the log");
    for part in ["started on", "scripts/logged.rgs:1:", "a panic for the log"] {
        assert!(editor.clipboard.contains(part), "{}", editor.clipboard);
    }
}
