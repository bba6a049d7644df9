//! What Areas hold, and who enters and leaves them.

use std::ops::ControlFlow;

use crate::limits::TOLERANCE;
use crate::owner::Slot;
use crate::{Event, OwnerId, Rect, Solidity, Space};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub area: OwnerId,
    pub visitor: OwnerId,
    slots: [Slot; 2],
}

impl Visit {
    fn key(&self) -> (OwnerId, OwnerId) {
        (self.area, self.visitor)
    }
}

impl Space {
    /// The owners that were in an Area after the last step, by rising id.
    #[inline]
    pub fn held_by(&self, area: OwnerId) -> impl Iterator<Item = OwnerId> + '_ {
        let first = self.visits.partition_point(|visit| visit.area < area);
        self.visits[first..]
            .iter()
            .take_while(move |visit| visit.area == area)
            .map(|visit| visit.visitor)
    }

    /// The Areas that bodies went right through on the last step, too fast to be held, as sorted pairs of Area and
    /// body. Ask before any body is put elsewhere.
    pub fn crossings(&self) -> Vec<(OwnerId, OwnerId)> {
        let mut found = Vec::new();
        for slot in self.report.moved.iter().filter_map(|&id| self.slot(id)) {
            let (Some(path), Some(build)) = (self.fast_path(slot), &self.owner(slot).body) else {
                continue;
            };
            let before = self.mover(slot).map(|mover| build.hull.shifted(mover.started_at));
            self.visit_sensors(path[0].union(path[1]), |sensor| {
                let Some(area) = &self.owner(sensor).area else { return };
                let meets =
                    |part: Rect| area.figure.overlaps_box(part.shifted(-self.position_of(sensor)));
                if sensor != slot
                    && area.settings.mask & build.settings.layer != 0
                    && path.into_iter().any(meets)
                    && !before.is_some_and(meets)
                    && !self.notices(sensor, slot)
                {
                    found.push((self.id_of(sensor), self.id_of(slot)));
                }
            });
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// What a body swept on this step, sideways and then up or down, if it went further than its own size.
    pub(crate) fn fast_path(&self, slot: Slot) -> Option<[Rect; 2]> {
        let hull = self.owner(slot).body.as_ref()?.hull;
        let (from, to) = (self.mover(slot)?.started_at, self.position_of(slot));
        let bend = from.with_x(to.x);
        let legs = || [from, to].map(|end| Rect::spanning(end, bend).plus(hull));
        (to - from).abs().cmpgt(hull.size()).any().then(legs)
    }

    /// Brings the visits up to date, looking only at pairs of which one has moved or changed.
    pub(crate) fn sense(&mut self, now: &mut Vec<Visit>) {
        if self.stirred.is_empty() {
            return;
        }
        now.clear();
        now.extend(
            self.visits.iter().filter(|visit| {
                visit.slots.iter().all(|&slot| !self.places[slot as usize].stirred)
            }),
        );
        if !self.grids.sensors.is_empty() {
            for &slot in &self.stirred {
                self.find_visits(slot, now);
            }
        }
        now.sort_unstable_by_key(Visit::key);
        now.dedup_by_key(|visit| visit.key());

        let events = &mut self.report.events;
        events.extend(
            missing_from(now, &self.visits).map(|(area, visitor)| Event::Exited { area, visitor }),
        );
        events.extend(
            missing_from(&self.visits, now).map(|(area, visitor)| Event::Entered { area, visitor }),
        );
        std::mem::swap(&mut self.visits, now);
        for slot in self.stirred.drain(..) {
            self.places[slot as usize].stirred = false;
        }
    }

    /// Adds the visits in which `slot` is either party.
    fn find_visits(&self, slot: Slot, visits: &mut Vec<Visit>) {
        let (owner, position) = (self.owner(slot), self.position_of(slot));
        let mut check = |area: Slot, visitor: Slot| {
            if area != visitor && self.notices(area, visitor) {
                visits.push(Visit {
                    area: self.id_of(area),
                    visitor: self.id_of(visitor),
                    slots: [area, visitor],
                });
            }
        };
        let area = owner.area.as_ref();
        let extents = owner
            .body
            .map(|build| build.hull)
            .into_iter()
            .chain(area.map(|area| area.figure.bounds));
        if let Some(extent) = extents.reduce(Rect::union) {
            // What only touches an Area isn't in it.
            let inner = extent.shifted(position).grown(-TOLERANCE / 4.0);
            self.visit_sensors(inner, |sensor| check(sensor, slot));
        }
        if let Some(area) = area.filter(|area| area.settings.mask != 0) {
            let bounds = area.figure.bounds.shifted(position);
            self.grids.bodies.visit(bounds, |visitor| check(slot, visitor));
            self.grids.areas.visit(bounds, |visitor| check(slot, visitor));
        }
    }

    fn notices(&self, sensor: Slot, visitor: Slot) -> bool {
        let Some(area) = &self.owner(sensor).area else { return false };
        let (mask, other) = (area.settings.mask, self.owner(visitor));
        let shift = self.position_of(visitor) - self.position_of(sensor);
        let body = other.body.as_ref().filter(|build| build.settings.layer & mask != 0);
        let other_area = other.area.as_ref().filter(|other| other.settings.layer & mask != 0);
        body.is_some_and(|build| area.figure.overlaps_box(build.hull.shifted(shift)))
            || other_area.is_some_and(|other| area.figure.overlaps(&other.figure, shift))
    }

    /// Whether a box overlaps an open hazard tile, or touches one that stops it.
    pub(crate) fn touches_hazard(&self, hull: Rect, mask: u32) -> bool {
        let reach = hull.grown(2.0 * TOLERANCE);
        let mut layers = self
            .tile_layers
            .iter()
            .filter(|(_, layer)| layer.has_hazards && layer.layer & mask != 0);
        layers.any(|(_, layer)| {
            let search = layer.visit(reach, |cell, tile| {
                let probe = if tile.solidity == Solidity::Open { hull } else { reach };
                let hurts =
                    tile.hazard && tile.figure.overlaps_box(probe.shifted(-layer.corner_of(cell)));
                if hurts { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            search.is_break()
        })
    }
}

/// The pairs of `all` that `some` lacks. Both are sorted.
fn missing_from<'a>(
    some: &'a [Visit],
    all: &'a [Visit],
) -> impl Iterator<Item = (OwnerId, OwnerId)> + 'a {
    let mut some = some.iter().map(Visit::key).peekable();
    all.iter().map(Visit::key).filter(move |key| {
        while some.next_if(|other| other < key).is_some() {}
        some.peek() != Some(key)
    })
}
