//! Ropes.

use belfry_physics::*;
use glam::{DVec2, dvec2};

use crate::level::*;

/// The knight has just grabbed a rope, 200 long, that hangs from the origin.
fn hanging() -> (Level, OwnerId) {
    let mut level = Level::bare(Body { rope_jump: 400.0, ..knight() }, 0.0, 180.0);
    let rope = level.add_owner(0.0, 0.0);
    level.set_rope(rope, Some(Rope { length: 200.0 }));
    level.step(UP);
    assert_eq!(level.knight().activity, Activity::Climb);
    (level, rope)
}

fn hands(level: &Level) -> DVec2 {
    level.feet() - dvec2(0.0, 22.5)
}

fn pump(level: &mut Level, steps: u32) -> f64 {
    let mut widest = 0.0_f64;
    for _ in 0..steps {
        let keys = toward(level.knight().drift.x);
        level.step(keys);
        widest = widest.max(level.feet().x);
    }
    widest
}

#[test]
fn a_rope_is_climbed_from_end_to_end() {
    let (mut level, _) = hanging();
    let start = level.feet();
    level.run(IDLE, 30);
    assert_near(level.feet().distance(start), 0.0);
    level.run(UP, 30);
    assert_near(level.feet().y, start.y - 48.0);
    level.run(UP, 200);
    assert_near(hands(&level).y, 8.0);
    level.run(DOWN, 200);
    assert_near(hands(&level).y, 200.0);
}

#[test]
fn pumping_builds_a_swing_that_dies_away_when_left() {
    let (mut level, rope) = hanging();
    let reach = hands(&level).length();
    assert!(pump(&mut level, 400) > 100.0);
    assert_near(hands(&level).length(), reach);
    assert!(level.rope_points(rope)[1].abs_diff_eq(hands(&level).normalize() * 200.0, 1e-3));
    level.run(IDLE, 1500);
    assert!(level.feet().x.abs() < 0.1);
}

#[test]
fn jump_leaves_at_rope_jump_with_the_swing_as_drift() {
    let (mut level, rope) = hanging();
    pump(&mut level, 200);
    let swing = level.knight().drift;
    assert_eq!(level.run(Controls { up: true, ..JUMP }, 1), [Event::Jumped { body: KNIGHT }]);
    assert_near(level.knight().velocity.y, 2000.0 * STEP_SECONDS - 400.0);
    assert_eq!(level.knight().drift, swing);
    level.run(IDLE, 1000);
    assert_eq!(level.rope_points(rope), [DVec2::ZERO, dvec2(0.0, 200.0)]);
}

#[test]
fn holding_up_does_not_catch_the_rope_just_left() {
    let (mut level, _) = hanging();
    level.step(Controls { up: true, ..JUMP });
    level.run(Controls { up: true, ..HOLD }, 10);
    assert_eq!(level.knight().activity, Activity::Jump);
    level.step(HOLD);
    level.step(UP);
    assert_eq!(level.knight().activity, Activity::Climb);
}

#[test]
fn a_running_leap_sets_the_rope_swinging() {
    let mut level = Level::bare(sized(12.0, 30.0, 900.0), -100.0, 100.0);
    let rope = level.add_owner(0.0, 0.0);
    level.set_rope(rope, Some(Rope { length: 200.0 }));
    level.run(Controls { up: true, ..RIGHT }, 8);
    level.run(IDLE, 6);
    assert!(
        level.knight().activity == Activity::Climb && level.feet().x > 50.0,
        "{:?}",
        level.knight()
    );
}

#[test]
fn a_wall_stops_the_swing_and_a_floor_ends_the_climb() {
    let (mut level, _) = hanging();
    level.add(30.0, 0.0, solid(slab(1.0, 300.0)));
    assert_eq!(pump(&mut level, 300), 24.0);
    level.add(-300.0, 200.0, solid(slab(600.0, 10.0)));
    level.run(DOWN, 100);
    assert_eq!((level.feet().y, level.knight().activity), (200.0, Activity::Idle));
}

#[test]
fn a_rope_that_is_removed_or_teleported_drops_him() {
    let (mut removed, rope) = hanging();
    let mut teleported = removed.clone();
    removed.remove(rope);
    teleported.set_position(rope, dvec2(1000.0, 0.0));
    for mut level in [removed, teleported] {
        level.run(IDLE, 10);
        assert_eq!((level.feet().x, level.knight().activity), (0.0, Activity::Fall));
    }
}
