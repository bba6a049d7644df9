//! Finding a body's clearance among the fixed things round it.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Clearance, Floor, GATHERED};
use crate::limits::DOWN;
use crate::mover::Mover;
use crate::nearby::{MARGIN, Nearby, Tiles};
use crate::obstacle::{Obstacle, SHALLOW, Sides};
use crate::owner::Slot;
use crate::{Rect, Space};

/// A clearance is measured as far as the body would go in this many steps, and a little in every direction.
const STEPS_AHEAD: f64 = 96.0;
const LEAST_REACH: f64 = 16.0;
const MOST_REACH: DVec2 = DVec2::new(192.0, 64.0);

impl Space {
    /// Follows a turn that took the sweep. If the body has left its clearance, and is free of all that the sweep
    /// gathered but a floor, it measures another.
    pub(crate) fn renew_clearance(&mut self, slot: Slot, near: &mut Nearby) {
        let (Some(index), Some(config)) =
            (self.places[slot as usize].mover, &self.owner(slot).body)
        else {
            return;
        };
        let (mover, at) = (&self.movers[index as usize], self.position_of(slot));
        let is_body = |it: &Obstacle| it.surface.source.body().is_some();
        if mover.met_wall || !mover.is_unhindered() || near.obstacles.iter().any(is_body) {
            return;
        }
        let ahead = mover.look_ahead(&config.settings).shifted(at);
        if self.clearances[index as usize].serves(mover, at, ahead)
            || fit(near.use_up(), mover, at, ahead, ahead.grown(MARGIN)).is_none()
        {
            return;
        }
        let far = (ahead.middle().x - at.x) * 2.0 * STEPS_AHEAD;
        let below = if mover.grounded { 0.0 } else { MOST_REACH.y };
        let way = Rect::spanning(
            DVec2::new(far.clamp(-MOST_REACH.x, MOST_REACH.x), -MOST_REACH.y),
            DOWN * below,
        );
        let wanted = way.shifted(at).grown(LEAST_REACH).union(ahead);
        near.gather_fixed(self, wanted.grown(MARGIN), Tiles::InRuns);
        self.clearances[index as usize] =
            fit(near.use_up(), mover, at, ahead, wanted).unwrap_or_default();
    }
}

/// Widens `needed` as far as it can within `room`, and then makes that as tall as it can. It uses up the obstacles.
fn fit(
    obstacles: &mut Vec<Obstacle>,
    mover: &Mover,
    at: DVec2,
    needed: Rect,
    mut room: Rect,
) -> Option<Clearance> {
    let floor = take_out_floor(obstacles, at, needed, &mut room).unwrap_or(Floor::NONE);
    let others = || obstacles.iter().map(|it| it.bounds.grown(GATHERED));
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
    Some(Clearance { room, floor }).filter(|it| it.serves(mover, at, needed))
}

/// If the first thing under the feet is a plain floor as wide as is `needed`, takes it out of the obstacles, with the
/// boxes under it, and narrows `room` to it.
fn take_out_floor(
    obstacles: &mut Vec<Obstacle>,
    at: DVec2,
    needed: Rect,
    room: &mut Rect,
) -> Option<Floor> {
    let under = obstacles.iter().filter(|it| it.bounds.min.y >= at.y && it.spans(at.x));
    let first = under.reduce(|a, b| if b.bounds.min.y < a.bounds.min.y { b } else { a })?;
    let (y, carrier, sides) =
        (first.bounds.min.y, first.surface.source.slot(), first.surface.sides);
    let is_floor = |it: &Obstacle| {
        let (surface, material) = (it.surface, it.surface.material);
        it.is_level_with(at.with_y(y))
            && (surface.source.slot(), surface.sides) == (carrier, sides)
            && (material.friction, material.bounce) == (1.0, 0.0)
    };
    let pieces = obstacles.iter().filter(|it| is_floor(it));
    let mut pieces: SmallVec<[(f64, f64); 8]> =
        pieces.map(|it| (it.bounds.min.x + SHALLOW, it.bounds.max.x - SHALLOW)).collect();
    pieces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    pieces.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1;
        kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
        joins
    });
    let mut inner = pieces.into_iter().map(|(left, right)| (left + MARGIN, right - MARGIN));
    let (left, right) = inner.find(|it| it.0 <= needed.min.x && needed.max.x <= it.1)?;
    (room.min.x, room.max.x) = (room.min.x.max(left), room.max.x.min(right));
    obstacles.retain(|it| !(is_floor(it) || (it.is_box() && it.bounds.min.y > y + SHALLOW)));
    Some(Floor { y, carrier, is_one_way: sides == Sides::Top })
}
