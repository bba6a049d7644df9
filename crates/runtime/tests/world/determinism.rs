//! The same input gives the same bits.

use belfry_runtime::{Actions, Input, Phase, StepTimes, World};
use belfry_scene::{
    Node,
    components::{Camera, CharacterBody, Collider, DrivenBy, Effector, EffectorKind, Material},
    tiles::Cell,
};
use glam::{dvec2, ivec2};

use crate::stage::*;

/// Something of everything: tiles, ice, a magnet, water, Signals, spawns, chance and maths.
pub fn busy_scene() -> Stage {
    let mut stage = Stage::new();
    stage.map(dvec2(-160.0, -32.0), &["#..................#", "#.../#.............#"]);
    let knight = stage.add(knight());
    stage.add_under(knight, zone("reach", dvec2(12.0, -16.0), dvec2(8.0, 8.0)));
    stage.add(Node::new("camera").with(Camera { follow: Some(knight), ..Camera::default() }));
    let material = Some(Material { friction: 0.1, bounce: 0.3, ..Material::default() });
    stage.add(Node::new("ice").at(dvec2(0.0, 4.0)).with(Collider {
        size: dvec2(90.0, 8.0),
        material,
        ..Default::default()
    }));
    let effector = |kind| Effector { kind, strength: 3000.0, ..Effector::default() };
    stage.add(
        zone("water", dvec2(100.0, -20.0), dvec2(60.0, 60.0))
            .with(effector(EffectorKind::Buoyancy)),
    );
    let magnet = stage.add(
        zone("magnet", dvec2(-40.0, -60.0), dvec2(90.0, 120.0)).with(effector(EffectorKind::Point)),
    );
    stage.script(
        magnet,
        "Magnet",
        r#"seen: i32, fn on_enter() { seen += 1; }
        fn on_signal() { set_flag("Effector", "enabled", !get("Effector", "enabled")); }
        fn loop() { move_to(-40 + 20 * sin(step() * 0.05), -60 - exp(random()) ** 1.5); }"#,
    );
    let size = dvec2(10.0, 10.0);
    let model = Node::new("crate")
        .with(CharacterBody {
            size,
            driven_by: DrivenBy::Script,
            pushable: true,
            ..Default::default()
        })
        .with(Collider { size, offset: dvec2(0.0, -5.0), ..Default::default() });
    let model = stage.add(Node { active: false, ..model });
    stage.script(model, "Crate", "age: i32, fn loop() { age += 1; if age > 150 { remove(); } }");
    stage.node(ROOT).put(wires(&[("flip", magnet)]));
    stage.script(
        ROOT,
        "Director",
        r#"model: Node, fn start() { model = find("crate"); }
        fn loop() {
            if pressed("action") { emit("flip"); }
            if step() % 25 == 0 { spawn(model, vec2(random(-100.0, 100.0), -90)); }
            if step() % 70 == 0 { set_tile(random(-140, 140), -8, random(0, 1)); }
        }"#,
    );
    stage
}

fn input_after(step: u64) -> Input {
    Input { held: Actions(step / 13 * 37 % 64), ..Input::default() }
}

/// It changes only when a step's results, or what is hashed, are meant to change.
#[test]
fn pinned_hash() {
    let mut world = busy_scene().start();
    for step in 0..600 {
        assert_eq!(play(&mut world, 1, input_after(step)), SILENCE);
    }
    assert_eq!(format!("{:016x}", world.hash()), "cfd63c6efc8d7b22");
}

#[test]
fn playing_on_from_any_snapshot_gives_the_same_hashes_with_edits_in_the_run() {
    let advance = |world: &mut World| {
        let step = world.steps();
        if step % 40 == 7 {
            edit(world, |view| {
                view.set_typed("water.effector.drag", &step.to_string(), &Default::default())
                    .unwrap();
                view.set_typed("knight.position.y", "-70", &Default::default()).unwrap();
            });
        }
        world.step(input_after(step));
        world.hash()
    };
    let mut world = busy_scene().start();
    let run: Vec<(World, u64)> = (0..300).map(|_| (world.clone(), advance(&mut world))).collect();
    let mut random = fastrand::Rng::with_seed(7);
    for from in (0..8).map(|_| random.usize(..run.len())) {
        let mut rewound = run[from].0.clone();
        assert!(run[from..].iter().all(|(_, hash)| advance(&mut rewound) == *hash), "from {from}");
    }
}

#[test]
fn adopting_an_unedited_view_changes_nothing() {
    let (mut plain, mut adopting) = (busy_scene().start(), busy_scene().start());
    for step in 0..300 {
        adopting.adopt(adopting.view());
        assert_eq!(plain.hash(), adopting.hash(), "step {step}");
        assert_eq!(plain.view(), adopting.view(), "step {step}");
        plain.step(input_after(step));
        adopting.step(input_after(step));
    }
}

#[test]
fn the_hash_sees_every_field_and_tile_and_not_how_they_got_there() {
    let changes: [fn(&mut belfry_scene::Document); 2] = [
        |it| it.set_typed("water.effector.drag", "9", &Default::default()).unwrap(),
        |it| {
            let map = it.tilemap_mut(&path("art/a.tilemap.ron")).unwrap();
            map.layers[0].cells.set(ivec2(99, -99), Cell::new(0, 0).unwrap());
        },
    ];
    for change in changes {
        let (mut stage, mut edited) = (busy_scene(), busy_scene().start());
        let before = edited.hash();
        edit(&mut edited, change);
        change(&mut stage.document);
        assert_ne!(edited.hash(), before);
        assert_eq!(edited.hash(), stage.start().hash());
    }
}

#[test]
fn the_hash_sees_where_a_body_is_and_where_it_would_be_sent_back_to() {
    let put = |it: &mut belfry_scene::Document| {
        it.set_typed("crate.position", "1,1", &Default::default()).unwrap()
    };
    let (mut stage, mut moved) = (busy_scene(), busy_scene().start());
    let before = moved.hash();
    edit(&mut moved, put);
    put(&mut stage.document);
    let (started_there, id) = (stage.start(), moved.find("crate").unwrap());
    assert_eq!(moved.body(id), started_there.body(id));
    assert!(moved.hash() != before && moved.hash() != started_there.hash());
}

#[test]
fn a_world_can_run_on_another_thread() {
    let mut here = busy_scene().start();
    let mut there = here.clone();
    let thread = std::thread::spawn(move || (wait(&mut there, 200), there.hash()));
    assert_eq!((wait(&mut here, 200), here.hash()), thread.join().unwrap());
}

#[test]
fn timing_the_steps_changes_no_result() {
    let (mut timed, mut times) = (busy_scene().start(), StepTimes::default());
    let mut plain = timed.clone();
    for step in 0..100 {
        timed.step_timed(input_after(step), &mut times);
        plain.step(input_after(step));
        assert_eq!((timed.hash(), timed.events()), (plain.hash(), plain.events()));
    }
    assert_eq!((times.steps, times.phases.len()), (100, 5));
    assert!(times.scripts["Crate"].1 >= 100);
    let in_hooks: std::time::Duration = times.scripts.values().map(|(time, _)| *time).sum();
    assert!(in_hooks <= times.phases[&Phase::Scripts]);
}
