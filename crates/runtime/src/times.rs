//! How long steps take. The clock is only ever written down: nothing in a step reads it.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

/// A part of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Moving bodies, platforms and ropes, with the Effectors that act on them.
    Bodies,
    /// Finding who entered and left.
    Areas,
    /// Triggers, Timers and the other components that act with no script.
    Components,
    Scripts,
    /// The camera, and a change of scene.
    Other,
}

/// The time that some steps took, added up.
#[derive(Clone, Debug, Default)]
pub struct StepTimes {
    pub steps: u32,
    pub phases: BTreeMap<Phase, Duration>,
    /// By component name: the time in its hooks on all nodes, and how many hooks ran.
    pub scripts: BTreeMap<Arc<str>, (Duration, u64)>,
}

/// Runs only during a timed step, so no copy of a world ever holds a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stopwatch(Option<(StepTimes, Instant)>);

impl Stopwatch {
    pub fn start(times: StepTimes) -> Self {
        Self(Some((StepTimes { steps: times.steps.saturating_add(1), ..times }, Instant::now())))
    }

    pub fn stop(&mut self) -> StepTimes {
        self.lap(Phase::Other);
        self.0.take().map(|(times, _)| times).unwrap_or_default()
    }

    /// Puts the time since the last lap down to `phase`.
    #[inline]
    pub fn lap(&mut self, phase: Phase) {
        if self.0.is_some() {
            self.add_lap(phase);
        }
    }

    #[cold]
    fn add_lap(&mut self, phase: Phase) {
        if let Some((times, began)) = &mut self.0 {
            let now = Instant::now();
            *times.phases.entry(phase).or_default() += now - std::mem::replace(began, now);
        }
    }

    /// What [`end_hook`](Self::end_hook) needs, if it is running.
    pub fn begin_hook(&self, script: &Arc<str>) -> Option<(Arc<str>, Instant)> {
        self.0.as_ref().map(|_| (script.clone(), Instant::now()))
    }

    pub fn end_hook(&mut self, begun: Option<(Arc<str>, Instant)>) {
        if let Some(((times, _), (script, began))) = self.0.as_mut().zip(begun) {
            let (time, hooks) = times.scripts.entry(script).or_default();
            (*time, *hooks) = (*time + began.elapsed(), *hooks + 1);
        }
    }
}
