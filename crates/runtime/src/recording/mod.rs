//! A run that can be rewound.

mod changes;
mod log;
mod snapshots;

use belfry_scene::{Document, NodeId};
use belfry_script::Scripts;
use changes::{Change, Changes};
pub use log::{Log, Mark, MarkKind, Sample, Track};
use snapshots::Snapshots;

use crate::{Influence, Input, StepTimes, Tape, World};

/// With the snapshots' limit and the log's, a recording stays within 256 MiB.
const MAX_CHANGE_BYTES: usize = 48 << 20;

/// A world, with all that it takes to put it back on any step of its run: the input, the changes
/// made by hand, and a snapshot every so often.
#[derive(Debug)]
pub struct Recording {
    world: World,
    tape: Tape,
    snapshots: Snapshots,
    changes: Changes,
    log: Log,
    times: Option<StepTimes>,
}

impl Recording {
    /// `tape` is input that lies ahead of step 0, to be [replayed](Self::replay_step).
    pub fn new(world: World, tape: Tape) -> Self {
        Self {
            log: Log::new(&world),
            snapshots: Snapshots::new(world.clone()),
            world,
            tape,
            changes: Changes::default(),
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
        self.changes.steps()
    }

    /// The earliest step that it can go back to. It is 0 until the changes made by hand outgrow their limit.
    pub fn first_step(&self) -> u64 {
        self.snapshots.first_step()
    }

    /// An upper estimate of the memory that its snapshots and changes take.
    pub fn bytes(&self) -> usize {
        self.snapshots.bytes() + self.changes.bytes()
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
            self.snapshots.offer(&self.world);
        }
        self.changes.make_due(&mut self.world);
    }

    /// Goes to any step up to the tape's last.
    pub fn seek(&mut self, step: u64) {
        self.seek_while(step, || true);
    }

    /// Like [`seek`](Self::seek), but asks `go_on` after each step, and says whether it arrived.
    /// Another call for the same step carries on from there.
    pub fn seek_while(&mut self, step: u64, mut go_on: impl FnMut() -> bool) -> bool {
        let step = step.min(self.tape.steps()).max(self.first_step());
        if !(self.snapshots.before(step).steps()..=step).contains(&self.world.steps()) {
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
        self.snapshots.spacing() - 1
    }

    /// Has an edited [view](World::view) of this step act. If the run was rewound, its input stays,
    /// and the changes made later act from now on, ahead of this one.
    pub fn adopt(&mut self, edited: Document) {
        let before = self.world.view();
        if before != edited {
            self.branch();
            self.make(Change::edit(&before, &edited));
        }
    }

    /// [`World::set_scripts`], recorded like an edit.
    pub fn set_scripts(&mut self, scripts: Scripts) {
        self.branch();
        self.make(Change::Scripts(scripts));
    }

    /// [`World::replace_scenes`], recorded like an edit.
    pub fn replace_scenes(&mut self, scenes: Vec<Document>) {
        self.branch();
        self.make(Change::Scenes(scenes));
    }

    /// What acted on a body on one of the steps that have been run. That takes replaying, so
    /// `go_on` is asked before each step; `None` if it says no.
    pub fn influences(
        &self,
        step: u64,
        body: NodeId,
        mut go_on: impl FnMut() -> bool,
    ) -> Option<Vec<Influence>> {
        let Some(before) =
            step.checked_sub(1).filter(|it| (self.first_step()..self.log.steps()).contains(it))
        else {
            return Some(Vec::new());
        };
        let mut world = self.restored(before);
        while world.steps() < before {
            go_on().then_some(())?;
            world.step(self.tape.input_after(world.steps()));
            self.changes.make_due(&mut world);
        }
        world.watch(Some(body));
        world.step(self.tape.input_after(before));
        Some(world.influences().to_vec())
    }

    fn make(&mut self, change: Change) {
        change.make(&mut self.world);
        self.changes.push(self.world.steps(), change);
        if self.changes.bytes() > MAX_CHANGE_BYTES {
            self.forget_early_changes();
        }
    }

    /// Steps can't be replayed without their changes, so the run then starts later.
    fn forget_early_changes(&mut self) {
        if self.snapshots.start_after(self.changes.middle_step()) {
            self.changes.drop_before(self.first_step());
        } else {
            self.snapshots.start_at(self.world.clone());
            self.changes = Changes::default();
        }
    }

    /// From here on the run may differ from what is known of it.
    fn branch(&mut self) {
        let now = self.world.steps();
        self.snapshots.drop_after(now);
        self.log.truncate(now);
        for change in self.changes.take_after(now) {
            change.brought_forward(&self.world).into_iter().for_each(|change| self.make(change));
        }
    }

    /// The world on the last step with a snapshot, up to `step`.
    fn restored(&self, step: u64) -> World {
        let mut world = self.snapshots.before(step).clone();
        self.changes.make_due(&mut world);
        world
    }
}
