//! Rewinding a game that has the whole kit in it.

use std::collections::BTreeSet;

use belfry_runtime::{Actions, Event, Input, JumpArc, JumpKind, Recording, Tape};
use belfry_scene::{Layers, Node, Variable, components::*};
use glam::{DVec2, dvec2};

use crate::{
    enemies::{bullet, gun},
    stage::*,
    things::pickup,
};

fn acrobat() -> CharacterBody {
    CharacterBody {
        acceleration: 1500.0,
        deceleration: 2000.0,
        fall_gravity: 1.4,
        jump_speed: 480.0,
        air_jumps: 1,
        wall_slide: 80.0,
        wall_jump: dvec2(200.0, 420.0),
        dash_speed: 420.0,
        corner_correction: 4.0,
        keeps_momentum: true,
        ..Default::default()
    }
}

fn room(next: &str) -> Stage {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    stage.add_actions(&["dash"]);
    for x in [-140.0, 140.0] {
        stage.add(block("wall", dvec2(x, -200.0), dvec2(16.0, 400.0)));
    }
    let body = CharacterBody { air_jump_needs: "coins".into(), ..acrobat() };
    let hero = stage.add(Node::new("knight").with(body).with(Health {
        max_points: 2,
        invulnerable_time: 0.3,
        ..Health::default()
    }));
    let mut sword = zone("sword", dvec2(16.0, -16.0), dvec2(20.0, 8.0))
        .with(Attack { action: "action".into(), ..Attack::default() });
    sword.get_mut::<Area>().unwrap().mask = Layers::EVERYTHING;
    stage.add_under(hero, sword);
    let slime = CharacterBody {
        size: DVec2::splat(16.0),
        driven_by: DrivenBy::Script,
        speed: 40.0,
        ..Default::default()
    };
    let slime = spot("slime", -70.0)
        .with(slime)
        .with(Patrol::default())
        .with(Chaser::default())
        .with(Health::default());
    stage.add(slime.with(Hazard::default()).with(Stompable::default()));
    stage.add(Node::new("turret").at(dvec2(100.0, -90.0)).with(gun(Spawner {
        interval: 0.7,
        aim: Aim::AtPlayer,
        ..Spawner::default()
    })));
    stage.add(pickup("coin", 24.0, "coins"));
    stage.add(spot("spring", -110.0).with(Spring::default()));
    stage.add(spot("flag", -30.0).with(Checkpoint { saves: true, ..Checkpoint::default() }));
    stage.add(
        block("plank", dvec2(0.0, -56.0), dvec2(48.0, 8.0))
            .with(Breakable { when_bumped: true, ..Breakable::default() }),
    );
    let exit =
        Exit { scene: Some(path(next)), arrive_at: "flag".into(), saves: true, ..Exit::default() };
    stage.add(
        spot("door", 60.0).with(exit).with(Lock { variable: "coins".into(), ..Lock::default() }),
    );
    let menu = stage.add(Node { runs_in_pause: true, ..Node::new("menu") });
    stage.script(menu, "Menu", r#"log: Array, fn note(it) { log.push(it); } fn loop() {
        if step() % 170 == 0 { load_game(); }
        if step() % 90 == 0 { pause(); after(0.1, "go_on"); }
        if pressed("down") { after(0.2, "note", game.coins); tween("Node", "rotation", random(), 0.3); }
    } fn go_on() { resume(); }"#);
    stage
}

#[test]
fn rewinding_gives_the_same_hashes_across_deaths_loads_pauses_and_scenes() {
    const STEPS: u64 = 700;
    let (stage, cave, bullet) =
        (room("scenes/cave.ron"), room("scenes/main.ron").document.scene, bullet());
    let mut seen = BTreeSet::new();
    for seed in 0..6 {
        let world = stage.open(
            &[("scenes/cave.ron", &cave), ("scenes/bullet.ron", &bullet)],
            &Default::default(),
        );
        let (mut recording, mut random) =
            (Recording::new(world, Tape::default()), fastrand::Rng::with_seed(seed));
        let (mut hashes, mut held) = (Vec::new(), 0);
        for _ in 0..STEPS {
            if random.u8(..120) == 0 {
                let mut view = recording.world().view();
                view.variables.put("coins", Variable::Int(random.i32(0..3)));
                recording.adopt(view);
            }
            hashes.push(recording.world().hash());
            held = if random.u8(..12) == 0 { random.u64(..128) } else { held };
            recording.step(Input { held: Actions(held), ..Input::default() });
            seen.extend(recording.world().events().iter().filter_map(|event| match event {
                Event::Error(error) => panic!("{error}"),
                Event::Damaged { left: 0, .. } => Some("death"),
                Event::Loaded { .. } => Some("load"),
                Event::SceneChanged { scene } if scene.stem() == "cave" => Some("door"),
                Event::Dashed { .. } => Some("dash"),
                Event::WallJumped { .. } => Some("wall jump"),
                Event::VariableChanged { .. } => Some("coin"),
                _ => None,
            }));
        }
        for from in (0..20).map(|_| random.u64(..STEPS)).chain([0]) {
            recording.seek(from);
            for step in from..(from + 100).min(STEPS) {
                assert_eq!(
                    recording.world().hash(),
                    hashes[step as usize],
                    "seed {seed}, from {from} to {step}"
                );
                recording.replay_step();
            }
        }
    }
    assert_eq!(Vec::from_iter(seen), ["coin", "dash", "death", "door", "load", "wall jump"]);
}

#[test]
fn arcs_show_each_move_that_he_has() {
    let mut stage = Stage::new();
    stage.add_actions(&["dash"]);
    stage.add(block("wall", dvec2(-40.0, -200.0), dvec2(16.0, 400.0)));
    let knight = stage.add(Node::new("knight").with(acrobat()));
    let arcs = JumpArc::all(&stage.start(), knight, None, &|| true).unwrap();
    let arc = |kind, way| arcs.iter().find(|it| (it.kind, it.direction) == (kind, way));
    let held = arc(JumpKind::Held, 1.0).unwrap();
    assert!((arc(JumpKind::AirJumps, 0.0).unwrap().height() - 2.0 * held.height()).abs() < 1.0);
    assert!(arc(JumpKind::Dash, 1.0).unwrap().distance() > held.distance() + 63.0);
    assert!(
        arc(JumpKind::WallJump, -1.0)
            .is_some_and(|it| it.height() > held.height() && it.end().x > 0.0)
    );
    assert_eq!(arc(JumpKind::WallJump, 1.0), None);
}
