//! Pickups, Locks, Springs and Breakables.

use belfry_runtime::{Event, Input};
use belfry_scene::{Node, Variable, components::*};
use glam::{DVec2, dvec2};

use crate::stage::*;

pub fn pickup(name: &str, x: f64, variable: &str) -> Node {
    spot(name, x).with(Pickup { variable: variable.into(), ..Pickup::default() })
}

#[test]
fn a_pickup_counts_once_plays_its_own_sound_and_ignores_enemies() {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    stage.add(knight());
    let sound = Sound {
        file: Some(path("sounds/coin.wav")),
        play_word: "collected".into(),
        ..Sound::default()
    };
    let coin = stage.add(pickup("coin", 41.0, "coins").with(sound));
    stage.node(coin).get_mut::<Area>().unwrap().mask = belfry_scene::Layers::EVERYTHING;
    stage.add(body("thief", dvec2(41.0, 0.0), DrivenBy::Script));
    let mut world = stage.start();
    assert_eq!(
        steps_with(&mut world, 60, holding("right"), |it| matches!(it, Event::Sound { .. })),
        [14]
    );
    assert_eq!((variable(&world, "coins"), world.position(coin)), (Variable::Int(1), None));
}

#[test]
fn a_pickup_grants_the_move_that_needs_its_variable() {
    let mut stage = Stage::new();
    stage.declare("boots", Variable::Bool(false));
    stage.add_actions(&["dash"]);
    let knight = stage.add(Node::new("knight").with(CharacterBody {
        dash_speed: 600.0,
        dash_needs: "boots".into(),
        ..Default::default()
    }));
    stage.add(pickup("boots", 30.0, "boots"));
    let (mut world, dash) = (stage.start(), stage.holding(&["dash"]));
    let dashes = |it: &Event| *it == Event::Dashed { body: knight };
    assert_eq!(steps_with(&mut world, 5, dash, dashes), [0; 0]);
    play(&mut world, 10, holding("right"));
    assert_eq!(steps_with(&mut world, 20, dash, dashes), [16]);

    // By hand, in Play, it is taken away again.
    edit(&mut world, |view| view.set_variable_typed("boots", "false").unwrap());
    wait(&mut world, 1);
    assert_eq!(steps_with(&mut world, 5, dash, dashes), [0; 0]);
}

#[test]
fn a_lock_stops_him_until_he_has_enough_and_uses_it_up() {
    for (keys, x, left) in [(1, 36.0, 1), (3, 120.0, 1)] {
        let mut stage = Stage::new();
        stage.declare("keys", Variable::Int(keys));
        let knight = stage.add(knight());
        let gate =
            spot("gate", 48.0).with(Collider { size: dvec2(8.0, 80.0), ..Collider::default() });
        stage.add(gate.with(Lock {
            variable: "keys".into(),
            needs: 2.0,
            uses_up: true,
            ..Lock::default()
        }));
        let mut world = stage.start();
        play(&mut world, 60, holding("right"));
        assert_eq!(
            (world.position(knight).unwrap().x, variable(&world, "keys")),
            (x, Variable::Int(left))
        );
    }
}

#[test]
fn a_locked_exit_is_shut() {
    for has_key in [false, true] {
        let mut stage = Stage::new();
        stage.declare("has_key", Variable::Bool(has_key));
        stage.add(knight());
        stage.add(
            spot("door", 40.0)
                .with(Exit::default())
                .with(Lock { variable: "has_key".into(), ..Lock::default() }),
        );
        let mut world = stage.start();
        play(&mut world, 40, holding("right"));
        assert_eq!(world.is_won(), has_key);
    }
}

#[test]
fn a_spring_throws_once_at_its_speed_and_turns_with_its_node() {
    for (rotation, velocity_y, drift_x) in
        [(0.0, -900.0, 0.0), (-std::f64::consts::FRAC_PI_2, 0.0, -900.0)]
    {
        let mut stage = Stage::new();
        let knight = stage.add(knight());
        stage.add(Node {
            rotation,
            ..zone("spring", dvec2(41.0, -8.0), DVec2::splat(16.0)).with(Spring::default())
        });
        let mut world = stage.start();
        let throws = |it: &Event| matches!(it, Event::Bounced { .. });
        assert_eq!(steps_with(&mut world, 13, holding("right"), throws), [13]);
        let body = world.body(knight).unwrap();
        assert_eq!((body.velocity.y, body.drift.x), (velocity_y, drift_x));
        assert_eq!(steps_with(&mut world, 10, Input::default(), throws), [0; 0]);
    }
}

#[test]
fn a_block_crumbles_after_its_delay_and_is_back_when_he_is() {
    let mut stage = Stage::new();
    let knight = stage.add(knight().at(dvec2(0.0, -108.0)));
    stage.add(block("plank", dvec2(0.0, -100.0), DVec2::splat(16.0)).with(Breakable::default()));
    stage.add(spot("spikes", 0.0).with(Hazard::default()));
    let mut world = stage.start();
    wait(&mut world, 25);
    assert!(world.body(knight).unwrap().grounded);
    wait(&mut world, 1);
    assert!(!world.body(knight).unwrap().grounded);
    while !world.events().contains(&Event::Hurt { body: knight }) {
        wait(&mut world, 1);
    }
    wait(&mut world, 20);
    assert_eq!(world.position(knight), Some(dvec2(0.0, -108.0)));
}

#[test]
fn a_bumped_block_breaks_and_comes_back_after_its_time() {
    let mut stage = Stage::new();
    stage.add(knight());
    let brick = Breakable {
        when_stood_on: false,
        when_bumped: true,
        delay: 0.0,
        back_after: 1.0,
        ..Breakable::default()
    };
    let brick = stage.add(block("brick", dvec2(0.0, -60.0), DVec2::splat(16.0)).with(brick));
    let mut world = stage.start();
    let is_gone = |_| {
        world.step(holding("jump"));
        (!world.view().scene.node(brick).unwrap().visible).then_some(world.steps())
    };
    assert_eq!(Vec::from_iter((0..100).filter_map(is_gone)), Vec::from_iter(2..62));
}
