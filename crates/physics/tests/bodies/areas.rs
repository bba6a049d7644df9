//! Entering and leaving Areas.

use belfry_physics::*;
use glam::{DAffine2, DVec2, dvec2};

use crate::level::*;

fn sensor(shape: Shape) -> Area {
    Area { shape, mask: KNIGHT_LAYER | CRATE_LAYER, ..Area::default() }
}

fn visit(area: OwnerId, visitor: OwnerId) -> [Event; 2] {
    [Event::Entered { area, visitor }, Event::Exited { area, visitor }]
}

#[test]
fn a_visit_is_one_enter_and_one_exit() {
    let mut level = Level::new(&["S", "####################"]);
    let area = level.add_area(50.0, -50.0, sensor(slab(100.0, 100.0)));
    assert_eq!(level.run(RIGHT, 100), visit(area, KNIGHT));
}

#[test]
fn what_is_inside_at_the_start_enters_on_step_one_and_only_once() {
    let mut level = Level::new(&["C", "#"]);
    let area = level.add_area(0.0, 0.0, sensor(slab(100.0, 100.0)));
    level.settle();
    assert_eq!(level.held_by(area).count(), 0);
    assert_eq!(level.run(IDLE, 1), visit(area, CRATE)[..1]);
    assert_eq!(level.held_by(area).collect::<Vec<_>>(), [CRATE]);
}

#[test]
fn resizing_and_teleports_within_it_do_not_end_a_visit() {
    let mut level = Level::new(&["S", "########"]);
    let area = level.add_area(0.0, -50.0, sensor(slab(100.0, 100.0)));
    level.step(IDLE);
    level.set_area(area, Some(sensor(slab(5000.0, 70.0))));
    level.set_body(KNIGHT, Some(sized(5.0, 5.0, 1.0)));
    level.set_position(KNIGHT, dvec2(70.0, 16.0));
    level.remove(area);
    level.add_owner(0.0, 0.0);
    level.set_area(area, Some(sensor(slab(5000.0, 70.0))));
    assert_eq!(level.run(IDLE, 2), []);
}

#[test]
fn removing_disabling_or_teleporting_either_party_gives_the_exit() {
    let changes: [fn(&mut Level, OwnerId); 7] = [
        |level, area| level.remove(area),
        |level, area| level.set_area(area, None),
        |level, area| level.set_area(area, Some(Area { mask: 0, ..sensor(slab(100.0, 100.0)) })),
        |level, area| level.set_position(area, dvec2(1e5, 0.0)),
        |level, _| level.remove(KNIGHT),
        |level, _| level.set_body(KNIGHT, None),
        |level, _| level.set_position(KNIGHT, dvec2(-1e5, 0.0)),
    ];
    for change in changes {
        let mut level = Level::new(&["S", "#"]);
        let area = level.add_area(0.0, 0.0, sensor(slab(100.0, 100.0)));
        level.step(IDLE);
        change(&mut level, area);
        assert_eq!(level.run(IDLE, 3), visit(area, KNIGHT)[1..]);
    }
}

#[test]
fn shapes_are_exact_and_touching_is_not_overlapping() {
    let circle =
        |across| Shape { kind: ShapeKind::Circle, ..Shape::rectangle(DVec2::splat(across)) };
    let outline = |points: &[(i32, i32)]| Shape {
        outline: points.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect(),
        ..Shape::default()
    };
    let ell = outline(&[(0, 0), (10, 0), (10, 40), (50, 40), (50, 50), (0, 50)]);
    let diamond = outline(&[(10, 0), (0, 10), (-10, 0), (0, -10)]);
    // The second shape just touches the first from this place, and overlaps it when nudged.
    let cases = [
        (slab(10.0, 10.0), slab(10.0, 10.0), dvec2(10.0, 3.0), DVec2::NEG_X),
        (circle(100.0), slab(10.0, 10.0), dvec2(30.0, 40.0), DVec2::NEG_X),
        (circle(60.0), circle(40.0), dvec2(30.0, -40.0), DVec2::Y),
        (ell.clone(), slab(10.0, 10.0), dvec2(10.0, 30.0), DVec2::Y),
        (ell, circle(20.0), dvec2(20.0, 30.0), DVec2::NEG_X),
        (diamond.clone(), diamond.clone(), dvec2(10.0, 10.0), DVec2::NEG_Y),
        (diamond, circle(10.0), dvec2(14.0, 3.0), DVec2::NEG_X),
    ];
    for (first, second, touching, nudge) in cases {
        for turn in [
            DAffine2::IDENTITY,
            DAffine2::from_scale_angle_translation(dvec2(-2.0, 2.0), 1.0, dvec2(1e6, 5.0)),
        ] {
            let mut level = Level::new(&[]);
            let area = level.add_area(0.0, 0.0, sensor(first.clone()));
            let visitor = level.add_area(
                0.0,
                0.0,
                Area { shape: second.clone(), layer: CRATE_LAYER, ..Area::default() },
            );
            level.set_area(area, Some(Area { layer: 0, ..sensor(first.clone()) }));
            level.teleport(area, turn);
            level.teleport(visitor, turn * DAffine2::from_translation(touching));
            assert_eq!(level.run(IDLE, 1), [], "{touching}");
            level.teleport(visitor, turn * DAffine2::from_translation(touching + nudge * 0.01));
            assert_eq!(level.run(IDLE, 1), visit(area, visitor)[..1], "{touching}");
        }
    }
}
