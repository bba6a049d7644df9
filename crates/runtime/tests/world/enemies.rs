//! Patrols, Chasers, Spawners and Projectiles.

use belfry_runtime::{Event, Input, World};
use belfry_scene::{Layers, Node, NodeId, Scene, components::*};
use glam::{DVec2, dvec2};

use crate::stage::*;

/// The least and the greatest x that a node has over that many steps.
fn range(world: &mut World, id: NodeId, steps: u64) -> (f64, f64) {
    (0..steps).fold((f64::MAX, f64::MIN), |(least, most), _| {
        assert_eq!(wait(world, 1), SILENCE);
        let x = world.position(id).unwrap().x;
        (least.min(x), most.max(x))
    })
}

#[test]
fn a_patrol_turns_at_a_wall_and_at_a_ledge_and_its_sprite_follows() {
    let mut stage = Stage::new();
    stage.map(dvec2(0.0, -132.0), &["#.....", "######"]);
    let guard = body("guard", dvec2(50.0, -100.0 - 16.0), DrivenBy::Script);
    let guard = stage
        .add(guard.with(Patrol::default()).with(Sprite::default()).with(TurnSprite::default()));
    let mut world = stage.start();
    assert_eq!(range(&mut world, guard, 30), (52.0, 88.0));
    assert!(world.view().scene.node(guard).unwrap().get::<Sprite>().unwrap().flip.x);
    assert_eq!(range(&mut world, guard, 600), (24.0, 88.0));
}

#[test]
fn a_patrol_rests_at_each_turn_and_stands_where_it_has_no_room() {
    let mut stage = Stage::new();
    stage.add(block("wall", dvec2(36.0, -20.0), dvec2(16.0, 40.0)));
    let guard = stage.add(
        body("guard", DVec2::ZERO, DrivenBy::Script)
            .with(Patrol { wait: 0.5, ..Patrol::default() }),
    );
    stage.add(block("post", dvec2(500.0, -50.0), dvec2(8.0, 8.0)));
    let perched =
        stage.add(body("perched", dvec2(500.0, -54.0), DrivenBy::Script).with(Patrol::default()));
    let mut world = stage.start();
    wait(&mut world, 10);
    assert_eq!(range(&mut world, guard, 30), (20.0, 20.0));
    assert_eq!(range(&mut world, guard, 5).0, 10.0);
    assert_eq!(range(&mut world, perched, 50), (500.0, 500.0));
}

#[test]
fn a_chaser_goes_after_what_it_sees_and_not_through_walls() {
    for (has_wall, gravity, end) in [(false, 1800.0, 0.0), (true, 1800.0, 100.0), (false, 0.0, 0.0)]
    {
        let mut stage = Stage::new();
        stage.add(knight());
        stage.add(body("bystander", dvec2(70.0, 0.0), DrivenBy::Script));
        if has_wall {
            stage.add(block("wall", dvec2(30.0, -40.0), dvec2(8.0, 80.0)));
        }
        let own = CharacterBody { driven_by: DrivenBy::Script, gravity, ..Default::default() };
        let chaser = stage.add(
            Node::new("wolf")
                .at(dvec2(100.0, -40.0))
                .with(own)
                .with(Chaser { speed: 60.0, ..Chaser::default() }),
        );
        let mut world = stage.start();
        wait(&mut world, 200);
        let at = world.position(chaser).unwrap();
        assert!(at.abs_diff_eq(dvec2(end, 0.0), 1.001), "{at} {has_wall} {gravity}");
    }
}

#[test]
fn a_chaser_gives_up_after_its_memory_and_patrols_again() {
    let mut stage = Stage::new();
    stage.add(knight());
    let wolf = body("wolf", dvec2(150.0, 0.0), DrivenBy::Script).with(Patrol::default());
    let wolf = stage.add(wolf.with(Chaser { speed: 60.0, memory: 0.5, ..Chaser::default() }));
    stage.script(wolf, "Ears", r#"fn on_signal() { print([heard("spotted"), heard("lost")]); }"#);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 10), ["2 [true, false]"]);
    edit(&mut world, |view| {
        view.set_typed("knight.position", "-900,0", &Default::default()).unwrap()
    });
    assert_eq!(wait(&mut world, 40), ["42 [false, true]"]);
    assert_eq!(world.position(wolf).unwrap().x, 110.0 + 10.0 * 2.0);
}

pub fn bullet() -> Scene {
    let own = CharacterBody {
        size: DVec2::splat(2.0),
        driven_by: DrivenBy::Script,
        gravity: 0.0,
        ..Default::default()
    };
    let mut node = zone("bullet", DVec2::ZERO, DVec2::splat(4.0)).with(own);
    node.get_mut::<Area>().unwrap().mask = Layers::EVERYTHING;
    Scene::with_root(
        NodeId(900),
        node.with(Projectile { lifetime: 1.0, ..Projectile::default() })
            .with(Attack { always_on: true, ..Attack::default() }),
    )
}

pub fn gun(spawner: Spawner) -> Spawner {
    Spawner { prefab: Some(path("scenes/bullet.ron")), ..spawner }
}

fn start(stage: &Stage) -> World {
    stage.open(&[("scenes/bullet.ron", &bullet())], &Default::default())
}

#[test]
fn shots_end_in_time_or_at_a_wall() {
    for (wall, last_seen) in [(900.0, 180), (50.0, 131)] {
        let mut stage = Stage::new();
        stage.add(Node::new("turret").at(dvec2(0.0, -20.0)).with(gun(Spawner::default())));
        stage.add(block("wall", dvec2(wall, -20.0), dvec2(16.0, 40.0)));
        let mut world = start(&stage);
        let is_there = |_| {
            assert_eq!(wait(&mut world, 1), SILENCE);
            world.find("bullet").ok().map(|_| world.steps())
        };
        assert_eq!(Vec::from_iter((0..230).filter_map(is_there)), Vec::from_iter(120..=last_seen));
    }
}

#[test]
fn an_aimed_shot_passes_other_enemies_and_ends_on_the_player() {
    let mut stage = Stage::new();
    let knight = stage.add(knight().with(Health::default()));
    stage.add(body("ally", dvec2(60.0, 0.0), DrivenBy::Script).with(Health::default()));
    stage.add(
        Node::new("turret")
            .at(dvec2(120.0, -40.0))
            .with(gun(Spawner { aim: Aim::AtPlayer, ..Spawner::default() })),
    );
    let mut world = start(&stage);
    assert_eq!(
        steps_with(&mut world, 160, Input::default(), |it| *it
            == Event::Damaged { node: knight, left: 2 })
        .len(),
        1
    );
    assert!(world.find("bullet").is_err());
    assert_eq!(number(&world, "ally.health.points"), 3.0);
}

#[test]
fn a_players_gun_fires_the_way_that_he_faces_within_its_limits() {
    let mut stage = Stage::new();
    let knight = stage.add(knight().with(Health::default()));
    let spawner = Spawner {
        interval: 0.0,
        action: "action".into(),
        cooldown: 0.1,
        most_alive: 3,
        ..Spawner::default()
    };
    stage.add_under(knight, Node::new("gun").at(dvec2(6.0, -16.0)).with(gun(spawner)));
    let mut world = start(&stage);
    play(&mut world, 1, holding("left"));
    play(&mut world, 40, Input { pressed: holding("action").held, ..Input::default() });
    let view = world.view();
    let mut shots =
        Vec::from_iter(view.scene.all::<Projectile>().map(|(id, _)| world.position(id).unwrap().x));
    shots.sort_by(f64::total_cmp);
    assert_eq!(shots, [39.0, 33.0, 27.0].map(|flown| -8.0 - 4.0 * flown));
    assert_eq!(number(&world, "knight.health.points"), 3.0);
}

#[test]
fn a_spawner_with_a_missing_prefab_says_so_once() {
    let mut stage = Stage::new();
    stage.add(Node::new("turret").with(gun(Spawner { interval: 0.1, ..Spawner::default() })));
    let said = wait(&mut stage.start(), 60);
    assert!(said.len() == 1 && said[0].contains("the Spawner has stopped"), "{said:?}");
}
