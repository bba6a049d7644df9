//! The shortcut for a body that stands still on one that is awake, as all but the lowest of a moving stack do.
//!
//! Such a body can't sleep, but its own turn mostly leaves it where it has been carried to. One look at what touches its
//! feet tells that, and the turn then ends on the bits that the sweep would.

use glam::DVec2;

use crate::drive::work_out_coasting_speeds;
use crate::limits::DOWN;
use crate::mover::Turn;
use crate::nearby::Nearby;
use crate::obstacle::SHALLOW;
use crate::owner::Slot;
use crate::report::Report;
use crate::sweeper::Sweeper;
use crate::{Rect, Space};

impl Space {
    /// Returns whether it took the body's whole turn. If not, it has changed nothing.
    #[inline(never)]
    pub(crate) fn stay_on_carrier(
        &mut self,
        slot: Slot,
        near: &mut Nearby,
        report: &mut Report,
    ) -> bool {
        let Some(carrier) = self.carrier_of_still_body(slot).filter(|_| !near.sweeps_only) else {
            return false;
        };
        if !self.sweeper(slot, near).is_some_and(|mut sweeper| sweeper.is_level_on(carrier))
            || self.is_in_effector(slot, &mut near.budget.spent)
        {
            return false;
        }
        let (Some(index), Some(config)) =
            (self.places[slot as usize].mover, &self.owners[slot as usize].body)
        else {
            return false;
        };
        let mover = &mut self.movers[index as usize];
        work_out_coasting_speeds(mover, &config.settings, report);
        mover.end_free_move(Some(carrier));
        self.note_ridden(carrier);
        true
    }

    /// The body under one that nothing but gravity would move, if that needn't be waited for.
    fn carrier_of_still_body(&self, slot: Slot) -> Option<Slot> {
        let (mover, owner) = (self.mover(slot)?, self.owner(slot));
        let (carrier, body) = (self.mover(mover.carrier?)?, &owner.body.as_ref()?.settings);
        let is_still = mover.grounded
            && mover.velocity == DVec2::ZERO
            && body.gravity >= 0.0
            && mover.is_coasting(body)
            && mover.is_free()
            && !owner.filter.is_buried;
        let is_due = !mover.asleep && mover.turn == Turn::Waiting;
        (is_still && is_due && self.turn_of(carrier) != Turn::Waiting).then_some(carrier.slot)
    }
}

impl Sweeper<'_> {
    /// Whether the body is inside nothing, and all that is under its feet is level floor, some of it `carrier`'s.
    fn is_level_on(&mut self, carrier: Slot) -> bool {
        let at = self.at;
        self.near.gather(self.space, Rect { min: at, max: at });
        let (mut is_held, mut is_plain) = (false, true);
        for it in &self.near.obstacles {
            let is_floor = it.is_level_with(at) & it.spans(at.x);
            let is_clear = it.is_passed_by(at, DOWN) | (it.bounds.min.y > at.y + SHALLOW);
            is_held |= is_floor & (it.surface.source.slot() == carrier);
            is_plain &= it.is_box() & (is_floor | is_clear);
        }
        is_held & is_plain
    }
}
