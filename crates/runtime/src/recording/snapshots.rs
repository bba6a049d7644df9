//! Copies of a world from which a run can be replayed.
//!
//! One is kept every so many steps. When they are too many or take too much memory, every second one
//! is dropped and the spacing doubles, so they always cover the whole run evenly.

use crate::World;

const FIRST_SPACING: u64 = 60;
const MAX_COUNT: usize = 1024;
const MAX_BYTES: usize = 128 << 20;

/// Each is from before the changes made on its step.
#[derive(Debug)]
pub(super) struct Snapshots {
    first: World,
    /// In order of step, each with the memory that it doesn't share with the one before.
    later: Vec<(World, usize)>,
    spacing: u64,
}

impl Snapshots {
    pub fn new(first: World) -> Self {
        Self { first, later: Vec::new(), spacing: FIRST_SPACING }
    }

    pub fn first_step(&self) -> u64 {
        self.first.steps()
    }

    pub fn spacing(&self) -> u64 {
        self.spacing
    }

    pub fn bytes(&self) -> usize {
        self.later.iter().map(|(_, bytes)| bytes).sum()
    }

    /// The last one up to `step`, or else the first.
    pub fn before(&self, step: u64) -> &World {
        self.later[..self.count_up_to(step)].last().map_or(&self.first, |(world, _)| world)
    }

    /// Keeps a copy, if one is due on this step.
    pub fn offer(&mut self, world: &World) {
        if !world.steps().is_multiple_of(self.spacing) {
            return;
        }
        self.push(world.clone());
        while self.later.len() > MAX_COUNT || self.bytes() > MAX_BYTES {
            self.spacing = self.spacing.saturating_mul(2);
            for (world, _) in std::mem::take(&mut self.later) {
                if world.steps().is_multiple_of(self.spacing) {
                    self.push(world);
                }
            }
        }
    }

    pub fn drop_after(&mut self, step: u64) {
        self.later.truncate(self.count_up_to(step));
    }

    /// Makes the earliest one after `step` the first; false if there is none.
    pub fn start_after(&mut self, step: u64) -> bool {
        let count = self.count_up_to(step) + 1;
        let first = (count <= self.later.len()).then(|| self.later.drain(..count).next_back());
        first.flatten().map(|(world, _)| self.first = world).is_some()
    }

    pub fn start_at(&mut self, world: World) {
        (self.first, self.later) = (world, Vec::new());
    }

    fn push(&mut self, world: World) {
        let bytes = world.bytes_beyond(self.before(u64::MAX));
        self.later.push((world, bytes));
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.later.partition_point(|(world, _)| world.steps() <= step)
    }
}
