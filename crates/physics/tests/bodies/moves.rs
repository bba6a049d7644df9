//! Acceleration, wall moves, dashes, corner correction and momentum, each figure from its rule.

use belfry_physics::*;
use glam::{DVec2, dvec2};

use crate::level::*;

const DASH: Controls = Controls { dash_pressed: true, ..IDLE };
const FLOOR: [&str; 2] =
    ["..........S.............................", "########################################"];

fn with(moves: Moves) -> Body {
    Body { moves, ..knight() }
}

/// In the air, with his right side against a wall whose face is at x 106.
fn at_a_wall(moves: Moves, material: Material) -> Level {
    let mut level = Level::bare(with(moves), 100.0, 0.0);
    level.add(106.0, -2000.0, Collider { material, ..solid(slab(16.0, 4000.0)) });
    level
}

fn speeds(level: &mut Level, keys: Controls, steps: u32) -> Vec<DVec2> {
    let speed = |_| {
        level.step(keys);
        level.knight().velocity
    };
    (0..steps).map(speed).collect()
}

#[test]
fn speed_is_gained_and_lost_at_the_given_rates() {
    let moves =
        Moves { acceleration: 1200.0, deceleration: 2400.0, air_control: 0.5, ..Moves::default() };
    let mut level = Level::with(with(moves), &FLOOR);
    for (step, speed) in (1..).zip(speeds(&mut level, RIGHT, 10)) {
        assert_near(speed.x, (20.0 * f64::from(step)).min(160.0));
    }
    for (step, speed) in (1..).zip(speeds(&mut level, IDLE, 6)) {
        assert_near(speed.x, (160.0 - 40.0 * f64::from(step)).max(0.0));
    }
    assert_near(speeds(&mut Level::bare(with(moves), 0.0, 0.0), LEFT, 3)[2].x, -30.0);
    let helpless = Moves { air_control: 0.0, ..Moves::default() };
    assert_eq!(speeds(&mut Level::bare(with(helpless), 0.0, 0.0), LEFT, 3)[2].x, 0.0);
    // Friction 0.1 allows Speed a second.
    assert_near(speeds(&mut Level::with(with(moves), &[".S..", "iiii"]), RIGHT, 3)[2].x, 8.0);
}

#[test]
fn a_body_with_inertia_leaves_a_wall_at_once() {
    let mut level =
        Level::with(with(Moves { acceleration: 600.0, ..Moves::default() }), &["S.#", "###"]);
    level.run(RIGHT, 40);
    assert_near(speeds(&mut level, LEFT, 1)[0].x, -10.0);
}

#[test]
fn only_a_step_that_starts_falling_is_heavier() {
    let mut level = Level::bare(with(Moves { fall_gravity: 2.0, ..Moves::default() }), 0.0, 0.0);
    let falls = speeds(&mut level, IDLE, 3);
    [1.0, 3.0, 5.0]
        .iter()
        .zip(falls)
        .for_each(|(shares, speed)| assert_near(speed.y, shares * 2000.0 / 60.0));
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_pressed_and_allows_it() {
    let moves = Moves { wall_slide: 60.0, ..Moves::default() };
    let mut level = at_a_wall(moves, Material::default());
    assert_eq!(speeds(&mut level, RIGHT, 20)[19].y, 60.0);
    assert_eq!(level.knight().activity, Activity::WallSlide);
    assert_near(speeds(&mut level, IDLE, 3)[2].y, 160.0);
    assert_eq!(level.knight().activity, Activity::Fall);
    let mut level = at_a_wall(moves, Material { no_wall_moves: true, ..Material::default() });
    assert_near(speeds(&mut level, RIGHT, 6)[5].y, 200.0);
}

#[test]
fn a_wall_jump_keeps_its_speed_for_its_time_and_comes_before_an_air_jump() {
    let moves = Moves { wall_jump: dvec2(240.0, 500.0), ..Moves::default() };
    let mut level = at_a_wall(moves, Material::default());
    level.set_body(KNIGHT, Some(Body { air_jumps: 1, ..with(moves) }));
    let events = level.run(Controls { right: true, ..JUMP }, 1);
    assert_eq!(events, [Event::Jumped { body: KNIGHT }, Event::WallJumped { body: KNIGHT }]);
    assert_near(level.knight().velocity.y, -500.0 + 2000.0 / 60.0);
    assert_eq!(level.knight().facing, Facing::Left);
    let later = speeds(&mut level, Controls { right: true, ..HOLD }, 10);
    assert_eq!(Vec::from_iter(later.iter().map(|it| it.x)), [&[-240.0; 9][..], &[160.0]].concat());
    assert_eq!(level.run(JUMP, 1), [Event::Jumped { body: KNIGHT }]);
}

#[test]
fn a_wall_can_be_jumped_from_within_coyote_time() {
    let moves = Moves { wall_jump: dvec2(240.0, 500.0), ..Moves::default() };
    for (away, jumps) in [(6, true), (7, false)] {
        let mut level = at_a_wall(moves, Material::default());
        level.run(LEFT, away);
        assert_eq!(!level.run(JUMP, 1).is_empty(), jumps, "{away}");
    }
    let mut level = at_a_wall(moves, Material { no_wall_moves: true, ..Material::default() });
    assert_eq!(level.run(JUMP, 1), []);
}

#[test]
fn a_dash_goes_its_length_with_no_gravity_and_is_spent_until_he_lands() {
    let mut level = Level::bare(with(Moves { dash_speed: 600.0, ..Moves::default() }), 0.0, 0.0);
    level.add(-500.0, 100.0, solid(slab(1000.0, 16.0)));
    assert_eq!(level.run(DASH, 1), [Event::Dashed { body: KNIGHT }]);
    level.run(LEFT, 8);
    assert_eq!((level.feet(), level.knight().activity), (dvec2(90.0, 0.0), Activity::Dash));
    assert_eq!(speeds(&mut level, LEFT, 1), [dvec2(-160.0, 2000.0 / 60.0)]);
    assert_eq!(level.run(DASH, 1), []);
    level.run(IDLE, 40);
    assert_eq!(speeds(&mut level, DASH, 1), [dvec2(-600.0, 0.0)]);
    assert!(level.knight().grounded);
}

#[test]
fn a_dash_goes_eight_ways_leaves_a_ladder_and_stops_at_a_wall() {
    let moves =
        Moves { dash_speed: 6000.0, dash_directions: DashDirections::Eight, ..Moves::default() };
    let slant = speeds(
        &mut Level::bare(with(moves), 0.0, 0.0),
        Controls { left: true, up: true, ..DASH },
        1,
    )[0];
    assert!(slant.abs_diff_eq(DVec2::splat(-6000.0 * 0.5_f64.sqrt()), 1e-9));
    let mut level =
        Level::with(with(moves), &["H...#", "H...#", "H...#", "H...#", "S...#", "#####"]);
    level.run(UP, 15);
    assert_eq!(level.knight().activity, Activity::Climb);
    let height = level.feet().y;
    level.run(DASH, 1);
    assert_eq!(level.feet(), dvec2(58.0, height));
}

#[test]
fn a_near_corner_is_rounded_at_no_cost_and_a_far_one_is_not() {
    let body = with(Moves { corner_correction: 4.0, ..Moves::default() });
    let free = Level::with(body, &FLOOR).jump_top(40);
    for (overlap, is_rounded) in [(1.0, true), (4.0, true), (4.5, false)] {
        let mut level = Level::with(body, &FLOOR);
        let start = level.feet().x;
        level.add(start + 6.0 - overlap, -60.0, solid(slab(64.0, 16.0)));
        assert_eq!(level.jump_top(40) == free, is_rounded, "{overlap}");
        assert_near(level.feet().x, if is_rounded { start - overlap } else { start });
    }
}

#[test]
fn a_lift_gives_its_speed_to_a_body_that_keeps_momentum() {
    for (keeps_momentum, gained) in [(true, 1.0), (false, 0.0)] {
        let mut level = Level::bare(with(Moves { keeps_momentum, ..Moves::default() }), 0.0, 0.0);
        let lift = level.add(-50.0, 0.0, solid(slab(100.0, 8.0)));
        for keys in [IDLE, IDLE, IDLE, JUMP] {
            level.drive(lift, dvec2(2.0, -1.0));
            level.step(keys);
        }
        assert_near(level.knight().drift.x, 120.0 * gained);
        assert_near(level.knight().velocity.y, -680.0 + 2000.0 / 60.0 - 60.0 * gained);
    }
}

#[test]
fn a_launch_rules_for_its_steps_and_no_jump_undoes_it() {
    let mut level = Level::new(&FLOOR);
    level.launch(KNIGHT, dvec2(-300.0, -900.0), 3);
    let speeds = speeds(&mut level, Controls { right: true, ..JUMP }, 4);
    assert_eq!(Vec::from_iter(speeds.iter().map(|it| it.x)), [-300.0, -300.0, -300.0, 160.0]);
    assert_near(speeds[2].y, -800.0);
}

#[test]
fn a_body_knows_what_it_touches_and_where_its_floor_ends() {
    let mut level = Level::new(&["......", "#S....", "####\\.", "######"]);
    level.run(LEFT, 5);
    let tiles = Some(TILES.owner);
    assert_eq!(
        level.contacts(KNIGHT),
        Contacts { left: tiles, floor: tiles, ..Contacts::default() }
    );
    assert!(level.knight().met_wall);
    // The slope is no ledge, but the end of the floor below it is.
    while level.has_floor_ahead(KNIGHT, 1.0) {
        level.step(RIGHT);
    }
    assert!((89.5..93.0).contains(&level.feet().x), "{}", level.feet());
}

#[test]
fn held_bodies_keep_their_speed_while_the_others_move() {
    let mut level = Level::bare(knight(), 0.0, 0.0);
    level.add_crate(CRATE, dvec2(100.0, 0.0));
    level.run(IDLE, 3);
    let falling = level.body(CRATE).unwrap();
    level.hold_all_but(Some(vec![KNIGHT]));
    level.run(RIGHT, 3);
    let held = level.body(CRATE).unwrap();
    assert_eq!((held.position, held.velocity), (falling.position, falling.velocity));
    assert_near(level.feet().x, 8.0);
}
