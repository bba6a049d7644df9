//! Bodies that move each other: rows that are shoved, and riders that are carried.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::limits::{DOWN, STEP_SECONDS, TOLERANCE, UP};
use crate::nearby::Nearby;
use crate::obstacle::SHALLOW;
use crate::owner::Slot;
use crate::report::Report;
use crate::travel::Shoves;
use crate::trip::Trip;
use crate::{Cause, Space};

/// Bodies that would push each other along, with the room that there is between each and the first.
#[derive(Debug, Default)]
pub(crate) struct Row {
    pub slack: FxHashMap<Slot, f64>,
    unvisited: Vec<Slot>,
}

#[derive(Clone, Copy, Debug)]
struct Rider {
    slot: Slot,
    /// Its index among the riders, if what it stands on is one too.
    under: Option<usize>,
    started_at: DVec2,
}

/// All that stands on one carrier, each rider after the one that it stands on.
#[derive(Debug, Default)]
pub(crate) struct Load {
    riders: Vec<Rider>,
    order: Vec<Slot>,
}

impl Space {
    /// Finds the bodies that `first` would push if they went `length` along `direction`, among those that `give_way`.
    pub(crate) fn find_row(
        &self,
        first: &[Slot],
        (direction, length): (DVec2, f64),
        give_way: impl Fn(Slot) -> bool,
        row: &mut Row,
        near: &mut Nearby,
    ) {
        row.slack.clear();
        row.slack.extend(first.iter().map(|&slot| (slot, 0.0)));
        row.unvisited.extend(first);
        while let Some(slot) = row.unvisited.pop() {
            let (Some(mut trip), Some(&slack)) = (self.trip(slot, near), row.slack.get(&slot))
            else {
                continue;
            };
            trip.cover(direction * (length - slack));
            let ahead = || trip.near.contacts(trip.at, direction, length - slack);
            let walls = ahead().filter(|(it, contact)| {
                it.surface.source.body().is_none() && contact.normal == -direction
            });
            let room =
                walls.map(|(_, contact)| contact.distance + TOLERANCE).fold(f64::MAX, f64::min);
            for (obstacle, contact) in ahead().filter(|(_, contact)| contact.distance <= room) {
                let Some(next) = obstacle.surface.source.body().filter(|&next| give_way(next))
                else {
                    continue;
                };
                let slack =
                    slack + if contact.distance > TOLERANCE { contact.distance } else { 0.0 };
                if slack < length && row.slack.get(&next).is_none_or(|&known| slack < known) {
                    row.slack.insert(next, slack);
                    row.unvisited.push(next);
                }
            }
        }
    }

    /// Gives Drift to the bodies that `walker` met, and to the rows ahead of them.
    pub(crate) fn shove(
        &mut self,
        walker: Slot,
        shoves: &Shoves,
        row: &mut Row,
        near: &mut Nearby,
        report: &mut Report,
    ) {
        let settings = |space: &Self, slot| {
            space.owner(slot).body.map(|build| build.settings).unwrap_or_default()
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

        let cause = Cause::Shove(self.owner(walker).id);
        for (&slot, &slack) in &row.slack {
            let (id, speed) =
                (self.owner(slot).id, speed_of(self, slot).min(speed - slack / STEP_SECONDS));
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

    /// Finds what stands on `carrier`, and on those in turn. Returns whether there is anything.
    pub(crate) fn find_load(&self, carrier: Slot, load: &mut Load) -> bool {
        load.riders.clear();
        let (mut slot, mut under) = (carrier, None);
        loop {
            let bounds =
                self.owner(slot).solid_bounds().unwrap_or_default().shifted(self.position_of(slot));
            let known = load.riders.len();
            self.grids.bodies.visit(bounds.grown(2.0 * SHALLOW), |other| {
                // Each body has one carrier, so only a ring back to the first could repeat one.
                if other != carrier
                    && self
                        .mover(other)
                        .is_some_and(|it| it.carrier == Some(slot) && it.pinned.is_none())
                {
                    load.riders.push(Rider {
                        slot: other,
                        under,
                        started_at: self.position_of(other),
                    });
                }
            });
            load.riders[known..].sort_unstable_by(|a, b| self.front_first(a.slot, b.slot, DOWN));
            let next = under.map_or(0, |index| index + 1);
            let Some(rider) = load.riders.get(next) else { return next > 0 };
            (slot, under) = (rider.slot, Some(next));
        }
    }

    /// Makes room under a load, from its top down.
    pub(crate) fn raise_load(&mut self, load: &Load, height: f64, near: &mut Nearby) {
        for rider in load.riders.iter().rev().filter(|_| height > 0.0) {
            self.shift(rider.slot, near, |trip| _ = trip.sweep(UP, height));
        }
    }

    /// Takes a load along with a carrier that has moved by `offset`, and sets it down on it again.
    pub(crate) fn bring_load(&mut self, load: &mut Load, offset: DVec2, near: &mut Nearby) {
        if offset.x != 0.0 {
            load.order.clear();
            load.order.extend(load.riders.iter().map(|rider| rider.slot));
            load.order.sort_unstable_by(|&a, &b| self.front_first(a, b, offset.with_y(0.0)));
            for &slot in &load.order {
                self.shift(slot, near, |trip| _ = trip.walk(offset.x, false));
            }
        }
        for rider in &load.riders {
            let gone = |rider: &Rider| self.position_of(rider.slot) - rider.started_at;
            let (own, wanted) =
                (gone(rider), rider.under.map_or(offset, |under| gone(&load.riders[under])));
            // What it stands on was held back, so it goes back too.
            let back =
                if own.x.abs() > wanted.x.abs() + TOLERANCE { wanted.x - own.x } else { 0.0 };
            if back != 0.0 || wanted.y > own.y {
                self.shift(rider.slot, near, |trip| {
                    trip.walk(back, false);
                    trip.sweep(DOWN, (rider.started_at.y + wanted.y - trip.at.y).max(0.0));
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
            .then(self.owner(a).id.cmp(&self.owner(b).id))
    }

    /// Moves a body by sweeps that leave its speeds alone.
    pub(crate) fn shift(&mut self, slot: Slot, near: &mut Nearby, moves: impl FnOnce(&mut Trip)) {
        if let Some(mut trip) = self.trip(slot, near) {
            moves(&mut trip);
            let at = trip.at;
            self.put(slot, at);
        }
    }
}
