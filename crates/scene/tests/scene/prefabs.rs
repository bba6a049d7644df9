use belfry_reflect::Value;
use belfry_scene::{
    Owner,
    components::{Collider, ComponentKind, Signal, Sprite},
};
use glam::dvec2;

use crate::*;

const LEVER: &str = "scenes/lever.ron";

fn lever() -> String {
    let root = r#"name: "lever", components: {
        "SpriteComponent": (texture: "art/lever.png"),
        "SignalComponent": (connections: [(signal: "on", to: Node("b"))]),
        "Lever": (delay: 2),
    }"#;
    let bulb = r#"name: "bulb", parent: "a", position: (0, -8), components: {
        "ColliderComponent": (material: (friction: 0.5)),
    }"#;
    scene_file(&[("a", root), ("b", bulb)])
}

/// A root with an instance of `prefab` under each name.
fn holding(prefab: &str, names: &[&str]) -> String {
    let instance = |(id, name): (u32, &&str)| {
        (format!("{id:x}"), format!(r#"name: "{name}", parent: "1", prefab: "{prefab}""#))
    };
    let instances: Vec<_> = (2..).zip(names).map(instance).collect();
    let nodes = instances.iter().map(|(id, fields)| (id.as_str(), fields.as_str()));
    scene_file(&Vec::from_iter([("1", r#"name: "root""#)].into_iter().chain(nodes)))
}

fn two_levers() -> Folder {
    Folder::with(&[(SCENE, &holding(LEVER, &["east", "west"])), (LEVER, &lever())])
}

#[test]
fn each_instance_is_wired_to_its_own_parts_and_saves_none_of_them() {
    let folder = two_levers();
    let document = folder.load();
    for name in ["east", "west"] {
        let to = node(&document, name).get::<Signal>().unwrap().connections[0].to;
        assert_eq!(to, document.scene.find(&format!("{name}/bulb")).ok());
    }
    folder.save(&document);
    assert!(!folder.text(SCENE).contains("overrides") && !folder.text(SCENE).contains("bulb"));
}

#[test]
fn every_kind_of_override_comes_back() {
    let folder = two_levers();
    let original = folder.load();
    for assignment in [
        "east.rotation=1.5",
        "east.visible=false",
        "east.sprite.texture=none",
        "east.sprite.texture=art/other.png",
        "east.sprite.tint=#10203040",
        "east.sprite.flip.y=true",
        "east.sprite.draw_mode=tiled",
        "east.sprite.sort_layer=-3",
        "east.signal.connections=[]",
        "east.signal.connections.0.to=west/bulb",
        "east.signal.connections.0.to=none",
        "east/bulb.name=lamp",
        "east/bulb.position=0,0",
        "east/bulb.collider.layer=Nothing",
        "east/bulb.collider.exclude_layers=Everything",
        "east/bulb.collider.outline=[(0, 0), (1, 0), (0, 1)]",
        "east/bulb.collider.material=none",
        "east/bulb.collider.material.friction=1",
    ] {
        let mut document = original.clone();
        set(&mut document, assignment);
        folder.save(&document);
        assert_eq!(folder.text(SCENE).matches("overrides").count(), 1, "{assignment}");
    }
    let edits: [fn(&mut Node); 6] = [
        |node| node.remove(&ComponentKind::Sprite.into()),
        |node| node.put(Collider { material: Some(Default::default()), ..Collider::default() }),
        |node| node.add(&Owner::Script("Alarm".into())),
        |node| {
            node.set_extra_field(&Owner::Script("Lever".into()).at("delay"), Some(Value::Int(3)))
        },
        |node| node.set_extra_field(&Owner::Script("Lever".into()).at("delay"), None),
        |node| {
            node.set_extra_field(
                &Owner::Script("Lever".into()).at("word"),
                Some(Value::Text("a".into())),
            )
        },
    ];
    for edit in edits {
        let mut document = original.clone();
        edit(node_mut(&mut document, "east"));
        folder.save(&document);
    }
}

#[test]
fn a_changed_prefab_reaches_nested_instances_and_leaves_their_overrides() {
    let folder = Folder::with(&[
        (SCENE, &holding("scenes/room.ron", &["attic", "hall"])),
        ("scenes/room.ron", &holding(LEVER, &["lever"])),
        (LEVER, &lever()),
    ]);
    let mut document = folder.load();
    set(&mut document, "attic/lever.sprite.size=1,2");
    document
        .scene
        .add(document.scene.find("attic/lever/bulb").unwrap(), Node::new("moth"))
        .unwrap();
    folder.save(&document);

    let (saved, mut prefab) = (document.clone(), document.prefabs()[&path(LEVER)].clone());
    prefab.node_mut(prefab.root()).unwrap().get_mut::<Sprite>().unwrap().size = dvec2(5.0, 5.0);
    prefab.add(prefab.root(), Node::new("spring")).unwrap();
    document.set_prefab(path(LEVER), prefab).unwrap();
    let size = |name| node(&document, name).get::<Sprite>().unwrap().size;
    assert_eq!([size("attic/lever"), size("hall/lever")], [dvec2(1.0, 2.0), dvec2(5.0, 5.0)]);
    assert!(document.scene.find("hall/lever/spring").is_ok());
    assert!(document.scene.find("attic/lever/bulb/moth").is_ok());
    assert_eq!(document.changed_files(&saved), [path(LEVER)]);
    folder.save(&document);
}

#[test]
fn overrides_and_children_wait_for_a_prefab_or_a_part_that_is_missing() {
    let folder = two_levers();
    let mut whole = folder.load();
    set(&mut whole, "east.sprite.flip.x=true");
    set(&mut whole, "east/bulb.collider.one_way=true");
    whole.scene.add(whole.scene.find("east/bulb").unwrap(), Node::new("moth")).unwrap();
    folder.save(&whole);
    let text = folder.text(SCENE);

    folder.put(LEVER, scene_file(&[("a", "")]));
    assert_eq!(folder.load().file_text(&path(SCENE)).unwrap(), text);

    std::fs::remove_file(folder.project.file(&path(LEVER))).unwrap();
    let Loaded { mut document, errors } = folder.try_load().unwrap();
    assert_eq!(errors, [FileError::new(LEVER, "the file is missing")]);
    assert_eq!(document.file_text(&path(SCENE)).unwrap(), text);

    folder.put(LEVER, lever());
    folder.project.load_prefab(&mut document, &path(LEVER)).unwrap();
    assert_eq!(document, whole);
}

#[test]
fn a_move_is_followed_inside_overrides_that_are_waiting() {
    let folder = two_levers();
    let mut document = folder.load();
    set(&mut document, "east.sprite.texture=art/gold.png");
    folder.save(&document);
    folder.put(LEVER, "broken");
    let mut document = folder.try_load().unwrap().document;
    document.follow_move(&path("art"), &path("pictures"));
    assert!(document.file_text(&path(SCENE)).unwrap().contains("\"pictures/gold.png\""));
}

#[test]
fn prefabs_that_hold_each_other_are_reported_and_saving_adds_no_overrides() {
    let with_sprite =
        |text: String| text.replace(r#""root""#, r#""root", components: {"SpriteComponent": ()}"#);
    for inner in ["scenes/hen.ron", "scenes/egg.ron", SCENE] {
        let folder = Folder::with(&[
            (SCENE, &holding("scenes/hen.ron", &["a"])),
            ("scenes/hen.ron", &with_sprite(holding("scenes/egg.ron", &["b"]))),
            ("scenes/egg.ron", &with_sprite(holding(inner, &["c"]))),
        ]);
        let Loaded { document, errors } = folder.try_load().unwrap();
        assert_eq!(errors.len(), 1);
        assert!(errors[0].to_string().starts_with("scenes/egg.ron: it holds"), "{errors:?}");
        for file in document.files() {
            assert!(
                !document.file_text(&file).unwrap().contains("overrides"),
                "{file} with {inner}"
            );
        }
    }
}

#[test]
fn prefabs_nested_too_deep_or_multiplied_too_far_are_refused() {
    let chain = |depth: usize, names: &[&str]| {
        let folder = Folder::with(&[(SCENE, &holding("scenes/1.ron", names))]);
        for level in 1..depth {
            folder.put(
                &format!("scenes/{level}.ron"),
                holding(&format!("scenes/{}.ron", level + 1), names),
            );
        }
        folder.put(&format!("scenes/{depth}.ron"), scene_file(&[("1", "")]));
        folder.try_load().and_then(Loaded::whole).map(|document| document.scene.node_count())
    };
    assert_eq!(chain(32, &["a"]), Ok(33));
    assert!(chain(33, &["a"]).unwrap_err().cause.contains("limit of 32"));
    assert!(chain(2, &["a"; 1001]).unwrap_err().cause.contains("limit of 1000000 nodes"));
}
