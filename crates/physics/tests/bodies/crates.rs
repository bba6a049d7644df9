//! Shoving, rows and stacks.

use belfry_physics::*;
use glam::{DVec2, dvec2};

use crate::level::*;

/// The knight faces crates at `places`, which are added in the order of `ids`. The floor is at 64, the wall at 400.
fn storeroom(places: &[DVec2], ids: &[OwnerId]) -> Level {
    let wall = format!("{}#", ".".repeat(25));
    let mut level =
        Level::new(&[&wall, &wall, &wall, &wall.replacen('.', "S", 1), &"#".repeat(26)]);
    ids.iter().zip(places).for_each(|(&id, &place)| level.add_crate(id, place));
    level.settle();
    level
}

const ORDERS: [[OwnerId; 4]; 3] =
    [[101, 102, 103, 104], [104, 103, 102, 101], [103, 101, 104, 102]];

#[test]
fn a_row_is_pushed_together_and_stops_at_a_wall() {
    for ids in ORDERS {
        let mut level = storeroom(&[40.0, 64.0, 89.0, 130.0].map(|x| dvec2(x, 64.0)), &ids);
        level.run(RIGHT, 30);
        let before = ids.map(|id| level.place(id).x);
        level.step(RIGHT);
        assert_eq!(level.knight().activity, Activity::Push);
        for (index, id) in ids.into_iter().enumerate() {
            assert_near(level.place(id).x - before[index], 2.0);
            assert_near(before[index] - before[0], 24.0 * index as f64);
        }
        level.run(RIGHT, 200);
        assert_eq!(
            ids.map(|id| level.place(id)),
            [316.0, 340.0, 364.0, 388.0].map(|x| dvec2(x, 64.0))
        );
        assert_eq!((level.feet().x, level.knight().velocity.x), (298.0, 160.0));
    }
}

#[test]
fn a_stack_is_pushed_as_one() {
    for ids in ORDERS {
        let places = [dvec2(40.0, 64.0), dvec2(40.0, 40.0), dvec2(45.0, 16.0), dvec2(64.0, 64.0)];
        let mut level = storeroom(&places, &ids);
        level.run(RIGHT, 50);
        let gone = level.place(ids[0]) - places[0];
        assert!(gone.x > 80.0);
        for (id, place) in ids.into_iter().zip(places) {
            assert!(
                (level.place(id) - place).abs_diff_eq(gone, 1e-6),
                "{id} is at {}",
                level.place(id)
            );
        }
    }
}

#[test]
fn stacks_neither_sink_nor_merge() {
    for ids in ORDERS {
        for spacing in [16.0, 23.0, 24.0, 25.0, 300.0] {
            let mut level = storeroom(
                &[0.0, 1.0, 2.0, 3.0].map(|index| dvec2(100.0, 64.0 - index * spacing)),
                &ids,
            );
            level.run(IDLE, 120);
            let mut heights = ids.map(|id| level.place(id).y);
            heights.sort_by(f64::total_cmp);
            assert_eq!(heights, [-8.0, 16.0, 40.0, 64.0]);
            assert!(
                level.moved().is_empty() && ids.iter().all(|&id| level.body(id).unwrap().grounded)
            );
        }
    }
}

#[test]
fn crates_put_in_one_place_are_parted() {
    let mut level = storeroom(&[dvec2(100.0, 64.0); 4], &ORDERS[0]);
    level.run(IDLE, 30);
    for (index, &id) in ORDERS[0].iter().enumerate() {
        let apart =
            |&other: &OwnerId| (level.place(id) - level.place(other)).abs().max_element() >= 24.0;
        assert!(level.place(id).y <= 64.0 && ORDERS[0][..index].iter().all(apart));
    }
}

#[test]
fn a_row_is_pushed_up_a_hill() {
    for height in [30.0, 24.0] {
        let rows =
            ["............/###############", "S..C.C...../################", &"#".repeat(40)];
        let mut level = Level::with(Body { step_height: 0.0, ..sized(12.0, height, 160.0) }, &rows);
        level.run(RIGHT, 30);
        for step in 0..120 {
            let before = level.feet().x;
            level.step(RIGHT);
            assert!(
                (level.feet().x - before - 2.0).abs() < 1e-3,
                "step {step} at {}",
                level.feet()
            );
        }
        assert!((level.place(CRATE + 1) - level.feet()).abs_diff_eq(dvec2(44.0, 0.0), 1e-3));
    }
}

#[test]
fn a_crate_never_slides_or_falls_into_the_knight() {
    let mut level = storeroom(&[dvec2(60.0, 64.0), dvec2(8.0, -50.0)], &[101, 102]);
    level.set_drift(101, dvec2(-2000.0, 0.0));
    level.run(IDLE, 60);
    assert_eq!(
        [level.feet(), level.place(101), level.place(102)],
        [dvec2(8.0, 64.0), dvec2(26.0, 64.0), dvec2(8.0, 34.0)]
    );
}

#[test]
fn a_crate_on_his_head_rides_with_him_up_to_the_ceiling() {
    let mut level = Level::new(&["####", "", "", "", "", "S", "####"]);
    level.add_crate(CRATE, dvec2(8.0, 66.0));
    level.run(RIGHT, 6);
    assert_near(level.place(CRATE).x, 24.0);
    assert_eq!(level.jump_top(40), 70.0);
    assert_near(level.place(CRATE).y, 66.0);
}

#[test]
fn the_knight_rides_a_crate_on_a_belt() {
    let mut level = Level::new(&["", "", ".C", ">>>>>>>>>>"]);
    level.set_position(KNIGHT, dvec2(20.0, 24.0));
    level.set_body(KNIGHT, Some(knight()));
    level.run(IDLE, 60);
    assert_near(level.place(CRATE).x, 84.0);
    assert_near(level.feet().x, 80.0);
}

#[test]
fn a_flush_row_rides_a_belt_either_way() {
    for (belt, sign) in [(">", 1.0), ("<", -1.0)] {
        for ids in ORDERS {
            let mut level = Level::new(&[&belt.repeat(20)]);
            let places = [120.0, 144.0, 168.0, 192.0];
            ids.into_iter().zip(places).for_each(|(id, x)| level.add_crate(id, dvec2(x, 0.0)));
            level.run(IDLE, 60);
            ids.into_iter()
                .zip(places)
                .for_each(|(id, x)| assert_near(level.place(id).x, x + 60.0 * sign));
        }
    }
}

#[test]
fn a_scripted_walker_shoves_on_the_same_step() {
    let mut level = storeroom(&[dvec2(26.0, 64.0)], &[CRATE]);
    level.set_body(KNIGHT, Some(Body { driven_by: DrivenBy::Script, ..knight() }));
    level.set_velocity(KNIGHT, dvec2(60.0, 0.0));
    level.watch(Some(CRATE));
    level.step(IDLE);
    assert_near(level.place(CRATE).x, 27.0);
    assert_eq!(level.influences()[0].cause, Cause::Shove(KNIGHT));
}

#[test]
fn a_very_long_row_moves_at_once() {
    let mut level = Level::bare(knight(), -18.0, 0.0);
    level.add(-100.0, 0.0, solid(slab(1e5, 10.0)));
    (0..3000_u32).for_each(|index| {
        level.add_crate(5000 + u64::from(index), dvec2(f64::from(index) * 24.0, 0.0))
    });
    level.run(RIGHT, 2);
    assert_near(level.place(7999).x, 2999.0 * 24.0 + 4.0);
}
