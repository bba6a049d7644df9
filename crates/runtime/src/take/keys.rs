//! A take's input, by the actions' names.

use std::collections::BTreeMap;

use belfry_reflect::Unknown;
use belfry_scene::Settings;
use glam::DVec2;

use super::Placed;
use crate::{Actions, Hold, Input, Tape};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub holds: Vec<Placed<Hold>>,
    /// An action, and the step on which it is pressed anew even if it is being held.
    pub taps: Vec<Placed<(String, u64)>>,
    /// From each step on: where the pointer is, and whether its button is down.
    pub pointer: BTreeMap<u64, (DVec2, bool)>,
}

impl Keys {
    pub fn of(tape: &Tape, settings: &Settings) -> Self {
        let mut keys = Self::default();
        let mut open = [None::<usize>; Settings::MAX_ACTIONS];
        let mut pointer = (DVec2::ZERO, false);
        for (after, input) in tape.spans() {
            for (index, (action, open)) in settings.actions.iter().zip(&mut open).enumerate() {
                let name = || action.name.clone();
                match open.and_then(|at| keys.holds.get_mut(at)) {
                    _ if !input.held.has(index) => *open = None,
                    Some((hold, _)) => hold.after.end = after.end,
                    None => {
                        *open = Some(keys.holds.len());
                        keys.holds.push((Hold { action: name(), after: after.clone() }, None));
                    }
                }
                if input.pressed.has(index) {
                    keys.taps.extend(after.clone().map(|steps| ((name(), steps + 1), None)));
                }
            }
            if pointer != (input.pointer, input.pointer_down) {
                pointer = (input.pointer, input.pointer_down);
                keys.pointer.insert(after.start + 1, pointer);
            }
        }
        keys
    }

    /// The last step that it says anything about.
    pub fn last_step(&self) -> u64 {
        let holds = self.holds.iter().map(|(hold, _)| hold.after.end);
        let taps = self.taps.iter().map(|((_, step), _)| *step);
        holds.chain(taps).chain(self.pointer.keys().copied()).max().unwrap_or(0)
    }

    pub fn tape(&self, steps: u64, settings: &Settings) -> Result<Tape, Placed<Unknown>> {
        let named = |name, position| Actions::named(name, settings).map_err(|it| (it, position));
        let mut edges = BTreeMap::<u64, Vec<(Actions, i64)>>::new();
        for (hold, position) in &self.holds {
            let action = named(&hold.action, *position)?;
            edges.entry(hold.after.start).or_default().push((action, 1));
            edges.entry(hold.after.end).or_default().push((action, -1));
        }
        let mut taps = BTreeMap::<u64, u64>::new();
        for ((action, step), position) in &self.taps {
            *taps.entry(*step).or_default() |= named(action, *position)?.0;
        }

        // Holds of one action may overlap, so each action counts those that are under way.
        let mut under_way = BTreeMap::<u64, i64>::new();
        let (mut tape, mut input) = (Tape::default(), Input::default());
        for done in 0..steps {
            for (action, change) in edges.get(&done).into_iter().flatten() {
                let count = under_way.entry(action.0).or_default();
                *count += change;
                input.held.0 = input.held.0 & !action.0 | if *count > 0 { action.0 } else { 0 };
            }
            input.pressed = Actions(taps.get(&(done + 1)).copied().unwrap_or(0));
            if let Some(pointer) = self.pointer.get(&(done + 1)) {
                (input.pointer, input.pointer_down) = *pointer;
            }
            tape.push(input);
        }
        Ok(tape)
    }
}
