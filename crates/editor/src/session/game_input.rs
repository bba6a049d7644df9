//! egui's keys and pointer, passed on to a game that runs among the editor's own controls.

use std::collections::BTreeSet;

use belfry_player::InputDriver;
use belfry_scene::{KeyName, Settings};
use egui::{Event, Key};
use glam::{DAffine2, DVec2};

const COMMAND_KEYS: [Key; 4] =
    [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];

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

/// How the window's points lie over the world in this frame.
#[derive(Clone, Copy, Debug)]
pub struct PointerSpace {
    pub world_from_point: DAffine2,
    /// The middle of the view, if it goes with the game's camera. A still pointer then does too.
    pub camera: Option<DVec2>,
    /// False while presses belong to a tool.
    pub takes_presses: bool,
}

#[derive(Default)]
pub struct GameInput {
    pub driver: InputDriver,
    /// The keys that came as Copy, Cut or Paste, and so by their character.
    by_character: BTreeSet<Key>,
}

fn name_of(key: Key) -> Option<KeyName> {
    KeyName::new(key.name())
}

impl GameInput {
    /// The keys that are down already count as held.
    pub fn starting_with(keyboard: &Keyboard) -> Self {
        let down = keyboard.down.iter().copied().filter_map(name_of);
        Self { driver: InputDriver::holding(down), ..Self::default() }
    }

    /// Takes the game's keys out of this frame's events, so that no control hears them. Keys that are
    /// newly pressed in a text box are that box's, and those pressed with Ctrl are shortcuts, unless
    /// that Ctrl is one of the game's keys too.
    pub fn read_keys(&mut self, ctx: &egui::Context, settings: &Settings) {
        let is_typing = ctx.text_edit_focused();
        let (mut took_last, mut took_any) = (false, false);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let follows_game_key = std::mem::take(&mut took_last);
                if let Event::Text(_) = event {
                    return !follows_game_key;
                }
                let Some((key, has_command)) = self.read(event) else { return true };
                let is_shortcut =
                    has_command && !COMMAND_KEYS.iter().any(|it| self.holds(*it, settings));
                // Ctrl itself goes down with the modifier already set, on some systems.
                let is_free = !is_typing && (!is_shortcut || COMMAND_KEYS.contains(&key));
                took_last = (is_free || self.holds(key, settings))
                    && name_of(key).is_some_and(|name| self.driver.press_key(name, settings));
                if took_last && !matches!(event, Event::Key { .. }) {
                    self.by_character.insert(key);
                }
                took_any |= took_last;
                !took_last
            });
        });
        if took_any && !is_typing {
            ctx.memory_mut(|memory| {
                memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
            });
        }
    }

    /// `area` is where the game is shown. The pointer stays where it was last seen over it.
    pub fn read_pointer(&mut self, area: &egui::Response, space: PointerSpace) {
        let (is_down, was_pressed) =
            area.ctx.input(|input| (input.pointer.primary_down(), input.pointer.primary_pressed()));
        let point = area.hover_pos().or(area.interact_pointer_pos());
        if let Some(at) = point {
            let at = space.world_from_point.transform_point2(DVec2::new(at.x.into(), at.y.into()));
            self.driver.move_pointer(at, space.camera);
        }
        // A click may begin and end in one frame.
        if space.takes_presses && was_pressed && point.is_some() {
            self.driver.set_pointer_down(true);
        }
        let is_held = space.takes_presses && is_down && area.is_pointer_button_down_on();
        self.driver.set_pointer_down(is_held);
    }

    /// Follows a release. For a press, gives the key and whether Ctrl or Cmd is held.
    fn read(&mut self, event: &Event) -> Option<(Key, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                return Some((physical_key.unwrap_or(key), modifiers.command));
            }
            // The window is given these in place of the key.
            Event::Copy => return Some((Key::C, true)),
            Event::Cut => return Some((Key::X, true)),
            Event::Paste(_) => return Some((Key::V, true)),
            Event::Key { key, physical_key, .. } => {
                let key =
                    if self.by_character.remove(&key) { key } else { physical_key.unwrap_or(key) };
                self.driver.release_key(name_of(key)?);
            }
            Event::WindowFocused(false) => {
                self.driver.release_all();
                self.by_character.clear();
            }
            _ => {}
        }
        None
    }

    fn holds(&self, key: Key, settings: &Settings) -> bool {
        name_of(key).is_some_and(|name| {
            self.driver.is_down(name) && self.driver.actions_of(name, settings).0 != 0
        })
    }
}

#[cfg(test)]
mod tests;
