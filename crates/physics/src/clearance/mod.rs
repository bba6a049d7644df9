//! The shortcut for a body that is far from anything but a level floor, as most are on most steps.
//!
//! Now and then a body measures its *clearance*: a box of places for its feet that no tile, Collider or ladder comes into,
//! but for one level floor. While its move stays in that box and no other body is near, it can walk, jump, fall and land
//! with no obstacles gathered and no sweep, and ends on the bits that the sweep would. Anything fixed that is edited or
//! moved there ends the clearance.

mod measure;

use glam::DVec2;

use crate::drive::{work_out_coasting_speeds, work_out_speeds};
use crate::effectors::ActiveEffectors;
use crate::limits::{STEP_SECONDS, UP};
use crate::mover::{Mover, Turn};
use crate::moves::Walls;
use crate::nearby::{LEG, MARGIN, Nearby};
use crate::obstacle::SHALLOW;
use crate::owner::{BodyConfig, Slot};
use crate::report::Report;
use crate::sweeper::Footing;
use crate::{Body, Event, Rect, Space};

/// Past this many, disturbed regions are joined.
const MAX_DISTURBED: usize = 16;
/// All that is gathered for a region lies within this of it.
const GATHERED: f64 = MARGIN + 4.0 * SHALLOW;

/// A level floor of plain material, under the whole width of a clearance.
#[derive(Clone, Copy, Debug)]
struct Floor {
    y: f64,
    carrier: Slot,
    is_one_way: bool,
}

impl Floor {
    /// One that no body ever gets to.
    const NONE: Self = Self { y: f64::MAX, carrier: 0, is_one_way: false };

    /// Whether feet are too far above it for rounding to matter.
    #[inline(always)]
    fn is_well_under(self, feet: DVec2) -> bool {
        feet.y < self.y - 2.0 * SHALLOW
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearance {
    /// For feet in it, nothing fixed would be gathered but the floor and boxes under that.
    room: Rect,
    floor: Floor,
}

impl Default for Clearance {
    fn default() -> Self {
        Self { room: Rect::EMPTY, floor: Floor::NONE }
    }
}

impl Clearance {
    /// Whether it serves a body whose feet are `at`, and would go and look within `ahead`.
    #[inline(always)]
    fn serves(&self, mover: &Mover, at: DVec2, ahead: Rect) -> bool {
        let is_in_place = (mover.grounded & (at.y == self.floor.y))
            | (!mover.grounded & (at.y < self.floor.y - SHALLOW));
        is_in_place & self.room.contains(ahead)
    }
}

/// Where fixed things have changed since clearances were last checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Disturbed(Vec<Rect>);

impl Disturbed {
    #[inline]
    pub fn add(&mut self, region: Rect) {
        match self.0.get_mut(MAX_DISTURBED - 1) {
            Some(last) => *last = last.union(region),
            None => self.0.push(region),
        }
    }
}

/// How far the shortcut got with a turn.
pub(crate) enum Shortcut {
    NotTaken,
    /// The body's speeds are worked out, but its move needs the sweep. Gather for feet in this region first.
    SpeedsOnly(Rect),
    WholeTurn,
}

impl Space {
    pub(crate) fn forget_clearance(&mut self, slot: Slot) {
        if let Some(index) = self.places[slot as usize].mover {
            self.clearances[index as usize] = Clearance::default();
        }
    }

    pub(crate) fn forget_disturbed_clearances(&mut self) {
        if self.disturbed.0.is_empty() {
            return;
        }
        for &slot in &self.awake {
            let Some(index) = self.places[slot as usize].mover else { continue };
            let clearance = &mut self.clearances[index as usize];
            let reach =
                clearance.room.plus(self.owners[slot as usize].solid_extent).grown(GATHERED);
            if self.disturbed.0.iter().any(|region| region.meets(reach)) {
                *clearance = Clearance::default();
            }
        }
        self.disturbed.0.clear();
    }

    #[inline(always)]
    pub(crate) fn take_shortcut(
        &mut self,
        slot: Slot,
        near: &mut Nearby,
        report: &mut Report,
    ) -> Shortcut {
        let (place, owner) = (&self.places[slot as usize], &*self.owners[slot as usize]);
        let (Some(index), Some(config)) = (place.mover, &owner.body) else {
            return Shortcut::NotTaken;
        };
        let (index, from, body) = (index as usize, place.position, &config.settings);
        let (mover, clearance) = (&self.movers[index], &self.clearances[index]);
        if !(mover.is_unhindered() && mover.turn == Turn::Waiting) {
            return Shortcut::NotTaken;
        }
        let ahead = mover.look_ahead(body).shifted(from);
        if !(clearance.serves(mover, from, ahead) && self.disturbed.0.is_empty())
            || (self.solid_bodies > 0 && self.has_body_near(slot, ahead, near))
        {
            return Shortcut::NotTaken;
        }
        near.budget.spent += 1;
        if mover.is_coasting(body)
            && !(self.has_effectors_for(body) && self.is_in_effector(slot, &mut near.budget.spent))
        {
            let (mover, floor) = (&mut self.movers[index], clearance.floor);
            let Some(to) = coast(mover, body, from, floor, report) else {
                return self.move_in_clearance(slot, index, ahead, near, report);
            };
            self.put(slot, to);
            return Shortcut::WholeTurn;
        }
        self.work_out_speeds_in_clearance(slot, index, near, report);
        self.move_in_clearance(slot, index, ahead, near, report)
    }

    #[inline(never)]
    fn work_out_speeds_in_clearance(
        &mut self,
        slot: Slot,
        index: usize,
        near: &mut Nearby,
        report: &mut Report,
    ) {
        let Some(config) = &self.owners[slot as usize].body else { return };
        let (at, floor) = (self.position_of(slot), self.clearances[index].floor);
        let effectors = ActiveEffectors::on(self, slot, at, &mut near.budget.spent);
        let mover = &mut self.movers[index];
        let footing = mover.grounded.then_some(Footing {
            normal: UP,
            friction: 1.0,
            only_one_way: floor.is_one_way,
            carrier: Some(floor.carrier),
        });
        work_out_speeds(mover, &config.settings, at, footing, Walls::default(), &effectors, report);
    }

    /// Walks, takes off, flies or lands, for a body whose speeds are worked out.
    #[inline(never)]
    fn move_in_clearance(
        &mut self,
        slot: Slot,
        index: usize,
        ahead: Rect,
        near: &mut Nearby,
        report: &mut Report,
    ) -> Shortcut {
        self.movers[index].turn = Turn::Ready;
        let (mover, Clearance { room, floor }) = (&self.movers[index], self.clearances[index]);
        let (from, motion) = (self.position_of(slot), mover.motion());
        let (to, walks) = (from + motion, mover.follows_floor(motion));
        let lands = !mover.grounded && to.y > floor.y;
        let (reach, is_plain) = match &self.owner(slot).body {
            Some(BodyConfig { settings, .. }) if walks => {
                (motion.with_y(settings.floor_snap_length), motion.y <= settings.floor_snap_length)
            }
            _ => (motion, lands || (floor.is_well_under(to) && mover.dropping_from.is_none())),
        };
        let is_foreseen = ahead.grown(MARGIN).holds(from + reach);
        if !(is_plain && reach.abs().max_element() <= LEG && room.holds(from + reach))
            || (self.solid_bodies > 0
                && !is_foreseen
                && self.has_body_near(slot, Rect::spanning(from, from + reach), near))
        {
            return Shortcut::SpeedsOnly(ahead);
        }

        let mover = &mut self.movers[index];
        if lands {
            let speed = mover.velocity.y + mover.drift.y;
            report.events.push(Event::Landed { body: mover.id, speed });
        }
        mover.end_free_move((walks || lands).then_some(floor.carrier));
        if lands {
            self.note_ridden(floor.carrier);
        }
        self.put(slot, if walks || lands { to.with_y(floor.y) } else { to });
        Shortcut::WholeTurn
    }

    /// Whether a body's clearance has its floor going on for `ahead` past its leading edge, with nothing over that.
    pub(crate) fn is_well_on_floor(&self, slot: Slot, sign: f64, ahead: f64) -> bool {
        let (place, owner) = (&self.places[slot as usize], self.owner(slot));
        let (Some(index), Some(config)) = (place.mover, &owner.body) else { return false };
        let Clearance { room, floor } = &self.clearances[index as usize];
        // The room is for feet, which a floor holds until the body's trailing edge has left it.
        let edge = place.position + DVec2::X * sign * (config.hull.size().x + ahead + MARGIN);
        self.disturbed.0.is_empty()
            && self.movers[index as usize].is_unhindered()
            && floor.y == place.position.y
            && room.contains(Rect::spanning(place.position, edge))
    }

    /// Whether another body would be gathered for feet in `region`.
    #[inline(never)]
    fn has_body_near(&self, slot: Slot, region: Rect, near: &mut Nearby) -> bool {
        let (owner, mut found) = (self.owner(slot), false);
        let reach = region.grown(GATHERED).plus(owner.solid_extent);
        near.budget.spent += self.broad_phase.bodies.visit(
            reach,
            |it| it.stops(&owner.filter),
            |it| found |= it != slot,
        );
        found
    }
}

impl Mover {
    /// Whether its turn is only to steer, jump and move.
    #[inline(always)]
    fn is_unhindered(&self) -> bool {
        !self.has_riders && self.is_free()
    }
}

/// Works out the speeds of a body that [is coasting](Mover::is_coasting). If it then goes just as it looked ahead, along
/// the floor or through the air, this ends its turn and gives its new place.
#[inline(always)]
fn coast(
    mover: &mut Mover,
    body: &Body,
    from: DVec2,
    floor: Floor,
    report: &mut Report,
) -> Option<DVec2> {
    let foreseen = mover.velocity.y + body.gravity * STEP_SECONDS;
    work_out_coasting_speeds(mover, body, report);
    let (stands, motion) = (mover.grounded, mover.velocity * STEP_SECONDS);
    let to = from + motion;
    let is_plain = if stands {
        (0.0..=body.floor_snap_length).contains(&motion.y) & (body.floor_snap_length <= LEG)
    } else {
        floor.is_well_under(to)
    };
    if !(is_plain & (mover.velocity.y == foreseen) & motion.abs().cmple(DVec2::splat(LEG)).all()) {
        return None;
    }
    mover.end_free_move(stands.then_some(floor.carrier));
    Some(if stands { to.with_y(from.y) } else { to })
}
