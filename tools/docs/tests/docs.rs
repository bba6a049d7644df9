//! The tutorial and the reference against the tower, the real runs and the editor's labels.

#![allow(clippy::unwrap_used)]

use std::{fs, path::Path};

use belfry_docs::Checkout;

fn root() -> &'static Path {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../..").as_ref()
}

#[test]
fn the_docs_are_true_and_each_chapter_leads_to_the_next() {
    let faults = Checkout::around(root()).unwrap().verify(None).unwrap();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_pictures_are_up_to_date() {
    let faults = Checkout::around(root()).unwrap().verify_pictures(None).unwrap();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// What the docs are made from.
fn copy_of_checkout() -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    let needed = [
        "project.ron",
        "assets",
        "scenes",
        "scripts",
        "samples/course",
        "docs",
        "crates/editor/src",
        "crates/edit/src",
        "crates/players/src",
    ];
    for entry in needed.iter().flat_map(|top| walkdir::WalkDir::new(root().join(top))).flatten() {
        let to = copy.path().join(entry.path().strip_prefix(root()).unwrap());
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        if entry.file_type().is_file() {
            fs::copy(entry.path(), to).unwrap();
        }
    }
    copy
}

#[test]
fn a_picture_of_something_that_has_changed_is_found() {
    let copy = copy_of_checkout();
    let scene = copy.path().join("samples/course/scenes/title.ron");
    // One letter of the title.
    fs::write(&scene, fs::read_to_string(&scene).unwrap().replace("by Dark", "by Park")).unwrap();
    let faults =
        Checkout::around(copy.path()).unwrap().verify_pictures(17.try_into().ok()).unwrap();
    assert!(
        matches!(&faults[..], [only] if only.contains("17-title.png: out of date")),
        "{faults:#?}"
    );
}

#[test]
fn what_is_no_longer_true_is_found() {
    let copy = copy_of_checkout();
    let page = copy.path().join("docs/tutorial/06-ice-and-bounce.md");
    let mut text = fs::read_to_string(&page).unwrap();
    for (right, wrong) in [
        ("78.7<!--", "78.1<!--"),
        ("**Sort Layer**", "**Sorting Layer**"),
        ("**Bounce** to 0.9", "**Bounce** to 0.85"),
        ("`art/tar.png`", "`art/pitch.png`"),
        ("`scaffold_5`", "`scafold_5`"),
        ("06-room.png", "06-hall.png"),
    ] {
        text = text.replacen(right, wrong, 1);
    }
    fs::write(page, text).unwrap();

    let faults = Checkout::around(copy.path()).unwrap().verify(6.try_into().ok()).unwrap();
    for told in ["78.7<!--", "Sorting Layer", "0.85", "pitch.png", "scafold_5", "06-hall.png"] {
        assert!(faults.iter().any(|fault| fault.contains(told)), "{told} is not in {faults:#?}");
    }
    assert_eq!(faults.len(), 6, "{faults:#?}");
}
