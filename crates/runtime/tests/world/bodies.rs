//! Script-driven bodies, and things of no size.

use belfry_runtime::World;
use belfry_scene::{
    Node, NodeId,
    components::{DrivenBy, Ladder},
};
use glam::{DVec2, dvec2};

use crate::stage::*;

/// Where a Script-driven body is after each of 30 steps.
fn path_of(script: &str) -> Vec<DVec2> {
    let mut stage = Stage::new();
    let hero = stage.add(body("hero", DVec2::ZERO, DrivenBy::Script));
    stage.script(hero, "Hero", script);
    let mut world = stage.start();
    let step = |_| {
        assert_eq!(wait(&mut world, 1), SILENCE);
        world.position(hero).unwrap()
    };
    (0..30).map(step).collect()
}

fn heights(path: &[DVec2]) -> Vec<f64> {
    path.iter().map(|at| at.y).collect()
}

#[test]
fn steering_by_velocity_leaves_a_jump_whole() {
    let plain = path_of("fn loop() { if step() == 2 { jump(); } }");
    assert!(plain[24].y < -120.0, "{plain:?}");
    for steered in [
        "fn loop() { if step() == 2 { jump(); } set_velocity(vec2(step() * 10, velocity().y)); }",
        "fn loop() { set_velocity(vec2(step() * 10, velocity().y)); if step() == 2 { jump(); } }",
    ] {
        let path = path_of(steered);
        assert_eq!(heights(&path), heights(&plain));
        assert!((path[29].x - 72.5).abs() < 1e-9, "{}", path[29]);
    }
}

#[test]
fn jumping_and_cutting_a_jump_keep_a_given_velocity() {
    let path = path_of(
        "fn start() { set_velocity(vec2(180, 0)); }
        fn loop() { if step() == 2 { jump(); } if step() == 6 { cut_jump(); } }",
    );
    assert!((1..).zip(&path).all(|(step, at)| at.x == f64::from(3 * step)), "{path:?}");
    let top = heights(&path).into_iter().fold(0.0, f64::min);
    assert!((-70.0..-50.0).contains(&top), "{top}");
}

#[test]
fn a_velocity_ends_a_walk_and_a_walk_ends_a_velocity() {
    let path = path_of(
        "fn start() { walk(1); }
        fn loop() { if step() == 10 { set_velocity(vec2(-60, 0)); } if step() == 20 { walk(0); } }",
    );
    assert_eq!([path[9].x, path[19].x, path[29].x], [20.0, 10.0, 10.0]);
}

fn after_holding(stage: &Stage, action: &str, knight: NodeId) -> (World, DVec2) {
    let mut world = stage.start();
    assert_eq!(play(&mut world, 60, holding(action)), SILENCE);
    let at = world.position(knight).unwrap();
    (world, at)
}

#[test]
fn what_has_no_size_stops_notices_and_holds_nothing() {
    let (at, size) = (dvec2(40.0, -20.0), DVec2::splat(40.0));
    for factor in [DVec2::ZERO, DVec2::X, DVec2::Y] {
        for (size, scale) in [(size * factor, DVec2::ONE), (size, factor)] {
            let mut stage = Stage::new();
            let knight = stage.add(knight());
            let parent = stage.add(Node { scale, rotation: 0.3, ..Node::new("parent").at(at) });
            stage.add_under(parent, block("door", DVec2::ZERO, size));
            stage.add_under(parent, Node { rotation: 0.7, ..block("turned", DVec2::ZERO, size) });
            let zone = stage.add_under(parent, zone("zone", DVec2::ZERO, size));
            stage.script(zone, "Zone", r#"fn on_enter() { print("entered"); }"#);
            let ladder = Node::new("ladder")
                .at(dvec2(0.0, -20.0))
                .with(Ladder { size, ..Ladder::default() });
            stage.add(Node { scale, ..ladder });
            let map = stage.map(at, &["#"]);
            stage.node(map).scale = factor;
            assert_eq!(after_holding(&stage, "right", knight).1, dvec2(120.0, 0.0));
            assert_eq!(after_holding(&stage, "up", knight).1, DVec2::ZERO);
        }
    }
}

#[test]
fn a_body_keeps_its_size_under_any_scale() {
    for scale in [DVec2::ZERO, DVec2::X, dvec2(-3.0, 0.7), DVec2::splat(1e-300)] {
        let mut stage = Stage::new();
        stage.add(block("lintel", dvec2(60.0, -41.0), DVec2::splat(20.0)));
        let parent = stage.add(Node { scale, ..Node::new("parent") });
        let knight = stage.add_under(parent, knight());
        let (world, at) = after_holding(&stage, "right", knight);
        assert_eq!(at, dvec2(42.0, 0.0), "{scale}");
        assert!(world.view().scene.world_position(knight).is_finite());
    }
}
