//! Getting bodies out of what they were put into, and onto what they were put on.
//!
//! A body that is inside something searches outward for a free place, nearest first: from each place that it tries, it
//! leaves one obstacle along each of the four axes. If it finds none it is *pinned* where it is. If it is then inside
//! another body it is also *buried*: other bodies no longer meet it, so a pile costs no more than its number.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::broad_phase::ProxyKind;
use crate::budget::Budget;
use crate::limits::{DOWN, UP};
use crate::mover::{Mover, Turn};
use crate::nearby::Nearby;
use crate::obstacle::Obstacle;
use crate::owner::Slot;
use crate::sweeper::Sweeper;
use crate::{DrivenBy, OwnerId, Rect, Space};

/// How many places are tried before a body is pinned.
const MAX_TRIES: usize = 256;
/// What keeping track of one try costs, in the budget's units.
const TRY_WORK: u64 = 10;
/// How much further up a body would rather go than sideways or down.
const UPWARD_BIAS: f64 = 2.0;

impl Space {
    /// Lifts the bodies that were added or teleported out of what they overlap, and works out whether they are
    /// Grounded, with no speed and no event. This makes step 0; [`step`](Self::step) does it too.
    pub fn settle(&mut self) {
        let mut near = Nearby::default();
        self.report.moved = self.settle_bodies(&mut near);
        self.note_overload(&near.budget);
    }

    pub(crate) fn note_overload(&mut self, budget: &Budget) {
        self.report.overload = budget.culprit().map(|slot| self.id_of(slot));
    }

    /// Returns the bodies that it lifted.
    pub(crate) fn settle_bodies(&mut self, near: &mut Nearby) -> Vec<OwnerId> {
        let mut lifted = Vec::new();
        if !std::mem::take(&mut self.has_unsettled) {
            return lifted;
        }
        let is_unsettled = |slot: &Slot| self.mover(*slot).is_some_and(|mover| mover.unsettled);
        let mut slots: Vec<Slot> = self.awake.iter().copied().filter(is_unsettled).collect();
        slots.sort_unstable_by(|&a, &b| self.precedence(a, b));
        // Each is placed among those before it, and needn't look through the rest.
        slots.iter().for_each(|&slot| self.set_body_hidden(slot, true));
        let mut last_pinned: Option<Slot> = None;
        for slot in slots {
            self.set_body_hidden(slot, false);
            if near.budget.is_spent() {
                self.has_unsettled = true;
                continue;
            }
            let is_hopeless = last_pinned.is_some_and(|last| self.is_as_stuck_as(slot, last));
            let (Some(&(mut mover)), Some(mut sweeper)) =
                (self.mover(slot), self.sweeper(slot, near))
            else {
                continue;
            };
            if is_hopeless {
                mover.pinned = Some(UP);
                sweeper.look_again(&mover);
            }
            let was_inside = sweeper.get_clear(&mut mover);
            let lands = mover.velocity.y >= 0.0 && sweeper.snap(0.0).is_some();
            mover.carrier = sweeper.footing().filter(|_| lands).and_then(|footing| footing.carrier);
            (mover.grounded, mover.unsettled) = (lands, false);
            let at = sweeper.at;
            lifted.extend((at != self.position_of(slot)).then_some(self.id_of(slot)));
            self.store(&mover, at);
            if was_inside {
                self.finish_getting_clear(slot, near);
            }
            if !is_hopeless {
                last_pinned = mover.pinned.map(|_| slot);
            }
            near.budget.charge(slot);
        }
        lifted
    }

    fn set_body_hidden(&mut self, slot: Slot, is_hidden: bool) {
        let (position, proxies) = (self.position_of(slot), &self.owners[slot as usize].proxies);
        for proxy in proxies.iter().filter(|proxy| proxy.kind == ProxyKind::Body) {
            self.broad_phase.set_hidden(slot, proxy, position, is_hidden);
        }
    }

    /// Whether a body is just like one that found no way out, and in the same place or, in a pile, nearly so.
    fn is_as_stuck_as(&self, slot: Slot, pinned: Slot) -> bool {
        let (own, other) = (self.owner(slot), self.owner(pinned));
        let leeway = other
            .body
            .filter(|_| other.filter.is_buried)
            .map_or(DVec2::ZERO, |it| it.hull.size() / 2.0);
        (self.position_of(slot) - self.position_of(pinned)).abs().cmple(leeway).all()
            && (&own.body, &own.collider) == (&other.body, &other.collider)
    }

    /// Of two bodies that overlap, the lesser keeps its place: the lower one, or the one that keys don't drive.
    fn precedence(&self, a: Slot, b: Slot) -> Ordering {
        let by_keys = |slot| {
            self.owner(slot)
                .body
                .is_some_and(|config| config.settings.driven_by != DrivenBy::Script)
        };
        let (at_a, at_b) = (self.position_of(a), self.position_of(b));
        (at_b.y.total_cmp(&at_a.y).then_with(|| by_keys(a).cmp(&by_keys(b))))
            .then(at_a.x.total_cmp(&at_b.x))
            .then(self.id_of(a).cmp(&self.id_of(b)))
    }

    /// Must follow a [`Sweeper::get_clear`] that returned true, once the body has been stored.
    #[cold]
    pub(crate) fn finish_getting_clear(&mut self, slot: Slot, near: &mut Nearby) {
        let was_buried = self.owner(slot).filter.is_buried;
        // A crushed body is pinned too, but is inside no other body.
        let is_buried = self.mover(slot).is_some_and(|mover| mover.pinned.is_some())
            && (was_buried
                || self.sweeper(slot, near).is_some_and(|mut sweeper| sweeper.is_inside_body()));
        if is_buried != was_buried {
            self.edit(slot, |owner| owner.filter.is_buried = is_buried);
        }
        // It may have gone where a body is that has yet to get out of its way.
        self.disturb(slot, Rect::around(&[self.position_of(slot)]));
    }
}

impl Sweeper<'_> {
    /// Moves the body to the nearest free place if it is inside something, or pins it where there is none.
    /// Returns whether that has changed anything, or may have.
    #[inline]
    pub fn get_clear(&mut self, mover: &mut Mover) -> bool {
        let is_inside = self.is_inside_something();
        (is_inside || mover.pinned.is_some() || self.near.is_buried()) && self.leave_overlap(mover)
    }

    #[cold]
    fn leave_overlap(&mut self, mover: &mut Mover) -> bool {
        let pinned = match self.overlap(mover.slot, self.at) {
            None => None,
            Some(_) if mover.pinned.is_some() => return mover.unsettled,
            Some(_) => {
                let free = self.nearest_free_place(mover.slot);
                self.at = free.unwrap_or(self.at);
                (free.is_none() && !self.near.budget.is_spent()).then_some(UP)
            }
        };
        if pinned != mover.pinned {
            mover.pinned = pinned;
            self.look_again(mover);
        }
        true
    }

    fn is_inside_body(&mut self) -> bool {
        self.cover(DVec2::ZERO);
        let mut bodies = self.near.obstacles.iter().filter(|it| it.surface.source.body().is_some());
        bodies.any(|it| self.near.is_inside(it, self.at))
    }

    /// One of the things that the body would have to leave if its feet were `at`.
    fn overlap(&mut self, slot: Slot, at: DVec2) -> Option<Obstacle> {
        self.near.cover(self.space, Rect::spanning(at, at));
        let space = self.space;
        let gives_way =
            self.near.is_buried() || space.mover(slot).is_some_and(|mover| mover.unsettled);
        // A body that has yet to have its turn can still get out of the way itself.
        let keeps_place = |other| {
            gives_way
                || space.mover(other).is_some_and(|it| space.turn_of(it) != Turn::Waiting)
                || space.precedence(other, slot).is_lt()
        };
        let inside = (self.near.obstacles.iter()).filter(|it| {
            self.near.is_inside(it, at) && it.surface.source.body().is_none_or(keeps_place)
        });
        let key =
            |it: &Obstacle| (it.bounds.min.y, it.bounds.min.x, it.bounds.max.y, it.bounds.max.x);
        inside.reduce(|a, b| if key(b) < key(a) { b } else { a }).cloned()
    }

    fn nearest_free_place(&mut self, slot: Slot) -> Option<DVec2> {
        let start = self.at;
        // The bits of numbers that aren't negative sort as the numbers do.
        let cost = |place: DVec2| {
            let offset = place - start;
            (offset.x.abs() + offset.y.max(-offset.y / UPWARD_BIAS)).abs().to_bits()
        };
        let bits = |place: DVec2| (place + 0.0).to_array().map(f64::to_bits);
        let (mut places, mut seen) = (vec![start], FxHashSet::from_iter([bits(start)]));
        let mut untried = BinaryHeap::from([Reverse((0, 0))]);
        for _ in 0..MAX_TRIES {
            let Reverse((_, index)) = untried.pop().filter(|_| !self.near.budget.is_spent())?;
            let place = places[index];
            self.near.budget.spent += TRY_WORK;
            let Some(obstacle) = self.overlap(slot, place) else {
                return (!self.near.budget.is_spent()).then_some(place);
            };
            for axis in [UP, DVec2::NEG_X, DVec2::X, DOWN] {
                let out = obstacle
                    .flush(place + axis * obstacle.way_out(place, axis, &self.near.planes), axis);
                if seen.insert(bits(out)) {
                    untried.push(Reverse((cost(out), places.len())));
                    places.push(out);
                }
            }
        }
        None
    }
}
