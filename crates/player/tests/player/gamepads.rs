use belfry_player::{GameKeys, GamepadState};
use belfry_runtime::Actions;
use belfry_scene::{GamepadInput::*, Settings};

fn action(name: &str) -> Actions {
    Actions::named(name, &Settings::default()).unwrap()
}

#[test]
fn the_stick_and_the_cross_both_walk() {
    let (mut keys, settings) = (GameKeys::default(), Settings::default());
    for input in [LeftStickRight, DpadRight] {
        keys.hear_gamepads(&GamepadState { held: vec![input], pressed: vec![] }, &settings);
        assert_eq!(keys.take(&settings).0, action("right"));
    }
    keys.hear_gamepads(&GamepadState::default(), &settings);
    assert_eq!(keys.take(&settings), Default::default());
}

#[test]
fn a_tap_between_two_steps_counts_once() {
    let (mut keys, settings) = (GameKeys::default(), Settings::default());
    keys.hear_gamepads(&GamepadState { held: vec![], pressed: vec![South] }, &settings);
    keys.hear_gamepads(&GamepadState::default(), &settings);
    assert_eq!(keys.take(&settings), (Actions(0), action("jump")));
    assert_eq!(keys.take(&settings), Default::default());
}

#[test]
fn bindings_come_from_the_projects_file() {
    let text = r#"(version: 1, actions: [(name: "fire", gamepad: [RightTrigger, West])])"#;
    let (mut keys, settings) = (GameKeys::default(), Settings::from_text(text).unwrap());
    assert_eq!(Settings::from_text(&settings.to_text()).unwrap(), settings);
    for (input, held) in [(RightTrigger, 1), (South, 0)] {
        keys.hear_gamepads(&GamepadState { held: vec![input], pressed: vec![] }, &settings);
        assert_eq!(keys.take(&settings).0, Actions(held));
    }
}
