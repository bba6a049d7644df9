//! Views, edits by hand while the game runs, and children that follow.

use belfry_runtime::Event;
use belfry_scene::{
    Node, Place,
    components::{CharacterBody, DrivenBy},
};
use glam::{DVec2, dvec2};

use crate::stage::*;

#[test]
fn a_view_has_bodies_where_they_are_under_any_parent() {
    let mut stage = Stage::new();
    let group =
        stage.add(Node { scale: dvec2(-2.0, 2.0), ..Node::new("group").at(dvec2(10.0, 0.0)) });
    let knight = stage.add_under(group, knight());
    let pet = stage.add_under(knight, body("pet", dvec2(-50.0, 0.0), DrivenBy::Script));
    stage.add(block("wall", dvec2(50.0, 0.0), dvec2(4.0, 99.0)));
    let mut world = stage.start();
    let grounded = |scene: &belfry_scene::Scene| {
        scene.node(knight).unwrap().get::<CharacterBody>().unwrap().grounded
    };
    assert!(grounded(&world.view().scene));

    play(&mut world, 30, holding("right"));
    let scene = world.view().scene;
    // His box doesn't scale, and a body below a body moves by itself.
    assert_eq!(scene.world_position(knight), dvec2(40.0, 0.0));
    assert_eq!(scene.world_position(pet), dvec2(110.0, 0.0));
    assert_eq!(scene.node(knight).unwrap().get::<CharacterBody>().unwrap().velocity.x, 120.0);
    assert_eq!(scene.changed_since(&stage.document.scene).collect::<Vec<_>>(), [knight, pet]);
}

#[test]
fn an_area_below_a_body_notices_on_the_step_on_which_it_arrives() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let arm = stage.add_under(knight, Node::new("arm").at(dvec2(20.0, -16.0)));
    let sword = stage.add_under(arm, zone("sword", dvec2(10.0, 0.0), dvec2(2.0, 2.0)));
    let target = stage.add(zone("target", dvec2(41.0, -16.0), dvec2(2.0, 2.0)));
    let mut world = stage.start();
    play(&mut world, 5, holding("right"));
    assert!(world.events().contains(&Event::Entered { area: sword, visitor: target }));
    assert_eq!(world.position(sword), Some(dvec2(40.0, -16.0)));
}

#[test]
fn moving_a_parent_takes_its_bodies_and_colliders_along() {
    for by_hand in [true, false] {
        let mut stage = Stage::new();
        let room = stage.add(Node::new("room"));
        let knight = stage.add_under(room, knight());
        stage.add_under(room, block("wall", dvec2(50.0, 0.0), dvec2(4.0, 99.0)));
        if !by_hand {
            stage.script(room, "Room", "fn loop() { if step() == 5 { move_by(100, 0); } }");
        }
        let mut world = stage.start();
        play(&mut world, 5, holding("right"));
        if by_hand {
            edit(&mut world, |view| view.scene.node_mut(room).unwrap().position.x = 100.0);
        }
        assert_eq!(world.position(knight), Some(dvec2(110.0, 0.0)));
        play(&mut world, 50, holding("right"));
        assert_eq!(world.position(knight), Some(dvec2(140.0, 0.0)));
    }
}

#[test]
fn an_edit_in_mid_jump_keeps_the_jump() {
    let mut stage = Stage::new();
    let group = stage.add(Node::new("group").at(dvec2(0.1, 0.3)));
    let knight = stage.add_under(group, knight().at(dvec2(0.0, -0.3)));
    let mut edited = stage.start();
    play(&mut edited, 7, holding("jump"));
    let mut untouched = edited.clone();
    edit(&mut edited, |view| {
        view.set_typed("knight.character_body.speed", "300", &Default::default()).unwrap();
        view.scene.add(knight, Node::new("hat")).unwrap();
    });
    for input in [holding("jump"), Default::default(), Default::default()] {
        edited.step(input);
        untouched.step(input);
        assert_eq!(edited.body(knight), untouched.body(knight));
    }
    edited.step(holding("right"));
    assert_eq!(edited.body(knight).unwrap().velocity.x, 300.0);
}

#[test]
fn added_and_removed_nodes_act_at_once() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let mut world = stage.start();
    edit(&mut world, |view| {
        view.scene.remove(view.scene.find("floor").unwrap()).unwrap();
        view.scene.add(ROOT, block("cellar", dvec2(0.0, 108.0), dvec2(99.0, 16.0))).unwrap();
    });
    wait(&mut world, 60);
    assert_eq!(world.position(knight), Some(dvec2(0.0, 100.0)));
}

#[test]
fn a_visit_lasts_across_resizing_and_reparenting() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let area = stage.add(zone("zone", DVec2::ZERO, dvec2(99.0, 99.0)));
    let mut world = stage.start();
    wait(&mut world, 1);
    assert_eq!(world.events(), [Event::Entered { area, visitor: knight }]);
    edit(&mut world, |view| {
        view.set_typed("zone.area.shape.size", "50,50", &Default::default()).unwrap();
        view.scene.move_to(knight, Place::Inside(area)).unwrap();
    });
    wait(&mut world, 1);
    assert_eq!(world.events(), []);
}
