//! Variables and saved games on the command line.

use std::fs;

use belfry_scene::{Owner, Project, Variable};
use serde_json::{Value, json};

use super::*;

/// It loads, adds a coin, saves and quits.
fn miser() -> TempDir {
    let folder = empty_project();
    let script = "component Miser { fn loop() {
        if step() == 1 { load_game(); }
        if step() == 2 { game.coins += 1; save_game(); }
        if step() == 3 { quit(); } } }";
    fs::write(folder.path().join("scripts/miser.rgs"), script).unwrap();
    let project = Project::find(folder.path()).unwrap();
    let saved = project.load(&project.first_scene().unwrap()).unwrap().document;
    let mut document = saved.clone();
    std::sync::Arc::make_mut(&mut document.settings)
        .variables
        .declare("coins", Variable::Int(0))
        .unwrap();
    document.scene.node_mut(saved.scene.root()).unwrap().add(&Owner::Script("Miser".into()));
    project.save(&document, Some(&saved)).unwrap();
    folder
}

/// The last line, and standard error.
fn sim(folder: &TempDir, more: &str) -> (Value, String) {
    let (code, output, errors) = call(folder.path(), &format!("sim . --steps 99 --last{more}"));
    assert_eq!(code, 0, "{errors}");
    (serde_json::from_str(&output).unwrap(), errors)
}

#[test]
fn a_count_survives_only_where_a_folder_is_given() {
    let folder = miser();
    for (more, coins) in
        [("", 1), (" --saves s", 1), (" --saves s", 2), (" --var coins=5", 6), (" --saves s", 3)]
    {
        let (line, errors) = sim(&folder, more);
        assert_eq!(
            (&line["step"], &line["scene"], &*errors),
            (&json!(3), &json!("scenes/main.ron"), "")
        );
        assert_eq!(line["variables"], json!({ "coins": coins }));
    }
    assert_eq!(fs::read_dir(folder.path().join("s")).unwrap().count(), 1);
    let (code, _, errors) = call(folder.path(), "sim . --steps 1 --var coin=5");
    assert!(code == 2 && errors.contains("did you mean `coins`?"), "{errors}");
}

#[test]
fn a_damaged_save_gets_a_warning_counts_as_absent_and_is_kept() {
    let folder = miser();
    sim(&folder, " --saves s");
    let file = folder.path().join("s/slot-1.ron");
    let whole = fs::read(&file).unwrap();
    for (number, damaged) in
        [&whole[..whole.len() / 2], b"", b"\xff\xfe\xfd"].into_iter().enumerate()
    {
        fs::write(&file, damaged).unwrap();
        let (line, errors) = sim(&folder, " --saves s");
        assert!(
            line["variables"]["coins"] == 1
                && errors.starts_with("warning: ")
                && errors.contains("slot-1.ron"),
            "{errors}"
        );
        assert_eq!(
            fs::read(file.with_file_name(format!("slot-1.damaged-{}.ron", number + 1))).unwrap(),
            damaged
        );
    }
    // As an editor on Windows would save it.
    fs::write(
        &file,
        format!("\u{feff}{}", String::from_utf8(whole).unwrap().replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(sim(&folder, " --saves s").0["variables"]["coins"], 2);
}

#[test]
fn each_new_game_has_an_id_of_its_own_that_its_name_doesnt_change() {
    let [one, other] = [empty_project(), empty_project()];
    let id = |folder: &TempDir| Project::find(folder.path()).unwrap().game_id().unwrap();
    assert_ne!(id(&one), id(&other));
    let named = |name: &str| {
        let text = format!("(version: 1, name: {name:?})");
        fs::write(one.path().join("project.ron"), text).unwrap();
        id(&one)
    };
    assert_eq!(named("Cave"), named("Caves"));
}
