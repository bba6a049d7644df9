//! Jumps, and the help that they get.

use belfry_physics::*;
use glam::dvec2;

use crate::level::*;

const JUMPED: Event = Event::Jumped { body: KNIGHT };

#[test]
fn a_held_jump_is_110_high_and_letting_go_halves_its_speed_once() {
    let level = Level::new(&["S", "#"]);
    assert_near(level.clone().jump_top(40), 16.0 - 110.0);
    let mut cut = level;
    cut.step(JUMP);
    cut.run(IDLE, 2);
    let gain = 2000.0 * STEP_SECONDS;
    assert_near(cut.knight().velocity.y, (gain - 680.0) / 2.0 + 2.0 * gain);
}

#[test]
fn coyote_time_lasts_six_steps_and_is_spent_by_a_jump() {
    for (waited, jumps) in [(0, true), (5, true), (6, false)] {
        let mut level = Level::new(&["S", "#"]);
        while level.knight().grounded {
            level.step(RIGHT);
        }
        level.run(IDLE, waited);
        assert_eq!(level.run(JUMP, 1) == [JUMPED], jumps);
        assert_eq!(level.run(JUMP, 1), []);
    }
}

#[test]
fn an_early_press_is_remembered_for_six_steps() {
    let start = Level::new(&["S", "", "", "", "", "#"]);
    let mut falling = start.clone();
    let landing = (1..).find(|_| !falling.run(IDLE, 1).is_empty()).unwrap();
    for (early, jumps) in [(1, true), (6, true), (7, false)] {
        let mut level = start.clone();
        level.run(IDLE, landing - early);
        level.step(JUMP);
        assert_eq!(level.run(HOLD, 10).contains(&JUMPED), jumps, "{early} early");
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    let mut level = Level::with(Body { air_jumps: 2, ..knight() }, &["S", "#"]);
    for _ in 0..2 {
        assert_eq!(level.run(JUMP, 5), [JUMPED; 3]);
        level.run(IDLE, 100);
    }
}

#[test]
fn a_stroke_is_never_cut_and_happens_once_a_press() {
    let mut level = Level::new(&["~~~"; 12]);
    level.set_position(KNIGHT, dvec2(24.0, 150.0));
    level.set_body(KNIGHT, Some(knight()));
    let mut held = level.clone();
    assert!(held.run(JUMP, 1).contains(&JUMPED));
    assert!(!held.run(HOLD, 10).contains(&JUMPED));
    level.step(JUMP);
    level.run(IDLE, 10);
    assert_eq!(level.knight(), held.knight());
}

#[test]
fn a_script_drives_by_controls_or_by_velocity() {
    let mut level =
        Level::with(Body { driven_by: DrivenBy::Script, ..knight() }, &["...S", "##########"]);
    level.set_velocity(KNIGHT, dvec2(-60.0, 0.0));
    level.run(RIGHT, 10);
    assert_near(level.feet().x, 46.0);
    assert_eq!((level.knight().activity, level.knight().facing), (Activity::Run, Facing::Left));

    level.set_controls(KNIGHT, Controls { right: true, ..JUMP });
    assert_eq!(level.run(IDLE, 15), [JUMPED]);
    assert_near(level.feet().x, 86.0);
    assert_eq!((level.knight().activity, level.knight().facing), (Activity::Jump, Facing::Right));
}

#[test]
fn new_settings_keep_the_motion() {
    let mut level = Level::new(&["S", "#"]);
    level.step(JUMP);
    let mut edited = level.clone();
    edited.set_body(KNIGHT, Some(Body { speed: 10.0, ..knight() }));
    assert_eq!(edited.run(HOLD, 50), level.run(HOLD, 50));
    assert_eq!(edited.knight(), level.knight());
}
