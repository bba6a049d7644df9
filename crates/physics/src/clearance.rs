//! The shortcut for a body that is far from anything but a level floor, as most are on most steps.
//!
//! Now and then a body measures its *clearance*: a box of places for its feet that no tile, Collider or ladder comes into,
//! but for one level floor. While its move stays in that box and no other body is near, its turn needs no obstacles
//! gathered and no sweep, and ends on the bits that the sweep would. Anything fixed that is edited or moved there ends the
//! clearance.

use glam::DVec2;
use smallvec::SmallVec;

use crate::drive::work_out_speeds;
use crate::effectors::ActiveEffectors;
use crate::limits::{DOWN, UP};
use crate::mover::{Mover, Turn};
use crate::moves::Walls;
use crate::nearby::{LEG, MARGIN, Nearby};
use crate::obstacle::{Obstacle, SHALLOW, Sides};
use crate::owner::Slot;
use crate::report::Report;
use crate::sweeper::{Footing, Sweeper};
use crate::{Rect, Space};

/// A clearance is measured as far as the body would go in this many steps, and a little in every direction.
const STEPS_AHEAD: f64 = 48.0;
const LEAST_REACH: f64 = 16.0;
const MOST_REACH: f64 = 128.0;
/// A body that had no clearance to speak of doesn't measure again for this many steps.
const STEPS_BEFORE_RETRY: u8 = 6;
/// A clearance that has served fewer turns than this wasn't worth measuring.
const WORTHWHILE_TURNS: u8 = 3;
/// Past this many, disturbed regions are joined.
const MAX_DISTURBED: usize = 16;
/// All that is gathered for a region lies within this of it.
const GATHERED: f64 = MARGIN + 4.0 * SHALLOW;

/// A level floor of plain friction, under the whole width of a clearance.
#[derive(Clone, Copy, Debug)]
struct Floor {
    y: f64,
    carrier: Slot,
    is_one_way: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clearance {
    /// For feet in it, nothing fixed would be gathered but the floor and boxes under that.
    room: Option<Rect>,
    floor: Option<Floor>,
    turns_served: u8,
    steps_to_retry: u8,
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
            let extent = self.owners[slot as usize].solid_extent;
            self.clearances[index as usize].room.take_if(|room| {
                let reach = room.plus(extent).grown(GATHERED);
                self.disturbed.0.iter().any(|region| region.meets(reach))
            });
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
        let (mover, Clearance { room, floor, .. }) = (&self.movers[index], self.clearances[index]);
        let Some(room) = room.filter(|_| mover.is_unhindered() && mover.turn == Turn::Waiting)
        else {
            return Shortcut::NotTaken;
        };
        let (floor_y, ahead) =
            (floor.map_or(f64::MAX, |it| it.y), mover.look_ahead(body).shifted(from));
        let is_in_place =
            if mover.grounded { from.y == floor_y } else { from.y < floor_y - SHALLOW };
        if !(is_in_place && room.contains(ahead) && self.disturbed.0.is_empty())
            || (self.solid_bodies > 0 && self.has_body_near(slot, ahead, near))
        {
            return Shortcut::NotTaken;
        }

        let mut effectors = ActiveEffectors::default();
        near.budget.spent +=
            1 + effectors.find(self, slot, config.hull.shifted(from), body.sensed_layers());
        let mover = &mut self.movers[index];
        let floor = floor.filter(|_| mover.grounded);
        let footing = floor.map(|it| Footing {
            normal: UP,
            friction: 1.0,
            only_one_way: it.is_one_way,
            carrier: Some(it.carrier),
        });
        work_out_speeds(mover, body, from, footing, Walls::default(), &effectors, report);
        mover.turn = Turn::Ready;

        let motion = mover.motion();
        let floor = floor.filter(|_| mover.follows_floor(motion));
        let to = if floor.is_some() { from.with_x(from.x + motion.x) } else { from + motion };
        let (reach, is_plain) = match floor {
            Some(_) => (motion.with_y(body.floor_snap_length), motion.y <= body.floor_snap_length),
            None => (motion, !mover.grounded && to.y < floor_y - 2.0 * SHALLOW),
        };
        let is_foreseen = ahead.grown(MARGIN).contains(Rect::around(&[from + reach]));
        if !(is_plain && is_foreseen && reach.abs().max_element() <= LEG) {
            return Shortcut::SpeedsOnly(ahead);
        }
        mover.end_vertical_move(floor.map(|_| UP), DOWN);
        (mover.grounded, mover.carrier, mover.pushing) =
            (floor.is_some(), floor.map(|it| it.carrier), false);
        mover.met_wall = false;
        mover.end_turn();
        let served = &mut self.clearances[index].turns_served;
        *served = served.saturating_add(1);
        self.put(slot, to);
        Shortcut::WholeTurn
    }

    /// Whether a body's clearance has its floor going on for `ahead` past its leading edge, with nothing over that.
    pub(crate) fn is_well_on_floor(&self, slot: Slot, sign: f64, ahead: f64) -> bool {
        let (place, owner) = (&self.places[slot as usize], self.owner(slot));
        let (Some(index), Some(config)) = (place.mover, &owner.body) else { return false };
        let Clearance { room, floor, .. } = self.clearances[index as usize];
        // The room is for feet, which a floor holds until the body's trailing edge has left it.
        let edge = place.position + DVec2::X * sign * (config.hull.size().x + ahead + MARGIN);
        self.disturbed.0.is_empty()
            && self.movers[index as usize].is_unhindered()
            && floor.is_some_and(|it| it.y == place.position.y)
            && room.is_some_and(|it| it.contains(Rect::spanning(place.position, edge)))
    }

    /// Whether another body would be gathered for feet in `region`.
    #[inline]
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

    /// After a turn that took the sweep, measures the body's clearance if it has left it and another may pay.
    pub(crate) fn renew_clearance(&mut self, slot: Slot, near: &mut Nearby) {
        let (Some(index), Some(config)) =
            (self.places[slot as usize].mover, &self.owner(slot).body)
        else {
            return;
        };
        let (mover, mut clearance) =
            (&self.movers[index as usize], self.clearances[index as usize]);
        let meets_body = near.obstacles.iter().any(|it| it.surface.source.body().is_some());
        if clearance.steps_to_retry > 0 {
            clearance.steps_to_retry -= 1;
        } else if meets_body || !mover.is_unhindered() {
            clearance = Clearance::default();
        } else {
            let (at, ahead) = (self.position_of(slot), mover.look_ahead(&config.settings));
            let fits_floor = !mover.grounded || clearance.floor.is_some_and(|it| it.y == at.y);
            if fits_floor && clearance.room.is_some_and(|room| room.contains(ahead.shifted(at))) {
                return;
            }
            let has_paid = clearance.turns_served >= WORTHWHILE_TURNS;
            let sweeper = self.sweeper(slot, near);
            clearance = sweeper
                .and_then(|mut sweeper| sweeper.measure_clearance(mover, ahead))
                .unwrap_or_default();
            clearance.steps_to_retry =
                if has_paid && clearance.room.is_some() { 0 } else { STEPS_BEFORE_RETRY };
        }
        self.clearances[index as usize] = clearance;
    }
}

impl Mover {
    /// Whether its turn is only to steer, jump and move.
    #[inline(always)]
    fn is_unhindered(&self) -> bool {
        !self.has_riders
            && self.pinned.is_none()
            && self.dropping_from.is_none()
            && !self.may_hold()
    }
}

impl Sweeper<'_> {
    /// Widens `ahead`, which is relative to the feet, as far as it can, and then makes that as tall as it can.
    fn measure_clearance(&mut self, mover: &Mover, ahead: Rect) -> Option<Clearance> {
        let (at, needed) = (self.at, ahead.shifted(self.at));
        let far = (ahead.min.x + ahead.max.x) * STEPS_AHEAD;
        let below = if mover.grounded { 0.0 } else { MOST_REACH / 2.0 };
        let way = [DVec2::new(far.clamp(-MOST_REACH, MOST_REACH), -MOST_REACH / 2.0), DOWN * below];
        let mut room = Rect::around(&way).shifted(at).grown(LEAST_REACH).union(needed);
        self.near.gather_fixed(self.space, room.grown(MARGIN));

        let floor = match mover.carrier.filter(|_| mover.grounded) {
            Some(carrier) => Some(self.take_out_floor(carrier, &mut room)?),
            None => None,
        };
        let others = || self.near.obstacles.iter().map(|it| it.bounds.grown(GATHERED));
        for other in others().filter(|it| it.min.y < needed.max.y && it.max.y > needed.min.y) {
            if other.min.x >= needed.max.x {
                room.max.x = room.max.x.min(other.min.x);
            } else {
                room.min.x = room.min.x.max(other.max.x);
            }
        }
        let (left, right) = (room.min.x, room.max.x);
        for other in others().filter(|it| it.min.x < right && it.max.x > left) {
            if other.min.y >= needed.max.y {
                room.max.y = room.max.y.min(other.min.y);
            } else {
                room.min.y = room.min.y.max(other.max.y);
            }
        }
        room.contains(needed).then_some(Clearance {
            room: Some(room),
            floor,
            ..Clearance::default()
        })
    }

    /// Takes the level floor under the feet out of the obstacles, with the boxes under it, and narrows `room` to it.
    fn take_out_floor(&mut self, carrier: Slot, room: &mut Rect) -> Option<Floor> {
        let at = self.at;
        let is_plain = |it: &Obstacle| {
            it.is_level_with(at)
                && it.surface.source.slot() == carrier
                && it.surface.material.friction == 1.0
        };
        let underfoot = self.near.obstacles.iter().filter(|it| is_plain(it) && it.spans(at.x));
        let is_one_way = underfoot.map(|it| it.surface.sides == Sides::Top).min()?;
        let mut pieces = SmallVec::<[(f64, f64); 16]>::new();
        self.near.obstacles.retain(|it| {
            let is_floor = is_plain(it) && (it.surface.sides == Sides::Top) == is_one_way;
            pieces
                .extend(is_floor.then_some((it.bounds.min.x + SHALLOW, it.bounds.max.x - SHALLOW)));
            !(is_floor || (it.is_box() && it.bounds.min.y > at.y + SHALLOW))
        });
        pieces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        pieces.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1;
            kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
            joins
        });
        let (left, right) =
            pieces.into_iter().find(|&(left, right)| (left..=right).contains(&at.x))?;
        (room.min.x, room.max.x) = (room.min.x.max(left + MARGIN), room.max.x.min(right - MARGIN));
        Some(Floor { y: at.y, carrier, is_one_way })
    }
}
