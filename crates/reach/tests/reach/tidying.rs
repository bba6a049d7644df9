//! Routes end up looking like a good player's.

use belfry_scene::{
    Node,
    components::{CharacterBody, DrivenBy, Exit, Hazard, Health, Patrol},
};
use glam::dvec2;

use crate::level::{Level, area, path, to_exit};

/// What he walks in a step.
const STRIDE: f64 = 160.0 / 60.0;

#[test]
fn a_tidy_route_jumps_over_what_would_hurt_and_nowhere_else() {
    let mut level = Level::room(-60.0, 900.0);
    level.node(level.hero).put(Health::default());
    for x in [300.0, 600.0] {
        let thorn = level.thing("thorn", x, 0.0);
        level.node(thorn).put(Hazard::default());
    }
    for seed in 0..10 {
        let (mut search, route) = level.route(to_exit(seed));
        let (mut world, tape) = (level.world(), route.tape());
        for step in 0..tape.steps() {
            world.step(tape.input_after(step));
            assert!(
                !world
                    .events()
                    .iter()
                    .any(|it| matches!(it, belfry_runtime::Event::Damaged { .. })),
                "seed {seed}"
            );
        }
        assert_eq!(search.jumps(&route, &mut |_| true).len(), 2, "seed {seed}");
    }
}

#[test]
fn where_he_arrives_in_the_next_scene_is_no_place_in_this_one() {
    let mut level = Level::room(-60.0, 500.0);
    level.others.push(("scenes/b.ron", level.document.scene.clone()));
    let exit = level.document.scene.find("exit").unwrap();
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    assert_goes_straight(&level, 470.0);
}

#[test]
fn a_tidy_route_jumps_a_walking_enemy_and_does_not_wait_for_it() {
    let mut level = Level::room(-60.0, 500.0);
    let (size, driven_by) = (dvec2(14.0, 12.0), DrivenBy::Script);
    let body = CharacterBody { size, driven_by, speed: 40.0, ..CharacterBody::default() };
    let enemy = Node::new("enemy").at(dvec2(220.0, 0.0)).with(body).with(area(size));
    level.add(enemy.with(Hazard::default()).with(Patrol::default()));
    assert_goes_straight(&level, 470.0);
}

#[track_caller]
fn assert_goes_straight(level: &Level, length: f64) {
    let steps = Vec::from_iter((0..10).map(|seed| level.route(to_exit(seed)).1.steps()));
    assert!(steps.iter().all(|it| *it as f64 <= length / STRIDE + 30.0), "{steps:?}");
}

#[test]
fn a_route_that_fetches_a_far_crate_is_changed_for_a_near_one() {
    let mut level = Level::room(-900.0, 300.0);
    level.block([160.0, -70.0], [200.0, 0.0]);
    level.block([-140.0, -45.0], [-40.0, -40.0]);
    level.wooden_crate(-800.0, 0.0);
    let (_, far) = level.route(to_exit(0));
    assert!(far.steps() > 900, "{} steps", far.steps());

    level.wooden_crate(-70.0, -45.0);
    for seed in 0..3 {
        let mut search = level.search(to_exit(seed));
        let same = search.find(Some(&far), &mut |_| true).unwrap();
        assert_eq!(same.tape(), far.tape());
        let near = search.tidy(&same, &mut |_| true);
        level.assert_replays(&near);
        assert!(near.steps() < 600, "seed {seed}: {} steps", near.steps());
    }
}
