use std::f64::consts::FRAC_PI_2;

use belfry_scene::{NodeId, Place, Scene, TreeError, components::Collider};
use glam::{DVec2, dvec2};

use crate::*;

fn tower() -> Document {
    let text = scene_file(&[
        ("1", r#"name: "tower""#),
        ("2", r#"name: "loft", parent: "1""#),
        ("3", r#"name: "magnet", parent: "2""#),
        ("4", r#"name: "cellar", parent: "1""#),
        ("5", r#"name: "magnet", parent: "4""#),
        ("6", r#"name: "ice.v2", parent: "4", components: {"ColliderComponent": ()}"#),
    ]);
    Folder::with(&[(SCENE, &text)]).load()
}

#[test]
fn a_node_is_found_by_a_unique_name_or_the_end_of_its_path() {
    let scene = tower().scene;
    for (name, id) in [("loft", 2), ("loft/magnet", 3), ("/tower/cellar/magnet", 5), ("/tower", 1)]
    {
        assert_eq!(scene.find(name), Ok(NodeId(id)));
    }
    for (name, cause) in [
        ("magnet", "2 nodes are called `magnet`; give a path, such as `tower/loft/magnet`"),
        ("celar", "did you mean `cellar`?"),
        ("loft/ice.v2", "there is no node"),
    ] {
        assert!(scene.find(name).unwrap_err().to_string().contains(cause), "{name}");
    }
}

#[test]
fn typed_values_reach_fields_by_their_snake_case_paths() {
    let mut document = tower();
    for assignment in [
        "ice.v2.position=102,1344",
        "ice.v2.position.x=-3",
        "ice.v2.collider.material.friction=0.5",
    ] {
        set(&mut document, assignment);
    }
    let ice = node(&document, "ice.v2");
    assert_eq!(ice.position, dvec2(-3.0, 1344.0));
    assert_eq!(ice.get::<Collider>().unwrap().material.unwrap().friction, 0.5);

    let before = document.clone();
    for (target, cause) in [
        ("loft", "is not NODE.FIELD"),
        ("loft.positon", "did you mean `position`?"),
        ("loft.collider.size", "no component `collider`"),
        ("ice.v2.colider.size", "did you mean `ColliderComponent`?"),
        ("ice.v2.collider.size", "takes two numbers from 0"),
        ("attic.position", "no node `attic`"),
    ] {
        let error =
            document.set_typed(target, "-1,1", &ScriptTables::new()).unwrap_err().to_string();
        assert!(error.contains(cause), "{target}: {error}");
    }
    assert_eq!(document, before);
}

#[test]
fn a_bodys_motion_is_named_without_its_component() {
    let mut document = tower();
    let body = belfry_scene::components::CharacterBody::default();
    let id = document.scene.add(document.scene.root(), Node::new("bat").with(body)).unwrap();
    let (found, address) = document.locate("bat.velocity.y").unwrap();
    assert_eq!((found, address.to_string()), (id, "CharacterBodyComponent.velocity.y".into()));
    assert!(document.locate("loft.velocity").is_err());
}

#[test]
fn impossible_moves_are_refused_and_change_nothing() {
    let (mut scene, [root, loft, magnet, gone]) = (tower().scene, [1, 2, 3, 99].map(NodeId));
    let before = scene.clone();
    for (id, place, error) in [
        (loft, Place::Inside(loft), TreeError::Cycle),
        (loft, Place::After(magnet), TreeError::Cycle),
        (root, Place::Inside(loft), TreeError::Root),
        (loft, Place::Before(root), TreeError::Root),
        (loft, Place::Inside(gone), TreeError::Missing),
        (gone, Place::Inside(loft), TreeError::Missing),
    ] {
        assert_eq!(scene.move_to(id, place), Err(error));
    }
    assert_eq!(scene.remove(root), Err(TreeError::Root));
    // These two have the same order, so making room between them would renumber one.
    assert_eq!(scene.insert(magnet, Place::After(loft), Node::default()), Err(TreeError::Taken));
    assert_eq!(scene, before);
}

#[test]
fn siblings_keep_the_order_that_inserts_and_moves_give() {
    let root = NodeId(0);
    let (mut scene, mut model) = (Scene::with_root(root, Node::default()), Vec::new());
    let mut random = fastrand::Rng::with_seed(1);
    for new in (1..600).map(NodeId) {
        let moved =
            (model.len() > 3 && random.bool()).then(|| model.remove(random.usize(..model.len())));
        // Crowding the first few places uses up the gaps between their orders.
        let index = random.usize(..=model.len().min(2));
        let place = match (model.get(index), index.checked_sub(1)) {
            (None, _) => Place::Inside(root),
            (_, Some(before)) if random.bool() => Place::After(model[before]),
            (Some(next), _) => Place::Before(*next),
        };
        match moved {
            Some(id) => scene.move_to(id, place).unwrap(),
            None => scene.insert(new, place, Node::default()).unwrap(),
        }
        model.insert(index, moved.unwrap_or(new));
        assert_eq!(Vec::from_iter(scene.children(root)), model);
    }
}

#[test]
fn removing_takes_descendants_and_shows_as_a_change() {
    let before = tower().scene;
    let mut scene = before.clone();
    scene.remove(NodeId(2)).unwrap();
    scene.node_mut(NodeId(4)).unwrap();
    scene.node_mut(NodeId(6)).unwrap().locked = true;
    assert!(scene.subtree(scene.root()).eq([1, 4, 5, 6].map(NodeId)));
    assert!(scene.changed_since(&before).eq([2, 3, 6].map(NodeId)));
}

#[test]
fn world_positions_go_through_turned_and_scaled_parents() {
    let (mut scene, [loft, magnet]) = (tower().scene, [2, 3].map(NodeId));
    let turned = Node { rotation: FRAC_PI_2 + 4e-6, scale: dvec2(2.0, 4.0), ..Node::default() };
    *scene.node_mut(loft).unwrap() = turned.at(dvec2(10.0, 0.0));
    scene.set_world_position(magnet, dvec2(2.0, 6.0));
    assert_eq!(scene.node(magnet).unwrap().position, dvec2(3.0, 2.0));
    assert_eq!(scene.world_position(magnet), dvec2(2.0, 6.0));
    scene.node_mut(loft).unwrap().scale = DVec2::ZERO;
    scene.set_world_position(magnet, DVec2::ONE);
    assert_eq!(scene.node(magnet).unwrap().position, dvec2(3.0, 2.0));
}
