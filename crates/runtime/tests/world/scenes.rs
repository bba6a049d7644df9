//! Spawning, removing and changing scene.

use belfry_runtime::{Event, World};
use belfry_scene::{Document, Node, Project, Scene, Settings, components::DrivenBy};
use glam::dvec2;

use crate::stage::*;

/// Starts `stage` in a project that also has `others` and a broken scene, and then deletes the project.
pub fn start_in_project(stage: &Stage, others: &[(&str, Scene)]) -> World {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(Settings::FILE), Settings::default().to_text()).unwrap();
    let project = Project::find(folder.path()).unwrap();
    project.write(&[(path("scenes/broken.ron"), "(version: 1,\nnodes: {")]).unwrap();
    for (file, scene) in others {
        project.save(&Document::new(path(file), scene.clone(), Default::default()), None).unwrap();
    }
    World::start(&project, stage.document.clone(), stage.scripts.clone())
}

#[test]
fn a_spawned_scene_falls_runs_its_scripts_and_can_remove_itself() {
    let mut stage = Stage::new();
    let mut coin = body("coin", dvec2(9.0, 9.0), DrivenBy::Script);
    coin.add(&belfry_scene::Owner::Script("Coin".into()));
    let members = r#"worth: i32, fn start() { print([worth, position()]); }
        fn loop() { if grounded() { remove(); worth = 0; print(exists(me())); } }"#;
    stage.scripts = with_script(&stage.scripts, "Coin", members);
    let mint = r#"fn loop() { if step() == 1 { spawn("scenes/coin.ron", vec2(5, -2)).set("Coin", "worth", 3); } }"#;
    stage.script(ROOT, "Mint", mint);
    let mut world = start_in_project(&stage, &[("scenes/coin.ron", Scene::new(coin))]);
    assert_eq!(wait(&mut world, 2), ["2 [3, (5, -2)]"]);
    assert_eq!(world.view().scene.node_count(), 3);
    assert_eq!(wait(&mut world, 9), ["4 false"]);
    assert_eq!(world.view().scene.node_count(), 2);
}

#[test]
fn a_copy_of_an_inactive_node_is_active_and_wired_to_its_own_parts() {
    let mut stage = Stage::new();
    let model = stage.add(Node { active: false, ..Node::new("model") });
    let lamp = stage.add_under(model, Node::new("lamp").at(dvec2(1.0, 0.0)));
    stage.node(model).put(wires(&[("on", lamp)]));
    stage.script(model, "Switch", r#"fn start() { emit("on"); }"#);
    stage.script(lamp, "Lamp", "fn on_signal() { print(position()); }");
    stage.script(ROOT, "Maker", r#"fn start() { spawn(find("model"), vec2(10, 0)); }"#);
    assert_eq!(wait(&mut stage.start(), 3), ["2 (11, 0)"]);
}

#[test]
fn the_scene_changes_when_the_step_ends_even_to_a_computed_name() {
    let mut stage = Stage::new();
    stage.script(ROOT, "Exit", r#"fn loop() { change_scene("level_" + 2); print("still here"); }"#);
    let mut world =
        start_in_project(&stage, &[("scenes/level_2.ron", Scene::new(Node::new("two")))]);
    assert_eq!(wait(&mut world, 1), ["1 still here"]);
    assert!(world.events().contains(&Event::SceneChanged { scene: path("scenes/level_2.ron") }));
    assert!(world.find("two").is_ok() && world.find("floor").is_err());
    assert_eq!((wait(&mut world, 1), world.steps()), (vec![], 2));
}

#[test]
fn changing_to_the_running_scene_restarts_it_as_it_is_in_memory() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    stage.script(ROOT, "Again", r#"fn loop() { if step() == 5 { change_scene("main"); } }"#);
    let mut world = stage.start();
    play(&mut world, 6, holding("right"));
    assert_eq!(world.position(knight), Some(dvec2(2.0, 0.0)));
}

#[test]
fn a_broken_or_misspelt_scene_is_the_error_of_the_script_that_uses_it() {
    for (name, cause) in [("broken", "scenes/broken.ron:2:"), ("mian", "did you mean `main`?")] {
        let mut stage = Stage::new();
        stage.script(
            ROOT,
            "A",
            &format!("fn loop() {{ if step() == 2 {{ change_scene({name:?}); }} }}"),
        );
        let lines = wait(&mut start_in_project(&stage, &[]), 3);
        assert!(
            lines.len() == 1 && lines[0].contains(cause) && lines[0].ends_with("step 2)"),
            "{lines:?}"
        );
    }
}

#[test]
fn a_copy_never_takes_an_id_that_the_scene_has() {
    let mut stage = Stage::new();
    for number in 1..4 {
        let place = belfry_scene::Place::Inside(ROOT);
        stage.document.scene.insert(ROOT.derive(number), place, Node::new("imported")).unwrap();
    }
    stage.script(ROOT, "Maker", r#"fn start() { spawn(find("floor"), vec2(0, 90)); }"#);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 1), SILENCE);
    assert_eq!(world.view().scene.node_count(), 6);
}

#[test]
fn a_scene_is_found_by_a_name_that_nothing_spells_out() {
    let mut stage = Stage::new();
    let door = stage.add(Node::new("cave"));
    stage.script(door, "Door", "fn loop() { change_scene(name()); }");
    let mut world = start_in_project(&stage, &[("scenes/cave.ron", Scene::new(Node::new("deep")))]);
    assert_eq!(wait(&mut world, 1), SILENCE);
    assert!(world.find("deep").is_ok());
}

#[test]
fn names_are_found_as_nodes_come_go_and_are_renamed() {
    let mut stage = Stage::new();
    stage.add(Node::new("model"));
    let members = r#"fn start() {
        let copy = spawn(find("model"), vec2(0, 0));
        set(find("floor"), "Node", "name", "a/b");
        print([exists("floor"), exists("a/b"), exists("root/a/b"), find("a/b").name]);
        set(copy, "Node", "name", "copy");
        remove(find("model"));
        print([exists("model"), find("root/copy") == copy]);
        remove(copy);
        print(exists("copy"));
    }"#;
    stage.script(ROOT, "A", members);
    let said = wait(&mut stage.start(), 1);
    assert_eq!(said, [r#"1 [false, true, true, "a/b"]"#, "1 [false, true]", "1 false"]);
}
