//! Mending a take: where it was going, and what it can still expect on a new route.

use belfry_reflect::Value;
use belfry_runtime::{Claim, Expectation, Take, Tape, Test, World};

use crate::{Goal, Route};

/// A take with a new route.
pub struct Mended {
    pub take: Take,
    /// What it expected, and is so on no step of that route.
    pub dropped: Vec<Claim>,
}

/// Where a take was going. `sound` is its start and its keys in a scene where it passed.
pub fn goal_of(take: &Take, sound: Option<(World, &Tape)>) -> Option<Goal> {
    let claims = || take.expect.iter().rev().map(|it| &it.claim);
    if claims().any(|claim| *claim == Claim::Won(true)) {
        return Some(Goal::Win);
    }
    let end = sound.map(|(mut world, tape)| {
        (0..tape.steps()).for_each(|step| world.step(tape.input_after(step)));
        world
    });
    let expected_scene =
        claims().find_map(|claim| if let Claim::Scene(it) = claim { Some(it) } else { None });
    let last_scene = end.as_ref().map(World::scene_path).or(expected_scene);
    if let Some(scene) = last_scene.filter(|it| **it != take.scene) {
        return Some(Goal::Scene(scene.clone()));
    }
    let expected_place = claims().find_map(|claim| match claim {
        Claim::Field(field, Test::Near(Value::Vec2(at), _) | Test::Equals(Value::Vec2(at)))
            if field.ends_with(".position") =>
        {
            Some(*at)
        }
        _ => None,
    });
    let last_place = end.and_then(|world| world.position(*world.players().first()?));
    last_place.or(expected_place).map(Goal::Point)
}

/// Gives `take` the route's keys, and moves each thing that it expects to the nearest step on which that is so.
pub fn mended(take: &Take, route: &Route, mut world: World) -> Mended {
    let tape = route.tape();
    let mut nearest = vec![None::<u64>; take.expect.len()];
    for step in 0..=tape.steps() {
        for (expected, nearest) in take.expect.iter().zip(&mut nearest) {
            let is_nearer = nearest
                .is_none_or(|best| step.abs_diff(expected.step) < best.abs_diff(expected.step));
            if is_nearer && world.bears_out(&expected.claim) {
                *nearest = Some(step);
            }
        }
        world.step(tape.input_after(step));
    }
    let (mut mended, mut dropped) = (route.take(take.clone()), Vec::new());
    for (expected, step) in take.expect.iter().zip(nearest) {
        match step.map(|step| Expectation::on(step, expected.claim.clone())) {
            Some(moved) if mended.expect.contains(&moved) => {}
            Some(moved) => mended.expect.push(moved),
            None => dropped.push(expected.claim.clone()),
        }
    }
    mended.expect.sort_by_key(|expected| expected.step);
    Mended { take: mended, dropped }
}
