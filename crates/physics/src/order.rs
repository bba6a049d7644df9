//! Which body moves before which.

use glam::DVec2;

use crate::limits::{DOWN, UP};
use crate::mover::{Mover, Tier, Turn};
use crate::nearby::LEG;
use crate::owner::Slot;
use crate::trip::Trip;
use crate::{OwnerId, Space};

pub(crate) type OrderKey = (Tier, i64, i64, OwnerId);

impl Space {
    /// By tier, then from the lowest up, then from the front of a row back.
    pub(crate) fn put_in_order(&mut self, order: &mut Vec<(OrderKey, Slot)>) {
        // Last step's order is nearly right, which makes sorting quick.
        if order.len() != self.movers.len()
            || order.iter().any(|&(_, slot)| self.mover(slot).is_none())
        {
            order.clear();
            order.extend(self.movers.iter().map(|mover| (OrderKey::default(), mover.slot)));
        }
        for (key, slot) in order.iter_mut() {
            let Some(mover) = self.mover(*slot) else { continue };
            let at = self.position_of(*slot);
            let behind = if mover.velocity.x + mover.drift.x > 0.0 { -at.x } else { at.x };
            *key = (mover.tier, sortable(-at.y), sortable(behind), mover.id);
        }
        order.sort();
        for (rank, &(_, slot)) in (0..).zip(order.iter()) {
            if let Some(mover) = self.mover_mut(slot) {
                mover.rank = rank;
            }
        }
    }
}

impl Trip<'_> {
    /// If bodies of its tier that have yet to move are in its way, queues it behind them.
    pub fn wait_for_those_ahead(&mut self, mover: &Mover, waiting: &mut Vec<Slot>) -> bool {
        let motion = mover.motion().clamp(DVec2::splat(-LEG), DVec2::splat(LEG));
        let (space, first) = (self.space, waiting.len());
        let mut wait_for = |slot: Slot, _| {
            if space
                .mover(slot)
                .is_some_and(|other| other.turn == Turn::Waiting && other.tier == mover.tier)
            {
                waiting.push(slot);
            }
        };
        self.visit_bodies_ahead(
            if motion.y < 0.0 { UP } else { DOWN },
            motion.y.abs(),
            &mut wait_for,
        );
        if motion.x != 0.0 {
            self.visit_bodies_ahead(
                DVec2::new(motion.x.signum(), 0.0),
                motion.x.abs(),
                &mut wait_for,
            );
        }
        if waiting.len() == first {
            return false;
        }
        waiting[first..].sort_unstable_by_key(|&slot| {
            std::cmp::Reverse(self.space.mover(slot).map(|it| it.rank))
        });
        waiting.insert(first, mover.slot);
        true
    }
}

/// An integer that sorts as `value` does.
fn sortable(value: f64) -> i64 {
    let bits = (value + 0.0).to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
