//! Keys, by their place on the keyboard, as the actions that they are bound to.

use std::collections::BTreeSet;

use belfry_runtime::Actions;
use belfry_scene::{KeyName, Settings};
use egui::{Event, Key};

use super::actions_where;

/// Whether the window has shortcuts of its own, with Ctrl or Cmd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcuts {
    None,
    /// They come before the game's keys, unless the Ctrl that is held is one of the game's too.
    Some,
}

/// Which keys are down, whether or not a game runs. egui knows them only by their characters.
#[derive(Default)]
pub struct Keyboard {
    down: BTreeSet<Key>,
}

impl Keyboard {
    /// Call it once a frame, before anything takes events.
    pub fn track(&mut self, ctx: &egui::Context) {
        ctx.input(|input| {
            for event in &input.events {
                match *event {
                    Event::WindowFocused(false) => self.down.clear(),
                    Event::Key { key, physical_key, pressed, .. } => {
                        let key = physical_key.unwrap_or(key);
                        let _ =
                            if pressed { self.down.insert(key) } else { self.down.remove(&key) };
                    }
                    _ => {}
                }
            }
        });
    }
}

#[derive(Default)]
pub(super) struct GameKeys {
    down: BTreeSet<Key>,
    /// Those of them that came as Copy, Cut or Paste, and so by their character.
    by_character: BTreeSet<Key>,
}

fn actions_of(key: Key, settings: &Settings) -> Actions {
    let names_it =
        |name: &String| KeyName::new(name).is_some_and(|it| it.keys().contains(&key.name()));
    actions_where(settings, |action| action.keys.iter().any(names_it))
}

impl GameKeys {
    pub fn starting_with(keyboard: &Keyboard) -> Self {
        Self { down: keyboard.down.clone(), ..Self::default() }
    }

    pub fn held(&self, settings: &Settings) -> Actions {
        Actions(self.down.iter().fold(0, |all, key| all | actions_of(*key, settings).0))
    }

    /// Gives the actions that were newly pressed.
    pub fn capture(
        &mut self,
        ctx: &egui::Context,
        settings: &Settings,
        shortcuts: Shortcuts,
    ) -> Actions {
        let is_typing = ctx.text_edit_focused();
        self.down.retain(|key| actions_of(*key, settings).0 != 0);
        let (mut pressed, mut took_last, mut took_any) = (Actions(0), false, false);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let follows_game_key = std::mem::take(&mut took_last);
                if let Event::Text(_) = event {
                    return !follows_game_key;
                }
                let Some((key, has_command)) = self.read(event) else { return true };
                let actions = actions_of(key, settings);
                let is_shortcut =
                    has_command && shortcuts == Shortcuts::Some && !self.holds_command();
                // Ctrl itself goes down with the modifier already set, on some systems.
                let is_free = !is_typing && (!is_shortcut || COMMAND_KEYS.contains(&key));
                if self.down.contains(&key) || (actions.0 != 0 && is_free) {
                    if self.down.insert(key) {
                        pressed.0 |= actions.0;
                        self.by_character
                            .extend((!matches!(event, Event::Key { .. })).then_some(key));
                    }
                    (took_last, took_any) = (true, true);
                }
                !took_last
            });
        });
        if took_any && !is_typing {
            ctx.memory_mut(|memory| {
                memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
            });
        }
        pressed
    }

    /// Follows a release. For a press, gives the key and whether Ctrl or Cmd is held.
    fn read(&mut self, event: &Event) -> Option<(Key, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                return Some((physical_key.unwrap_or(key), modifiers.command));
            }
            // A window with shortcuts is given these in place of the key.
            Event::Copy => return Some((Key::C, true)),
            Event::Cut => return Some((Key::X, true)),
            Event::Paste(_) => return Some((Key::V, true)),
            Event::Key { key, physical_key, .. } => {
                let key =
                    if self.by_character.remove(&key) { key } else { physical_key.unwrap_or(key) };
                self.down.remove(&key);
            }
            Event::WindowFocused(false) => *self = Self::default(),
            _ => {}
        }
        None
    }

    fn holds_command(&self) -> bool {
        COMMAND_KEYS.iter().any(|key| self.down.contains(key))
    }
}

const COMMAND_KEYS: [Key; 4] =
    [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];
