//! Recording a run, and going back in it.

use belfry_runtime::{Actions, Input, JumpArc, JumpKind, Recording, Tape, World};
use belfry_scene::{Node, components::Timer, tiles::Cell};
use glam::{dvec2, ivec2};

use crate::{determinism::busy_scene, stage::*};

fn record(stage: Stage) -> Recording {
    Recording::new(World::new(stage.document, stage.scripts), Tape::default())
}

fn set(recording: &mut Recording, field: &str, value: &str) {
    let mut view = recording.world().view();
    view.set_typed(field, value, &Default::default()).unwrap();
    recording.adopt(view);
}

fn edit_at_random(recording: &mut Recording, stage: &Stage, random: &mut fastrand::Rng) {
    let mut view = recording.world().view();
    match random.u8(..5) {
        0 => set(recording, "magnet.effector.strength", &random.u32(..9000).to_string()),
        1 => set(recording, "knight.position", &format!("{},-40", random.i32(-90..90))),
        2 => recording.set_scripts(with_script(
            &stage.scripts,
            "Crate",
            "age: i32, fn loop() { age += random(1, 9); if age > 99 { remove(); } }",
        )),
        3 => {
            let block = block("block", dvec2(random.i32(-90..90).into(), -60.0), dvec2(20.0, 8.0));
            view.scene.add(ROOT, block).unwrap();
            recording.adopt(view);
        }
        _ => {
            let map = view.tilemap_mut(&path("art/a.tilemap.ron")).unwrap();
            map.layers[0].cells.set(ivec2(random.i32(1..19), -2), Cell::new(0, 0).unwrap());
            recording.adopt(view);
        }
    }
}

#[test]
fn rewinding_to_any_step_and_playing_on_gives_the_same_hashes() {
    const STEPS: u64 = 300;
    for seed in 0..6 {
        let (mut stage, mut random) = (busy_scene(), fastrand::Rng::with_seed(seed));
        let magnet = stage.document.scene.find("magnet").unwrap();
        let timer = Timer { seconds: 0.7, ..Timer::default() };
        stage.add(Node::new("clock").with(timer).with(wires(&[("tick", magnet)])));
        let (mut recording, mut hashes, mut held) = (record(stage.clone()), Vec::new(), 0);
        loop {
            while random.u8(..25) == 0 {
                edit_at_random(&mut recording, &stage, &mut random);
            }
            hashes.push(recording.world().hash());
            if recording.world().steps() == STEPS {
                break;
            }
            held = if random.u8(..9) == 0 { random.u64(..64) } else { held };
            let pressed = Actions(if random.u8(..20) == 0 { random.u64(..64) } else { 0 });
            recording.step(Input { held: Actions(held), pressed, ..Input::default() });
        }
        assert!(recording.changed_steps().count() > 3);

        for from in (0..25).map(|_| random.u64(..=STEPS)).chain([0]) {
            recording.seek(from);
            for step in from..=(from + 70).min(STEPS) {
                assert_eq!(
                    recording.world().hash(),
                    hashes[step as usize],
                    "seed {seed}, from {from} to {step}"
                );
                recording.replay_step();
            }
        }

        // A run that has branched rewinds as well as one that hasn't.
        let fork = random.u64(..STEPS / 2);
        recording.seek(fork);
        edit_at_random(&mut recording, &stage, &mut random);
        hashes.truncate(fork as usize);
        for _ in 0..100 {
            hashes.push(recording.world().hash());
            recording.step(Input { held: Actions(random.u64(..64)), ..Input::default() });
        }
        for step in (0..fork + 100).rev().step_by(7) {
            recording.seek(step);
            assert_eq!(recording.world().hash(), hashes[step as usize], "seed {seed}, step {step}");
        }
    }
}

#[test]
fn taking_over_brings_later_tuning_forward_but_not_where_a_body_was_put() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let mut recording = record(stage);
    (0..10).for_each(|_| recording.step(Input::default()));
    set(&mut recording, "knight.character_body.speed", "60");
    set(&mut recording, "knight.position", "500,0");
    recording.seek(4);
    recording.step(Input { held: Actions::only(1), ..Input::default() });
    assert_eq!(
        (recording.tape().steps(), recording.world().position(knight)),
        (5, Some(dvec2(1.0, 0.0)))
    );
}

#[test]
fn a_long_run_thins_its_snapshots_and_keeps_its_start() {
    let mut stage = Stage::new();
    stage.add(knight());
    let mut recording = record(stage);
    let mut hashes = Vec::new();
    for step in 0..70_000 {
        hashes.extend((step % 9_973 == 0).then(|| (step, recording.world().hash())));
        recording.step(Input { held: Actions::only(step as usize / 50 % 2), ..Input::default() });
        assert!(step > 36_000 || recording.seek_cost() < 100);
    }
    assert_eq!(recording.seek_cost(), 119);
    for (step, hash) in hashes {
        recording.seek(step);
        assert_eq!(recording.world().hash(), hash);
    }
}

#[test]
fn a_jump_arc_measures_the_ledge_that_it_reaches() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    stage.add(block("ledge", dvec2(140.0, -40.0), dvec2(200.0, 80.0)));
    let world = World::new(stage.document, stage.scripts);
    let arcs = JumpArc::all(&world, knight, Some(dvec2(0.0, -300.0)), &|| true).unwrap();
    let arc = |held, way| {
        arcs.iter()
            .find(|it| {
                (it.kind, it.direction)
                    == (if held { JumpKind::Held } else { JumpKind::Tapped }, way)
            })
            .unwrap()
    };
    assert_eq!((arc(true, 1.0).start(), arc(true, 1.0).end().y), (dvec2(0.0, 0.0), -80.0));
    assert!((arc(true, 1.0).margin().unwrap() - (arc(true, 0.0).height() - 80.0)).abs() < 1e-9);
    assert!(arc(false, 1.0).lands && arc(false, 1.0).margin().is_none());
    assert!(arc(false, -1.0).distance() < arc(true, -1.0).distance());
    assert_eq!(JumpArc::all(&world, knight, Some(dvec2(9000.0, 0.0)), &|| true).unwrap(), []);
    assert_eq!(JumpArc::all(&world, knight, None, &|| false), None);
}

#[test]
fn a_seek_that_gives_up_is_carried_on_by_the_next() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let mut recording = record(stage);
    (0..100).for_each(|_| recording.step(Input { held: Actions::only(1), ..Input::default() }));
    recording.seek(70);
    let wanted = recording.world().hash();
    recording.seek(100);
    let unfinished = (0..100).take_while(|_| !recording.seek_while(70, || false)).count();
    assert!((1..70).contains(&unfinished));
    assert_eq!(recording.world().hash(), wanted);
    assert!(recording.influences(70, knight, || false).is_none());
}
