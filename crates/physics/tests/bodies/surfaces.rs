//! Seams, speed and size, One Way, Materials and layers.

use std::sync::Arc;

use belfry_physics::*;
use glam::{DVec2, dvec2, ivec2};

use crate::level::*;

const ORIGINS: [DVec2; 4] =
    [DVec2::ZERO, dvec2(1e6, -1e6), dvec2(-1e6 - 0.1, 1e6 + 0.3), dvec2(-200.7, -33.3)];

#[test]
fn a_floor_of_tiles_colliders_and_planks_has_no_seams() {
    for origin in ORIGINS {
        for (width, speed) in
            [(12.0, 160.0), (1.0, 37.0), (16.0, 960.0), (28.0, 2400.0), (15.9, 60.0)]
        {
            let body =
                Body { step_height: 0.0, floor_snap_length: 0.0, ..sized(width, 30.0, speed) };
            let mut level = Level::at(origin, body, &["S", "##==#=##........########"]);
            for piece in 0..8 {
                let collider = if piece % 3 == 0 { plank(CELL) } else { solid(slab(CELL, 5.0)) };
                level.add(origin.x + f64::from(8 + piece) * CELL, origin.y + CELL, collider);
            }
            level.walk_smoothly(speed, 360.0);
            level.walk_smoothly(-speed, 360.0);
            assert_eq!(level.feet().y, origin.y + CELL);
        }
    }
}

#[test]
fn a_tunnel_exactly_his_height_has_no_seams() {
    for origin in ORIGINS {
        let rows = ["...############", "", "S", "####################"];
        Level::at(origin, sized(12.0, 32.0, 160.0), &rows).walk_smoothly(160.0, 300.0);
    }
    let mut level = Level::with(sized(12.0, 32.01, 160.0), &["...####", "", "S", "#######"]);
    level.run(RIGHT, 60);
    assert_eq!(level.feet(), dvec2(42.0, 48.0));
}

#[test]
fn a_wall_of_tiles_catches_no_one_who_leans_on_it() {
    for origin in ORIGINS {
        let mut rows = vec![".#"; 12];
        rows.extend(["S#", "##"]);
        let mut leaning = Level::at(origin, knight(), &rows);
        let mut free = leaning.clone();
        for step in 0..60 {
            let keys = if step == 0 { JUMP } else { HOLD };
            leaning.step(Controls { right: true, ..keys });
            free.step(keys);
            assert_eq!(leaning.feet().y, free.feet().y);
        }
    }
}

#[test]
fn a_shaft_exactly_his_width_lets_him_fall() {
    let mut level = Level::with(sized(16.0, 30.0, 160.0), &["", "#S#", "#.#", "#.#", "#.#", "###"]);
    level.run(RIGHT, 30);
    assert_eq!(level.feet(), dvec2(24.0, 80.0));
}

#[test]
fn nothing_tunnels_and_everything_stops_flush() {
    for origin in ORIGINS {
        for speed in [500.0, 5e3, 1e5, 1e9, f64::MAX] {
            let fast = Body {
                speed,
                jump_speed: speed,
                gravity: speed * 6.0,
                terminal_velocity: speed,
                ..knight()
            };
            let mut level = Level::at(origin, fast, &["", "", "S", "################"]);
            level.add(origin.x + 200.0, origin.y - 100.0, solid(slab(0.001, 200.0)));
            level.add(origin.x, origin.y, solid(slab(300.0, 0.001)));
            level.run(RIGHT, 40);
            level.step(JUMP);
            assert!(level.feet().y >= origin.y + 30.0);
            level.run(RIGHT, 40);
            assert_near(level.feet().x, origin.x + 194.0);
            assert_eq!(level.feet().y, origin.y + 48.0);
        }
    }
}

#[test]
fn a_giant_is_stopped_by_one_brick_at_any_height() {
    for brick_row in 0..5 {
        let mut rows = vec![""; 5];
        rows[brick_row] = "......#";
        rows.push("##########");
        let mut level = Level::with(sized(28.0, 68.0, 900.0), &["S"]);
        let bricks = Level::new(&rows);
        level.set_tile_layer(TILES, bricks.tile_layer(TILES).cloned());
        level.set_position(KNIGHT, dvec2(20.0, 80.0));
        level.run(RIGHT, 20);
        assert_eq!(level.feet(), dvec2(82.0, 80.0));
    }
}

#[test]
fn negative_chunks_collide_and_can_be_replaced() {
    let mut level = Level::bare(knight(), -0.5, -100.0);
    level.edit_tile_layer(TILES, |tiles| tiles.set_chunk(ivec2(-1, -1), None));
    level.edit_tile_layer(TILES, |tiles| tiles.set_chunk(ivec2(-1, 0), Some(Arc::new([1; _]))));
    level.run(IDLE, 40);
    assert_eq!(level.feet(), dvec2(-0.5, 0.0));
    level.edit_tile_layer(TILES, |tiles| tiles.set_chunk(ivec2(-1, 0), None));
    level.step(IDLE);
    assert!(!level.knight().grounded);
}

#[test]
fn a_jump_that_falls_short_is_not_lifted_onto_a_plank() {
    for (height, lands_on) in
        [(109.9, -109.9), (110.0, -110.0), (110.01, 0.0), (111.0, 0.0), (117.0, 0.0)]
    {
        let mut level = Level::bare(knight(), 0.0, 0.0);
        level.add(-50.0, 0.0, solid(slab(100.0, 8.0)));
        level.add(-50.0, -height, plank(100.0));
        level.step(JUMP);
        level.run(HOLD, 60);
        assert_near(level.feet().y, lands_on);
    }
}

#[test]
fn the_sides_of_one_way_surfaces_stop_nothing() {
    let mut level = Level::new(&["...=", "S..==", "############"]);
    level.add(100.0, 28.0, plank(20.0));
    level.walk_smoothly(160.0, 150.0);
    level.walk_smoothly(-160.0, 150.0);
    assert_eq!(level.feet().y, 32.0);
}

#[test]
fn down_and_jump_drop_through_one_plank_only() {
    for gravity in [2000.0, 0.2] {
        let mut level = Level::with(Body { gravity, ..knight() }, &["S", "=", "=", "#"]);
        assert_eq!(level.run(Controls { down: true, ..JUMP }, 1), []);
        level.run(Controls { down: true, ..HOLD }, 1000);
        assert_eq!(level.feet().y, 32.0);
    }
}

#[test]
fn a_toe_on_a_brick_makes_the_drop_a_jump() {
    let mut level = Level::new(&["S", "=#"]);
    level.run(RIGHT, 1);
    assert_eq!(level.run(Controls { down: true, ..JUMP }, 1), [Event::Jumped { body: KNIGHT }]);
}

#[test]
fn like_tiles_are_one_surface_and_colliders_multiply() {
    let gain = |level: &mut Level| {
        level.step(RIGHT);
        level.knight().velocity.x / (10.0 * 160.0 * STEP_SECONDS)
    };
    assert_near(gain(&mut Level::with(sized(40.0, 30.0, 160.0), &[".S", "iii"])), 0.1);
    assert_near(gain(&mut Level::with(sized(40.0, 30.0, 160.0), &[".S", "i#i"])), 0.01);
    let mut level = Level::new(&["S", "i"]);
    level.add(
        0.0,
        16.0,
        Collider {
            material: Material { friction: 4.0, bounce: 0.0, ..Material::default() },
            ..plank(16.0)
        },
    );
    assert_near(gain(&mut level), 0.4);
}

#[test]
fn bounce_acts_on_every_side() {
    let rubber = |width, height| Collider {
        material: Material { friction: 1.0, bounce: 0.5, ..Material::default() },
        ..solid(slab(width, height))
    };
    for arriving in [
        dvec2(300.0, 0.0),
        dvec2(-300.0, 0.0),
        dvec2(0.0, 300.0),
        dvec2(0.0, -300.0),
        dvec2(0.0, 79.0),
    ] {
        let body = Body { gravity: 0.0, driven_by: DrivenBy::Script, ..knight() };
        let mut level = Level::bare(body, 0.0, 15.0);
        let middle = arriving.normalize() * 70.0;
        level.add(middle.x - 20.0, middle.y - 20.0, rubber(40.0, 40.0));
        level.set_velocity(KNIGHT, arriving);
        let bounced =
            level.run(IDLE, 40).iter().any(|event| matches!(event, Event::Bounced { .. }));
        let leaving = if arriving.length() < 80.0 { DVec2::ZERO } else { arriving * -0.5 };
        assert_eq!(bounced, leaving != DVec2::ZERO);
        assert_eq!(
            (level.knight().velocity, level.knight().drift),
            (leaving.with_x(0.0), leaving.with_y(0.0))
        );
    }
}

#[test]
fn a_body_does_not_bounce_off_what_it_stands_on() {
    let mut level = Level::with(Body { gravity: 20_000.0, ..knight() }, &["S", "#"]);
    level.add(
        16.0,
        16.0,
        Collider {
            material: Material { friction: 1.0, bounce: 1.0, ..Material::default() },
            ..plank(200.0)
        },
    );
    level.walk_smoothly(160.0, 150.0);
}

#[test]
fn layers_choose_who_is_stopped() {
    let all = u32::MAX;
    let cases = [
        (all, 0, 0, true),
        (1, 0, 0, false),
        (1, KNIGHT_LAYER, 0, true),
        (all, KNIGHT_LAYER, KNIGHT_LAYER, false),
    ];
    for (mask, include_layers, exclude_layers, stopped) in cases {
        let mut level = Level::bare(Body { mask, ..knight() }, 0.0, 0.0);
        level.add(
            -20.0,
            10.0,
            Collider { layer: 8, include_layers, exclude_layers, ..solid(slab(40.0, 8.0)) },
        );
        level.run(IDLE, 20);
        assert_eq!(level.knight().grounded, stopped);
    }
}

#[test]
fn spikes_are_told_once_a_visit() {
    let mut level = Level::new(&["", "S..^^...^", "############"]);
    assert_eq!(level.run(RIGHT, 12), []);
    assert_eq!(level.run(RIGHT, 50), [Event::TouchedHazard { body: KNIGHT }; 2]);
}
