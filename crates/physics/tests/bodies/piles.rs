//! Many things in one place.

use belfry_physics::*;
use glam::{DVec2, dvec2};

use crate::level::*;

const MANY: OwnerId = 10_000;

fn on_a_floor() -> Level {
    let mut level = Level::bare(knight(), -4000.0, 0.0);
    level.add(-5000.0, 0.0, solid(slab(10_000.0, 16.0)));
    level
}

#[track_caller]
fn run_whole_steps(level: &mut Level, keys: Controls, steps: u32) {
    for _ in 0..steps {
        level.step(keys);
        assert_eq!(level.overload(), None);
    }
}

#[test]
fn a_pile_of_crates_is_within_the_budget_and_comes_apart_as_room_is_made() {
    let (mut level, pile) = (on_a_floor(), MANY..MANY + MANY / 2);
    pile.clone().for_each(|id| level.add_crate(id, DVec2::ZERO));
    run_whole_steps(&mut level, IDLE, 3);
    let buried: Vec<OwnerId> = pile.clone().filter(|&id| level.place(id) == DVec2::ZERO).collect();
    assert!((4000..4950).contains(&buried.len()), "{}", buried.len());

    // The last that is left is as solid as any crate.
    let last = buried[buried.len() - 1];
    pile.filter(|&id| id != last).for_each(|id| level.remove(id));
    level.set_position(KNIGHT, dvec2(0.0, -60.0));
    run_whole_steps(&mut level, IDLE, 30);
    assert_eq!((level.feet(), level.place(last)), (dvec2(0.0, -24.0), DVec2::ZERO));
}

#[test]
fn a_crowd_that_ignores_itself_is_within_the_budget() {
    let mut level = on_a_floor();
    for id in MANY..2 * MANY {
        let shape = Shape::rectangle(DVec2::splat(16.0));
        level.set_position(id, dvec2((id % 50) as f64, 0.0));
        level.set_body(id, Some(Body { layer: 8, mask: 1, ..knight() }));
        level.set_collider(id, Some(Collider { layer: 8, ..solid(shape.clone()) }));
        level.set_area(id, Some(Area { shape, layer: 8, mask: KNIGHT_LAYER, ..Area::default() }));
    }
    run_whole_steps(&mut level, RIGHT, 3);
    assert_near(level.place(MANY).x, 8.0);
}

#[test]
fn too_many_overlaps_name_one_of_the_pile_and_leave_the_space_sound() {
    let (mut level, pile) = (on_a_floor(), MANY..MANY + 3000);
    let watcher = level.add_area(-4000.0, 0.0, Area { mask: KNIGHT_LAYER, ..Area::default() });
    pile.clone().for_each(|id| level.set_area(id, Some(Area::default())));
    assert_eq!(level.run(IDLE, 1), []);
    assert!(level.overload().is_some_and(|id| pile.contains(&id)));

    pile.for_each(|id| level.remove(id));
    assert_eq!(level.run(IDLE, 1), [Event::Entered { area: watcher, visitor: KNIGHT }]);
    assert_eq!(level.overload(), None);
}

#[test]
fn too_much_work_cuts_settling_short_and_nothing_falls_through_the_floor() {
    let (mut level, pile) = (on_a_floor(), MANY..2 * MANY);
    for id in pile.clone() {
        level.set_collider(id + MANY, Some(solid(slab(16.0, 16.0))));
        level.set_body(id, Some(knight()));
    }
    level.settle();
    assert!(level.overload().is_some_and(|id| pile.contains(&id)));

    pile.clone().for_each(|id| level.remove(id + MANY));
    run_whole_steps(&mut level, IDLE, 2);
    assert!(
        pile.filter_map(|id| level.body(id)).all(|it| it.grounded && it.position == DVec2::ZERO)
    );
}
