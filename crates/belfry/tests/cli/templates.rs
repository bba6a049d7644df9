//! The games that `belfry new` starts from. `UPDATE_SNAPSHOTS=1` takes their pictures again.

use super::*;

fn made(template: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), &["new", ".", "--from", template]);
    folder
}

/// Graphics drivers differ a little in how they round a blend.
fn assert_looks(folder: &Path, name: &str, shot: &str) {
    let (code, _, errors) = call(folder, &format!("shot {shot} -o shot.png"));
    assert_eq!(code, 0, "{errors}");
    let (taken, kept) = (
        folder.join("shot.png"),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png")),
    );
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::copy(&taken, &kept).unwrap();
    }
    let [taken, kept] = [taken, kept].map(|file| image::open(file).unwrap().into_rgba8());
    let differing = taken
        .pixels()
        .zip(kept.pixels())
        .filter(|(a, b)| (0..4).any(|part| a[part].abs_diff(b[part]) > 4))
        .count();
    assert!(
        taken.dimensions() == kept.dimensions() && differing < 40,
        "{name}: {differing} pixels differ"
    );
}

#[test]
fn every_template_has_no_problem() {
    for template in ["empty", "platformer", "lantern"] {
        let (code, output, errors) = call(made(template).path(), "check");
        assert!(
            code == 0 && format!("{output}{errors}").contains(" 0 errors, 0 warnings"),
            "{template}: {output}{errors}"
        );
    }
}

#[test]
fn lantern_looks_as_it_did_and_is_won_from_its_title() {
    let folder = made("lantern");
    assert_looks(folder.path(), "talk", ". --take win --steps 200 --language français");
    assert_looks(folder.path(), "cave", ". --take win --steps 7600");
    let (code, output, errors) = call(folder.path(), "test");
    assert!(code == 0 && output.contains("win"), "{output}{errors}");
}

#[test]
fn menus_text_and_particles_look_as_they_did() {
    let folder = made("platformer");
    assert_looks(
        folder.path(),
        "options",
        ". --steps 60 --hold down:5..6 --hold jump:10..11 --hold left:20..21",
    );
    assert_looks(
        folder.path(),
        "dialogue",
        "scenes/level.ron --steps 160 --hold right:5..30 --hold action:40..41",
    );
}
