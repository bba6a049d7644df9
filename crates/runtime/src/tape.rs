//! A whole run's input.

use crate::{Actions, Input};

/// The input of every step of a run, kept as the steps on which it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    /// How many steps have run when each input begins, in rising order.
    changes: Vec<(u64, Input)>,
    steps: u64,
}

impl Tape {
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The input for the step that follows `steps` of them. Past the end, nothing is held.
    pub fn input_after(&self, steps: u64) -> Input {
        let begun = self.changes.partition_point(|(start, _)| *start <= steps);
        let last = begun.checked_sub(1).and_then(|index| self.changes.get(index));
        let input = last.map(|(_, input)| *input).unwrap_or_default();
        if steps < self.steps {
            input
        } else {
            Input { pointer: input.pointer, ..Input::default() }
        }
    }

    /// Adds a step, and returns its input in the one form that a tape has for it: a press is held,
    /// and counts as `pressed` only if it was held on the step before too.
    pub fn push(&mut self, input: Input) -> Input {
        let before = self.changes.last().map(|(_, input)| *input).unwrap_or_default();
        let input = Input {
            held: Actions(input.held.0 | input.pressed.0),
            pressed: Actions(input.pressed.0 & before.held.0),
            pointer: if input.pointer.is_finite() { input.pointer } else { before.pointer },
            ..input
        };
        if input != before {
            self.changes.push((self.steps, input));
        }
        self.steps += 1;
        input
    }

    pub fn truncate(&mut self, steps: u64) {
        self.steps = self.steps.min(steps);
        self.changes.truncate(self.changes.partition_point(|(start, _)| *start < steps));
    }

    /// Each stretch of steps with the same input, as the numbers of steps that have run during it.
    pub fn spans(&self) -> impl Iterator<Item = (std::ops::Range<u64>, Input)> {
        let ends = self.changes.iter().skip(1).map(|(start, _)| *start).chain([self.steps]);
        self.changes.iter().zip(ends).map(|((start, input), end)| (*start..end, *input))
    }
}
