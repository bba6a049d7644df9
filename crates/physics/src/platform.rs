//! Moving platforms, which carry, push and crush.

use std::cmp::Ordering;

use glam::{DAffine2, DVec2};

use crate::crowd::{PushChain, Riders};
use crate::limits::{DOWN, MAX_SPEED, STEP_SECONDS, TOLERANCE, UP, signed_vector};
use crate::nearby::{Nearby, Platforms};
use crate::obstacle::{Contact, SHALLOW, Sides};
use crate::owner::Slot;
use crate::space::Place;
use crate::{Event, OwnerId, Rect, Space};

/// A turning or concave platform may meet a body with more than one face.
const MAX_PUSHES: usize = 3;

/// One platform's move on this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlatformMove {
    slot: Slot,
    id: OwnerId,
    from: DAffine2,
    to: DAffine2,
    /// What it covered before the move.
    was: Rect,
}

impl PlatformMove {
    fn turns(&self) -> bool {
        self.from.matrix2 != self.to.matrix2
    }

    /// The furthest that any of it goes along an axis.
    fn longest_move(&self) -> f64 {
        let length = |point| self.offset_at(point).abs().max_element();
        if self.turns() {
            self.was.corners().map(length).into_iter().fold(0.0, f64::max)
        } else {
            length(self.was.min)
        }
    }

    /// Front first, so that riders that stand side by side on two platforms don't block each other.
    fn front_first(&self, other: &Self) -> Ordering {
        let key = |passing: &Self| {
            let (from, to) = (passing.from.translation, passing.to.translation);
            [if to.x > from.x { -from.x } else { from.x }, from.y, to.x, to.y]
        };
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal).then(self.id.cmp(&other.id))
    }

    /// How far the move takes a point that is fixed to the platform.
    #[inline]
    fn offset_at(&self, point: DVec2) -> DVec2 {
        let mut offset = self.to.translation - self.from.translation;
        if self.turns() && self.from.matrix2.determinant() != 0.0 {
            let arm = point - self.from.translation;
            offset += self.to.matrix2 * (self.from.matrix2.inverse() * arm) - arm;
        }
        signed_vector(offset, MAX_SPEED * STEP_SECONDS)
    }
}

/// How a platform has got into a body: it must go `length` along the axis `direction` to be clear.
#[derive(Clone, Copy)]
struct Penetration {
    direction: DVec2,
    length: f64,
    solid: bool,
}

#[derive(Debug, Default)]
pub(crate) struct PlatformBuffers {
    passings: Vec<PlatformMove>,
    in_the_way: Vec<Slot>,
    pushed: Vec<(Slot, f64)>,
    row: PushChain,
    load: Riders,
}

impl Space {
    /// Has the next step take an owner to a new place as a platform: it carries what rides on it, pushes what is in its
    /// way, and crushes what has no room. It always arrives. Platforms move together, so call this for every part of one.
    ///
    /// An owner that has a body is teleported instead.
    pub fn move_platform(&mut self, owner: OwnerId, world_from_owner: DAffine2) {
        match self.slot(owner) {
            Some(slot) if self.mover(slot).is_none() => {
                self.cancel_platform_move(slot);
                self.places[slot as usize].platform_move = Some(self.platform_moves.len() as u32);
                self.platform_moves.push(Some((slot, world_from_owner)));
            }
            _ => self.teleport(owner, world_from_owner),
        }
    }

    #[inline]
    pub(crate) fn cancel_platform_move(&mut self, slot: Slot) {
        if let Some(index) = self.places[slot as usize].platform_move.take() {
            self.platform_moves[index as usize] = None;
        }
    }

    pub(crate) fn move_platforms(
        &mut self,
        buffers: &mut PlatformBuffers,
        near: &mut Nearby,
        events: &mut Vec<Event>,
    ) {
        if self.platform_moves.is_empty() {
            return;
        }
        let mut passings = std::mem::take(&mut buffers.passings);
        self.place_platforms(&mut passings);

        let longest_move = passings.iter().map(PlatformMove::longest_move).fold(0.0, f64::max);

        if passings.iter().any(|passing| self.has_company(passing, longest_move, near)) {
            passings.sort_unstable_by(PlatformMove::front_first);
            self.pass_bodies(&passings, longest_move, buffers, near, events);
        }
        for passing in passings.drain(..) {
            self.places[passing.slot as usize].passing = false;
        }
        buffers.passings = passings;
    }

    fn has_company(&self, passing: &PlatformMove, longest_move: f64, near: &mut Nearby) -> bool {
        let (reach, mut found) = (self.swept_by(passing).grown(longest_move + SHALLOW), false);
        let platform = self.owner(passing.slot);
        near.budget.spent += self.broad_phase.bodies.visit(
            reach,
            |body| platform.stops(body),
            |slot| {
                found |= self.solid_bounds(slot).meets(reach);
            },
        );
        found || !near.budget.charge(passing.slot)
    }

    fn swept_by(&self, passing: &PlatformMove) -> Rect {
        passing.was.union(self.solid_bounds(passing.slot)).grown(SHALLOW)
    }

    fn pass_bodies(
        &mut self,
        passings: &[PlatformMove],
        longest_move: f64,
        buffers: &mut PlatformBuffers,
        near: &mut Nearby,
        events: &mut Vec<Event>,
    ) {
        // A fast platform may now be beyond the body that it has to move, so none is an obstacle until all have pushed.
        near.platforms = Platforms::Ignored;
        for passing in passings {
            if !near.budget.is_spent() {
                self.carry_riders(passing, &mut buffers.load, near);
                near.budget.charge(passing.slot);
            }
        }
        for passing in passings {
            self.find_in_the_way(passing, longest_move, &mut buffers.in_the_way, near);
            for index in 0..buffers.in_the_way.len() {
                self.push_clear(passing, buffers.in_the_way[index], buffers, near);
                if !near.budget.charge(passing.slot) {
                    break;
                }
            }
        }
        for passing in passings {
            self.find_in_the_way(passing, longest_move, &mut buffers.in_the_way, near);
            for &slot in &buffers.in_the_way {
                self.finish_passing(passing, slot, near, events);
                if !near.budget.charge(passing.slot) {
                    break;
                }
            }
        }
        near.platforms = Platforms::Solid;
    }

    fn place_platforms(&mut self, passings: &mut Vec<PlatformMove>) {
        while let Some(next) = self.platform_moves.pop() {
            let Some((slot, to)) = next else { continue };
            let Place { id, mover, .. } = self.places[slot as usize];
            self.places[slot as usize].platform_move = None;
            if mover.is_some() {
                continue;
            }
            let pose = |space: &Self| {
                DAffine2::from_mat2_translation(space.owner(slot).basis, space.position_of(slot))
            };
            let (from, was) = (pose(self), self.solid_bounds(slot));
            self.set_pose(slot, to);
            let to = pose(self);
            if to != from && self.owner(slot).solid_proxies().next().is_some() {
                self.places[slot as usize].passing = true;
                passings.push(PlatformMove { slot, id, from, to, was });
            }
        }
    }

    fn carry_riders(&mut self, passing: &PlatformMove, load: &mut Riders, near: &mut Nearby) {
        if self.find_load(passing.slot, passing.was, load, near) {
            load.aim(|feet| passing.offset_at(feet));
            self.raise_load(load, near);
            self.bring_load(load, near);
            self.note_carried(load);
        }
    }

    /// From the lowest up, so that a stack is pushed by its foot.
    fn find_in_the_way(
        &self,
        passing: &PlatformMove,
        longest_move: f64,
        bodies: &mut Vec<Slot>,
        near: &mut Nearby,
    ) {
        bodies.clear();
        if !near.budget.charge(passing.slot) {
            return;
        }
        let platform = self.owner(passing.slot);
        let swept = self.swept_by(passing);
        // A body that another platform has just moved may have been taken right through this one.
        near.budget.spent += self.broad_phase.bodies.visit(
            swept.grown(longest_move),
            |body| platform.stops(body),
            |slot| {
                let Some(mover) = self.mover(slot).filter(|mover| mover.pinned.is_none()) else {
                    return;
                };
                let extent = self.owner(slot).solid_extent;
                if Rect::spanning(mover.started_at, self.position_of(slot))
                    .plus(extent)
                    .meets(swept)
                {
                    bodies.push(slot);
                }
            },
        );
        bodies.sort_unstable_by(|&a, &b| self.front_first(a, b, DOWN));
    }

    fn push_clear(
        &mut self,
        passing: &PlatformMove,
        slot: Slot,
        buffers: &mut PlatformBuffers,
        near: &mut Nearby,
    ) {
        for _ in 0..MAX_PUSHES {
            let Some(Penetration { direction, length, .. }) = self.intrusion(passing, slot, near)
            else {
                return;
            };
            let before = self.position_of(slot);
            self.find_row(&[slot], (direction, length), |_| true, &mut buffers.row, near);
            self.list_pushed(direction, buffers, near);
            for &(slot, slack) in &buffers.pushed {
                let grounded = self.mover(slot).is_some_and(|mover| mover.grounded);
                self.shift(slot, near, |sweeper| {
                    if direction.y == 0.0 {
                        sweeper.walk(direction.x * (length - slack), grounded);
                    } else {
                        sweeper.sweep(direction, length - slack);
                    }
                });
            }
            if (self.position_of(slot) - before).dot(direction) < length - TOLERANCE {
                return;
            }
        }
    }

    /// The row that was just found, front first, with what rides on it if it goes sideways.
    fn list_pushed(&self, direction: DVec2, buffers: &mut PlatformBuffers, near: &mut Nearby) {
        let PlatformBuffers { pushed, row, load, .. } = buffers;
        pushed.clear();
        for (&slot, &slack) in &row.slack {
            pushed.push((slot, slack));
            if direction.y == 0.0
                && !near.budget.is_spent()
                && self.find_load(slot, self.solid_bounds(slot), load, near)
            {
                pushed.extend(load.slots().map(|rider| (rider, slack)));
            }
        }
        pushed.sort_unstable_by(|a, b| {
            self.front_first(a.0, b.0, direction).then(a.1.total_cmp(&b.1))
        });
        pushed.dedup_by_key(|&mut (slot, _)| slot);
    }

    /// Crushes a body that couldn't be pushed clear, and keeps a rider's feet on a platform that turns.
    fn finish_passing(
        &mut self,
        passing: &PlatformMove,
        slot: Slot,
        near: &mut Nearby,
        events: &mut Vec<Event>,
    ) {
        let intrusion =
            self.intrusion(passing, slot, near).filter(|it| it.solid && it.length > SHALLOW);
        let body = self.id_of(slot);
        if intrusion.is_some() {
            self.wake(slot);
        }
        let Some(mover) = self.mover_mut(slot) else { return };
        if let Some(Penetration { direction, .. }) = intrusion {
            mover.pinned = Some(direction);
            events.push(Event::Crushed { body, by: passing.id });
        } else if passing.turns() && mover.grounded && mover.carrier == Some(passing.slot) {
            near.platforms = Platforms::Solid;
            self.shift(slot, near, |sweeper| _ = sweeper.snap(sweeper.config.hull.size().x));
            near.platforms = Platforms::Ignored;
        }
    }

    fn intrusion(
        &self,
        passing: &PlatformMove,
        slot: Slot,
        near: &mut Nearby,
    ) -> Option<Penetration> {
        let mover = self.mover(slot)?;
        let sweeper = self.sweeper(slot, near)?;
        // As the platform sees it, the body came from here.
        let from = mover.started_at + passing.offset_at(mover.started_at);
        sweeper.near.gather_platform(self, passing.slot, Rect::spanning(from, sweeper.at));

        let (direction, length) = (sweeper.at - from).normalize_and_length();
        let hits =
            sweeper.near.contacts(from, direction, length).filter(|(_, hit)| hit.distance < length);
        let first = hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        let crossed = first.map(|(obstacle, Contact { distance, normal })| {
            (obstacle, Contact { distance: (length - distance) * -normal.dot(direction), normal })
        });
        // Turning can also bring a face into a body that hasn't crossed it.
        let rides = mover.grounded && mover.carrier == Some(passing.slot);
        let depths = sweeper
            .near
            .obstacles
            .iter()
            .map(|it| (it, it.depth(sweeper.at, &sweeper.near.planes)));
        let inside = depths.filter(|(it, depth)| {
            let stops =
                it.surface.sides == Sides::All || (rides && sweeper.config.is_floor(depth.normal));
            stops && depth.distance > TOLERANCE && !mover.hold.is_on_ladder()
        });
        let (obstacle, Contact { distance: depth, normal }) = crossed
            .filter(|(_, depth)| depth.distance > TOLERANCE * TOLERANCE)
            .or_else(|| inside.max_by(|a, b| a.1.distance.total_cmp(&b.1.distance)))?;

        // Floors and ceilings push straight up and down, so that nothing is squeezed out sideways.
        let is_level = normal.y.abs() >= sweeper.config.floor_cos;
        let direction =
            if is_level { UP * -normal.y.signum() } else { DVec2::new(normal.x.signum(), 0.0) };
        let length = (depth / normal.dot(direction).max(TOLERANCE)).min(MAX_SPEED * STEP_SECONDS);
        Some(Penetration { direction, length, solid: obstacle.surface.sides == Sides::All })
    }
}
