//! What the player does on a step.

use belfry_physics::Controls;
use belfry_reflect::Unknown;
use belfry_scene::Settings;
use belfry_script::Button;
use glam::DVec2;

use crate::hash::{Bits, Unhashed};

/// A set of actions: bit `i` stands for `Settings::actions[i]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Actions(pub u64);

/// All that a step reads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub held: Actions,
    /// Only for presses that `held` wouldn't show, such as a tap shorter than a step. They count as
    /// held for this step.
    pub pressed: Actions,
    /// In world units.
    pub pointer: DVec2,
    pub pointer_down: bool,
}

impl Actions {
    /// The set of one action; empty past the 64th.
    pub fn only(index: usize) -> Self {
        Self(if index < Settings::MAX_ACTIONS { 1 << index } else { 0 })
    }

    pub fn named(name: &str, settings: &Settings) -> Result<Self, Unknown> {
        let names = || settings.actions.iter().map(|action| &action.name);
        let index = names().position(|known| known == name);
        index.map(Self::only).ok_or_else(|| Unknown::new("action", name, names()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has(self, index: usize) -> bool {
        self.0 & Self::only(index).0 != 0
    }
}

impl std::ops::BitOr for Actions {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

/// This step's input, and how it differs from the one before.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Buttons {
    held: Actions,
    pointer: Bits<DVec2>,
    pointer_down: bool,
    /// Only this step reads it.
    edges: Unhashed<Edges>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edges {
    was_held: Actions,
    pressed_anew: Actions,
    pointer_was_down: bool,
    pointer_was_at: DVec2,
}

impl Buttons {
    pub fn advance(&mut self, Input { held, pressed, pointer, pointer_down }: Input) {
        let edges = Edges {
            was_held: self.held,
            pressed_anew: pressed,
            pointer_was_down: self.pointer_down,
            pointer_was_at: self.pointer.0,
        };
        *self = Self {
            held: Actions(held.0 | pressed.0),
            pointer: if pointer.is_finite() { Bits(pointer) } else { self.pointer },
            pointer_down,
            edges: Unhashed(edges),
        };
    }

    /// By its place in the settings' actions.
    pub fn action(&self, index: usize) -> Button {
        edges(
            self.edges.was_held.has(index),
            self.held.has(index),
            self.edges.pressed_anew.has(index),
        )
    }

    /// The actions that go down or come up on this step.
    pub fn edges(&self) -> Actions {
        Actions((self.held.0 ^ self.edges.was_held.0) | self.edges.pressed_anew.0)
    }

    pub fn held(&self) -> Actions {
        self.held
    }

    /// How far the pointer has gone in the world since the last step.
    pub fn pointer_move(&self) -> DVec2 {
        self.pointer.0 - self.edges.pointer_was_at
    }

    pub fn pointer(&self) -> (DVec2, Button) {
        (self.pointer.0, edges(self.edges.pointer_was_down, self.pointer_down, false))
    }

    /// The action whose name is `prefix` and then `plain`. One that the settings lack is never pressed.
    pub fn prefixed(&self, prefix: &str, plain: &str, settings: &Settings) -> Button {
        let index =
            settings.actions.iter().position(|it| without_prefix(&it.name, prefix) == Some(plain));
        index.map(|index| self.action(index)).unwrap_or_default()
    }

    /// For the bodies that keys drive, and that have this Action Prefix.
    pub fn controls(&self, prefix: &str, settings: &Settings) -> Controls {
        let mut controls = Controls::default();
        let held = settings.actions.iter().enumerate().filter(|(index, _)| self.held.has(*index));
        for (index, action) in held {
            let pressed = self.action(index).pressed;
            match without_prefix(&action.name, prefix) {
                Some("left") => controls.left = true,
                Some("right") => controls.right = true,
                Some("up") => controls.up = true,
                Some("down") => controls.down = true,
                Some("jump") => (controls.jump_held, controls.jump_pressed) = (true, pressed),
                Some("dash") => controls.dash_pressed = pressed,
                _ => {}
            }
        }
        controls
    }
}

/// `strip_prefix` of an empty text, whose pointer leads nowhere, can stall a processor for as long as fifty comparisons.
#[inline]
fn without_prefix<'a>(name: &'a str, prefix: &str) -> Option<&'a str> {
    if prefix.is_empty() { Some(name) } else { name.strip_prefix(prefix) }
}

fn edges(before: bool, now: bool, pressed_anew: bool) -> Button {
    Button {
        pressed: now && (!before || pressed_anew),
        held: now,
        released: before && (!now || pressed_anew),
    }
}
