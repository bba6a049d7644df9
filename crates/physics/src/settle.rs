//! Getting bodies out of what they were put into, and onto what they were put on.

use std::cmp::Ordering;

use glam::DVec2;

use crate::limits::{DOWN, UP};
use crate::mover::{Mover, Turn};
use crate::nearby::Nearby;
use crate::obstacle::Obstacle;
use crate::owner::Slot;
use crate::trip::Trip;
use crate::{DrivenBy, OwnerId, Rect, Space};

/// How many places are tried before a body counts as buried.
const MAX_TRIES: usize = 256;
/// How much further up a body would rather go than sideways or down.
const UPWARD_BIAS: f64 = 2.0;

impl Space {
    /// Lifts the bodies that were added or teleported out of what they overlap, and works out whether they are
    /// Grounded, with no speed and no event. This makes step 0; [`step`](Self::step) does it too.
    pub fn settle(&mut self) {
        self.report.moved = self.settle_bodies(&mut Nearby::default());
    }

    /// Returns the bodies that it lifted.
    pub(crate) fn settle_bodies(&mut self, near: &mut Nearby) -> Vec<OwnerId> {
        let mut lifted = Vec::new();
        if !std::mem::take(&mut self.has_unsettled) {
            return lifted;
        }
        let mut slots: Vec<Slot> =
            self.movers.iter().filter(|mover| mover.unsettled).map(|mover| mover.slot).collect();
        slots.sort_unstable_by(|&a, &b| self.precedence(a, b));
        for slot in slots {
            let (Some(&(mut mover)), Some(mut trip)) = (self.mover(slot), self.trip(slot, near))
            else {
                continue;
            };
            trip.get_clear(&mut mover);
            let lands = mover.velocity.y >= 0.0 && trip.snap(0.0).is_some();
            mover.carrier = trip.footing().filter(|_| lands).and_then(|footing| footing.carrier);
            (mover.grounded, mover.unsettled) = (lands, false);
            let at = trip.at;
            lifted.extend((at != self.position_of(slot)).then_some(self.id_of(slot)));
            self.store(&mover, at);
        }
        lifted
    }

    /// Of two bodies that overlap, the lesser keeps its place: the lower one, or the one that keys don't drive.
    fn precedence(&self, a: Slot, b: Slot) -> Ordering {
        let by_keys = |slot| {
            self.owner(slot).body.is_some_and(|build| build.settings.driven_by == DrivenBy::Keys)
        };
        let (at_a, at_b) = (self.position_of(a), self.position_of(b));
        (at_b.y.total_cmp(&at_a.y).then(by_keys(a).cmp(&by_keys(b))))
            .then(at_a.x.total_cmp(&at_b.x))
            .then(self.id_of(a).cmp(&self.id_of(b)))
    }
}

impl Trip<'_> {
    /// Moves the body to the nearest free place if it is inside something, or pins it where there is none.
    #[inline]
    pub fn get_clear(&mut self, mover: &mut Mover) {
        let overlap = self.is_inside_something().then(|| self.overlap(mover.slot, self.at));
        let pinned = match overlap.flatten() {
            None => None,
            Some(_) if mover.pinned.is_some() => mover.pinned,
            Some(_) => {
                let free = self.nearest_free_place(mover.slot);
                self.at = free.unwrap_or(self.at);
                free.is_none().then_some(UP)
            }
        };
        if pinned != mover.pinned {
            mover.pinned = pinned;
            self.look_again(mover);
        }
    }

    /// One of the things that the body would have to leave if its feet were `at`.
    fn overlap(&mut self, slot: Slot, at: DVec2) -> Option<Obstacle> {
        self.near.cover(self.space, Rect::spanning(at, at));
        let space = self.space;
        let is_new = space.mover(slot).is_some_and(|mover| mover.unsettled);
        // A body that has yet to be placed, or to have its turn, can still get out of the way itself.
        let keeps_place = |other| {
            space.mover(other).is_some_and(|it| {
                if is_new {
                    !it.unsettled
                } else {
                    it.turn != Turn::Waiting || space.precedence(other, slot).is_lt()
                }
            })
        };
        let inside = (self.near.obstacles.iter()).filter(|it| {
            self.near.is_inside(it, at) && it.surface.source.body().is_none_or(keeps_place)
        });
        let key =
            |it: &Obstacle| (it.bounds.min.y, it.bounds.min.x, it.bounds.max.y, it.bounds.max.x);
        inside.reduce(|a, b| if key(b) < key(a) { b } else { a }).cloned()
    }

    /// Searches outward, leaving one obstacle at a time along an axis.
    #[cold]
    fn nearest_free_place(&mut self, slot: Slot) -> Option<DVec2> {
        let start = self.at;
        let cost = |place: DVec2| {
            let offset = place - start;
            offset.x.abs() + offset.y.max(-offset.y / UPWARD_BIAS)
        };
        let (mut open, mut seen) = (vec![start], vec![start]);
        for _ in 0..MAX_TRIES {
            let nearest =
                (0..open.len()).min_by(|&a, &b| cost(open[a]).total_cmp(&cost(open[b])))?;
            let place = open.remove(nearest);
            let Some(obstacle) = self.overlap(slot, place) else { return Some(place) };
            for axis in [UP, DVec2::NEG_X, DVec2::X, DOWN] {
                let out = obstacle
                    .flush(place + axis * obstacle.way_out(place, axis, &self.near.planes), axis);
                if !seen.contains(&out) {
                    seen.push(out);
                    open.push(out);
                }
            }
        }
        None
    }
}
