//! Presses keys in one run, for as long as its watcher and its share of the steps allow.

use belfry_runtime::{Actions, BodyState};
use fastrand::Rng;

use crate::{
    effort::Share,
    pad::Pad,
    run::{Outcome, Run},
};

/// Sees the run after each step, and says whether to go on.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&mut Run, Outcome) -> bool;

/// Its methods give `None` once the run is over, so a move is a plain loop with `?`.
pub(crate) struct Pilot<'a, 'b> {
    pub run: &'a mut Run,
    share: &'a mut Share<'b>,
    watcher: Watcher<'a>,
    is_over: bool,
}

impl<'a, 'b> Pilot<'a, 'b> {
    pub fn new(run: &'a mut Run, share: &'a mut Share<'b>, watcher: Watcher<'a>) -> Self {
        Self { run, share, watcher, is_over: false }
    }

    pub fn rng(&mut self) -> &mut Rng {
        &mut self.share.rng
    }

    pub fn pad(&self) -> Pad {
        self.run.pad().clone()
    }

    /// Exactly one step.
    pub fn step(&mut self, held: Actions) -> Option<()> {
        self.share.steps_left = self.share.steps_left.checked_sub(1).filter(|_| !self.is_over)?;
        let outcome = self.run.step(held, self.share.rules);
        self.is_over = !(self.watcher)(self.run, outcome) || outcome.is_an_end();
        (!self.is_over).then_some(())
    }

    /// One step, and then those of any freeze, fade or dialogue that it starts.
    pub fn press(&mut self, held: Actions) -> Option<()> {
        self.step(held)?;
        while !self.run.is_live() {
            match self.run.world.dialogue_choices().filter(|_| !self.run.world.is_held()) {
                Some(choices) => self.answer(choices)?,
                None => self.step(held)?,
            }
        }
        Some(())
    }

    /// Like [`press`](Self::press), for a move that needs the player to be there still.
    pub fn play(&mut self, held: Actions) -> Option<BodyState> {
        self.press(held)?;
        self.run.body()
    }

    pub fn hold(&mut self, held: Actions, steps: u32) -> Option<()> {
        (0..steps).try_for_each(|_| self.press(held))
    }

    /// Presses `action` anew, while `held` stays down.
    pub fn tap(&mut self, action: Actions, held: Actions) -> Option<()> {
        self.let_go_of(action, held)?;
        self.press(action | held)
    }

    /// Takes a step without `action` if that is down, so that it can be pressed.
    pub fn let_go_of(&mut self, action: Actions, held: Actions) -> Option<()> {
        if self.run.held.0 & action.0 != 0 { self.press(held.without(action)) } else { Some(()) }
    }

    fn answer(&mut self, choices: usize) -> Option<()> {
        let pad = self.run.stage.pad("");
        let (down, confirm) = (pad.down, pad.confirm);
        let rows = self.rng().u64(..choices.max(1) as u64) as usize;
        std::iter::repeat_n(down, rows).chain([confirm]).try_for_each(|action| {
            self.step(Actions::default())?;
            self.step(action)
        })
    }
}
