use crate::*;

const BASE: &str = r#"(version: 1, tilesets: ["a.tileset.ron", "b.tileset.ron"], layers: [
(name: "back", rows: [(0, 0, "1*6"), (1, 0, "2")]),
(name: "front", rows: [(0, 0, "1:3")]),
])"#;

fn with(edits: &[(&str, &str)]) -> String {
    edited(BASE, edits)
}

#[test]
fn different_cells_of_one_row_merge() {
    let ours = with(&[("(0, 0, \"1*6\")", "(0, -2, \"7x . 1*5\")"), (", (1, 0, \"2\")", "")]);
    let theirs = with(&[("1*6", "1 9 1*4 .*1000 8"), ("\"2\"", "\"2 4\"")]);
    assert_has(
        &clean(BASE, &ours, &theirs),
        &["(0, -2, \"7x . 1 9 1*3 .*1001 8\"), (1, 1, \"4\"),"],
    );
}

#[test]
fn one_cell_painted_by_both_is_a_conflict_and_the_rest_of_its_row_merges() {
    let (ours, theirs) = (with(&[("1*6", "5 1 7 1*3")]), with(&[("1*6", "1*2 . 1*2 6")]));
    let [ours, theirs] =
        conflicting(BASE, &ours, &theirs, &["Layers › back › Row 0, column 2: tile 7 | empty"]);
    assert_has(&ours, &["\"5 1 7 1*2 6\""]);
    assert_has(&theirs, &["\"5 1 . 1*2 6\""]);
}

#[test]
fn cells_keep_their_tilesets_when_both_sides_change_the_list() {
    let list = "\"b.tileset.ron\"";
    let adding =
        |name, row| with(&[(list, &format!("{list}, \"{name}.tileset.ron\"")), ("\"2\"", row)]);
    let merged = clean(BASE, &adding("c", "\"2 2:5\""), &adding("d", "\"2 . 2:5y\""));
    assert_has(&merged, &["\"c.tileset.ron\", \"d.tileset.ron\"", "\"2 2:5 3:5y\""]);
    let merged = clean(BASE, &adding("c", "\"2 2:5\""), &adding("c", "\"2 2:5 2:6\""));
    assert_has(&merged, &["\"c.tileset.ron\", ]", "\"2 2:5 2:6\""]);
    assert_eq!(
        questions(&merge(BASE, &adding("c", "\"2 2:5\""), &adding("d", "\"2 2:5\""))).len(),
        1
    );

    let painted = with(&[("\"2\"", "\"2 1:9\"")]);
    let moved = clean(BASE, &with(&[(list, "\"e.tileset.ron\"")]), &painted);
    assert_has(&moved, &["[ \"a.tileset.ron\", \"e.tileset.ron\", ]", "\"2 1:9\""]);
    let removed = with(&[(", \"b.tileset.ron\"", ""), ("(0, 0, \"1:3\")", "")]);
    assert_has(&clean(BASE, &removed, &painted), &[list, "\"2 1:9\""]);
    assert!(!clean(BASE, &removed, &with(&[("\"2\"", "\"4\"")])).contains(list));
}

#[test]
fn layers_are_followed_through_renames_and_moves() {
    let adding =
        |name| with(&[("(name: \"front\"", &format!("(name: \"{name}\"), (name: \"front\""))]);
    let names = |text: String| {
        Vec::from_iter(text.split("name: \"").skip(1).map(|it| it[..1].to_owned())).concat()
    };
    assert_eq!(names(clean(BASE, &adding("x"), &adding("y"))), "bxyf");

    let front = "(name: \"front\", rows: [(0, 0, \"1:3\")]),";
    let rearranged = with(&[(front, ""), ("(name: \"back\"", &format!("{front} (name: \"sky\""))]);
    let merged = clean(BASE, &rearranged, &with(&[("\"2\"", "\"2 9\"")]));
    assert_has(&merged, &["\"sky\", rows: [ (0, 0, \"1*6\"), (1, 0, \"2 9\")"]);
    assert_eq!(names(merged), "fs");

    // Another layer in the place of a deleted one is not that one.
    let replaced = with(&[(front, "(name: \"water\", rows: [(9, 0, \"4\")]),")]);
    let merge = merge(BASE, &replaced, &with(&[("1:3", "1:3 5")]));
    assert!(questions(&merge)[0].starts_with("Layers › front: removed | "));
    check_marks(&merge);
}
