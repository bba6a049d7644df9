use belfry_player::{GamepadState, InputDriver};
use belfry_runtime::Actions;
use belfry_scene::{GamepadInput::*, Settings};

fn action(name: &str) -> Actions {
    Actions::named(name, &Settings::default()).unwrap()
}

/// What is held, and what was pressed.
fn take(driver: &mut InputDriver, settings: &Settings) -> (Actions, Actions) {
    let input = driver.take(&crate::keys::empty_world(), settings);
    (input.held, input.pressed)
}

#[test]
fn the_stick_and_the_cross_both_walk() {
    let (mut driver, settings) = (InputDriver::default(), Settings::default());
    for input in [LeftStickRight, DpadRight] {
        driver.read_gamepads(&GamepadState { held: vec![(1, input)], pressed: vec![] }, &settings);
        assert_eq!(take(&mut driver, &settings).0, action("right"));
    }
    driver.read_gamepads(&GamepadState::default(), &settings);
    assert_eq!(take(&mut driver, &settings), Default::default());
}

#[test]
fn a_tap_between_two_steps_counts_once() {
    let (mut driver, settings) = (InputDriver::default(), Settings::default());
    driver.read_gamepads(&GamepadState { held: vec![], pressed: vec![(1, South)] }, &settings);
    driver.read_gamepads(&GamepadState::default(), &settings);
    assert_eq!(take(&mut driver, &settings), (Actions(0), action("jump")));
    assert_eq!(take(&mut driver, &settings), Default::default());
}

#[test]
fn bindings_come_from_the_projects_file() {
    let text = r#"(version: 1, actions: [(name: "fire", gamepad: [RightTrigger, West])])"#;
    let (mut driver, settings) = (InputDriver::default(), Settings::from_text(text).unwrap());
    assert_eq!(Settings::from_text(&settings.to_text()).unwrap(), settings);
    for (input, held) in [(RightTrigger, 1), (South, 0)] {
        driver.read_gamepads(&GamepadState { held: vec![(1, input)], pressed: vec![] }, &settings);
        assert_eq!(take(&mut driver, &settings).0, Actions(held));
    }
}

#[test]
fn an_action_that_names_a_pad_hears_only_that_one() {
    let text = r#"(version: 1, actions: [(name: "any", gamepad: [South]), (name: "second", gamepad: [South], pad: 2)])"#;
    let (mut driver, settings) = (InputDriver::default(), Settings::from_text(text).unwrap());
    for (pad, held) in [(1, 0b01), (2, 0b11), (3, 0b01)] {
        driver
            .read_gamepads(&GamepadState { held: vec![(pad, South)], pressed: vec![] }, &settings);
        assert_eq!(take(&mut driver, &settings).0, Actions(held));
    }
}
