//! What the Viewport and its timeline show of the game.

use egui::{Key, Modifiers};

use super::*;

#[test]
fn f11_fills_the_window_and_the_game_is_shown_at_a_whole_zoom() {
    let (_scratch, mut editor) = tower();
    editor.press(Key::F5);
    assert_eq!(editor.canvas().zoom, 1.0);
    editor.press(Key::F11);
    assert!(!editor.has("Filter nodes") && editor.canvas().rect.width() > 1580.0);
    assert_eq!(editor.canvas().zoom, 2.0);
    editor.press(Key::F11);
    assert!(editor.has("Filter nodes"));
}

#[test]
fn the_viewport_keeps_half_of_the_window_beside_the_tutorial() {
    let (_scratch, mut editor) = tower();
    editor.click("Help menu");
    editor.click("Tutorial");
    assert!(editor.canvas().rect.width() >= 800.0);
    assert!(editor.has("Check it works") && editor.has("Filter nodes"));
}

#[test]
fn f_on_the_camera_frames_what_it_sees() {
    let (_scratch, mut editor) = tower();
    editor.select("camera");
    editor.fill("Node Position y", "0");
    editor.click("Look through");
    let seen = editor.canvas().center;
    assert!(editor.node("camera").position.distance(seen) > 100.0);
    editor.press(Key::F);
    assert!(editor.canvas().center.distance(seen) < 1.0);
}

#[test]
fn the_timeline_numbers_its_steps_and_has_a_lane_for_each_action() {
    let (_scratch, mut editor) = tower();
    editor.press(Key::F7);
    let keys = [Key::A, Key::D, Key::W, Key::Space, Key::E];
    editor.send(keys.map(|key| Driver::key_event(key, Modifiers::NONE, true)));
    (0..3).for_each(|_| editor.press(Key::F7));
    let place = |text: &str| editor.all(&format!("Timeline: {text}"))[0];
    let lanes = ["left", "right", "up", "jump", "action"].map(place);
    assert!(lanes.is_sorted_by(|a, b| a.bottom() <= b.top()), "{lanes:?}");
    assert!(!editor.has("Timeline: down"));
    assert!(place("60").left() < place("120").left());
}
