//! Moving Platforms, Ladders and Ropes.

use belfry_runtime::{Activity, Event, Input, World};
use belfry_scene::{
    Node, NodeId,
    components::{Ladder, MovingPlatform, Rope, Route, Trigger},
};
use glam::{DVec2, dvec2};

use crate::stage::*;

/// One unit a step, with no rest.
fn going(path: &[(f64, f64)], route: Route) -> MovingPlatform {
    let path = path.iter().map(|&point| point.into()).collect();
    MovingPlatform { path, route, speed: 60.0, wait: 0.0, ..Default::default() }
}

fn places(world: &mut World, id: NodeId, steps: usize) -> Vec<DVec2> {
    let step = |_| {
        world.step(Input::default());
        world.position(id).unwrap()
    };
    (0..steps).map(step).collect()
}

fn xs(platform: MovingPlatform, words: &[(u64, &str)], steps: usize) -> Vec<f64> {
    let mut stage = Stage::new();
    let id = stage.add(Node::new("lift").with(platform));
    send(&mut stage, id, words);
    places(&mut stage.start(), id, steps).iter().map(|at| at.x).collect()
}

#[test]
fn each_route_ends_in_its_own_way() {
    let path = [(3.0, 0.0)];
    assert_eq!(xs(going(&path, Route::Once), &[], 5), [1.0, 2.0, 3.0, 3.0, 3.0]);
    let resting = MovingPlatform { wait: 2.0 / 60.0, ..going(&path, Route::ToAndFro) };
    assert_eq!(xs(resting, &[], 11), [1.0, 2.0, 3.0, 3.0, 3.0, 2.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
    let stopping = MovingPlatform {
        wait: 1.0 / 60.0,
        waits_at_points: true,
        ..going(&[(1.5, 0.0), (3.0, 0.0)], Route::Once)
    };
    assert_eq!(xs(stopping, &[], 5), [1.0, 1.5, 1.5, 2.5, 3.0]);
}

#[test]
fn a_loop_keeps_its_speed_round_corners_and_over_its_start() {
    let mut stage = Stage::new();
    let ring = MovingPlatform { speed: 300.0, ..going(&[(3.0, 0.0), (3.0, 4.0)], Route::Loop) };
    let id = stage.add(Node::new("lift").with(ring));
    let seen = places(&mut stage.start(), id, 12);
    assert_eq!([seen[0], seen[2], seen[11]], [dvec2(3.0, 2.0), dvec2(3.0, 0.0), DVec2::ZERO]);
}

#[test]
fn words_start_stop_reverse_and_send_it() {
    let parked = || MovingPlatform { running: false, ..going(&[(3.0, 0.0)], Route::ToAndFro) };
    assert_eq!(xs(parked(), &[(1, "start"), (3, "stop")], 6), [0.0, 0.0, 1.0, 2.0, 2.0, 2.0]);
    assert_eq!(
        xs(parked(), &[(1, "start"), (3, "reverse")], 7),
        [0.0, 0.0, 1.0, 2.0, 1.0, 0.0, 1.0]
    );
    let there_and_back = [0.0, 0.0, 1.0, 2.0, 3.0, 3.0, 3.0, 2.0, 1.0, 0.0, 0.0];
    assert_eq!(xs(parked(), &[(1, "open"), (6, "shut")], 11), there_and_back);
    assert_eq!(xs(parked(), &[(1, "open"), (1, "shut")], 4), [0.0; 4]);
}

#[test]
fn it_tells_of_each_end_and_comes_back_to_the_very_same_place() {
    let mut stage = Stage::new();
    let slow = MovingPlatform { speed: 37.0, ..going(&[(7.0, -24.0)], Route::ToAndFro) };
    let id = stage.add(Node::new("lift").at(dvec2(100.0, -50.0)).with(slow));
    let tell = r#"fn on_signal() { print(if heard("at_end") { "end" } else { "start" }); }"#;
    stage.script(id, "Tell", tell);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 82), ["42 end"]);
    assert_eq!(world.position(id), Some(dvec2(100.0, -50.0)));
    assert_eq!(wait(&mut world, 1), ["83 start"]);
}

#[test]
fn a_childs_collider_carries_a_rider_and_an_edit_in_play_acts_at_once() {
    let mut stage = Stage::new();
    let rising = going(&[(300.0, -400.0)], Route::Once);
    let lift = stage.add(Node::new("lift").at(dvec2(0.0, -50.0)).with(rising));
    stage.add_under(lift, block("deck", dvec2(0.0, 4.0), dvec2(64.0, 8.0)));
    let knight = stage.add(knight().at(dvec2(0.0, -50.0)));
    let mut world = stage.start();
    wait(&mut world, 50);
    edit(&mut world, |view| {
        view.scene.node_mut(lift).unwrap().get_mut::<MovingPlatform>().unwrap().speed = 600.0;
    });
    wait(&mut world, 5);
    let rider = world.body(knight).unwrap();
    assert!(rider.grounded && rider.position.abs_diff_eq(dvec2(60.0, -130.0), 1e-6), "{rider:?}");
}

#[test]
fn a_crush_is_told_once_and_sends_the_player_back() {
    let mut stage = Stage::new();
    let press = going(&[(0.0, 56.0)], Route::Once);
    stage.add(block("press", dvec2(40.0, -64.0), dvec2(32.0, 16.0)).with(press));
    let knight = stage.add(knight());
    let hooks = r#"fn on_crush(by) { print(by.name); } fn on_hurt() { print(position()); }"#;
    stage.script(knight, "Cry", hooks);
    let mut world = stage.start();
    play(&mut world, 20, holding("right"));
    assert_eq!(wait(&mut world, 60), ["25 press", "25 (0, 0)"]);
}

#[test]
fn a_plate_opens_a_portcullis_with_no_script() {
    let mut stage = Stage::new();
    let gate = MovingPlatform { running: false, ..going(&[(0.0, -10.0)], Route::Once) };
    let gate = stage.add(block("gate", dvec2(200.0, -32.0), dvec2(16.0, 64.0)).with(gate));
    let plate = Trigger { on_word: "open".into(), off_word: "shut".into(), ..Default::default() };
    let wires = wires(&[("open", gate), ("shut", gate)]);
    stage.add(zone("plate", DVec2::ZERO, dvec2(8.0, 8.0)).with(plate).with(wires));
    stage.add(knight());
    let mut world = stage.start();
    wait(&mut world, 30);
    assert_eq!(world.position(gate), Some(dvec2(200.0, -42.0)));
    play(&mut world, 30, holding("left"));
    assert_eq!(world.position(gate), Some(dvec2(200.0, -32.0)));
}

#[test]
fn a_ladder_is_climbed_until_it_is_made_inactive() {
    let mut stage = Stage::new();
    let ladder = stage.add(Node::new("ladder").at(dvec2(0.0, -32.0)).with(Ladder::default()));
    let knight = stage.add(knight());
    let mut world = stage.start();
    play(&mut world, 120, holding("up"));
    assert_eq!(world.position(knight), Some(dvec2(0.0, -64.0)));
    edit(&mut world, |view| view.scene.node_mut(ladder).unwrap().active = false);
    wait(&mut world, 60);
    assert_eq!(world.position(knight), Some(DVec2::ZERO));
}

#[test]
fn a_view_has_the_rope_in_the_climbers_hands_and_adopting_it_changes_nothing() {
    let mut stage = Stage::new();
    let rope = stage.add(Node::new("rope").at(dvec2(0.0, -110.0)).with(Rope::default()));
    let knight = stage.add(knight());
    let mut world = stage.start();
    play(&mut world, 20, holding("up"));
    play(&mut world, 20, holding("right"));
    let (body, hash) = (world.body(knight).unwrap(), world.hash());
    assert_eq!(body.activity, Activity::Climb);
    let to_hands = (body.position + dvec2(0.0, 110.0 - 24.0)).normalize();
    let drawn = world.view().scene.node(rope).unwrap().get::<Rope>().unwrap().direction;
    assert!(drawn.x > 0.05 && drawn.abs_diff_eq(to_hands, 1e-6), "{drawn} {to_hands}");
    edit(&mut world, |_| {});
    assert_eq!(world.hash(), hash);
    world.step(holding("jump"));
    assert!(world.events().contains(&Event::Jumped { body: knight }));
}
