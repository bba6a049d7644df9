//! People's comments stay through a save; the first release's padding doesn't.

use belfry_scene::{
    NodeId, Place, Settings,
    components::Collider,
    tiles::{Cell, Tilemap, Tileset},
};
use glam::ivec2;

use crate::*;

const COMMENTED: &str = r#"// The first room.
/* Two
   lines. */
( // Opens.
    version: 1,
    // All of them.
    nodes: {
        "0000000000000001": (
            name: "root",
        ),
        // The lamp.
        "0000000000000002": ( // Don't move it.
            name: "lamp", // Scripts find it.
            // Upright, on purpose.
            rotation: 0.0,
            parent: "0000000000000001",
            order: 0,
            components: {
                // Solid.
                "ColliderComponent": (
                    // As wide as the door.
                    size: (8.0, 9.0),
                    // Nothing else.
                ),
                "Glow": (
                    curve: Bezier(
                        0.1, // Slow at first.
                        0.9,
                    ),
                ), // A script.
            },
        ),
        // An instance.
        "0000000000000003": (
            name: "box",
            parent: "0000000000000001",
            order: 1000,
            prefab: "scenes/box.ron",
            overrides: {
                // Unseen.
                "visible": false,
            },
        ),
        // More to come.
    },
) // Closes.
// The end.
"#;

fn commented() -> Folder {
    let prefab = "(version: 1, nodes: {\n// The prefab's own.\n\"1\": (),\n})";
    Folder::with(&[(SCENE, COMMENTED), ("scenes/box.ron", prefab)])
}

#[test]
fn a_commented_scene_is_saved_as_it_was() {
    let folder = commented();
    for text in [COMMENTED.into(), COMMENTED.replace('\n', "\r\n")] {
        folder.put(SCENE, text);
        folder.save(&folder.load());
        assert_eq!(folder.text(SCENE), COMMENTED);
    }
}

#[test]
fn comments_follow_their_nodes_and_fields_through_edits() {
    let folder = commented();
    let mut document = folder.load();
    set(&mut document, "lamp.rotation=2");
    set(&mut document, "lamp.name=torch");
    node_mut(&mut document, "torch").put(Collider::default());
    document.scene.insert(NodeId(0), Place::Inside(NodeId(1)), Node::new("new")).unwrap();
    document.scene.move_to(NodeId(2), Place::Inside(NodeId(0))).unwrap();
    document.scene.remove(NodeId(3)).unwrap();
    folder.save(&document);
    let text = folder.text(SCENE).split_whitespace().collect::<Vec<_>>().join(" ");
    for kept in [
        "// The lamp. \"0000000000000002\": ( // Don't move it. name: \"torch\", // Scripts",
        "// Upright, on purpose. rotation: 2.0,",
        "// As wide as the door. size: (",
        "// More to come. }",
    ] {
        assert!(text.contains(kept), "{kept}: {text}");
    }
    assert!(!text.contains("An instance"));
}

#[test]
fn a_comment_whose_value_is_gone_stays_where_it_was() {
    let folder = commented();
    let mut document = folder.load();
    set(&mut document, "box.visible=true");
    node_mut(&mut document, "lamp").components.remove(0);
    let text = document.file_text(&document.path).unwrap();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("{ // Solid. // As wide as the door. // Nothing else. \"Glow\""),
        "{text}"
    );
    assert!(words.contains("box.ron\", // Unseen. ),"), "{text}");
}

#[test]
fn a_comment_anywhere_is_kept_once_and_then_stays_put() {
    let plain = r#"( version : 1 , later : { 1 : Some ( [ ] ) } , nodes : { "1" : ( ) , "2" : (
        parent : "1" , scale : [ 1 , 1 ] , position : ( 3 , 4 ) , components : { "ColliderComponent" :
        ( mask : [ 0 , 2 ] , material : Some( ( friction : 0.25 ) ) ) , "Glow" : ( at : Node( "1" ) ) } ) } )"#;
    let words = Vec::from_iter(plain.split_whitespace());
    let reformat = |text: &str| {
        let document = Folder::with(&[(SCENE, text)]).load();
        document.file_text(&document.path).unwrap()
    };
    for at in 0..=words.len() {
        for note in ["// note\n", "\n// note\n", "/* note */"] {
            let text = [&words[..at], &[note], &words[at..]].concat().join(" ");
            let saved = reformat(&text);
            assert_eq!(saved.matches("note").count(), 1, "{text}\n{saved}");
            assert_eq!(reformat(&saved), saved, "{text}");
        }
    }
}

#[test]
fn comments_follow_layers_rows_tiles_and_the_items_of_lists() {
    let squeezed = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let map = "(version: 1, layers: [\n// Back.\n(name: \"a\", rows: [\n// Roof.\n(0, 0, \"1\"),\n\
               (5, 0, \"2\"), // Floor.\n]),\n(name: \"b\"), // Front.\n])";
    let mut map = Tilemap::from_text("", map).unwrap();
    map.layers[0].name = "c".into();
    for y in [-1, 0, 3, 5] {
        map.layers[0].cells.set(ivec2(0, y), Cell::new(0, 7).unwrap());
    }
    map.layers.reverse();
    let layers = "[ ( // Front. name: \"b\", rows: [ ], ), // Back. ( name: \"c\", rows: [ (-1, 0, \"7\"), \
                  // Roof. (0, 0, \"7\"), (3, 0, \"7\"), (5, 0, \"7\"), // Floor. ], ), ], )";
    assert!(squeezed(map.to_text()).ends_with(layers), "{}", map.to_text());

    let tileset = "(version: 1, tiles: {\n// Sharp.\n\"4\": (hazard: true),\n})";
    let mut tileset = Tileset::from_text("", tileset).unwrap();
    tileset.tiles.entry(2).or_default().ladder = true;
    assert!(squeezed(tileset.to_text()).contains("), // Sharp. \"4\": ( hazard"));

    let settings =
        "(version: 1, actions: [(name: \"a\"),\n// Second.\n(name: \"b\", keys: [\"B\"])])";
    let mut settings = Settings::from_text(settings).unwrap();
    settings.actions.reverse();
    settings.actions[0].keys.clear();
    assert!(squeezed(settings.to_text()).contains("[ // Second. ( name: \"b\", ), ( name: \"a\""));
}

#[test]
fn only_the_first_releases_padding_is_dropped() {
    let comments =
        |text: &str| Vec::from_iter(text.split("// ").skip(1).map(|it| it[..4].to_owned()));
    let slots: String = (1..=255).map(|slot| format!("// ff{slot:02x}\n")).collect();
    let first = "// ff00: new nodes go between these lines, so that git can merge them";
    for (padding, kept) in
        [(format!("{first}\n{slots}"), &["mine"][..]), ("// ff12\n".into(), &["mine", "ff12"])]
    {
        let text = format!("(version: 1, nodes: {{\n// mine\n{padding}\"1\": (),\n}})");
        let document = Folder::with(&[(SCENE, &text)]).load();
        assert_eq!(comments(&document.file_text(&document.path).unwrap()), kept);
    }
    let numbers: String = (-64..=128).map(|row| format!("// {row}\r\n")).collect();
    for padding in ["", &numbers] {
        let text =
            format!("(version: 1, layers: [(rows: [\n// 1984\n{padding}(0, 0, \"1\"),\n])])");
        assert_eq!(comments(&Tilemap::from_text("", &text).unwrap().to_text()), ["1984"]);
    }
}
