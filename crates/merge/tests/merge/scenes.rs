use crate::*;

const BASE: &str = r#"(version: 1, nodes: {
"1": (name: "room"),
"2": (name: "shelf", parent: "1", order: 0),
"3": (name: "cup", parent: "2", order: 0, components: {
    "SpriteComponent": (flip: (x: true)),
    "ColliderComponent": (material: (friction: 0.25)),
    "SignalComponent": (connections: [(to: Node("2"))]),
}),
"4": (name: "door", parent: "1", order: 1000),
"5": (name: "box", parent: "1", order: 2000, prefab: "scenes/box.ron", overrides: {"AreaComponent": true}),
})"#;

fn with(edits: &[(&str, &str)]) -> String {
    edited(BASE, edits)
}

fn with_node(node: &str) -> String {
    BASE.replace("\"4\": (", &format!("{node},\n\"4\": ("))
}

fn without_shelf() -> String {
    BASE[..BASE.find("\"2\": (").unwrap()].to_owned() + &BASE[BASE.find("\"4\": (").unwrap()..]
}

#[test]
fn different_fields_of_one_node_merge() {
    let ours = with(&[("\"cup\"", "\"mug\""), ("flip: (x: true)", "")]);
    let theirs = with(&[("\"cup\"", "\"cup\", rotation: 1"), ("x: true", "x: true, y: true")]);
    assert_has(
        &clean(BASE, &ours, &theirs),
        &["name: \"mug\", rotation: 1.0,", "flip: ( y: true, )"],
    );

    let add = |fields| with(&[("order: 1000", &format!("order: 1000, components: {{{fields}}}"))]);
    let ours = add(r#""ColliderComponent": (one_way: true)"#);
    let theirs = add(r#""ColliderComponent": (size: (3, 4)), "Glow": ()"#);
    assert_has(&clean(BASE, &ours, &theirs), &["size: (3.0, 4.0)", "one_way: true", "\"Glow\""]);
}

#[test]
fn one_field_changed_by_both_is_all_that_goes_between_the_marks() {
    let ours = with(&[("\"door\"", "\"gate\", position: (1, 2)")]);
    let theirs = with(&[("\"door\"", "\"door\", position: (1, 3), visible: false")]);
    conflicting(BASE, &ours, &theirs, &["door › Position: (1.0, 2.0) | (1.0, 3.0)"]);
    let text = squeezed(&merge(BASE, &ours, &theirs).with_marks().unwrap().text);
    let marks = "name: \"gate\", <<<<<<< ours (belfry merge) position: (1.0, 2.0), ======= \
                 position: (1.0, 3.0), >>>>>>> theirs visible: false,";
    assert_has(&text, &[marks]);
    assert_has(&clean(BASE, &ours, &ours.replace("(1, 2)", "[1.0, 2]")), &["(1.0, 2.0)"]);
}

#[test]
fn removing_what_the_other_side_changed_is_a_conflict() {
    let rougher = with(&[("0.25", "0.75")]);
    let [ours, theirs] =
        conflicting(BASE, &without_shelf(), &rougher, &["shelf: deleted | changed cup in it"]);
    assert!(!ours.contains("shelf") && !ours.contains("cup"));
    assert_has(&theirs, &["shelf", "0.75"]);
    assert!(!clean(BASE, &without_shelf(), &with(&[("door", "gate")])).contains("cup"));

    let unticked = with(&[("material: (friction: 0.25)", "")]);
    conflicting(BASE, &unticked, &rougher, &["cup › Collider › Material: None | (friction: 0.75)"]);
    let removed = with(&[("\"ColliderComponent\": (material: (friction: 0.25)),", "")]);
    assert_eq!(questions(&merge(BASE, &removed, &rougher)).len(), 1);

    let removed = with(&[("\"AreaComponent\": true", "")]);
    let resized = with(&[("true})", "true, \"AreaComponent.size\": (1, 1)})")]);
    let [ours, theirs] =
        conflicting(BASE, &removed, &resized, &["box › AreaComponent: removed | changed"]);
    assert!(!ours.contains("Area"));
    assert_has(&theirs, &["\"AreaComponent\": true, \"AreaComponent.size\""]);
}

#[test]
fn a_node_added_or_moved_under_a_deleted_one_is_a_conflict() {
    let added = with_node(r#""9": (name: "spoon", parent: "3")"#);
    let [ours, theirs] =
        conflicting(BASE, &added, &without_shelf(), &["shelf: put spoon in it | deleted"]);
    assert_has(&ours, &["shelf", "cup", "spoon"]);
    assert!(!theirs.contains("spoon"));

    let moved = with(&[("parent: \"1\", order: 1000", "parent: \"3\", position: (5, 5)")]);
    let [ours, _] =
        conflicting(BASE, &without_shelf(), &moved, &["shelf: deleted | put door in it"]);
    assert_has(&ours, &["name: \"door\", parent: \"01\", order: 1000"]);
}

#[test]
fn moves_that_make_a_ring_are_a_conflict() {
    let ours = with(&[("parent: \"1\", order: 1000", "parent: \"2\", order: 7")]);
    let theirs = with(&[("\"shelf\", parent: \"1\"", "\"shelf\", parent: \"4\"")]);
    let asked = "shelf and door would be inside each other: shelf in room, door in shelf | shelf in door, door in room";
    let [ours, theirs] = conflicting(BASE, &ours, &theirs, &[asked]);
    assert_has(&ours, &["\"shelf\", parent: \"01\"", "\"door\", parent: \"02\", order: 7"]);
    assert_has(&theirs, &["\"shelf\", parent: \"04\"", "\"door\", parent: \"01\", order: 1000"]);
}

#[test]
fn siblings_keep_each_sides_order() {
    let (first, last) =
        (with(&[("order: 1000", "order: -5")]), with(&[("order: 1000", "order: 3000")]));
    conflicting(
        BASE,
        &first,
        &last,
        &["door › Place in the tree: first in room | in room, after box"],
    );
    assert_has(&clean(BASE, &first, &with(&[("order: 1000", "order: -9")])), &["order: -5"]);
    // One side only renumbered it.
    assert_has(&clean(BASE, &with(&[("order: 1000", "order: 1001")]), &last), &["order: 3000"]);
    let [a, b] = ["a", "b"].map(|id| with_node(&format!("\"{id}\": (parent: \"1\", order: 3000)")));
    assert_has(&clean(BASE, &a, &b), &["\"0a\"", "\"0b\""]);
}

#[test]
fn the_rows_of_a_list_merge() {
    let row = "(to: Node(\"2\"))";
    let ours = with(&[(row, "(to: Node(\"2\")), (to: Node(\"4\"))")]);
    let theirs = with(&[(row, "(to: Node(\"2\")), (to: Node(\"5\"))")]);
    let rows = "( to: Node(\"02\"), ), ( to: Node(\"04\"), ), ( to: Node(\"05\"), )";
    assert_has(&clean(BASE, &ours, &theirs), &[rows]);
    let [ours, theirs] = ["4", "5"].map(|id| with(&[(row, &row.replace('2', id))]));
    conflicting(BASE, &ours, &theirs, &["cup › Signal › Connections › number 1 › To: door | box"]);
}

#[test]
fn comments_merge_and_never_conflict() {
    let base = with(&[("\"4\": (", "// Old.\n// Kept.\n\"4\": (")]);
    let ours =
        edited(&base, &[("// Old.\n", ""), ("name: \"door\",", "name: \"door\", // Ours.\n")]);
    let theirs = edited(
        &base,
        &[("\"door\",", "\"gate\", // Theirs.\n"), ("(version", "// Top.\n(version")],
    );
    let merged = clean(&base, &ours, &theirs);
    assert_has(
        &merged,
        &["// Top. (", "), // Kept. \"04\": ( // Theirs. name: \"gate\", // Ours."],
    );
}

#[test]
fn a_scene_that_both_added_merges_only_if_it_is_the_same_scene() {
    let merged = clean(
        "",
        &with(&[("\"door\"", "\"door\", visible: false")]),
        &with_node("\"9\": (parent: \"1\")"),
    );
    assert_has(&merged, &["visible: false", "\"09\""]);
    let asked = "The whole file (the two have too little in common): our version | their version";
    conflicting("", BASE, "(version: 1, nodes: {\"7\": ()})", &[asked]);
}
