//! Keys, gamepads and the pointer, gathered into each step's input.

mod keys;
mod pointer;

use belfry_runtime::{Actions, Input, World};
use belfry_scene::{Action, GamepadInput, Settings};
pub use keys::{Keyboard, Shortcuts};
pub use pointer::PointerSpace;

use crate::GamepadState;

/// The one driver behind the editor's Play and the game's own window.
#[derive(Default)]
pub struct InputDriver {
    keys: keys::GameKeys,
    pointer: pointer::Pointer,
    held_on_gamepads: Actions,
    /// What went down since the last step, so that a tap shorter than a step counts.
    pressed: Actions,
}

impl InputDriver {
    /// The keys that are down already count as held.
    pub fn starting_with(keyboard: &Keyboard) -> Self {
        Self { keys: keys::GameKeys::starting_with(keyboard), ..Self::default() }
    }

    /// Takes the game's keys out of this frame's events, so that no control hears them.
    /// While someone is typing in a box, keys that they newly press are that box's.
    pub fn read_keys(&mut self, ctx: &egui::Context, settings: &Settings, shortcuts: Shortcuts) {
        self.pressed.0 |= self.keys.capture(ctx, settings, shortcuts).0;
    }

    pub fn read_gamepads(&mut self, state: &GamepadState, settings: &Settings) {
        let actions = |inputs: &[GamepadInput]| {
            actions_where(settings, |action| action.gamepad.iter().any(|it| inputs.contains(it)))
        };
        self.held_on_gamepads = actions(&state.held);
        self.pressed.0 |= actions(&state.pressed).0;
    }

    /// `area` is where the game is shown. The pointer stays where it was last seen over it.
    pub fn read_pointer(&mut self, area: &egui::Response, space: PointerSpace) {
        self.pointer.read(area, space);
    }

    /// The input for the world's next step. A tap or a click is given once.
    pub fn take(&mut self, world: &World, settings: &Settings) -> Input {
        let (pointer, pointer_down) = self.pointer.take(world.camera().center);
        let held = Actions(self.keys.held(settings).0 | self.held_on_gamepads.0);
        Input { held, pressed: std::mem::take(&mut self.pressed), pointer, pointer_down }
    }
}

fn actions_where(settings: &Settings, is_bound: impl Fn(&Action) -> bool) -> Actions {
    let actions = settings.actions.iter().zip(0..u32::BITS);
    Actions(actions.filter(|(action, _)| is_bound(action)).fold(0, |all, (_, bit)| all | 1 << bit))
}
