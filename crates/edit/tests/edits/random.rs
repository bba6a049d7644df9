//! After any edits, undoing all gives the first bytes and redoing all gives the last.

use std::collections::BTreeMap;

use belfry_edit::{EditError, History, clipboard, fields, nodes, prefabs};
use belfry_reflect::{Kind, Value};
use belfry_scene::{
    AssetPath, Color, Document, Layers, Node, NodeId, Owner, Place, Project, carry_over,
    components::ComponentKind, tiles::Cell,
};
use fastrand::Rng;
use glam::{DVec2, IVec2};

fn tower() -> (Project, Document) {
    let project = Project::find(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
    let document =
        project.load(&AssetPath::new("scenes/tower.ron").unwrap()).unwrap().whole().unwrap();
    (project, document)
}

/// What saving would write.
fn bytes(document: &Document) -> BTreeMap<AssetPath, String> {
    document
        .files()
        .into_iter()
        .map(|path| (path.clone(), document.file_text(&path).unwrap()))
        .collect()
}

fn any_value(kind: &Kind, rng: &mut Rng, node: NodeId) -> Value {
    let mut number = || f64::from(rng.i32(-20..400)) / 4.0;
    match kind {
        Kind::Bool | Kind::Optional(_) => Value::Bool(rng.bool()),
        Kind::Int | Kind::Float => Value::Float(number().round()),
        Kind::Vec2 => Value::Vec2(DVec2::new(number(), number())),
        Kind::Text => Value::Text((*rng.choice(&["on", "a \"b\"\n\\", "é/ü"]).unwrap()).into()),
        Kind::Color => Value::Color(Color(rng.u32(..).to_be_bytes())),
        Kind::Layers => Value::Layers(Layers(rng.u32(..8))),
        Kind::Node => Value::Node(node),
        Kind::Asset => Value::None,
        Kind::Choice(choices) => Value::Word(rng.choice(*choices).unwrap().name.into()),
        Kind::Array | Kind::Map => kind.blank(),
        Kind::Any => Value::Float(number()),
        Kind::List(item) => {
            Value::List((0..rng.usize(..4)).map(|_| any_value(item, rng, node)).collect())
        }
        Kind::Group(schema) => Value::Group(
            schema
                .fields
                .iter()
                .map(|field| (field.name.clone(), any_value(&field.kind, rng, node)))
                .collect(),
        ),
    }
}

/// Many of these are refused, as a person's are.
fn any_edit(document: &mut Document, project: &Project, rng: &mut Rng) -> Result<(), EditError> {
    // In the tree's order, because new nodes' ids aren't seeded.
    let all: Vec<NodeId> = document.scene.subtree(document.scene.root()).collect();
    let [a, b, c] = [(); 3].map(|()| *rng.choice(&all).unwrap());
    let (scripts, kind) =
        (Default::default(), Owner::Builtin(*rng.choice(ComponentKind::ALL).unwrap()));
    match rng.u8(..18) {
        0 => drop(nodes::add(&mut document.scene, a, Node::new("new"))?),
        1 => nodes::rename(&mut document.scene, a, "renamed")?,
        2 => nodes::delete(&mut document.scene, &[a])?,
        3 => drop(nodes::duplicate(&mut document.scene, &[a, b])?),
        4 => nodes::reparent(
            &mut document.scene,
            &[a, b],
            rng.choice([Place::Inside, Place::Before, Place::After]).unwrap()(c),
        )?,
        5 => drop(clipboard::paste(document, project, &clipboard::copy(document, &[a, b])?, c)?),
        6 => fields::add_component(document.scene.node_mut(a).unwrap(), &kind, &scripts),
        7 => document.scene.node_mut(a).unwrap().remove(&kind),
        8 => drop(prefabs::make(
            document,
            &[a, b],
            &AssetPath::new(&format!("scenes/prefabs/p{}.ron", rng.u32(..)))?,
        )?),
        9 => drop(prefabs::place(
            document,
            project,
            &rng.choice(document.prefabs().keys().cloned().collect::<Vec<_>>()).unwrap(),
            a,
        )?),
        10 => prefabs::apply(document, a, |_| true)?,
        11 => {
            if rng.bool() {
                prefabs::revert(document, a)
            } else {
                prefabs::unpack(document, a)
            }
        }
        12 => {
            let map = document.tilemap_mut(&AssetPath::new("art/stone.tilemap.ron")?).unwrap();
            map.layers[0].cells.set(
                IVec2::new(rng.i32(-40..40), rng.i32(-40..140)),
                Cell::new(0, rng.u32(..47)).unwrap(),
            );
        }
        _ => {
            let owners = document
                .scene
                .node(a)
                .unwrap()
                .components
                .iter()
                .map(|component| component.owner());
            let owner = rng.choice(owners.chain([Owner::Node]).collect::<Vec<_>>()).unwrap();
            let (path, field) = rng
                .choice(owner.schema(&scripts).map_err(|unknown| unknown.to_string())?.paths())
                .unwrap();
            fields::set(
                &mut document.scene,
                &[a],
                &owner.at(path),
                &any_value(&field.kind, rng, b),
                &scripts,
                |_| None,
            )?;
        }
    }
    Ok(())
}

fn edited(seed: u64) -> (Document, History) {
    let ((project, first), mut rng) = (tower(), Rng::with_seed(seed));
    let mut history = History::new(first.clone());
    for _ in 0..40 {
        let before = history.document().clone();
        if history.change("edit", |now| any_edit(&mut now.document, &project, &mut rng)).is_err() {
            assert_eq!(
                *history.document(),
                before,
                "seed {seed}: a refused edit changed something"
            );
        }
        match rng.u8(..10) {
            0 => history.undo(),
            1 => _ = history.cancel(),
            2 => {}
            _ => history.commit(),
        }
    }
    history.commit();
    let steps = history.names().len();
    history.go_to(steps);
    (first, history)
}

#[test]
fn undoing_all_gives_the_first_bytes_and_redoing_all_the_last() {
    for seed in 0..25 {
        let (first, mut history) = edited(seed);
        let (last, steps) = (bytes(history.document()), history.done());
        assert_ne!(last, bytes(&first));
        (0..steps).for_each(|_| history.undo());
        assert_eq!(bytes(history.document()), bytes(&first), "seed {seed}");
        (0..steps).for_each(|_| history.redo());
        assert_eq!(bytes(history.document()), last, "seed {seed}");
    }
}

/// What each node is and where it hangs, in the tree's order.
fn tree(document: &Document) -> Vec<(NodeId, Option<NodeId>, String)> {
    let scene = &document.scene;
    let describe = |node: &Node| {
        let mut differences = node.differences(&Node::default());
        differences.sort_by(|a, b| a.0.cmp(&b.0));
        format!("{differences:?}")
    };
    scene
        .subtree(scene.root())
        .map(|id| (id, scene.parent(id), describe(scene.node(id).unwrap())))
        .collect()
}

#[test]
fn whatever_was_edited_comes_back_whole_from_its_file() {
    for seed in 100..125 {
        let document = edited(seed).1.document().clone();
        let text = document.scene_text(&document.scene);
        let mut loaded = document.clone();
        loaded.scene = document.scene_from_text("saved", &text).unwrap();
        assert_eq!(loaded.scene_text(&loaded.scene), text, "seed {seed}");
        for (was, now) in tree(&document).into_iter().zip(tree(&loaded)) {
            assert_eq!(now, was, "seed {seed}");
        }
    }
}

#[test]
fn edits_carried_over_to_the_first_document_give_the_last() {
    for seed in 200..215 {
        let (first, history) = edited(seed);
        let mut carried = first.clone();
        carry_over(&first, history.document(), &mut carried);
        for (now, wanted) in tree(&carried).into_iter().zip(tree(history.document())) {
            assert_eq!(now, wanted, "seed {seed}");
        }
        assert_eq!(carried.scene.node_count(), history.document().scene.node_count());
        assert_eq!(carried.tilemaps, history.document().tilemaps);
    }
}
