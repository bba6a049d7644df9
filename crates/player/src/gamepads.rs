//! Gamepads as the game hears them.

use std::time::Duration;

use belfry_scene::GamepadInput;
use gilrs::{Axis, Button, Event, EventType, GamepadId, Gilrs, GilrsBuilder};

/// How far over a stick must lean to count. A diagonal is 0.71 each way.
const STICK_THRESHOLD: f32 = 0.5;

/// A press that is older than this was made while no game was listening.
const STALE: Duration = Duration::from_millis(500);

/// Looks for gamepads when it is first polled, and not before.
#[derive(Default)]
pub struct Gamepads {
    /// The inner `None` is a system that offers none.
    system: Option<Option<Gilrs>>,
}

/// Each input is with its pad's number, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GamepadState {
    pub held: Vec<(u32, GamepadInput)>,
    /// The buttons that went down since the last poll, even if they are up again.
    pub pressed: Vec<(u32, GamepadInput)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Button(Button),
    /// With the sign of the way that it leans. Up is positive.
    Stick(Axis, f32),
}

const CONTROLS: [(GamepadInput, Control); 24] = {
    use GamepadInput as G;
    [
        (G::South, Control::Button(Button::South)),
        (G::East, Control::Button(Button::East)),
        (G::West, Control::Button(Button::West)),
        (G::North, Control::Button(Button::North)),
        (G::DpadLeft, Control::Button(Button::DPadLeft)),
        (G::DpadRight, Control::Button(Button::DPadRight)),
        (G::DpadUp, Control::Button(Button::DPadUp)),
        (G::DpadDown, Control::Button(Button::DPadDown)),
        (G::LeftStickLeft, Control::Stick(Axis::LeftStickX, -1.0)),
        (G::LeftStickRight, Control::Stick(Axis::LeftStickX, 1.0)),
        (G::LeftStickUp, Control::Stick(Axis::LeftStickY, 1.0)),
        (G::LeftStickDown, Control::Stick(Axis::LeftStickY, -1.0)),
        (G::LeftStickClick, Control::Button(Button::LeftThumb)),
        (G::RightStickLeft, Control::Stick(Axis::RightStickX, -1.0)),
        (G::RightStickRight, Control::Stick(Axis::RightStickX, 1.0)),
        (G::RightStickUp, Control::Stick(Axis::RightStickY, 1.0)),
        (G::RightStickDown, Control::Stick(Axis::RightStickY, -1.0)),
        (G::RightStickClick, Control::Button(Button::RightThumb)),
        (G::LeftBumper, Control::Button(Button::LeftTrigger)),
        (G::RightBumper, Control::Button(Button::RightTrigger)),
        (G::LeftTrigger, Control::Button(Button::LeftTrigger2)),
        (G::RightTrigger, Control::Button(Button::RightTrigger2)),
        (G::Select, Control::Button(Button::Select)),
        (G::Start, Control::Button(Button::Start)),
    ]
};

impl Gamepads {
    pub fn poll(&mut self) -> GamepadState {
        let open = || {
            let opened = GilrsBuilder::new().with_force_feedback(false).build();
            opened.inspect_err(|error| tracing::warn!("no gamepads: {error}")).ok()
        };
        let mut state = GamepadState::default();
        let Some(system) = self.system.get_or_insert_with(open) else { return state };
        while let Some(event) = system.next_event() {
            // A browser has no system time, but a new event has the time by gilrs's own clock.
            let now = Event::new(event.id, event.event).time;
            if let EventType::ButtonPressed(button, _) = event.event
                && !now.duration_since(event.time).is_ok_and(|age| age > STALE)
            {
                state.pressed.extend(
                    held(|other| other == button, |_| 0.0)
                        .map(|input| (number_of(event.id), input)),
                );
            }
        }
        for (id, pad) in system.gamepads() {
            state.held.extend(
                held(|button| pad.is_pressed(button), |axis| pad.value(axis))
                    .map(|input| (number_of(id), input)),
            );
        }
        state
    }
}

/// A pad that is unplugged keeps its number, so the players don't change places.
fn number_of(id: GamepadId) -> u32 {
    u32::try_from(usize::from(id) + 1).unwrap_or(u32::MAX)
}

fn held(
    is_down: impl Fn(Button) -> bool,
    lean: impl Fn(Axis) -> f32,
) -> impl Iterator<Item = GamepadInput> {
    let is_held = move |control| match control {
        Control::Button(button) => is_down(button),
        Control::Stick(axis, sign) => lean(axis) * sign > STICK_THRESHOLD,
    };
    CONTROLS.into_iter().filter(move |(_, control)| is_held(*control)).map(|(input, _)| input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_stick(x: f32, y: f32) -> Vec<GamepadInput> {
        let lean = |axis| match axis {
            Axis::LeftStickX => x,
            Axis::LeftStickY => y,
            _ => 0.0,
        };
        held(|_| false, lean).collect()
    }

    #[test]
    fn a_stick_counts_once_it_leans_well_over() {
        use GamepadInput::*;
        assert_eq!(left_stick(0.2, -0.3), []);
        assert_eq!(left_stick(0.95, -0.3), [LeftStickRight]);
        assert_eq!(left_stick(-0.71, 0.71), [LeftStickLeft, LeftStickUp]);
    }
}
