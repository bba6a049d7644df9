//! Tilesets, takes and settings.

use crate::*;

#[test]
fn tilesets_merge_by_tile_and_field() {
    let base = r#"(version: 1, tiles: {"1": (name: "a", outlines: [[(0, 0), (8, 0), (8, 8)]])})"#;
    let ours = edited(base, &[("(0, 0)", "(1, 0)"), ("{", "{\"2\": (ladder: true), ")]);
    let theirs = edited(
        base,
        &[("(8, 8)", "(9, 9)"), ("{", "{\"2\": (hazard: true), "), ("1,", "1, columns: 4,")],
    );
    let parts = ["columns: 4", "(1.0, 0.0), (8.0, 0.0), (9.0, 9.0)", "ladder: true, hazard: true"];
    assert_has(&clean(base, &ours, &theirs), &parts);
    let [ours, theirs] =
        ["(8, 8), (0, 8)", "(8, 8), (4, 9)"].map(|it| edited(base, &[("(8, 8)", it)]));
    assert_eq!(questions(&merge(base, &ours, &theirs)).len(), 1);
}

#[test]
fn takes_merge_by_line() {
    let base = r#"(version: 1, scene: "scenes/a.ron", steps: 50, hold: ["left:0..9"], expect: [(step: 9, won: true)])"#;
    let ours = edited(
        base,
        &[("0..9\"", "0..9\", \"up:1..2\""), ("steps", "set: {\"a.b\": \"1\"}, steps")],
    );
    let theirs = edited(base, &[("0..9", "0..8"), ("true)", "true), (step: 40, won: false)")]);
    assert_has(
        &clean(base, &ours, &theirs),
        &["\"a.b\": \"1\"", "\"left:0..8\", \"up:1..2\"", "step: 40"],
    );
    conflicting(
        base,
        &edited(base, &[("0..9", "0..7")]),
        &theirs,
        &["Hold › number 1: \"left:0..7\" | \"left:0..8\""],
    );

    let shorter = merge(base, &edited(base, &[("50", "20")]), &theirs);
    assert!(questions(&shorter)[0].contains("step 40 is past the take's end"));
    assert!(!shorter.with_marks().unwrap().conflicts.is_empty());
}

#[test]
fn settings_merge_but_two_new_layers_cannot_share_a_number() {
    let base = r#"(version: 1, actions: [(name: "jump", keys: ["Space"])])"#;
    let ours = edited(
        base,
        &[("])]", "]), (name: \"dash\")]"), ("1,", "1, layers: [\"World\", \"Ice\"],")],
    );
    let theirs = edited(base, &[("[(", "[(name: \"duck\"), ("), ("\"Space\"", "\"Space\", \"Z\"")]);
    let actions = "( name: \"duck\", ), ( name: \"jump\", keys: [ \"Space\", \"Z\", ], ), ( name: \"dash\", )";
    assert_has(&clean(base, &ours, &theirs), &["\"Ice\"", actions]);
    conflicting(
        base,
        &ours,
        &ours.replace("Ice", "Tar"),
        &["Layers › number 2: \"Ice\" | \"Tar\""],
    );
}

#[test]
fn a_broken_version_or_another_kind_of_file_is_an_error() {
    let good = Input { name: "ours", text: "(version: 1, nodes: {\"1\": ()})" };
    for (text, said) in [
        ("(version: 1, nodes: {\n\"1\": (scale: 3)})", "theirs:2:14: `scale` takes"),
        ("(version: 2)", "theirs:1:11: a newer Belfry"),
        ("(version: 1, tiles: {})", "theirs: this is a tileset, and ours is a scene"),
        ("", "theirs:1:1: the file is empty"),
    ] {
        let error = Merge::new(good, good, Input { name: "theirs", text }).unwrap_err().to_string();
        assert!(error.starts_with(said), "{error}");
    }
}
