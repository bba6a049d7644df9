use std::fs;

use belfry_import::Template;

/// The exit code and standard error of `belfry check`, on the tower after `spoil`.
fn check(spoil: impl FnOnce(&dyn Fn(&str) -> std::path::PathBuf)) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let project =
        belfry_import::new_project(&folder.path().join("tower"), Template::Tower).unwrap();
    spoil(&|name| project.root().join(name));
    let (code, _, errors) = crate::call(&project.root().join("scenes"), "check");
    (code, errors)
}

#[test]
fn the_tower_has_no_problem() {
    assert_eq!(check(|_| ()), (0, String::new()));
}

#[test]
fn a_missing_picture_is_a_warning() {
    let (code, said) = check(|file| fs::remove_file(file("assets/art/drum.png")).unwrap());
    assert_eq!(code, 0);
    assert!(
        said.contains(
            "warning: scenes/tower.ron: tower/ice_hall/drum: the picture art/drum.png is missing"
        ),
        "{said}"
    );
}

#[test]
fn every_unreadable_file_is_an_error_told_once() {
    let (code, said) = check(|file| {
        fs::write(file("assets/art/drum.png"), "no picture").unwrap();
        fs::write(file("assets/art/stone.tilemap.ron"), "(\n  version: 1,\n  layers: 3,\n)")
            .unwrap();
        fs::write(file("scripts/typo.rgs"), "component Typo {\n  fn loop() { held(\"jmup\"); }\n}")
            .unwrap();
    });
    assert_eq!(code, 1);
    for error in [
        "error: assets/art/drum.png: ",
        "error: assets/art/stone.tilemap.ron:3:",
        "error: scripts/typo.rgs:2:",
    ] {
        assert_eq!(said.matches(error).count(), 1, "{said}");
    }
}
