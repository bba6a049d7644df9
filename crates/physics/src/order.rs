//! Which body moves before which.
//!
//! Bodies are sorted by priority, then from the lowest up, then from the front of a row back. One that still finds another of
//! its priority in its way, yet to move, waits for that one to go first.

use glam::DVec2;

use crate::limits::{DOWN, UP};
use crate::mover::{Ground, MovePriority, Mover, Turn};
use crate::nearby::LEG;
use crate::owner::Slot;
use crate::sweeper::Sweeper;
use crate::{OwnerId, Space};

pub(crate) type OrderKey = (MovePriority, (i64, i64), OwnerId);

impl Mover {
    pub fn order_key(&self) -> OrderKey {
        (self.priority, self.rank, self.id)
    }

    pub fn rank_at(&mut self, at: DVec2) {
        let behind = if self.velocity.x + self.drift.x > 0.0 { -at.x } else { at.x };
        self.rank = (sortable(-at.y), sortable(behind));
    }
}

/// The bodies that were awake when the turns began, in order.
#[derive(Debug, Default)]
pub(crate) struct Order {
    bodies: Vec<(OrderKey, Slot)>,
    /// Indexes into `bodies`. Last step's order is nearly right, which makes sorting quick.
    sorted: Vec<u32>,
}

impl Order {
    pub fn len(&self) -> usize {
        self.sorted.len()
    }

    pub fn get(&self, place: usize) -> Option<(OrderKey, Slot)> {
        Some(self.bodies[*self.sorted.get(place)? as usize])
    }
}

impl Space {
    pub(crate) fn put_in_order(&mut self, Order { bodies, sorted }: &mut Order) {
        bodies.clear();
        for &slot in &self.awake {
            let place = &self.places[slot as usize];
            let Some(mover) = place.mover.map(|index| &mut self.movers[index as usize]) else {
                continue;
            };
            mover.rank_at(place.position);
            bodies.push((mover.order_key(), slot));
        }
        let count = bodies.len() as u32;
        if sorted.len() != bodies.len() {
            sorted.retain(|&index| index < count);
            sorted.extend(sorted.len() as u32..count);
        }
        sorted.sort_by(|&a, &b| bodies[a as usize].0.cmp(&bodies[b as usize].0));
    }
}

impl Sweeper<'_> {
    /// If bodies of its priority that have yet to move are in its way, queues it behind them.
    pub fn wait_for_those_ahead(&mut self, mover: &Mover, waiting: &mut Vec<Slot>) -> bool {
        let motion = mover.motion().clamp(DVec2::splat(-LEG), DVec2::splat(LEG));
        let (space, first) = (self.space, waiting.len());
        let mut wait_for = |slot: Slot, _| {
            if space.mover(slot).is_some_and(|other| {
                other.priority == mover.priority && space.turn_of(other) == Turn::Waiting
            }) {
                waiting.push(slot);
            }
        };
        if mover.stood_on != Ground::None && mover.is_standing_still() {
            // Nothing but its carrier can move it, which is also what lets it sleep.
            mover.carrier.into_iter().for_each(|carrier| wait_for(carrier, 0.0));
        } else {
            self.visit_bodies_ahead(
                if motion.y < 0.0 { UP } else { DOWN },
                motion.y.abs(),
                &mut wait_for,
            );
        }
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
            std::cmp::Reverse(self.space.mover(slot).map(Mover::order_key))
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
