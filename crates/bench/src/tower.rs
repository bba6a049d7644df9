//! The sample game: its step, and seeking in a long run of it.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use belfry_runtime::{Recording, STEPS_PER_SECOND, Take, Tape, World};
use belfry_scene::{
    Layers, Node, Owner,
    components::{Area, CharacterBody},
};
use belfry_script::Scripts;
use belfry_tests::{Scratch, TOWER, asset};
use glam::dvec2;

use crate::{Verdict, clock, peer::Peer, walking};

const CLIMB: &str = "scenes/takes/climb.ron";
const TEN_MINUTES: u64 = 600 * STEPS_PER_SECOND as u64;

/// Step 0 of the climb, and its keys. It must go as its take expects.
pub fn climb(scratch: &Scratch) -> Result<(World, Tape)> {
    let (project, mut document) = (&scratch.project, scratch.load(TOWER));
    let (take, scripts) = (Take::load(project, &asset(CLIMB))?, Scripts::load(project));
    let failures = take.replay(project, document.clone(), &scripts, || true);
    ensure!(failures.is_some_and(|all| all.is_empty()), "{CLIMB} doesn't go as it expects");
    let tape = take.prepare(project, &mut document, &scripts)?;
    Ok((World::start(project, document, scripts), tape))
}

/// The seconds of a mean step.
pub fn step_time(first: &World, tape: &Tape) -> f64 {
    let mut world = first.clone();
    clock::race(tape.steps(), tape.steps(), [&mut |step| world.step(tape.input_after(step))])[0]
}

pub fn run() -> Result<Vec<Verdict>> {
    let (first, tape) = climb(&Scratch::tower())?;
    let step_and_move = clock::medians(21, |_| {
        let mut peer = Peer::new(100);
        let [moves] = clock::race(walking::STEPS, walking::STEPS, [&mut |step| peer.step(step)]);
        Ok([moves / 100.0, step_time(&first, &tape)])
    })?;
    Ok(vec![
        Verdict::of_ratio("A step of the climb, against a peer move", step_and_move, 3.0),
        Verdict::of_ratio("Cloning the World, against a step", cloning(&first, &tape)?, 1.0),
        Verdict::of_ratio(
            "5,000 idle scripted coins, against none",
            idle_coins(&first, &tape)?,
            1.5,
        ),
        Verdict::of_ratio("The slowest seek in ten minutes, in steps", seek(first, &tape)?, 100.0),
    ])
}

/// A mean step, and a mean clone with its dropping, over the whole climb.
fn cloning(first: &World, tape: &Tape) -> Result<[f64; 2]> {
    const CLONES: u64 = 50;
    clock::medians(11, |_| {
        let (mut world, mut seconds, mut count) = (first.clone(), 0.0, 0.0);
        for step in 0..tape.steps() {
            world.step(tape.input_after(step));
            if step % 100 == 0 {
                seconds +=
                    clock::timed(|| (0..CLONES).for_each(|_| drop(black_box(world.clone()))));
                count += CLONES as f64;
            }
        }
        Ok([step_time(first, tape), seconds / count])
    })
}

/// A mean step of the climb, without and with coins beside the tower that wait for the knight.
fn idle_coins(first: &World, tape: &Tape) -> Result<[f64; 2]> {
    let scratch = Scratch::tower();
    let script = "component Coin : Area { fn on_enter() { remove(); } }";
    scratch.project.write(&[(asset("scripts/coin.rgs"), script)])?;
    scratch.change(TOWER, |document| {
        let scene = &mut document.scene;
        let mask = scene.all::<CharacterBody>().fold(0, |all, (_, body)| all | body.layer.0);
        let area = Area { mask: Layers(mask & !Layers::WORLD.0), ..Area::default() };
        for number in 0..5000 {
            let at = dvec2(2000.0 + f64::from(number % 100) * 40.0, f64::from(number / 100) * 40.0);
            let mut coin = Node::new(format!("coin_{number}")).at(at).with(area.clone());
            coin.add(&Owner::Script("Coin".into()));
            _ = scene.add(scene.root(), coin);
        }
    });
    let mut worlds = [first.clone(), climb(&scratch)?.0];
    ensure!(worlds[1].find("coin_4999").is_ok(), "the coins weren't added");
    // The first step starts every script.
    worlds.iter_mut().for_each(|world| world.step(tape.input_after(0)));
    clock::medians(21, |_| {
        let [mut none, mut many] = worlds.clone();
        let step = |world: &mut World, step| world.step(tape.input_after(step + 1));
        Ok(clock::race(
            tape.steps() - 1,
            200,
            [&mut |it| step(&mut none, it), &mut |it| step(&mut many, it)],
        ))
    })
}

/// A mean step, and the slowest of many seeks to the last step before a snapshot, the worst kind.
fn seek(first: World, tape: &Tape) -> Result<[f64; 2]> {
    let mut recording = Recording::new(first.clone(), Tape::default());
    (0..TEN_MINUTES).for_each(|step| recording.step(tape.input_after(step % tape.steps())));
    let (spacing, mut random) = (recording.seek_cost() + 1, fastrand::Rng::with_seed(1));
    let mut worst = [1.0, 0.0];
    for _ in 0..40 {
        let goal = random.u64(1..TEN_MINUTES / spacing) * spacing - 1;
        let times = clock::medians(9, |_| {
            // The steps to compare with are the hundred that follow, which are as busy.
            recording.seek(TEN_MINUTES);
            let seek = clock::timed(|| recording.seek(goal));
            let mut world = Some(recording.world().clone())
                .filter(|world| world.steps() == goal)
                .context("a seek ended on the wrong step")?;
            let mut step = |step| world.step(recording.tape().input_after(goal + step));
            Ok([clock::race(100, 100, [&mut step])[0], seek])
        })?;
        if times[1] > worst[1] {
            worst = times;
        }
    }
    Ok(worst)
}
