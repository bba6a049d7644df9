//! Lifts, and crushing.

use belfry_physics::*;
use glam::{DAffine2, DVec2, dvec2};

use crate::level::*;

const MOVES: [DVec2; 9] = [
    dvec2(0.0, -1.0),
    dvec2(0.0, 0.7),
    dvec2(0.0, 40.0),
    dvec2(0.0, -70.0),
    dvec2(1.3, 0.0),
    dvec2(-300.0, 0.0),
    dvec2(2.0, -3.1),
    dvec2(-25.0, 33.0),
    dvec2(1e-5, -1e-5),
];

fn on_lifts(lift: &Collider) -> (Level, [OwnerId; 2]) {
    let mut level = Level::bare(knight(), 20.0, 0.0);
    let lifts = [0.0, 60.0].map(|x| level.add(x, 0.0, lift.clone()));
    level.settle();
    (level, lifts)
}

fn crushes(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Crushed { .. })).count()
}

#[test]
fn a_rider_stays_grounded_and_walks_across_two_lifts() {
    for lift in [solid(slab(60.0, 8.0)), plank(60.0)] {
        for by in MOVES {
            let (mut level, lifts) = on_lifts(&lift);
            for step in 1..=30 {
                lifts.iter().for_each(|&lift| level.drive(lift, by));
                assert_eq!(level.run(RIGHT, 1), []);
                let aboard = level.feet() - level.place(lifts[0]);
                let expected = dvec2(20.0 + f64::from(step) * 160.0 * STEP_SECONDS, 0.0);
                assert!(
                    aboard.abs_diff_eq(expected, 1e-3) && level.knight().grounded,
                    "{by}: {aboard} on step {step}"
                );
            }
        }
    }
}

#[test]
fn a_rider_can_jump_whichever_way_the_lift_goes() {
    for by in MOVES {
        let (mut level, [lift, _]) = on_lifts(&plank(60.0));
        level.drive(lift, by);
        assert_eq!(level.run(JUMP, 1), [Event::Jumped { body: KNIGHT }]);
        assert_near(
            level.feet().y - level.place(lift).y,
            (2000.0 * STEP_SECONDS - 680.0) * STEP_SECONDS,
        );
    }
}

#[test]
fn a_stack_and_a_row_ride_a_lift() {
    for by in MOVES {
        let (mut level, lifts) = on_lifts(&solid(slab(60.0, 8.0)));
        let places = [dvec2(38.0, 0.0), dvec2(62.0, 0.0), dvec2(50.0, -24.0), dvec2(50.0, -48.0)];
        (CRATE..).zip(places).for_each(|(id, place)| level.add_crate(id, place));
        for _ in 0..20 {
            lifts.iter().for_each(|&lift| level.drive(lift, by));
            assert_eq!(level.run(IDLE, 1), []);
        }
        for (id, place) in (CRATE..).zip(places) {
            assert!(
                (level.place(id) - level.place(lifts[0])).abs_diff_eq(place, 1e-3),
                "{by}: {id}"
            );
        }
    }
}

#[test]
fn the_walls_of_a_cabin_do_not_move_its_rider_twice() {
    for by in MOVES {
        let mut level = Level::bare(knight(), 6.0, 0.0);
        let parts = [
            (0.0, 0.0, 12.0, 4.0),
            (0.0, -34.0, 12.0, 4.0),
            (-4.0, -30.0, 4.0, 30.0),
            (12.0, -30.0, 4.0, 30.0),
        ]
        .map(|(x, y, width, height)| level.add(x, y, solid(slab(width, height))));
        for _ in 0..20 {
            parts.iter().for_each(|&part| level.drive(part, by));
            assert_eq!(level.run(IDLE, 1), []);
        }
        assert!((level.feet() - level.place(parts[0])).abs_diff_eq(dvec2(6.0, 0.0), 1e-3), "{by}");
    }
}

#[test]
fn a_teleported_platform_leaves_its_rider_and_gives_no_speed() {
    let (mut level, [lift, _]) = on_lifts(&plank(60.0));
    level.drive(lift, dvec2(2.0, 0.0));
    level.step(IDLE);
    level.set_position(lift, dvec2(500.0, -500.0));
    level.drive(lift, dvec2(2.0, 0.0));
    level.step(IDLE);
    let knight = level.knight();
    assert_eq!((knight.position.x, knight.drift, knight.grounded), (22.0, DVec2::ZERO, false));
    assert_near(knight.velocity.y, 2000.0 * STEP_SECONDS);
}

#[test]
fn a_rising_plank_catches_every_faller() {
    for rise in [0.3, 2.0, 17.0, 90.0] {
        for height in 1..40 {
            let mut level = Level::bare(knight(), 20.0, f64::from(height * height) * -0.37);
            let lift = level.add(0.0, 0.0, plank(60.0));
            for _ in 0..70 {
                level.drive(lift, dvec2(0.0, -rise));
                level.step(IDLE);
                assert!(level.feet().y <= level.place(lift).y);
            }
            assert!(level.knight().grounded);
        }
    }
}

#[test]
fn a_sinking_lift_sets_its_rider_down_on_the_floor() {
    let mut level = Level::new(&["S", "", "", "##"]);
    let lift = level.add(0.0, 16.0, solid(slab(16.0, 8.0)));
    for _ in 0..30 {
        level.drive(lift, dvec2(0.0, 3.0));
        level.step(IDLE);
    }
    assert_eq!((level.feet(), level.knight().grounded), (dvec2(8.0, 48.0), true));
}

#[test]
fn a_wall_wipes_a_rider_off_without_crushing() {
    let mut level = Level::new(&["S..#"]);
    let lift = level.add(-180.0, 16.0, solid(slab(200.0, 8.0)));
    level.set_position(KNIGHT, dvec2(10.0, 16.0));
    for _ in 0..40 {
        level.drive(lift, dvec2(2.0, 0.0));
        assert_eq!(level.run(IDLE, 1), []);
    }
    assert_eq!(level.feet(), dvec2(42.0, 16.0));
}

#[test]
fn a_platform_pushes_a_row_and_its_riders_at_any_speed() {
    for by in [0.5, 7.0, 100.0] {
        let mut level = Level::new(&["", ".S", &"#".repeat(40)]);
        level.add_crate(CRATE, dvec2(50.0, 32.0));
        level.add_crate(CRATE + 1, dvec2(55.0, 8.0));
        let ram = level.add(0.0, 20.0, solid(slab(2.0, 8.0)));
        while level.place(ram).x < 200.0 {
            level.drive(ram, dvec2(by, 0.0));
            assert_eq!(level.run(IDLE, 1), []);
        }
        let face = level.place(ram).x + 2.0;
        assert_near(level.feet().x, face + 6.0);
        assert_near(level.place(CRATE).x, face + 24.0);
        assert_near(level.place(CRATE + 1).x, face + 29.0);
    }
}

#[test]
fn a_squeezed_body_keeps_its_place_and_is_told_once() {
    for speed in [0.1, 1.0, 9.0, 50.0] {
        // Each crusher starts 10 from him, goes 20 into him and comes back, twice.
        for (corner, direction) in [(dvec2(25.0, -42.0), DVec2::Y), (dvec2(-24.0, 20.0), DVec2::X)]
        {
            let mut level = Level::new(&["...#", "...#", "..S#", "####"]);
            level.run(RIGHT, 5);
            let crusher = level.add(corner.x, corner.y, solid(slab(50.0, 50.0)));
            let steps = f64::ceil(30.0 / speed) as u32;
            for _ in 0..2 {
                let mut events = Vec::new();
                for step in 0..2 * steps {
                    level.drive(crusher, direction * if step < steps { speed } else { -speed });
                    events.extend(level.run(IDLE, 1));
                    assert_eq!(level.feet(), dvec2(42.0, 48.0));
                }
                assert_eq!(events, [Event::Crushed { body: KNIGHT, by: crusher }]);
            }
        }
    }
}

#[test]
fn a_body_squeezed_on_a_slope_does_not_slide_out() {
    let mut level = Level::new(&["..S/", r"../#", "####"]);
    level.run(IDLE, 30);
    let (rest, crusher) = (level.feet(), level.add(0.0, -100.0, solid(slab(80.0, 50.0))));
    let mut events = Vec::new();
    for _ in 0..60 {
        level.drive(crusher, DVec2::Y);
        events.extend(level.run(IDLE, 1));
    }
    assert!(crushes(&events) == 1 && level.feet().abs_diff_eq(rest, 1e-6));
}

#[test]
fn a_rider_squeezed_against_a_ceiling_does_not_fall_through_the_lift() {
    let mut level = Level::new(&["##", "", "", "S"]);
    let lift = level.add(0.0, 64.0, solid(slab(32.0, 8.0)));
    let mut events = Vec::new();
    for step in 0..100 {
        level.drive(lift, dvec2(0.0, if step < 40 { -1.0 } else { 1.0 }));
        events.extend(level.run(IDLE, 1));
        assert!(level.feet().y >= 46.0 && level.feet().x == 8.0);
    }
    assert_eq!((crushes(&events), level.feet().y), (1, level.place(lift).y));
}

#[test]
fn a_plank_never_crushes() {
    let mut level = Level::new(&["##", "", "", "S"]);
    let lift = level.add(0.0, 64.0, plank(32.0));
    for _ in 0..40 {
        level.drive(lift, dvec2(0.0, -1.0));
        assert_eq!(crushes(&level.run(IDLE, 1)), 0);
    }
    assert!(level.feet().y > 64.0);
}

#[test]
fn a_rider_stays_on_a_seesaw() {
    for one_way in [false, true] {
        let mut level = Level::bare(knight(), 60.0, -4.0);
        let seesaw =
            level.add(0.0, 0.0, Collider { one_way, ..solid(Shape::rectangle(dvec2(200.0, 8.0))) });
        level.settle();
        for step in 0..400 {
            level.move_platform(
                seesaw,
                DAffine2::from_angle(0.5 * libm::sin(f64::from(step) * 0.05)),
            );
            assert!(level.run(IDLE, 1).is_empty() && level.knight().grounded, "step {step}");
        }
        assert!((level.feet().length() - 60.0).abs() < 10.0, "{}", level.feet());
    }
}
