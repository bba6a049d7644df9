//! Slopes, round and turned shapes, steps and snapping.

use std::f64::consts::FRAC_PI_2;

use belfry_physics::*;
use glam::{DAffine2, DVec2, dvec2};

use crate::level::*;

const HILLS: [&str; 6] = [
    r"",
    r"........./##\",
    r"......../####\......./\",
    r".S...../######\../\./##\/\",
    r"##############################\....../########",
    r"##############################################",
];

#[test]
fn hills_are_crossed_with_no_stall_and_no_hop() {
    for origin in [DVec2::ZERO, dvec2(1e6 + 0.1, -1e6 + 0.7)] {
        for (width, height) in [(12.0, 30.0), (1.0, 1.0), (16.0, 16.0), (28.0, 68.0), (33.3, 9.0)] {
            for speed in [23.0, 60.0, 160.0, 480.0, 960.0, 1777.0, 5000.0] {
                for (step_height, max_slides) in [(12.0, 4), (0.0, 4), (0.0, 1)] {
                    let mut level = Level::at(
                        origin,
                        Body { step_height, max_slides, ..sized(width, height, speed) },
                        &HILLS,
                    );
                    level.walk_smoothly(speed, 680.0);
                    level.walk_smoothly(-speed, 680.0);
                    assert_near(level.feet().y, origin.y + 64.0);
                }
            }
        }
    }
}

#[test]
fn nothing_creeps_on_a_slope() {
    for steps in 36..110 {
        let mut level = Level::new(&HILLS);
        level.run(RIGHT, steps);
        let rest = level.feet();
        level.run(IDLE, 30);
        assert!(level.feet().abs_diff_eq(rest, 1e-9) && level.knight().grounded);
        assert_near(level.jump_top(40), rest.y - 110.0);
        level.run(IDLE, 20);
        assert!(level.feet().abs_diff_eq(rest, 1e-3) && level.knight().grounded);
    }
}

#[test]
fn a_slope_leads_into_a_tunnel_exactly_his_height() {
    let rows = ["....########", "", "", "S../########", "############"];
    for speed in [160.0, 333.0, 1000.0] {
        let mut level = Level::with(sized(12.0, 32.0, speed), &rows);
        level.walk_smoothly(speed, 150.0);
        level.walk_smoothly(-speed, 150.0);
    }
}

#[test]
fn a_slope_ends_flush_at_a_wall() {
    let mut level = Level::new(&["....#", "....#", "S../#", "#####"]);
    level.run(RIGHT, 60);
    assert_eq!((level.feet(), level.knight().grounded), (dvec2(58.0, 32.0), true));
}

#[test]
fn a_slope_past_floor_max_angle_is_a_wall_that_one_slides_down() {
    let body = Body { floor_max_angle: 0.7, ..knight() };
    let mut level = Level::with(body, &HILLS);
    level.run(RIGHT, 100);
    assert_eq!(level.feet(), dvec2(106.0, 64.0));

    level.set_position(KNIGHT, dvec2(130.0, 0.0));
    while level.feet().y < 63.0 {
        assert!(!level.knight().grounded);
        level.step(IDLE);
    }
    level.run(IDLE, 2);
    assert!(level.feet().abs_diff_eq(dvec2(106.0, 64.0), 1e-3) && level.knight().grounded);
}

#[test]
fn a_body_wedged_between_steep_faces_can_jump_out() {
    let mut level = Level::with(Body { floor_max_angle: 0.3, ..knight() }, &["S", r"\/"]);
    level.run(IDLE, 60);
    assert!(level.feet().abs_diff_eq(dvec2(16.0, 26.0), 1e-3) && level.knight().grounded);
    assert_near(level.jump_top(40), 26.0 - 110.0);
}

#[test]
fn a_turned_collider_is_a_ramp() {
    let mut level = Level::with(sized(12.0, 30.0, 120.0), &["S", "##########"]);
    let ramp = level.add(0.0, 0.0, solid(slab(100.0, 10.0)));
    level.teleport(
        ramp,
        DAffine2::from_scale_angle_translation(dvec2(2.0, 1.0), -0.5, dvec2(40.0, 16.0)),
    );
    level.walk_smoothly(120.0, 120.0);
    assert_near(level.feet().y, 16.0 - (level.feet().x + 6.0 - 40.0) * libm::tan(0.5));
    level.walk_smoothly(-120.0, 120.0);
}

#[test]
fn a_quarter_turn_and_a_flip_keep_a_box_flush() {
    let mut level = Level::new(&["S", "##########"]);
    let wall = level.add(0.0, 0.0, solid(slab(50.0, 10.0)));
    level.teleport(
        wall,
        DAffine2::from_scale_angle_translation(dvec2(-1.0, 1.0), FRAC_PI_2, dvec2(100.0, 16.0)),
    );
    level.run(RIGHT, 60);
    assert_near(level.feet().x, 84.0);
    assert_eq!(level.feet().y, 16.0);
}

#[test]
fn a_round_mound_is_followed_exactly() {
    let mut level = Level::new(&["S", "####################"]);
    level.add(
        150.0,
        96.0,
        solid(Shape { kind: ShapeKind::Circle, ..Shape::rectangle(DVec2::splat(200.0)) }),
    );
    level.settle();
    for _ in 0..100 {
        level.walk_smoothly(160.0, 2.7);
        let aside = ((level.feet().x - 150.0).abs() - 6.0).clamp(0.0, 100.0);
        assert_near(level.feet().y, (96.0 - (100.0 * 100.0 - aside * aside).sqrt()).min(16.0));
    }
}

#[test]
fn a_concave_outline_is_exact() {
    let cup = [(0, 0), (10, 0), (10, 50), (60, 50), (60, 0), (70, 0), (70, 60), (0, 60)];
    let outline = cup.map(|(x, y)| dvec2(x.into(), y.into())).to_vec();
    let mut level = Level::bare(knight(), 30.0, -20.0);
    level.add(0.0, 0.0, solid(Shape { outline, ..Shape::default() }));
    level.run(IDLE, 30);
    level.run(RIGHT, 30);
    assert_eq!(level.feet(), dvec2(54.0, 50.0));
}

#[test]
fn a_one_way_ramp_is_climbed_from_its_foot_and_passed_from_behind() {
    let ramp = Shape {
        outline: vec![dvec2(0.0, 0.0), dvec2(60.0, -40.0), dvec2(60.0, 0.0)],
        ..Shape::default()
    };
    let mut level = Level::with(sized(12.0, 30.0, 120.0), &[".......S", "##########"]);
    level.add(40.0, 16.0, Collider { one_way: true, ..solid(ramp) });
    level.walk_smoothly(-120.0, 100.0);
    assert_eq!(level.feet().y, 16.0);
    level.walk_smoothly(120.0, 74.0);
    assert_near(level.feet().y, -24.0);
}

#[test]
fn steps_up_to_step_height_cost_no_speed() {
    for (rise, climbs) in [(0.5, true), (8.0, true), (12.0, true), (12.01, false)] {
        for speed in [30.0, 160.0, 600.0] {
            let mut level = Level::with(sized(12.0, 30.0, speed), &["S", "####################"]);
            for stair in [1.0, 2.0, 3.0] {
                level.add(30.0 + 20.0 * stair, 16.0 - rise * stair, solid(slab(200.0, rise)));
            }
            if climbs {
                level.walk_smoothly(speed, 120.0);
                assert_near(level.feet().y, 16.0 - 3.0 * rise);
                level.walk_smoothly(-speed, 120.0);
            } else {
                level.run(RIGHT, 100);
                assert_eq!(level.feet(), dvec2(44.0, 16.0));
            }
        }
    }
}

#[test]
fn a_step_needs_a_floor_underfoot() {
    let mut level = Level::bare(knight(), 0.0, 5.0);
    level.add(6.0, 0.0, solid(slab(50.0, 500.0)));
    level.run(RIGHT, 10);
    assert_eq!(level.feet().x, 0.0);

    // One that he has just landed on counts.
    level.add(-50.0, 6.0, solid(slab(56.0, 5.0)));
    level.set_position(KNIGHT, dvec2(0.0, 5.0));
    level.step(RIGHT);
    assert_eq!((level.feet().y, level.knight().grounded), (0.0, true));
}

#[test]
fn a_drop_past_floor_snap_length_is_a_fall() {
    let mut level = Level::new(&["S", "#", "######"]);
    let events = level.run(RIGHT, 20);
    assert!(matches!(events[..], [Event::Landed { .. }]));
}

#[test]
fn a_tilted_belt_carries_along_itself() {
    for speed in [60.0, -60.0] {
        let mut level = Level::bare(knight(), 0.0, -10.0);
        let belt = level.add(
            0.0,
            0.0,
            solid(Shape { offset: dvec2(0.0, 5.0), ..Shape::rectangle(dvec2(400.0, 10.0)) }),
        );
        level.set_area(
            belt,
            Some(field(Shape::rectangle(dvec2(400.0, 2.0)), Effect::Surface { speed, grip: 20.0 })),
        );
        level.teleport(belt, DAffine2::from_angle(-0.4));
        level.run(IDLE, 60);
        let start = level.feet();
        assert_eq!(level.run(IDLE, 60), []);
        assert_near((level.feet() - start).dot(DVec2::from_angle(-0.4)), speed);
    }
}
