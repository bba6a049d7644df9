use std::sync::Arc;

use belfry_runtime::{Event, Input, Opening, World};
use belfry_scene::{Node, NodeId, OptionChange, Scene, Variable, Volume, components::*};
use glam::{DVec2, dvec2};

use crate::stage::*;

fn stage() -> Stage {
    let mut stage = Stage::new();
    stage.add_actions(&["pause"]);
    stage.declare("coins", Variable::Int(0));
    stage
}

/// In the middle of the screen, 20 apart.
fn menu(stage: &mut Stage, menu: Menu, items: Vec<Node>) -> (NodeId, Vec<NodeId>) {
    let id = stage.add(
        Node::new("menu")
            .with(menu)
            .with(Stack::default())
            .with(OnScreen { anchor: DVec2::splat(0.5) }),
    );
    (id, items.into_iter().map(|item| stage.add_under(id, item)).collect())
}

fn button(does: Deed) -> Node {
    let scene = Some(path("scenes/level.ron"));
    Node::new("button").with(Button {
        does,
        scene,
        variable: "coins".into(),
        value: "7".into(),
        ..Button::default()
    })
}

fn tap(world: &mut World, stage: &Stage, action: &str) -> Vec<Event> {
    world.step(stage.holding(&[action]));
    let events = world.events().to_vec();
    wait(world, 1);
    events
}

fn focus(world: &World, menu: NodeId) -> Option<NodeId> {
    world.view().scene.node(menu).unwrap().get::<Menu>().unwrap().focus
}

#[test]
fn keys_move_the_focus_round_and_past_a_continue_with_no_save() {
    let mut stage = stage();
    let (id, items) = menu(
        &mut stage,
        Menu::default(),
        vec![button(Deed::Continue), button(Deed::SetVariable), button(Deed::Quit)],
    );
    let mut world = stage.start();
    assert_eq!(
        (focus(&world, id), world.position(items[2])),
        (Some(items[1]), Some(dvec2(0.0, 40.0)))
    );
    tap(&mut world, &stage, "jump");
    assert_eq!(variable(&world, "coins"), Variable::Int(7));
    tap(&mut world, &stage, "up");
    assert_eq!(focus(&world, id), Some(items[2]));
    assert!(tap(&mut world, &stage, "action").contains(&Event::Quit) && world.has_quit());
}

#[test]
fn a_pause_menu_holds_the_game_and_the_key_that_resumes_it_is_no_jump() {
    let mut stage = stage();
    stage.add(block("floor", dvec2(0.0, 8.0), dvec2(900.0, 16.0)));
    let knight = stage.add(knight());
    let pause =
        Menu { starts_open: false, pauses: true, action: "pause".into(), ..Menu::default() };
    let (id, _) = menu(&mut stage, pause, vec![button(Deed::Resume)]);
    let mut world = stage.start();
    wait(&mut world, 30);
    let (at, is_seen) =
        (world.position(knight), |world: &World| world.view().scene.node(id).unwrap().visible);
    assert!(!is_seen(&world));
    tap(&mut world, &stage, "pause");
    play(&mut world, 20, holding("right"));
    assert!(is_seen(&world) && world.view().show.shade.0[3] > 0);
    play(&mut world, 10, holding("jump"));
    assert_eq!((is_seen(&world), world.position(knight)), (false, at));
    play(&mut world, 5, holding("right"));
    assert_ne!(world.position(knight), at);
}

#[test]
fn the_pointer_works_items_on_the_screen_wherever_the_camera_is() {
    let mut stage = stage();
    stage.add(
        Node::new("camera")
            .at(dvec2(1000.0, 500.0))
            .with(Camera { zoom: 2.0, ..Camera::default() }),
    );
    let slider = Slider { sets: Slid::Variable, variable: "coins".into(), ..Slider::default() };
    menu(
        &mut stage,
        Menu::default(),
        vec![Node::new("volume").with(Slider::default()), Node::new("coins").with(slider)],
    );
    let mut world = stage.start();
    assert!(
        tap(&mut world, &stage, "left")
            .contains(&Event::Option(OptionChange::AddToVolume(Volume::Master, -0.1)))
    );
    world.step(Input {
        pointer: dvec2(1000.0 + 29.0 / 2.0, 510.0),
        pointer_down: true,
        ..Input::default()
    });
    assert_eq!(variable(&world, "coins"), Variable::Int(5));
    tap(&mut world, &stage, "right");
    assert_eq!(variable(&world, "coins"), Variable::Int(6));
}

#[test]
fn a_new_game_forgets_the_variables_and_gets_the_overlay_that_a_title_lacks() {
    let mut stage = stage();
    Arc::make_mut(&mut stage.document.settings).overlay = Some(path("scenes/hud.ron"));
    menu(&mut stage, Menu::default(), vec![button(Deed::SetVariable), button(Deed::NewGame)]);
    let [level, hud] = ["level", "hud"].map(|name| Scene::new(Node::new(name)));
    let mut world =
        stage.open(&[("scenes/level.ron", &level), ("scenes/hud.ron", &hud)], &Opening::default());
    assert!(world.find("hud").is_err());
    ["jump", "down", "jump"].into_iter().for_each(|action| drop(tap(&mut world, &stage, action)));
    assert_eq!((world.scene_path().stem(), variable(&world, "coins")), ("level", Variable::Int(0)));
    assert!(world.find("hud").is_ok());
}
