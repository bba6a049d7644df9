//! Skipping the steps of bodies at rest, which most crates are.

use glam::DVec2;

use crate::effectors::BELT_REACH;
use crate::mover::{Mover, Turn};
use crate::owner::Slot;
use crate::report::Report;
use crate::{Cause, Space};

impl Mover {
    /// Whether it is asleep, and has been given no speed or controls since.
    pub fn is_still(&self) -> bool {
        self.asleep
            && self.grounded
            && self.controls.is_none()
            && self.velocity == DVec2::ZERO
            && self.drift == DVec2::ZERO
    }
}

impl Space {
    /// Whether a step would leave the body as it is. Other bodies can only disturb it by shoving or carrying it.
    pub(crate) fn sleeps(&self, mover: &Mover) -> bool {
        mover.is_still()
            && !mover.shoved
            && mover.carrier.and_then(|slot| self.mover(slot)).is_none_or(Mover::is_still)
    }

    pub(crate) fn sleep_through_turn(&mut self, slot: Slot, report: &mut Report) {
        let Some(mover) = self.mover_mut(slot) else { return };
        mover.turn = Turn::Done;
        let id = mover.id;
        if report.watched == Some(id)
            && let Some(build) = &self.owner(slot).body
        {
            report.note(id, Cause::Gravity, DVec2::new(0.0, build.settings.gravity));
        }
    }

    /// Wakes the bodies that an owner can touch or hold, its own too.
    pub(crate) fn wake_around(&mut self, slot: Slot) {
        let position = self.position_of(slot);
        for (_, extent) in &self.owners[slot as usize].extents {
            self.grids.bodies.visit(extent.shifted(position).grown(2.0 * BELT_REACH), |body| {
                if let Some(mover) = self.places[body as usize]
                    .mover
                    .and_then(|index| self.movers.get_mut(index as usize))
                {
                    mover.asleep = false;
                }
            });
        }
    }

    pub(crate) fn wake_all(&mut self) {
        self.movers.iter_mut().for_each(|mover| mover.asleep = false);
    }
}
