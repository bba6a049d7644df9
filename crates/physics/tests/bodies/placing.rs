//! The first step, and bodies that are put inside things.

use belfry_physics::*;
use glam::{DVec2, dvec2, ivec2};

use crate::level::*;

const ROOM: [&str; 6] = ["#", "#", "#", r"#...S../#\", "##########", "##########"];

#[test]
fn placed_on_the_floor_he_is_grounded_with_no_landing() {
    for floor in ["#", "=", "H", ">"] {
        let mut level = Level::new(&["S", floor]);
        assert!(level.knight().grounded && level.moved().is_empty());
        assert!(level.run(IDLE, 3).iter().all(|event| matches!(event, Event::Entered { .. })));
    }
}

#[test]
fn placed_inside_he_is_lifted_out_once_with_no_speed() {
    let cases = [
        (dvec2(64.0, 64.001), dvec2(64.0, 64.0)),
        (dvec2(72.0, 67.0), dvec2(72.0, 64.0)),
        (dvec2(72.0, 84.0), dvec2(72.0, 64.0)),
        (dvec2(20.0, 64.0), dvec2(22.0, 64.0)),
        (dvec2(19.0, 66.0), dvec2(22.0, 64.0)),
        (dvec2(114.0, 60.0), dvec2(114.0, 56.0)),
    ];
    for (inside, outside) in cases {
        let mut level = Level::new(&ROOM);
        level.set_position(KNIGHT, inside);
        level.settle();
        assert_eq!(level.moved(), [KNIGHT]);
        for _ in 0..3 {
            let knight = level.knight();
            assert!(
                knight.position.abs_diff_eq(outside, 1e-6),
                "from {inside} to {}",
                knight.position
            );
            assert_eq!(
                (knight.velocity, knight.drift, knight.grounded),
                (DVec2::ZERO, DVec2::ZERO, true)
            );
            assert_eq!(level.run(IDLE, 1), []);
        }
    }
}

#[test]
fn a_tile_painted_over_him_or_a_larger_size_moves_him_clear() {
    let mut level = Level::new(&ROOM);
    level.edit_tile_layer(TILES, |tiles| tiles.set_cell(ivec2(4, 3), 1));
    level.step(IDLE);
    assert_eq!((level.feet(), level.moved()), (dvec2(72.0, 48.0), &[KNIGHT][..]));

    let mut level = Level::new(&ROOM);
    level.set_position(KNIGHT, dvec2(22.0, 64.0));
    level.step(IDLE);
    level.set_body(KNIGHT, Some(sized(24.0, 60.0, 160.0)));
    level.step(IDLE);
    assert_eq!(level.feet(), dvec2(28.0, 64.0));
}

#[test]
fn a_buried_body_stays_where_it_is() {
    let row = "#".repeat(200);
    let mut level = Level::new(&[row.as_str(); 200]);
    level.set_position(KNIGHT, dvec2(1600.0, 1603.0));
    level.set_body(KNIGHT, Some(knight()));
    level.run(IDLE, 20);
    assert_eq!(level.feet(), dvec2(1600.0, 1603.0));
}

#[test]
fn a_crate_at_rest_notices_every_change_around_it() {
    const LIFT: Effect = Effect::Directional { acceleration: dvec2(0.0, -9000.0), max_speed: 0.0 };
    const SHELF: OwnerId = 7;
    let changes: [fn(&mut Level); 9] = [
        |level| level.remove(SHELF),
        |level| level.set_position(SHELF, dvec2(500.0, 16.0)),
        |level| level.drive(SHELF, DVec2::Y),
        |level| {
            level.set_collider(SHELF, Some(Collider { exclude_layers: CRATE_LAYER, ..plank(32.0) }))
        },
        |level| level.edit_tile_layer(TILES, |tiles| tiles.set_cell(ivec2(0, 0), 1)),
        |level| _ = level.add_area(0.0, -50.0, field(slab(50.0, 100.0), LIFT)),
        |level| level.set_drift(CRATE, dvec2(100.0, 0.0)),
        |level| level.set_position(CRATE, dvec2(500.0, 16.0)),
        |level| {
            level.set_position(KNIGHT, dvec2(50.0, -100.0));
            level.set_body(KNIGHT, Some(knight()));
            level.set_area(KNIGHT, Some(field(Shape::rectangle(dvec2(100.0, 10.0)), LIFT)));
            level.run(IDLE, 16);
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut level = Level::new(&["C"]);
        level.set_position(SHELF, dvec2(0.0, 16.0));
        level.set_collider(SHELF, Some(plank(32.0)));
        level.add_crate(CRATE + 1, dvec2(8.0, -8.0));
        level.run(IDLE, 10);
        change(&mut level);
        level.step(IDLE);
        assert_ne!(level.place(CRATE + 1), dvec2(8.0, -8.0), "change {index}");
    }
}
