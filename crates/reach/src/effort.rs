//! Counting a search's steps, and running its rounds on all cores.

use fastrand::Rng;
use rayon::prelude::*;

use crate::{goal::Rules, search::Progress};

/// What a piece of work may spend, and its source of chance.
pub(crate) struct Effort<'a> {
    pub rules: &'a Rules,
    pub rng: &'a mut Rng,
    pub progress: &'a mut Progress,
    /// The count of searched steps at which it stops.
    pub limit: u64,
    pub watch: &'a mut (dyn FnMut(&Progress) -> bool + Send),
    pub is_cancelled: bool,
}

/// What one job of a round has to itself.
pub(crate) struct Share<'a> {
    pub rules: &'a Rules,
    pub rng: Rng,
    pub steps_left: u64,
}

impl Effort<'_> {
    pub fn steps_left(&self) -> u64 {
        if self.is_cancelled { 0 } else { self.limit.saturating_sub(self.progress.searched) }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left() == 0
    }

    /// Does `work` with at most `steps` of what is left.
    pub fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit.min(self.progress.searched.saturating_add(steps));
        let whole = std::mem::replace(&mut self.limit, limit);
        let outcome = work(self);
        self.limit = whole;
        outcome
    }

    /// Runs the jobs side by side, starting them in order, and gives their outcomes in the jobs' order.
    pub fn round<Job: Send, Outcome: Send>(
        &mut self,
        jobs: Vec<Job>,
        work: impl Fn(Job, &mut Share) -> Outcome + Sync,
    ) -> Vec<Outcome> {
        let (rules, left, count) = (self.rules, self.steps_left(), jobs.len() as u64);
        let share = |(place, job): (u64, Job)| {
            let steps_left = left / count + u64::from(place < left % count);
            (job, Share { rules, rng: self.rng.fork(), steps_left })
        };
        let jobs: Vec<_> = (0..).zip(jobs).map(share).collect();
        let run = |(place, (job, mut share)): (usize, (Job, Share))| {
            let allowed = share.steps_left;
            (place, work(job, &mut share), allowed - share.steps_left)
        };
        let mut done: Vec<_> = jobs.into_iter().enumerate().par_bridge().map(run).collect();
        done.sort_unstable_by_key(|(place, ..)| *place);
        self.progress.searched += done.iter().map(|(.., steps)| steps).sum::<u64>();
        self.is_cancelled |= !(self.watch)(self.progress);
        done.into_iter().map(|(_, outcome, _)| outcome).collect()
    }
}

/// A place in a list of `count` things, the last `newest` of which are as likely as any doubling of that span before them.
pub(crate) fn favouring_the_last(rng: &mut Rng, count: usize, newest: usize) -> usize {
    let doublings = count.div_ceil(newest).next_power_of_two().ilog2();
    let span = (newest << rng.u32(..=doublings)).min(count);
    count - 1 - rng.u64(..span as u64) as usize
}

/// Whether a thing with this chance in a hundred happens.
pub(crate) fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}

pub(crate) fn one_of<T: Copy>(rng: &mut Rng, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.u64(..items.len() as u64) as usize])
}
