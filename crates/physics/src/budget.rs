//! The bounds on one step, which keep a pile of things in one place from hanging the game.
//!
//! Work is counted, not timed, so a step is cut short at the same point on every machine. A unit is one look at a
//! proxy, a tile or an obstacle.

use crate::owner::Slot;
use crate::{OwnerId, Space};

/// About half a second's work. A step of 10,000 moving crates takes a fiftieth of it.
const MAX_WORK: u64 = 60_000_000;
/// The most pairs of an Area and something in it.
pub(crate) const MAX_OVERLAPS: usize = 1_000_000;

/// What a step has spent so far, and on whom.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    pub spent: u64,
    /// What `spent` was at the last call of `charge`.
    charged: u64,
    /// The owner that has cost most in one go, and how much.
    dearest: Option<(u64, Slot)>,
}

impl Budget {
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent > MAX_WORK
    }

    /// Puts the work since the last call down to one owner. Returns whether any budget is left.
    #[inline]
    pub fn charge(&mut self, slot: Slot) -> bool {
        let cost = self.spent - std::mem::replace(&mut self.charged, self.spent);
        if self.dearest.is_none_or(|(most, _)| cost > most) {
            self.dearest = Some((cost, slot));
        }
        !self.is_spent()
    }

    pub fn spend_all(&mut self) {
        self.spent = self.spent.max(MAX_WORK + 1);
    }

    /// The owner to blame, if the budget ran out.
    pub fn culprit(&self) -> Option<Slot> {
        self.dearest.filter(|_| self.is_spent()).map(|(_, slot)| slot)
    }
}

impl Space {
    /// If the last [`step`](Self::step) or [`settle`](Self::settle) was cut short because too many things are in one
    /// place, an owner that is among them.
    ///
    /// The bodies that it didn't reach have stayed where they were, and the Areas hold what they held. The space is still
    /// sound: once the pile is gone, steps are whole again.
    pub fn overload(&self) -> Option<OwnerId> {
        self.report.overload
    }
}
