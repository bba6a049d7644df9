//! Bodies that move each other: rows that are shoved, and riders that are carried.

use std::collections::BTreeMap;

use glam::DVec2;
use smallvec::SmallVec;

use crate::body_move::Shoves;
use crate::limits::{DOWN, STEP_SECONDS, TOLERANCE, UP};
use crate::nearby::{LEG, Nearby};
use crate::obstacle::{Contact, SHALLOW};
use crate::owner::Slot;
use crate::report::Report;
use crate::sweeper::Sweeper;
use crate::{Cause, Rect, Space};

/// Bodies that would push each other along, with the room that there is between each and the first.
#[derive(Debug, Default)]
pub(crate) struct PushChain {
    pub slack: BTreeMap<Slot, f64>,
    unvisited: Vec<Slot>,
}

#[derive(Clone, Copy, Debug)]
struct Rider {
    slot: Slot,
    /// Its index among the riders, if what it stands on is one too.
    under: Option<usize>,
    started_at: DVec2,
    /// How far it is to be carried.
    offset: DVec2,
}

/// All that stands on one carrier, each rider after the one that it stands on.
#[derive(Debug, Default)]
pub(crate) struct Riders {
    riders: Vec<Rider>,
    order: Vec<(Slot, f64)>,
}

impl Riders {
    /// Says how far to carry a body that stands on the carrier itself, by where its feet were. Those on it follow.
    pub fn aim(&mut self, offset_at: impl Fn(DVec2) -> DVec2) {
        for index in 0..self.riders.len() {
            let Rider { under, started_at, .. } = self.riders[index];
            self.riders[index].offset =
                under.map_or_else(|| offset_at(started_at), |under| self.riders[under].offset);
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.riders.iter().map(|rider| rider.slot)
    }
}

impl Sweeper<'_> {
    /// Visits the bodies that a move along an axis would meet if they all gave way, each with how far it is.
    pub fn visit_bodies_ahead(
        &mut self,
        axis: DVec2,
        length: f64,
        mut visit: impl FnMut(Slot, f64),
    ) {
        self.cover(axis * length);
        if self.near.obstacles.iter().all(|it| it.surface.source.body().is_none()) {
            return;
        }
        let Some(fixed) =
            self.visit_bodies_before_anything_fixed(self.at, axis, length, &mut visit)
        else {
            return;
        };
        if axis.y == 0.0 && self.config.is_floor(fixed.normal) {
            // Up a slope, the next of a row may be too high to be met from the side.
            let (foot, uphill) = (self.at + axis * fixed.distance, fixed.normal.perp() * axis.x);
            let climb = ((length - fixed.distance) / uphill.x.abs()).clamp(0.0, LEG);
            self.near.cover(self.space, Rect::spanning(foot, foot + uphill * climb));
            self.visit_bodies_before_anything_fixed(foot, uphill, climb, |slot, distance| {
                visit(slot, fixed.distance + distance * uphill.x.abs());
            });
        }
    }

    /// Returns the fixed thing that ends the move, if any.
    fn visit_bodies_before_anything_fixed(
        &self,
        from: DVec2,
        direction: DVec2,
        length: f64,
        mut visit: impl FnMut(Slot, f64),
    ) -> Option<Contact> {
        let mut bodies: SmallVec<[(Slot, f64); 4]> = SmallVec::new();
        let mut fixed: Option<Contact> = None;
        for (obstacle, contact) in self.near.contacts(from, direction, length) {
            match obstacle.surface.source.body() {
                Some(slot) => bodies.push((slot, contact.distance)),
                None if fixed.is_some_and(|it| {
                    (it.distance, it.normal.y) <= (contact.distance, contact.normal.y)
                }) => {}
                None => fixed = Some(contact),
            }
        }
        let room = fixed.map_or(f64::MAX, |it| it.distance + TOLERANCE);
        bodies
            .into_iter()
            .filter(|&(_, distance)| distance <= room)
            .for_each(|(slot, distance)| visit(slot, distance));
        fixed
    }
}

impl Space {
    /// Finds the bodies that `first` would push if they went `length` along `direction`, among those that `give_way`.
    pub(crate) fn find_row(
        &self,
        first: &[Slot],
        (direction, length): (DVec2, f64),
        give_way: impl Fn(Slot) -> bool,
        row: &mut PushChain,
        near: &mut Nearby,
    ) {
        row.slack.clear();
        row.slack.extend(first.iter().map(|&slot| (slot, 0.0)));
        row.unvisited.clear();
        row.unvisited.extend(first);
        row.unvisited.sort_unstable();
        while let Some(slot) = row.unvisited.pop().filter(|_| !near.budget.is_spent()) {
            let (Some(mut sweeper), Some(&slack)) =
                (self.sweeper(slot, near), row.slack.get(&slot))
            else {
                continue;
            };
            let known = row.unvisited.len();
            sweeper.visit_bodies_ahead(direction, length - slack, |next, distance| {
                let slack = slack + if distance > TOLERANCE { distance } else { 0.0 };
                if give_way(next)
                    && slack < length
                    && row.slack.get(&next).is_none_or(|&known| slack < known)
                {
                    row.slack.insert(next, slack);
                    row.unvisited.push(next);
                }
            });
            // The work that it takes mustn't depend on the obstacles' order.
            row.unvisited[known..].sort_unstable();
        }
    }

    /// Gives Drift to the bodies that `walker` met, and to the rows ahead of them.
    pub(crate) fn shove(
        &mut self,
        walker: Slot,
        shoves: &Shoves,
        row: &mut PushChain,
        near: &mut Nearby,
        report: &mut Report,
    ) {
        let settings = |space: &Self, slot| {
            space.owner(slot).body.map(|config| config.settings).unwrap_or_default()
        };
        let (sign, top_speed) = (shoves.velocity.signum(), settings(self, walker).speed.abs());
        let speed_of = |space: &Self, slot| {
            shoves.velocity.abs().min(settings(space, slot).push_speed * top_speed)
        };
        let speed = shoves.bodies.iter().map(|&slot| speed_of(self, slot)).fold(0.0, f64::max);
        let pushable = |slot| slot != walker && settings(self, slot).pushable;
        self.find_row(
            &shoves.bodies,
            (DVec2::new(sign, 0.0), speed * STEP_SECONDS),
            pushable,
            row,
            near,
        );

        let cause = Cause::Shove(self.id_of(walker));
        for (&slot, &slack) in &row.slack {
            self.wake(slot);
            let (id, speed) =
                (self.id_of(slot), speed_of(self, slot).min(speed - slack / STEP_SECONDS));
            let Some(mover) = self.mover_mut(slot) else { continue };
            // One that stands on another of the row is carried, and would otherwise go twice as fast.
            let rides = mover.carrier.is_some_and(|carrier| row.slack.contains_key(&carrier));
            if rides || (slack > 0.0 && mover.drift.x * sign > speed) {
                continue;
            }
            report.note(id, cause, DVec2::new((speed * sign - mover.drift.x) / STEP_SECONDS, 0.0));
            (mover.drift.x, mover.shoved) = (speed * sign, true);
        }
    }

    /// Finds what rides on `carrier` within `bounds`, and on those in turn. Returns whether there is anything.
    pub(crate) fn find_load(
        &self,
        carrier: Slot,
        mut bounds: Rect,
        load: &mut Riders,
        near: &mut Nearby,
    ) -> bool {
        load.riders.clear();
        let (mut slot, mut under) = (carrier, None);
        loop {
            let (known, reach) = (load.riders.len(), bounds.grown(2.0 * SHALLOW));
            let owner = self.owner(slot);
            near.budget.spent += self.broad_phase.bodies.visit(
                reach,
                |body| owner.stops(body),
                |other| {
                    let rides = self
                        .mover(other)
                        .is_some_and(|it| it.carrier == Some(slot) && it.pinned.is_none());
                    // Each body has one carrier, so only a ring back to the first could repeat one.
                    if rides && other != carrier && self.solid_bounds(other).meets(reach) {
                        load.riders.push(Rider {
                            slot: other,
                            under,
                            started_at: self.position_of(other),
                            offset: DVec2::ZERO,
                        });
                    }
                },
            );
            load.riders[known..].sort_unstable_by(|a, b| self.front_first(a.slot, b.slot, DOWN));
            let next = under.map_or(0, |index| index + 1);
            let Some(rider) = load.riders.get(next) else { return next > 0 };
            (slot, under, bounds) = (rider.slot, Some(next), self.solid_bounds(rider.slot));
        }
    }

    /// Tells the riders that keep their momentum how fast they have been carried.
    pub(crate) fn note_carried(&mut self, load: &Riders) {
        for rider in &load.riders {
            if self
                .owner(rider.slot)
                .body
                .as_ref()
                .is_some_and(|it| it.settings.moves.keeps_momentum)
            {
                self.wake(rider.slot);
                let mover = self.mover_mut(rider.slot);
                mover.into_iter().for_each(|it| it.moves.carried = rider.offset / STEP_SECONDS);
            }
        }
    }

    /// Lifts the riders that are aimed upward, from the top down.
    pub(crate) fn raise_load(&mut self, load: &Riders, near: &mut Nearby) {
        for rider in load.riders.iter().rev().filter(|rider| rider.offset.y < 0.0) {
            self.shift(rider.slot, near, |sweeper| _ = sweeper.sweep(UP, -rider.offset.y));
        }
    }

    /// Takes a raised load sideways, and then down, to where it is aimed.
    pub(crate) fn bring_load(&mut self, load: &mut Riders, near: &mut Nearby) {
        load.order.clear();
        load.order.extend(
            load.riders
                .iter()
                .map(|rider| (rider.slot, rider.offset.x))
                .filter(|&(_, dx)| dx != 0.0),
        );
        let ahead = DVec2::new(load.order.first().map_or(0.0, |&(_, dx)| dx.signum()), 0.0);
        load.order.sort_unstable_by(|a, b| self.front_first(a.0, b.0, ahead));
        for &(slot, dx) in &load.order {
            self.shift(slot, near, |sweeper| _ = sweeper.walk(dx, false));
        }
        for rider in &load.riders {
            let gone = |rider: &Rider| self.position_of(rider.slot) - rider.started_at;
            let (own, wanted) =
                (gone(rider), rider.under.map_or(rider.offset, |under| gone(&load.riders[under])));
            // What it stands on was held back, so it goes back too.
            let back =
                if own.x.abs() > wanted.x.abs() + TOLERANCE { wanted.x - own.x } else { 0.0 };
            if back != 0.0 || wanted.y > own.y {
                self.shift(rider.slot, near, |sweeper| {
                    sweeper.walk(back, false);
                    sweeper.sweep(DOWN, (rider.started_at.y + wanted.y - sweeper.at.y).max(0.0));
                });
            }
        }
    }

    /// Orders bodies so that none is in the way of an earlier one that moves along `direction`.
    pub(crate) fn front_first(&self, a: Slot, b: Slot, direction: DVec2) -> std::cmp::Ordering {
        let (at_a, at_b) = (self.position_of(a), self.position_of(b));
        (at_b.dot(direction).total_cmp(&at_a.dot(direction)))
            .then(at_b.y.total_cmp(&at_a.y))
            .then(at_a.x.total_cmp(&at_b.x))
            .then(self.id_of(a).cmp(&self.id_of(b)))
    }

    /// Moves a body by sweeps that leave its speeds alone.
    pub(crate) fn shift(
        &mut self,
        slot: Slot,
        near: &mut Nearby,
        moves: impl FnOnce(&mut Sweeper),
    ) {
        // Even if it is held back, its floor has gone on without it.
        self.wake(slot);
        if let Some(mut sweeper) = self.sweeper(slot, near) {
            moves(&mut sweeper);
            let at = sweeper.at;
            self.put(slot, at);
        }
    }
}
