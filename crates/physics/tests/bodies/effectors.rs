//! Belts, water, winds and magnets.

use std::f64::consts::FRAC_PI_2;

use belfry_physics::*;
use glam::{DAffine2, DVec2, dvec2};

use crate::level::*;

/// A weightless knight whose middle is at the origin.
fn adrift() -> Level {
    Level::bare(Body { gravity: 0.0, ..knight() }, 0.0, 15.0)
}

fn everywhere(effect: Effect) -> Area {
    field(Shape::rectangle(DVec2::splat(1e4)), effect)
}

fn first_acceleration(level: &mut Level) -> DVec2 {
    level.step(IDLE);
    (level.knight().velocity + level.knight().drift) / STEP_SECONDS
}

#[test]
fn a_seam_of_two_belts_changes_nothing() {
    let on_belts = |widths: &[f64]| {
        let mut level = Level::new(&["S", "####################"]);
        widths.iter().fold(0.0, |x, &width| {
            level.add_area(
                x,
                16.0,
                field(slab(width, 2.0), Effect::Surface { speed: 90.0, grip: 3.0 }),
            );
            x + width
        });
        level.run(IDLE, 120);
        level.feet().x
    };
    assert_near(on_belts(&[10.0, 3.0, 40.0, 247.0]), on_belts(&[300.0]));
}

#[test]
fn a_jump_from_a_belt_is_as_high_as_any_and_keeps_its_drift() {
    let mut level = Level::new(&["S", ">>>>>>>>"]);
    level.run(IDLE, 5);
    assert_near(level.jump_top(40), 16.0 - 110.0);
    assert_near(level.feet().x, 8.0 + 45.0);
}

#[test]
fn a_belt_reaches_one_unit_and_carries_nothing_without_grip() {
    for (depth, grip, drift) in [(1.0, 60.0, 90.0), (1.01, 60.0, 0.0), (0.0, 0.0, 0.0)] {
        let mut level = Level::new(&["S", "########"]);
        level.add_area(
            0.0,
            16.0 + depth,
            field(slab(128.0, 2.0), Effect::Surface { speed: 90.0, grip }),
        );
        level.set_drift(KNIGHT, dvec2(20.0, 0.0));
        level.run(IDLE, 30);
        assert_near(level.knight().drift.x, drift);
    }
}

#[test]
fn a_floater_never_gains_energy_and_comes_to_rest() {
    for (width, height) in [(12.0, 30.0), (4.0, 4.0), (28.0, 68.0), (40.0, 10.0)] {
        let mut level = Level::new(&["~~~~~"; 16]);
        level.set_position(KNIGHT, dvec2(32.0, -60.0));
        level.set_body(KNIGHT, Some(sized(width, height, 160.0)));
        let (mut last_top, mut rising) = (-60.0, false);
        for _ in 0..900 {
            let y = level.feet().y;
            level.step(IDLE);
            if rising && level.feet().y > y {
                assert!(y > last_top - 1e-6, "{height} high: rose to {y} after {last_top}");
                last_top = y;
            }
            rising = level.feet().y < y;
        }
        assert_near(level.feet().y, height / 1.5);
        assert_eq!((level.knight().grounded, level.knight().activity), (false, Activity::Fall));
    }
}

#[test]
fn the_knight_stands_on_a_bobbing_crate() {
    let mut level = Level::new(&["~~~~~"; 8]);
    level.add_crate(CRATE, dvec2(40.0, 24.0));
    level.set_position(KNIGHT, dvec2(40.0, 0.0));
    level.set_body(KNIGHT, Some(knight()));
    for _ in 0..400 {
        level.step(IDLE);
        assert!(level.knight().grounded);
        assert_near(level.feet().y, level.place(CRATE).y - 24.0);
    }
    assert_near(level.place(CRATE).y, 16.0);
}

#[test]
fn a_wind_turns_with_its_node_and_stops_at_max_speed() {
    let mut level = adrift();
    let wind = level.add_area(
        0.0,
        0.0,
        everywhere(Effect::Directional { acceleration: dvec2(0.0, -600.0), max_speed: 95.0 }),
    );
    level.teleport(
        wind,
        DAffine2::from_scale_angle_translation(DVec2::splat(3.0), FRAC_PI_2, DVec2::ZERO),
    );
    assert!(first_acceleration(&mut level).abs_diff_eq(dvec2(600.0, 0.0), 1e-6));
    level.run(RIGHT, 30);
    assert_near(level.knight().drift.x, 95.0);
}

#[test]
fn a_point_pulls_by_its_falloff() {
    let cases = [
        (Falloff::Constant, 200.0, 800.0),
        (Falloff::Linear, 200.0, 400.0),
        (Falloff::Linear, 50.0, 0.0),
    ];
    for (falloff, radius, pull) in cases.into_iter().chain([(Falloff::InverseSquare, 50.0, 160.0)])
    {
        let mut level = adrift();
        let magnet = level.add_area(
            60.0,
            -80.0,
            everywhere(Effect::Point { strength: 800.0, falloff, radius }),
        );
        level.watch(Some(KNIGHT));
        let expected = dvec2(0.6, -0.8) * pull;
        assert!(first_acceleration(&mut level).abs_diff_eq(expected, 1e-6));
        let [first, second] = level.influences() else { panic!("{:?}", level.influences()) };
        assert_eq!((first.cause, second.cause), (Cause::Effector(magnet), Cause::Gravity));
        assert!(first.acceleration.abs_diff_eq(expected, 1e-6));
    }
}

#[test]
fn only_the_highest_priority_of_each_kind_acts() {
    let mut level = adrift();
    let wind = |x| Effect::Directional { acceleration: dvec2(x, 0.0), max_speed: 0.0 };
    let magnet = Effect::Point { strength: 7.0, falloff: Falloff::Constant, radius: 1.0 };
    for (effect, priority) in [(wind(1000.0), 0), (wind(100.0), 2), (wind(20.0), 2), (magnet, -5)] {
        level.add_area(
            0.0,
            50.0,
            Area { effector: Some(Effector { effect, priority }), ..everywhere(effect) },
        );
    }
    level.add_area(0.0, 0.0, Area { mask: CRATE_LAYER, ..everywhere(magnet) });
    assert!(first_acceleration(&mut level).abs_diff_eq(dvec2(120.0, 7.0), 1e-6));
}
