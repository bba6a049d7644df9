use std::{fmt::Write, path::Path};

use belfry_scene::{AssetKind, Node, NodeId, Place, Project, components::Sprite};

use crate::*;

const FROM_A_LATER_VERSION: &str = r#"(
    version: 1,
    weather: Rain,
    nodes: {
        "0000000000000001": (
            name: "root",
            mood: "grim",
        ),
        "0000000000000002": (
            name: "lamp",
            parent: "0000000000000001",
            order: 0,
            components: {
                "LightComponent": (
                    reach: 3,
                    falls_on: Node("0000000000000001"),
                    curve: Bezier(0.1, 0.9),
                ),
                "SpriteComponent": (
                    texture: "art/missing.png",
                    flip: (
                        x: true,
                        z: true,
                    ),
                    glow: 0.5,
                ),
            },
        ),
    },
)
"#;

#[test]
fn loading_and_saving_this_repositorys_own_project_changes_no_byte() {
    let project = Project::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    let scenes = project.files_of(AssetKind::Scene);
    assert!(scenes.contains(&path("scenes/tower.ron")));
    for scene in scenes {
        let document = project.load(&scene).unwrap().whole().unwrap();
        for file in document.files() {
            // Git may have given the working copy Windows line endings.
            let on_disk = project.read_text(&file).unwrap().replace("\r\n", "\n");
            assert_eq!(document.file_text(&file).unwrap(), on_disk, "{file}");
        }
    }
}

#[test]
fn unknown_components_and_fields_outlive_an_edit() {
    let folder = Folder::with(&[(SCENE, FROM_A_LATER_VERSION)]);
    let mut document = folder.load();
    folder.save(&document);
    assert_eq!(folder.text(SCENE), FROM_A_LATER_VERSION);
    set(&mut document, "lamp.sprite.texture=art/lamp.png");
    folder.save(&document);
    assert_eq!(folder.text(SCENE), FROM_A_LATER_VERSION.replace("missing.png", "lamp.png"));
}

#[test]
fn line_endings_and_byte_order_marks_change_nothing() {
    let text = FROM_A_LATER_VERSION.replace("grim", "sévère");
    let folder = Folder::with(&[(SCENE, &text)]);
    let clean = folder.load();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        folder.put(SCENE, bytes);
        assert_eq!(folder.load(), clean);
    }
    folder.put(SCENE, text.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    let error = folder.try_load().unwrap_err().to_string();
    assert_eq!(error, "scenes/a.ron: line 7 is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn errors_have_their_file_and_line() {
    for (right, wrong, line, cause) in [
        ("version: 1", "version: 2", 2, "a newer Belfry"),
        ("x: true", "x: 1", 22, "`flip.x` takes true or false"),
        ("order: 0,", "order: 0", 13, "comma"),
        ("order: 0,", "order: \"first\",", 12, "integer"),
        ("\"0000000000000002\"", "\"lamp\"", 9, "not a node id"),
        ("\"0000000000000002\"", "\"1\"", 9, "two nodes have the id"),
        ("\"LightComponent\"", "\"SpriteComponent\"", 19, "given twice"),
        ("art/missing.png", "../secret.png", 20, "not a path inside the project"),
        ("            order", "<<<<<<< ours\n            order", 12, "conflict mark"),
        ("order: 0,", "overrides: {\"scale\": (2, 2)},", 9, "no `prefab`"),
        ("nodes:", "layers:", 1, "not a scene"),
    ] {
        let folder = Folder::with(&[(SCENE, &FROM_A_LATER_VERSION.replace(right, wrong))]);
        let error = folder.try_load().unwrap_err().to_string();
        assert!(error.starts_with(&format!("scenes/a.ron:{line}:")), "{wrong}: {error}");
        assert!(error.contains(cause), "{wrong}: {error}");
    }
}

#[test]
fn orphans_and_cycles_hang_on_the_root_and_keep_their_parents_in_the_file() {
    let text = scene_file(&[
        ("1", r#"name: "below_cycle", parent: "5""#),
        ("2", r#"name: "root""#),
        ("3", r#"name: "orphan", parent: "99""#),
        ("4", r#"name: "hen", parent: "5""#),
        ("5", r#"name: "egg", parent: "4""#),
        ("6", r#"name: "own_parent", parent: "6""#),
    ]);
    let folder = Folder::with(&[(SCENE, &text)]);
    let mut document = folder.load();
    assert_eq!(document.scene.subtree(NodeId(2)).count(), 6);
    assert_eq!(document.scene.path(NodeId(3)), "root/orphan");
    assert_eq!(document.scene.parent(NodeId(1)), Some(NodeId(5)));
    folder.save(&document);
    for parent in ["04", "05", "06", "99"] {
        assert!(folder.text(SCENE).contains(&format!("parent: \"00000000000000{parent}\"")));
    }
    document.scene.move_to(NodeId(3), Place::Inside(NodeId(6))).unwrap();
    folder.save(&document);
    assert!(!folder.text(SCENE).contains("0099"));
}

#[test]
fn siblings_with_extreme_orders_can_be_added_to_and_saved() {
    for (low, high) in [(i32::MIN.into(), i32::MAX.into()), (i64::MIN, i64::MAX)] {
        let [low, high] = [low, high].map(|order: i64| format!("parent: \"1\", order: {order}"));
        let folder = Folder::with(&[(SCENE, &scene_file(&[("1", ""), ("4", &low), ("5", &high)]))]);
        let mut document = folder.load();
        let places = [Place::Before(NodeId(4)), Place::After(NodeId(4)), Place::After(NodeId(5))];
        for (id, place) in [2, 7, 6].into_iter().zip(places) {
            document.scene.insert(NodeId(id), place, Node::default()).unwrap();
        }
        folder.save(&document);
        assert!(document.scene.children(NodeId(1)).eq([2, 4, 7, 5, 6].map(NodeId)));
    }
}

/// Work that grew with the square of the nodes, or recursed, would never get to the end of this.
#[test]
fn fifty_thousand_nodes_load_side_by_side_and_inside_each_other() {
    let mut text = String::from("(version: 1, nodes: {\n\"0\": (),\n");
    for id in 1..50_000_u64 {
        let parent = if id % 500 == 1 { 0 } else { id - 1 };
        let sprite = r#""SpriteComponent": (texture: "art/a.png", size: (8.0, 8.5))"#;
        let fields = format!("name: \"n{id}\", parent: \"{parent:x}\", components: {{{sprite}}}");
        writeln!(text, "\"{id:x}\": ({fields}),").unwrap();
    }
    let document = Folder::with(&[(SCENE, &(text + "})"))]).load();
    assert_eq!(document.scene.all::<Sprite>().count(), 49_999);
    assert_eq!(document.scene.lineage(NodeId(49_999)).count(), 500);
    assert_eq!(
        document.file_text(&document.path).unwrap().matches("size: (8.0, 8.5)").count(),
        49_999
    );
}
