//! Ladders.

use belfry_physics::*;
use glam::{DVec2, dvec2};

use crate::level::*;

/// A ladder in column 2 that leads to a floor at y 48, from one at 160.
fn two_floors(knight: Body, upper: &str) -> Level {
    Level::with(knight, &["", "", "", upper, "..H", "..H", "..H", "..H", "..H", "..H", "######"])
}

fn put_at_foot(level: &mut Level, knight: Body) {
    level.set_position(KNIGHT, dvec2(37.0, 160.0));
    level.set_body(KNIGHT, Some(knight));
    level.settle();
}

/// Ways through the upper floor: the ladder's own tile, One Way, a belt, and bricks that a ladder shape crosses.
fn passages(body: Body) -> Vec<Level> {
    let mut levels =
        ["==H===", "======", ">>>>>>", "######"].map(|upper| two_floors(body, upper)).to_vec();
    let ladder = levels[3].add_owner(32.0, 48.0);
    levels[3].set_ladder(ladder, Some(slab(16.0, 112.0)));
    if body.size.x <= CELL {
        levels.extend(["##H###", ">>H>>>"].map(|upper| two_floors(body, upper)));
    }
    levels.iter_mut().for_each(|level| put_at_foot(level, body));
    levels
}

fn climb_until(level: &mut Level, keys: Controls, done: impl Fn(BodyState) -> bool) {
    for _ in 0..2000 {
        level.step(keys);
        if done(level.knight()) {
            return;
        }
    }
    panic!("stuck at {:?}", level.knight());
}

#[test]
fn a_ladder_leads_up_through_a_floor_and_down_again() {
    for body in
        [knight(), sized(16.0, 16.0, 60.0), sized(28.0, 68.0, 160.0), sized(4.0, 6.0, 3000.0)]
    {
        for mut level in passages(body) {
            climb_until(&mut level, UP, |knight| knight.grounded);
            assert_eq!(level.feet(), dvec2(40.0, 48.0));
            level.step(UP);
            assert!(level.knight().grounded);
            climb_until(&mut level, DOWN, |knight| knight.grounded);
            level.run(DOWN, 5);
            assert_eq!(
                (level.feet(), level.knight().activity),
                (dvec2(40.0, 160.0), Activity::Idle)
            );
        }
    }
}

#[test]
fn neither_keys_nor_belt_interrupt_the_pull_up() {
    for keys in [IDLE, LEFT, DOWN, JUMP, Controls { right: true, ..JUMP }] {
        for mut level in passages(knight()) {
            climb_until(&mut level, UP, |knight| knight.activity == Activity::PullUp);
            for _ in 0..10 {
                level.step(keys);
                assert_eq!((level.feet().x, level.knight().activity), (40.0, Activity::PullUp));
            }
            level.step(keys);
            assert_eq!((level.feet(), level.knight().grounded), (dvec2(40.0, 48.0), true));
        }
    }
}

#[test]
fn there_is_no_way_off_in_the_middle_of_a_belt() {
    let mut level = two_floors(knight(), ">>>>>>");
    put_at_foot(&mut level, knight());
    climb_until(&mut level, UP, |knight| knight.position.y < 75.0);
    let inside = level.feet();
    level.run(Controls { left: true, ..JUMP }, 10);
    assert_eq!(level.feet(), inside);
}

#[test]
fn a_ladder_under_bricks_ends_there() {
    let mut level = two_floors(knight(), "######");
    put_at_foot(&mut level, knight());
    level.run(UP, 200);
    assert_eq!((level.feet().y, level.knight().activity), (94.0, Activity::Climb));
}

#[test]
fn a_ladder_that_ends_in_the_air_holds_him_at_its_top() {
    let mut beside_a_wall = Level::new(&[
        "...#", "...#", "...#", "...#", "..H#", "..H#", "..H", "..H", "..H", "..H", "####",
    ]);
    for level in [&mut two_floors(knight(), ""), &mut beside_a_wall] {
        put_at_foot(level, knight());
        level.run(UP, 100);
        for keys in [UP, IDLE, Controls { up: true, ..JUMP }] {
            assert_eq!(level.run(keys, 20), []);
            assert_eq!(
                (level.feet(), level.knight().activity),
                (dvec2(40.0, 64.0), Activity::Climb)
            );
        }
    }
}

#[test]
fn up_and_jump_are_no_faster_than_up() {
    for press_every in [1, 2, 7, 1000] {
        let mut rows = vec!["..H"; 10];
        rows.push("###");
        let mut level = Level::new(&rows);
        put_at_foot(&mut level, knight());
        for step in 0..60 {
            level.step(Controls { up: true, jump_pressed: step % press_every == 0, ..HOLD });
        }
        assert_near(level.feet().y, 160.0 - 96.0);
    }
}

#[test]
fn he_hangs_still_and_leaves_by_a_jump_or_a_step() {
    let mut level = two_floors(knight(), "");
    put_at_foot(&mut level, knight());
    level.run(UP, 20);
    level.run(IDLE, 20);
    assert_near(level.feet().y, 128.0);
    assert_eq!(level.knight().velocity, DVec2::ZERO);

    let mut jumper = level.clone();
    assert_eq!(jumper.run(JUMP, 1), [Event::Jumped { body: KNIGHT }]);
    jumper.run(Controls { up: true, ..HOLD }, 19);
    assert_near(jumper.feet().y, 18.0);

    level.run(RIGHT, 15);
    assert_eq!((level.feet().y, level.knight().grounded), (160.0, true));
}

#[test]
fn the_top_of_a_ladder_is_walked_over_and_its_foot_walked_past() {
    let mut level = Level::new(&["S", "##H###", "..H", "..H", "######"]);
    level.walk_smoothly(160.0, 80.0);
    level.set_position(KNIGHT, dvec2(8.0, 64.0));
    level.run(Controls { down: true, ..RIGHT }, 30);
    assert_near(level.feet().x, 88.0);
}

#[test]
fn he_falls_off_the_end_of_a_hanging_ladder() {
    let mut level = Level::new(&["S", "H", "H", "", "", "", "", "#"]);
    level.run(DOWN, 80);
    assert_eq!((level.feet().y, level.knight().grounded), (112.0, true));
}

#[test]
fn a_moving_ladder_carries_its_climber_and_a_removed_one_drops_him() {
    let mut level = Level::bare(knight(), 8.0, 80.0);
    let ladder = level.add_owner(0.0, 0.0);
    level.set_ladder(ladder, Some(slab(16.0, 100.0)));
    level.step(UP);
    for _ in 0..20 {
        level.drive(ladder, dvec2(3.0, -2.0));
        level.step(IDLE);
    }
    assert!(level.feet().abs_diff_eq(dvec2(68.0, 38.4), 1e-6));
    level.remove(ladder);
    level.step(UP);
    assert_eq!(level.knight().activity, Activity::Fall);
}
