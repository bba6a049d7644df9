//! Steps on which the whole game stands still: a freeze on a hit, or a fade before the next scene.

use crate::{Actions, Input, progress::NextScene};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Hold {
    pub steps_left: u32,
    /// What was tapped meanwhile. It counts on the next step that runs.
    missed: Actions,
    /// The scene that starts when it is over, and how many steps it has in all.
    pub leaving_for: Option<(Box<NextScene>, u32)>,
}

impl Hold {
    /// Gives the input for a step that is to run, or counts one that isn't.
    #[inline]
    pub fn pass(&mut self, mut input: Input, held_before: Actions) -> Option<Input> {
        if self.steps_left == 0 {
            input.pressed.0 |= std::mem::take(&mut self.missed).0;
            return Some(input);
        }
        self.steps_left -= 1;
        if self.leaving_for.is_none() {
            self.missed.0 |= input.pressed.0 | (input.held.0 & !held_before.0);
        }
        None
    }

    /// How far the picture has faded out, from 0 to 1.
    pub fn faded(&self) -> f64 {
        self.leaving_for
            .as_ref()
            .map_or(0.0, |(_, all)| 1.0 - f64::from(self.steps_left) / f64::from(*all))
    }
}
