//! A run that can be rewound.

mod change;
mod log;

use belfry_scene::{Document, NodeId};
use belfry_script::Scripts;
use change::Change;
pub use log::{Log, Mark, MarkKind, Sample, Track};

use crate::{Influence, Input, StepTimes, Tape, World};

/// Steps between snapshots, until there are too many.
const FIRST_SPACING: u64 = 60;
const MAX_SNAPSHOTS: usize = 1024;
/// A snapshot holds a copy of each body's motion, so a crowd gets fewer.
const MAX_BODY_COPIES: usize = 100_000;

/// A world, with all that it takes to put it back on any step of its run: the input, the changes
/// made by hand, and a snapshot every so often.
#[derive(Debug)]
pub struct Recording {
    world: World,
    tape: Tape,
    /// Step 0. Like each snapshot, it is from before the changes made on its step.
    start: World,
    /// In order of step, each on a multiple of `spacing`.
    snapshots: Vec<World>,
    spacing: u64,
    /// In order of step.
    changes: Vec<(u64, Change)>,
    log: Log,
    times: Option<StepTimes>,
}

impl Recording {
    /// `tape` is input that lies ahead of step 0, to be [replayed](Self::replay_step).
    pub fn new(world: World, tape: Tape) -> Self {
        Self {
            log: Log::new(&world),
            start: world.clone(),
            world,
            tape,
            snapshots: Vec::new(),
            spacing: FIRST_SPACING,
            changes: Vec::new(),
            times: None,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// What has happened, as far as the run has got.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// While this is `Some`, the time that steps take is added to it.
    pub fn times_mut(&mut self) -> &mut Option<StepTimes> {
        &mut self.times
    }

    /// Whether there is recorded input for the next step.
    pub fn is_rewound(&self) -> bool {
        self.world.steps() < self.tape.steps()
    }

    /// The steps on which something was changed by hand.
    pub fn changed_steps(&self) -> impl Iterator<Item = u64> {
        self.changes.iter().map(|(step, _)| *step)
    }

    /// Takes a step with new input. If the run was rewound, what came later is dropped, and the
    /// changes made there act from now on.
    pub fn step(&mut self, input: Input) {
        if self.is_rewound() {
            self.branch();
            self.tape.truncate(self.world.steps());
        }
        self.tape.push(input);
        self.replay_step();
    }

    /// Takes the next step as it was recorded, with the changes that were made on it.
    pub fn replay_step(&mut self) {
        if !self.is_rewound() {
            return;
        }
        let input = self.tape.input_after(self.world.steps());
        match &mut self.times {
            Some(times) => self.world.step_timed(input, times),
            None => self.world.step(input),
        }
        if self.world.steps() > self.log.steps() {
            self.log.note(&self.world);
            self.keep_snapshot();
        }
        make_changes(&self.changes, &mut self.world);
    }

    /// Goes to any step up to the tape's last.
    pub fn seek(&mut self, step: u64) {
        self.seek_while(step, || true);
    }

    /// Like [`seek`](Self::seek), but asks `go_on` after each step, and says whether it arrived.
    /// Another call for the same step carries on from there.
    pub fn seek_while(&mut self, step: u64, mut go_on: impl FnMut() -> bool) -> bool {
        let step = step.min(self.tape.steps());
        if !(self.snapshot_before(step).steps()..=step).contains(&self.world.steps()) {
            self.world = self.restored(step);
        }
        while self.world.steps() < step {
            self.replay_step();
            if !go_on() {
                break;
            }
        }
        self.world.steps() == step
    }

    /// The most steps that [`seek`](Self::seek) takes to reach a step that has been run.
    pub fn seek_cost(&self) -> u64 {
        self.spacing - 1
    }

    /// Has an edited [view](World::view) of this step act. If the run was rewound, its input stays,
    /// and the changes made later act from now on, ahead of this one.
    pub fn adopt(&mut self, edited: Document) {
        let before = self.world.view();
        if before != edited {
            self.branch();
            self.make(Change::edit(before, edited));
        }
    }

    /// [`World::set_scripts`], recorded like an edit.
    pub fn set_scripts(&mut self, scripts: Scripts) {
        self.branch();
        self.make(Change::Scripts(scripts));
    }

    /// What acted on a body on one of the steps that have been run. That takes replaying, so
    /// `go_on` is asked before each step; `None` if it says no.
    pub fn influences(
        &self,
        step: u64,
        body: NodeId,
        mut go_on: impl FnMut() -> bool,
    ) -> Option<Vec<Influence>> {
        let Some(before) = step.checked_sub(1).filter(|_| step <= self.log.steps()) else {
            return Some(Vec::new());
        };
        let mut world = self.restored(before);
        while world.steps() < before {
            go_on().then_some(())?;
            world.step(self.tape.input_after(world.steps()));
            make_changes(&self.changes, &mut world);
        }
        world.watch(Some(body));
        world.step(self.tape.input_after(before));
        Some(world.influences().to_vec())
    }

    fn make(&mut self, change: Change) {
        change.make(&mut self.world);
        self.changes.push((self.world.steps(), change));
    }

    /// From here on the run may differ from what is known of it.
    fn branch(&mut self) {
        let now = self.world.steps();
        self.snapshots.truncate(self.snapshots.partition_point(|it| it.steps() <= now));
        self.log.truncate(now);
        for (_, change) in self.changes.split_off(self.changes.partition_point(|it| it.0 <= now)) {
            self.make(change.for_an_earlier_step());
        }
    }

    fn snapshot_before(&self, step: u64) -> &World {
        self.snapshots.iter().rfind(|snapshot| snapshot.steps() <= step).unwrap_or(&self.start)
    }

    /// The world on the last step with a snapshot, up to `step`.
    fn restored(&self, step: u64) -> World {
        let mut world = self.snapshot_before(step).clone();
        make_changes(&self.changes, &mut world);
        world
    }

    fn keep_snapshot(&mut self) {
        if !self.world.steps().is_multiple_of(self.spacing) {
            return;
        }
        self.snapshots.push(self.world.clone());
        let bodies = self.world.game().roster.bodies.len();
        if self.snapshots.len() > (MAX_BODY_COPIES / bodies.max(1)).clamp(16, MAX_SNAPSHOTS) {
            self.spacing *= 2;
            self.snapshots.retain(|snapshot| snapshot.steps().is_multiple_of(self.spacing));
        }
    }
}

/// Makes those that belong to the step that `world` is on.
fn make_changes(changes: &[(u64, Change)], world: &mut World) {
    let step = world.steps();
    let from_here = changes.iter().skip(changes.partition_point(|(at, _)| *at < step));
    from_here.take_while(|(at, _)| *at == step).for_each(|(_, change)| change.make(world));
}
