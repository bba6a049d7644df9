//! Keyboard layouts, and who gets which key.

use egui::{Event, Key, Modifiers};

use super::*;

/// The key that types `key`, where a US keyboard has `place`.
fn at(key: Key, place: Key, modifiers: Modifiers, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers }
}

fn paused() -> (Scratch, Driver) {
    let (scratch, mut editor) = tower();
    editor.press(Key::F5);
    editor.press(Key::F6);
    (scratch, editor)
}

const ONE_STEP: f64 = 160.0 / 60.0;

#[test]
fn shortcuts_go_by_character() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Node Position x", "100");
    // On a German keyboard Y and Z trade places.
    for (key, place, x) in [(Key::Z, Key::Y, 48.0), (Key::Y, Key::Z, 100.0)] {
        editor.send([true, false].map(|pressed| at(key, place, Modifiers::COMMAND, pressed)));
        assert_eq!(knight_x(&editor), x);
    }
}

#[test]
fn game_keys_go_by_position() {
    let (_scratch, mut editor) = paused();
    // On a French keyboard, the key where A is in the US types Q, and A is where Q is.
    for (key, place, x) in [(Key::A, Key::Q, 48.0), (Key::Q, Key::A, 48.0 - ONE_STEP)] {
        editor.send([at(key, place, Modifiers::NONE, true)]);
        editor.press(Key::F7);
        assert_eq!(knight_x(&editor), x);
    }
}

#[test]
fn a_tap_shorter_than_a_step_counts_once() {
    let (_scratch, mut editor) = paused();
    editor.send([true, false].map(|pressed| Driver::key_event(Key::D, Modifiers::NONE, pressed)));
    editor.press(Key::F7);
    editor.press(Key::F7);
    assert_eq!(knight_x(&editor), 48.0 + ONE_STEP);
}

#[test]
fn losing_focus_lets_go_of_held_keys() {
    let (_scratch, mut editor) = paused();
    editor.send([Driver::key_event(Key::D, Modifiers::NONE, true)]);
    editor.press(Key::F7);
    editor.send([Event::WindowFocused(false)]);
    editor.send([Event::WindowFocused(true)]);
    editor.press(Key::F7);
    assert_eq!(knight_x(&editor), 48.0 + ONE_STEP);
}

#[test]
fn game_keys_reach_no_text_field_and_no_tool() {
    let (_scratch, mut editor) = tower();
    editor.click("Filter nodes");
    editor.press(Key::F5);
    editor.send([Driver::key_event(Key::D, Modifiers::NONE, true), Event::Text("d".into())]);
    editor.frames(3);
    assert!(knight_x(&editor) > 48.0);
    assert_eq!(editor.reads("Filter nodes"), "");

    // Nor does a key that is still held, and repeats, once a box has been clicked.
    editor.click("Filter nodes");
    editor.send([Driver::key_event(Key::D, Modifiers::NONE, true), Event::Text("d".into())]);
    editor.frames(1);
    assert_eq!(editor.reads("Filter nodes"), "");
}

#[test]
fn space_jumps_rather_than_pressing_a_focused_button() {
    let (_scratch, mut editor) = tower();
    editor.press(Key::F5);
    (0..7).for_each(|_| editor.press(Key::Tab));
    let steps = editor.session().world().unwrap().steps();
    editor.press(Key::Space);
    editor.frames(3);
    assert!(editor.node("knight").position.y < 1792.0);
    assert_eq!(editor.session().world().unwrap().steps(), steps + 6);
}

#[test]
fn a_slow_frame_takes_the_same_steps() {
    let hash_after_half_a_second = |frames: u32| {
        let (_scratch, mut editor) = paused();
        editor.send([Driver::key_event(Key::D, Modifiers::NONE, true)]);
        editor.send(
            [true, false].map(|pressed| Driver::key_event(Key::F6, Modifiers::NONE, pressed)),
        );
        let start = editor.harness.ctx.input(|input| input.time);
        for frame in 1..=frames {
            editor.harness.input_mut().time =
                Some(start + 0.5 * f64::from(frame) / f64::from(frames));
            editor.frames(1);
        }
        let world = editor.session().world().unwrap();
        (world.steps(), world.hash())
    };
    assert_eq!(hash_after_half_a_second(3), hash_after_half_a_second(72));
}

#[test]
fn the_palette_runs_what_the_menus_do() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.command("duplicate");
    assert_eq!(selected(&editor), ["knight_2"]);
    editor.click("Edit menu");
    editor.click("Undo");
    assert_eq!(selected(&editor), ["knight"]);
}

#[test]
fn an_editor_left_alone_asks_for_no_frames() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    editor.click("Filter fields");
    editor.frames(60);
    assert!(
        editor
            .harness
            .output()
            .viewport_output
            .values()
            .all(|output| output.repaint_delay == std::time::Duration::MAX)
    );
}
