//! Keys, gamepads, touches and the pointer, gathered into each step's input.

use std::{collections::BTreeSet, sync::Arc};

use belfry_runtime::{Actions, Event, Input, World};
use belfry_scene::{Action, GamepadInput, KeyName, Options, Project, Settings};
use glam::DVec2;

use crate::GamepadState;

/// The one driver behind the editor's Play, the game's window and the browser.
#[derive(Default)]
pub struct InputDriver {
    /// They say which keys do what, and menus change them.
    pub options: Arc<Options>,
    keys_down: BTreeSet<KeyName>,
    /// A key that was pressed in order to be bound. It does nothing until it has come up.
    captured: Option<KeyName>,
    held_on_gamepads: Actions,
    touched: Actions,
    /// What went down since the last step, so that a tap shorter than a step counts.
    pressed: Actions,
    pointer: Pointer,
}

#[derive(Default)]
struct Pointer {
    /// In the world, when the camera was at `camera`.
    at: DVec2,
    camera: Option<DVec2>,
    is_down: bool,
    /// Since the last step.
    was_pressed: bool,
}

impl InputDriver {
    /// With these keys held, but not newly pressed.
    pub fn holding(keys: impl IntoIterator<Item = KeyName>) -> Self {
        Self { keys_down: keys.into_iter().collect(), ..Self::default() }
    }

    /// The actions that a key is bound to.
    pub fn actions_of(&self, key: KeyName, settings: &Settings) -> Actions {
        let names_it = |name: &String| KeyName::new(name).is_some_and(|it| it.covers(key));
        actions_where(settings, |action| self.options.keys_of(action).iter().any(names_it))
    }

    /// Says whether it is one of the game's keys. A key's own repeats are no new presses.
    pub fn press_key(&mut self, key: KeyName, settings: &Settings) -> bool {
        if self.options.rebinding.is_some() && !self.keys_down.contains(&key) {
            let options = Arc::make_mut(&mut self.options);
            options.rebinding.take_if(|_| KeyName::new("Escape") == Some(key));
            options.give_key(key, settings);
            self.captured = Some(key);
        }
        if self.captured == Some(key) {
            return true;
        }
        let actions = self.actions_of(key, settings);
        if actions.0 != 0 && self.keys_down.insert(key) {
            self.pressed.0 |= actions.0;
        }
        actions.0 != 0
    }

    /// Says whether it was down.
    pub fn release_key(&mut self, key: KeyName) -> bool {
        self.captured.take_if(|it| *it == key).is_some() || self.keys_down.remove(&key)
    }

    pub fn is_down(&self, key: KeyName) -> bool {
        self.keys_down.contains(&key)
    }

    pub fn release_all(&mut self) {
        self.keys_down.clear();
        self.captured = None;
        (self.touched, self.pointer.is_down) = Default::default();
    }

    pub fn read_gamepads(&mut self, state: &GamepadState, settings: &Settings) {
        let actions = |inputs: &[(u32, GamepadInput)]| {
            actions_where(settings, |action| {
                inputs.iter().any(|(pad, input)| {
                    [0, *pad].contains(&action.pad) && action.gamepad.contains(input)
                })
            })
        };
        self.held_on_gamepads = actions(&state.held);
        self.pressed.0 |= actions(&state.pressed).0;
    }

    pub fn set_touched(&mut self, actions: Actions) {
        self.pressed.0 |= actions.0 & !self.touched.0;
        self.touched = actions;
    }

    /// `at` is in the world. Given where the `camera` is, a still pointer goes along with it.
    pub fn move_pointer(&mut self, at: DVec2, camera: Option<DVec2>) {
        if at.is_finite() {
            (self.pointer.at, self.pointer.camera) = (at, camera);
        }
    }

    pub fn set_pointer_down(&mut self, is_down: bool) {
        self.pointer.was_pressed |= is_down && !self.pointer.is_down;
        self.pointer.is_down = is_down;
    }

    /// Makes the changes to the options that a step asked for.
    pub fn follow(&mut self, events: &[Event], project: &Project, settings: &Settings) {
        // A broken table is reported by whatever draws the texts.
        let languages = || {
            settings
                .translations
                .iter()
                .flat_map(|path| project.translations(path))
                .flat_map(|it| it.languages)
                .collect()
        };
        for event in events {
            if let Event::Option(change) = event {
                Arc::make_mut(&mut self.options).apply(change, languages);
            }
        }
    }

    /// The input for the world's next step. A tap or a click is given once.
    pub fn take(&mut self, world: &World, settings: &Settings) -> Input {
        let on_keys = self.keys_down.iter().map(|key| self.actions_of(*key, settings).0);
        let held = on_keys.fold(self.held_on_gamepads.0 | self.touched.0, |all, one| all | one);
        let Pointer { at, camera, is_down, was_pressed } = &mut self.pointer;
        // A pad or a finger that goes on through the menu gives up waiting for a key.
        if self.options.rebinding.is_some() && (self.pressed.0 != 0 || *was_pressed) {
            Arc::make_mut(&mut self.options).rebinding = None;
        }
        let at = *at + camera.map_or(DVec2::ZERO, |then| world.camera().center - then);
        Input {
            held: Actions(held),
            pressed: std::mem::take(&mut self.pressed),
            // To a hundredth of a unit, so that a take of the run reads well.
            pointer: (at * 100.0).round() / 100.0,
            pointer_down: std::mem::take(was_pressed) || *is_down,
        }
    }
}

fn actions_where(settings: &Settings, is_bound: impl Fn(&Action) -> bool) -> Actions {
    let bound = settings.actions.iter().enumerate().filter(|(_, action)| is_bound(action));
    Actions(bound.fold(0, |all, (index, _)| all | Actions::only(index).0))
}
