//! Merged boxes, convex parts and rays.

use belfry_physics::*;
use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::level::*;

#[test]
fn boxes_do_not_break_at_chunk_borders() {
    let full: Chunk = [1; _];
    let chunks =
        [ivec2(0, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(-1, 0), ivec2(-1, 2), ivec2(0, 2)];
    let boxes = merge_cells(chunks.map(|at| (at, &full)));
    let rect = |top, bottom| (Rect { min: dvec2(-32.0, top), max: dvec2(32.0, bottom) }, 1);
    assert_eq!(boxes, [rect(-32.0, 32.0), rect(64.0, 96.0)]);
}

#[test]
fn boxes_cover_each_cell_once_with_its_own_value() {
    let mut random = fastrand::Rng::with_seed(1);
    let chunk: Chunk = std::array::from_fn(|_| random.u16(0..6).min(2));
    let mut painted: Chunk = [0; _];
    for (rect, value) in merge_cells([(IVec2::ZERO, &chunk)]) {
        for row in rect.min.y as usize..rect.max.y as usize {
            (rect.min.x as usize..rect.max.x as usize)
                .for_each(|column| painted[row * CHUNK_SIDE + column] += value);
        }
    }
    assert_eq!(painted, chunk);
}

fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    });
    crossed.count() % 2 == 1
}

#[test]
fn convex_parts_cover_any_outline_exactly() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let outline: Vec<DVec2> = (0..random.usize(0..10))
            .map(|_| dvec2(random.i32(0..8).into(), random.i32(0..8).into()))
            .collect();
        let parts = convex_parts(&outline);
        for part in &parts {
            let corner = |index: usize| part[index % part.len()];
            let turn = |index| {
                (corner(index + 1) - corner(index)).perp_dot(corner(index + 2) - corner(index + 1))
            };
            assert!((0..part.len()).all(|index| turn(index) >= -1e-9), "{part:?}");
        }
        for _ in 0..50 {
            let point = dvec2(random.f64(), random.f64()) * 7.0;
            let covering = parts.iter().filter(|part| encloses(part, point)).count();
            assert_eq!(covering, usize::from(encloses(&outline, point)), "{point} in {outline:?}");
        }
    }
}

#[test]
fn a_ray_finds_the_first_thing_on_its_layers() {
    let level = Level::new(&["......#", "S..C..#", "##=/###"]);
    let cast = |from, to, mask| {
        let hit = level.cast_ray(Ray { from, to, mask, ignore: Some(KNIGHT) })?;
        Some((hit.owner, (hit.point * 100.0).round() / 100.0, hit.normal.round()))
    };
    let east = dvec2(1e300, 20.0);
    assert_eq!(
        cast(dvec2(0.0, 20.0), east, u32::MAX),
        Some((CRATE, dvec2(44.0, 20.0), DVec2::NEG_X))
    );
    // Along the seam of two tiles, and skimming the floor.
    for y in [16.0, 32.0] {
        assert_eq!(
            cast(dvec2(0.0, y), east.with_y(y), 1),
            Some((TILES.owner, dvec2(96.0, y), DVec2::NEG_X))
        );
    }
    assert_eq!(
        cast(dvec2(40.0, 0.0), dvec2(40.0, 99.0), 1),
        Some((TILES.owner, dvec2(40.0, 32.0), DVec2::NEG_Y))
    );
    assert_eq!(cast(dvec2(40.0, 99.0), dvec2(40.0, 0.0), 1), None);
    assert_eq!(
        cast(dvec2(52.0, 0.0), dvec2(52.0, 99.0), 1),
        Some((TILES.owner, dvec2(52.0, 44.0), DVec2::NEG_ONE))
    );
    assert_eq!(cast(dvec2(0.0, 20.0), dvec2(95.0, 20.0), 1), None);

    let seen = level.cast_ray(Ray {
        from: dvec2(40.0, 20.0),
        to: dvec2(0.0, 20.0),
        mask: KNIGHT_LAYER,
        ignore: None,
    });
    assert_near(seen.unwrap().distance, 26.0);
}
