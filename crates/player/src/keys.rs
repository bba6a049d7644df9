//! Keys and gamepad buttons, as the actions that they are bound to.

use std::collections::BTreeSet;

use belfry_runtime::Actions;
use belfry_scene::{Action, GamepadInput, Settings};
use egui::{Event, Key};

use crate::GamepadState;

#[derive(Default)]
pub struct GameKeys {
    down: BTreeSet<Key>,
    held_on_gamepads: Actions,
    /// What went down since the last step, so that a tap shorter than a step counts.
    pressed: Actions,
}

/// The key that the settings call `name`, in any letter case.
pub fn key_named(name: &str) -> Option<Key> {
    Key::from_name(name).or_else(|| {
        Key::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name.trim()))
    })
}

fn actions_where(settings: &Settings, is_bound: impl Fn(&Action) -> bool) -> u32 {
    let actions = settings.actions.iter().zip(0..u32::BITS);
    actions.filter(|(action, _)| is_bound(action)).fold(0, |all, (_, bit)| all | 1 << bit)
}

fn actions_of(key: Key, settings: &Settings) -> u32 {
    actions_where(settings, |action| action.keys.iter().any(|name| key_named(name) == Some(key)))
}

impl GameKeys {
    /// Takes the game's keys out of this frame's events, so that no control hears them.
    /// While someone is typing in a box, keys that they newly press are that box's.
    pub fn capture(&mut self, ctx: &egui::Context, settings: &Settings) {
        let typing = ctx.text_edit_focused();
        let (mut swallowed_key, mut any_press) = (false, false);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let after_game_key = std::mem::take(&mut swallowed_key);
                match *event {
                    Event::WindowFocused(false) => self.down.clear(),
                    Event::Text(_) => return !after_game_key,
                    Event::Key { key, physical_key, pressed, modifiers, .. } => {
                        let key = physical_key.unwrap_or(key);
                        let actions = actions_of(key, settings);
                        if !pressed {
                            self.down.remove(&key);
                        } else if self.down.contains(&key)
                            || (actions != 0 && !typing && !modifiers.command)
                        {
                            self.pressed.0 |= if self.down.insert(key) { actions } else { 0 };
                            (swallowed_key, any_press) = (true, true);
                            return false;
                        }
                    }
                    _ => {}
                }
                true
            });
        });
        if any_press && !typing {
            ctx.memory_mut(|memory| {
                memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
            });
        }
    }

    pub fn hear_gamepads(&mut self, state: &GamepadState, settings: &Settings) {
        let actions = |inputs: &[GamepadInput]| {
            actions_where(settings, |action| action.gamepad.iter().any(|it| inputs.contains(it)))
        };
        self.held_on_gamepads = Actions(actions(&state.held));
        self.pressed.0 |= actions(&state.pressed);
    }

    /// What is held, and what was pressed since this was last called.
    pub fn take(&mut self, settings: &Settings) -> (Actions, Actions) {
        (
            Actions(
                self.down
                    .iter()
                    .fold(self.held_on_gamepads.0, |all, key| all | actions_of(*key, settings)),
            ),
            std::mem::take(&mut self.pressed),
        )
    }
}
