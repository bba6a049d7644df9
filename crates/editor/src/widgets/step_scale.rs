//! Between a run's steps and places along a strip.

use belfry_runtime::STEPS_PER_SECOND;
use egui::{Rangef, Response};

/// A short run doesn't fill the track, so that it doesn't race as it begins.
const MIN_STEPS: u64 = 300;

#[derive(Clone, Copy)]
pub struct StepScale {
    span: Rangef,
    /// How many steps the strip has room for, and how many the run has.
    room: u64,
    pub steps: u64,
}

impl StepScale {
    pub fn new(span: Rangef, steps: u64) -> Self {
        Self { span, room: steps.max(MIN_STEPS), steps }
    }

    pub fn x(self, step: u64) -> f32 {
        self.span.min + self.span.span() * (step as f64 / self.room as f64) as f32
    }

    pub fn step(self, x: f32) -> u64 {
        let share = f64::from((x - self.span.min) / self.span.span().max(1.0));
        ((share * self.room as f64).round() as u64).min(self.steps)
    }

    /// Whole seconds' steps, no nearer to each other than `apart` points.
    pub fn ticks(self, apart: f32) -> impl Iterator<Item = u64> {
        let every =
            [1, 2, 5, 10, 30, 60, 300, 1800].map(|seconds| seconds * u64::from(STEPS_PER_SECOND));
        let every = every.into_iter().find(|steps| self.x(*steps) - self.x(0) >= apart);
        every.into_iter().flat_map(move |every| (0..=self.room).step_by(every as usize))
    }

    /// The step that is being clicked or dragged to.
    pub fn chosen(self, response: &Response) -> Option<u64> {
        let pressed =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        response.interact_pointer_pos().filter(|_| pressed).map(|at| self.step(at.x))
    }
}
