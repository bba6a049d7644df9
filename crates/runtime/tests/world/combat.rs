//! Health, stomps and Attacks.

use belfry_runtime::{Event, Input};
use belfry_scene::{Layers, Node, NodeId, Variable, components::*, tiles::Tile};
use glam::{DVec2, dvec2};

use crate::stage::*;

fn is_damage(event: &Event) -> bool {
    matches!(event, Event::Damaged { .. })
}

fn steady(max_points: u32) -> Health {
    Health { max_points, knockback: DVec2::ZERO, ..Health::default() }
}

#[test]
fn a_hazard_takes_a_point_each_invulnerable_time_and_the_last_sends_him_back() {
    let mut stage = Stage::new();
    stage.declare("hearts", Variable::Int(0));
    let knight = stage.add(knight().with(Health { variable: "hearts".into(), ..steady(3) }));
    stage.add(spot("spikes", 41.0).with(Hazard::default()));
    let mut world = stage.start();
    assert_eq!(variable(&world, "hearts"), Variable::Int(3));

    // His box reaches the Area's after 25 units.
    assert_eq!(steps_with(&mut world, 20, holding("right"), is_damage), [13]);
    assert_eq!(steps_with(&mut world, 60, Input::default(), is_damage), [73]);
    assert_eq!(
        (variable(&world, "hearts"), world.position(knight)),
        (Variable::Int(1), Some(dvec2(40.0, 0.0)))
    );
    assert_eq!(
        steps_with(&mut world, 200, Input::default(), |it| *it == Event::Hurt { body: knight }),
        [133]
    );
    assert_eq!(
        (variable(&world, "hearts"), world.position(knight)),
        (Variable::Int(3), Some(DVec2::ZERO))
    );
}

#[test]
fn knockback_overrules_the_keys_for_its_time() {
    let mut stage = Stage::new();
    let knight = stage.add(knight().with(Health {
        knockback: dvec2(180.0, 300.0),
        knockback_time: 0.1,
        ..Health::default()
    }));
    stage.add(spot("spikes", 41.0).with(Hazard::default()));
    let mut world = stage.start();
    play(&mut world, 13, holding("right"));
    assert_eq!(world.body(knight).unwrap().velocity, dvec2(-180.0, -300.0));
    play(&mut world, 7, holding("right"));
    assert_eq!(world.position(knight).unwrap().x, 26.0 - 6.0 * 3.0 + 2.0);
}

#[test]
fn hazard_tiles_hurt_a_scripted_player_for_as_long_as_he_stays() {
    for (player, expected) in [(true, &[1, 61][..]), (false, &[])] {
        let mut stage = Stage::new();
        let hero = CharacterBody { driven_by: DrivenBy::Script, player, ..Default::default() };
        stage.add(Node::new("hero").with(hero).with(steady(5)));
        stage.map(dvec2(-8.0, -16.0), &["#"]);
        let spikes = Tile {
            hazard: true,
            collision: belfry_scene::tiles::TileCollision::Nothing,
            ..Tile::default()
        };
        stage.document.tileset_mut(&path("art/a.tileset.ron")).unwrap().tiles.insert(0, spikes);
        assert_eq!(steps_with(&mut stage.start(), 100, Input::default(), is_damage), expected);
    }
}

fn slime(stage: &mut Stage, x: f64) -> NodeId {
    let body = CharacterBody {
        size: DVec2::splat(16.0),
        driven_by: DrivenBy::Script,
        ..Default::default()
    };
    stage.add(spot("slime", x).with(body).with(Hazard::default()).with(Stompable::default()))
}

#[test]
fn a_fall_of_any_speed_stomps_and_a_walk_into_its_side_hurts() {
    for height in [20.0, 60.0, 300.0, 2000.0] {
        let mut stage = Stage::new();
        let knight = stage.add(knight().at(dvec2(0.0, -height)).with(steady(3)));
        let slime = slime(&mut stage, 0.0);
        let mut world = stage.start();
        let bounces = steps_with(&mut world, 200, Input::default(), |it| {
            *it == Event::Bounced { body: knight, speed: 420.0 }
        });
        assert_eq!(
            (bounces.len(), world.position(slime), number(&world, "knight.health.points")),
            (1, None, 3.0),
            "{height}"
        );
    }
    let mut stage = Stage::new();
    stage.add(knight().with(steady(3)));
    let slime = slime(&mut stage, 41.0);
    let mut world = stage.start();
    assert_eq!(steps_with(&mut world, 30, holding("right"), is_damage), [13]);
    assert!(world.position(slime).is_some());
}

#[test]
fn an_enemy_with_health_takes_a_stomp_for_each_point_and_never_hurts_the_stomper() {
    let mut stage = Stage::new();
    stage.add(knight().at(dvec2(0.0, -60.0)).with(steady(3)));
    let slime = slime(&mut stage, 0.0);
    stage.node(slime).put(Health { invulnerable_time: 0.0, ..steady(3) });
    let mut world = stage.start();
    assert_eq!(steps_with(&mut world, 200, Input::default(), is_damage).len(), 3);
    assert_eq!((world.position(slime), number(&world, "knight.health.points")), (None, 3.0));
}

fn swordsman(attack: Attack) -> Stage {
    let mut stage = Stage::new();
    let knight = stage.add(knight().with(Health::default()));
    let mut sword = zone("sword", dvec2(20.0, -16.0), dvec2(24.0, 8.0)).with(attack);
    sword.get_mut::<Area>().unwrap().mask = Layers::EVERYTHING;
    stage.add_under(knight, sword);
    for (name, x) in [("ahead", 30.0), ("behind", -30.0)] {
        stage.add(
            body(name, dvec2(x, 0.0), DrivenBy::Script)
                .with(Health { invulnerable_time: 0.0, ..steady(9) }),
        );
    }
    stage
}

#[test]
fn an_attack_hits_once_a_swing_waits_for_its_cooldown_and_turns_with_him() {
    let mut world = swordsman(Attack { action: "action".into(), ..Attack::default() }).start();
    let mash = Input { pressed: holding("action").held, ..Input::default() };
    assert_eq!(steps_with(&mut world, 40, mash, is_damage), [1, 19, 37]);
    wait(&mut world, 20);
    play(&mut world, 1, holding("left"));
    play(&mut world, 20, holding("action"));
    let points =
        ["knight", "ahead", "behind"].map(|name| number(&world, &format!("{name}.health.points")));
    assert_eq!(points, [3.0, 6.0, 8.0]);
}

#[test]
fn an_attack_removes_an_enemy_with_no_health_if_a_stomp_would() {
    for (stomp_damage, attack_damage, is_removed) in [(1, 1, true), (0, 1, false), (1, 0, false)] {
        let attack = Attack { always_on: true, damage: attack_damage, ..Attack::default() };
        let mut stage = swordsman(attack);
        let slime = slime(&mut stage, 32.0);
        stage.node(slime).put(Stompable { damage: stomp_damage, ..Stompable::default() });
        let mut world = stage.start();
        play(&mut world, 3, Input::default());
        assert_eq!(world.position(slime).is_none(), is_removed, "{stomp_damage} {attack_damage}");
    }
}

#[test]
fn an_attack_with_a_clip_is_on_only_during_its_frames() {
    let mut stage = swordsman(Attack {
        action: "action".into(),
        clip: "slash".into(),
        first_frame: 2,
        last_frame: 3,
        ..Attack::default()
    });
    let slash = Clip {
        name: "slash".into(),
        first: 4,
        frames: 5,
        speed: 10.0,
        looping: false,
        strip: Vec::new(),
    };
    let knight = stage.document.scene.find("knight").unwrap();
    stage.node(knight).put(Animation { clips: vec![slash], ..Animation::default() });
    let mut world = stage.start();
    let is_on = |_| {
        world.step(holding("action"));
        (world.field("sword.attack.on") == Ok(belfry_reflect::Value::Bool(true)))
            .then_some(world.steps())
    };
    assert_eq!(Vec::from_iter((0..90).filter_map(is_on)), Vec::from_iter(13..=24));
    assert_eq!(number(&world, "ahead.health.points"), 8.0);
}

#[test]
fn scripts_damage_heal_and_hear_the_words() {
    let mut stage = Stage::new();
    let boss = stage.add(Node::new("boss").with(Health {
        on_death: Death::Stay,
        invulnerable_time: 0.05,
        ..steady(3)
    }));
    stage.script(boss, "Boss", r#"fn loop() { if step() < 5 { print([damage(2), health()]); } if step() == 6 { heal(9); print(health()); } }
        fn on_signal() { if heard("died") { print("died"); } }"#);
    assert_eq!(
        wait(&mut stage.start(), 9),
        ["1 [true, 1]", "2 [false, 1]", "3 [false, 1]", "4 [true, 0]", "5 died", "6 3"]
    );
}

#[test]
fn two_players_have_their_own_actions() {
    let mut stage = Stage::new();
    stage.add_actions(&["p2_left", "p2_dash", "dash"]);
    let first = stage.add(knight());
    let own = CharacterBody {
        action_prefix: "p2_".into(),
        speed: 60.0,
        dash_speed: 600.0,
        ..Default::default()
    };
    let second = stage.add(Node::new("second").with(own));
    let mut world = stage.start();
    play(&mut world, 10, stage.holding(&["right", "p2_left", "dash"]));
    assert_eq!([first, second].map(|id| world.position(id).unwrap().x), [20.0, -10.0]);
    play(&mut world, 20, stage.holding(&["p2_dash"]));
    assert_eq!([first, second].map(|id| world.position(id).unwrap().x), [20.0, -100.0]);
}

#[test]
fn a_flyer_that_rises_fast_into_a_players_feet_is_stomped() {
    use belfry_scene::components::{Area, MovingPlatform, Shape, Stompable};
    let mut stage = Stage::new();
    stage.add(knight());
    let area = Area {
        shape: Shape { size: glam::dvec2(20.0, 30.0), ..Shape::default() },
        notices_players: true,
        ..Area::default()
    };
    let path = MovingPlatform {
        path: vec![glam::dvec2(0.0, -400.0)],
        speed: 900.0,
        wait: 0.0,
        ..MovingPlatform::default()
    };
    stage.add(
        belfry_scene::Node::new("bat")
            .at(glam::dvec2(0.0, 65.0))
            .with(area)
            .with(path)
            .with(Stompable::default()),
    );
    let mut world = stage.start();
    wait(&mut world, 10);
    assert!(world.find("bat").is_err());
}
