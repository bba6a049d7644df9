//! Scenes of one kind at two sizes. The cost must grow no faster than the scene.

use anyhow::{Result, ensure};
use belfry_runtime::{Event, Input, World};
use belfry_scene::{
    Document, Layers, Node, Owner,
    components::{Area, CharacterBody, DrivenBy, Shape, TilemapComponent},
};
use belfry_script::Scripts;
use belfry_tests::asset;
use glam::{DVec2, dvec2, ivec2};

use crate::{Verdict, clock, level};

pub fn run() -> Result<Vec<Verdict>> {
    Ok(vec![
        Verdict::of_ratio("find among 5,000 nodes, against 500", steps(finders, 500, 300)?, 1.3),
        Verdict::of_ratio(
            "2,000 overlapping walkers, against a tenth",
            steps(crowd, 200, 120)?,
            12.0,
        ),
        Verdict::of_ratio(
            "10,000 moved Areas, against a tenth",
            steps(moved_areas, 1000, 40)?,
            12.0,
        ),
        Verdict::of_ratio("Starting 40,000 tilemaps, against a tenth", tilemaps(4000)?, 12.0),
    ])
}

/// A mean step of a scene of `count` things, and of one of ten times as many.
fn steps(scene: fn(u32) -> Result<World>, count: u32, steps: u64) -> Result<[f64; 2]> {
    let mut worlds = [scene(count)?, scene(10 * count)?];
    // The first step starts every script.
    worlds.iter_mut().for_each(|world| world.step(Input::default()));
    clock::medians(7, |_| {
        let ([mut few, mut many], mut failed) = (worlds.clone(), [false; 2]);
        let step = |world: &mut World, failed: &mut bool| {
            world.step(Input::default());
            *failed |= world.events().iter().any(|event| matches!(event, Event::Error(_)));
        };
        let [few_failed, many_failed] = &mut failed;
        let seconds = clock::race(
            steps,
            10,
            [&mut |_| step(&mut few, few_failed), &mut |_| step(&mut many, many_failed)],
        );
        ensure!(failed == [false; 2], "a script was stopped");
        ensure!(many.view() != worlds[1].view(), "the scripts did nothing");
        Ok(seconds)
    })
}

/// A long floor with `nodes` over it. Those for which `runs_script` holds get a script with these members.
fn scripted(
    members: &str,
    nodes: impl Iterator<Item = Node>,
    runs_script: fn(usize) -> bool,
) -> Result<World> {
    let nodes = nodes.enumerate().map(|(number, mut node)| {
        if runs_script(number) {
            node.add(&Owner::Script("Busy".into()));
        }
        node
    });
    let (document, _) = level::document((-20..40).map(|x| ivec2(x, 0)), nodes)?;
    let text = format!("component Busy {{ {members} }}");
    let scripts = Scripts::default().with_source(&asset("scripts/busy.rgs"), &text);
    ensure!(scripts.errors().is_empty(), "{:?}", scripts.errors());
    Ok(World::new(document, scripts))
}

/// Two hundred of the nodes look for one other on every step.
fn finders(count: u32) -> Result<World> {
    let members =
        r#"sum: f32, fn loop() { sum += distance(position(), find("n7").position) + 1.0; }"#;
    scripted(members, (0..count).map(|number| Node::new(format!("n{number}"))), |it| it < 200)
}

fn small_area() -> Area {
    let shape = Shape { size: DVec2::splat(16.0), ..Shape::default() };
    Area { shape, layer: Layers(2), mask: Layers::WORLD, ..Area::default() }
}

/// All within 200 units, each with an Area that notices none of the others.
fn crowd(count: u32) -> Result<World> {
    let body =
        CharacterBody { driven_by: DrivenBy::Script, layer: Layers(2), ..Default::default() };
    let walkers = (0..count).map(|number| {
        let at = dvec2(f64::from(number % 200), 0.0);
        Node::new(format!("m{number}")).at(at).with(body.clone()).with(small_area())
    });
    scripted("fn loop() { walk(if step() / 30 % 2 == 0 { 1 } else { -1 }); }", walkers, |_| true)
}

fn moved_areas(count: u32) -> Result<World> {
    let areas = (0..count).map(|number| {
        let at = dvec2(f64::from(number % 100), -1.0 - f64::from(number / 100)) * 40.0;
        Node::new(format!("a{number}")).at(at).with(small_area())
    });
    scripted("fn loop() { move_by(3, 0); }", areas, |_| true)
}

/// Starting a scene whose nodes all show one small map, and its first ten steps.
fn tilemaps(count: u32) -> Result<[f64; 2]> {
    let scene = |count: u32| -> Result<Document> {
        let shown = TilemapComponent { map: Some(asset(level::MAP)), ..Default::default() };
        let maps = (1..count).map(|number| {
            let at = dvec2(f64::from(number % 200), f64::from(number / 200)) * 128.0;
            Node::new("raft").at(at).with(shown.clone())
        });
        let faller = Node::new("faller").at(dvec2(136.0, -1.0)).with(CharacterBody::default());
        Ok(level::document((0..4).map(|x| ivec2(x, 0)), maps.chain([faller]))?.0)
    };
    let documents = [scene(count)?, scene(10 * count)?];
    clock::medians(7, |_| {
        let mut worlds = Vec::new();
        let seconds = documents.each_ref().map(|document| {
            clock::timed(|| {
                let mut world = World::new(document.clone(), Scripts::default());
                (0..10).for_each(|_| world.step(Input::default()));
                worlds.push(world);
            })
        });
        for world in worlds {
            let faller = world.body(world.find("faller")?);
            ensure!(faller.is_some_and(|it| it.grounded), "a map stopped nothing");
        }
        Ok(seconds)
    })
}
