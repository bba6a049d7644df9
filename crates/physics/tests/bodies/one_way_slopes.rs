//! A One Way slope that is painted from tiles is one surface.

use belfry_physics::*;
use glam::{DVec2, dvec2, ivec2};

use crate::level::*;

/// A floor at y 0, and a thin ramp of four tiles that rises from x 0 toward `sign`.
fn ramp(sign: f64, feet: DVec2) -> Level {
    let band = [(0.0, 1.0), (1.0, 0.0), (1.0, 0.2), (0.2, 1.0)];
    let outline = band.map(|(x, y)| dvec2(0.5 + sign * (x - 0.5), y)).to_vec();
    let kind =
        TileKind { solidity: Solidity::OneWay, outlines: vec![outline], ..TileKind::default() };
    let mut tiles = TileLayer::new(DVec2::ZERO, DVec2::splat(CELL), 1, &[kind]);
    (0..4).for_each(|it| tiles.set_cell(ivec2(if sign > 0.0 { it } else { -1 - it }, -1 - it), 1));
    let mut level = Level::bare(knight(), sign * feet.x, feet.y);
    level.set_tile_layer(TILES, Some(tiles));
    level.add(-200.0, 0.0, solid(slab(400.0, 16.0)));
    level.settle();
    level
}

#[test]
fn it_is_walked_up_and_down_and_passed_from_behind() {
    for sign in [1.0, -1.0] {
        let mut level = ramp(sign, dvec2(-20.0, 0.0));
        level.walk_smoothly(sign * 160.0, 80.0);
        assert_near(level.feet().y, -64.0);
        level.walk_smoothly(sign * -160.0, 80.0);
        assert_near(level.feet().y, 0.0);

        let mut level = ramp(sign, dvec2(100.0, 0.0));
        level.walk_smoothly(sign * -160.0, 130.0);
        assert_near(level.feet().y, 0.0);
    }
}

#[test]
fn its_joins_catch_no_body_that_drops_through_or_falls_short() {
    for sign in [1.0, -1.0] {
        for x in (40..220).map(|quarters| f64::from(quarters) / 4.0 + 0.1) {
            let mut level = ramp(sign, dvec2(x, -100.0));
            level.run(IDLE, 30);
            assert_near(level.feet().y, -x - 6.0);
            level.step(Controls { down: true, ..JUMP });
            level.run(IDLE, 30);
            assert_eq!(level.feet(), dvec2(sign * x, 0.0));

            level.set_position(KNIGHT, dvec2(sign * x, -x - 5.0));
            level.run(IDLE, 30);
            assert_eq!(level.feet(), dvec2(sign * x, 0.0));
        }
    }
}
