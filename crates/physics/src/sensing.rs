//! What Areas hold, and who enters and leaves them.
//!
//! The pairs of an Area and something in it are kept sorted both ways round. After a step, only the owners that have
//! moved or changed are looked at: what each overlaps now is compared with its run in each list, and the differences are
//! the events. So Areas that nothing comes near cost nothing.

use std::sync::Arc;

use crate::budget::{Budget, MAX_OVERLAPS};
use crate::figure::Geometry;
use crate::limits::TOLERANCE;
use crate::memory::{bytes_of, unless_shared};
use crate::owner::Slot;
use crate::{Event, OwnerId, Rect, Space};

/// What testing one pair and sorting it costs, in the budget's units.
const PAIR_WORK: u64 = 8;
/// Up to this many changes are made in place. More are merged in.
const FEW_CHANGES: usize = 8;

type Pair = (OwnerId, OwnerId);

/// Sorted pairs.
#[derive(Clone, Debug, Default)]
struct Pairs(Arc<Vec<Pair>>);

impl Pairs {
    #[inline]
    fn partners_of(&self, owner: OwnerId) -> impl Iterator<Item = OwnerId> + Clone + '_ {
        let first = self.0.partition_point(|pair| pair.0 < owner);
        self.0[first..].iter().take_while(move |pair| pair.0 == owner).map(|pair| pair.1)
    }

    /// Both lists are sorted.
    fn change(&mut self, ended: &[Pair], begun: &[Pair]) {
        let pairs = Arc::make_mut(&mut self.0);
        if ended.len() + begun.len() <= FEW_CHANGES {
            ended.iter().for_each(|pair| _ = pairs.binary_search(pair).map(|it| pairs.remove(it)));
            begun
                .iter()
                .for_each(|pair| pairs.insert(pairs.partition_point(|it| it < pair), *pair));
        } else {
            let mut ended = ended.iter().peekable();
            pairs.retain(|pair| ended.next_if_eq(&pair).is_none());
            pairs.extend(begun);
            pairs.sort();
        }
        debug_assert!(pairs.is_sorted_by(|a, b| a < b));
    }
}

/// Who is in which Area.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    by_area: Pairs,
    by_visitor: Pairs,
}

impl Overlaps {
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        2 * unless_shared(&self.by_area.0, Some(&earlier.by_area.0), bytes_of)
    }

    /// Sorted pairs of Area and visitor.
    pub fn pairs(&self) -> &[Pair] {
        &self.by_area.0
    }
}

/// The pairs of Area and visitor that one step ends and begins.
#[derive(Debug, Default)]
pub(crate) struct OverlapChanges {
    ended: Vec<Pair>,
    begun: Vec<Pair>,
    /// What one owner overlaps now.
    found: Vec<OwnerId>,
}

impl OverlapChanges {
    /// Compares what was `found` with what an owner overlapped `before`, which is sorted, and empties `found`.
    #[inline]
    fn compare(&mut self, before: impl Iterator<Item = OwnerId>, pair: impl Fn(OwnerId) -> Pair) {
        if self.found.len() > 1 {
            self.found.sort_unstable();
            self.found.dedup();
        }
        let mut before = before.peekable();
        for &now in &self.found {
            self.ended.extend(std::iter::from_fn(|| before.next_if(|&old| old < now)).map(&pair));
            if before.next_if_eq(&now).is_none() {
                self.begun.push(pair(now));
            }
        }
        self.ended.extend(before.map(pair));
        self.found.clear();
    }

    /// A pair is listed twice if both its owners have changed.
    fn sort(&mut self) {
        for pairs in [&mut self.ended, &mut self.begun] {
            pairs.sort_unstable();
            pairs.dedup();
        }
    }
}

impl Space {
    /// The owners that were in an Area after the last step, by rising id.
    #[inline]
    pub fn held_by(&self, area: OwnerId) -> impl Iterator<Item = OwnerId> + '_ {
        self.overlaps.by_area.partners_of(area)
    }

    /// All that the Areas held after the last step, as sorted pairs of Area and visitor.
    pub fn overlaps(&self) -> &[Pair] {
        self.overlaps.pairs()
    }

    /// The Areas that bodies went right through on the last step, too fast to be held, as sorted pairs of Area and body.
    pub fn crossings(&self) -> &[Pair] {
        &self.report.crossings
    }

    /// The Areas that held an owner after the last step, by rising id.
    pub fn holding(&self, visitor: OwnerId) -> impl Iterator<Item = OwnerId> + '_ {
        self.overlaps.by_visitor.partners_of(visitor)
    }

    /// Whether a body is in an Area, or went through it on the last step, whatever that Area notices.
    pub fn is_in_area(&self, body: OwnerId, area: OwnerId) -> bool {
        let meets = || {
            let (body_slot, slot) = (self.slot(body)?, self.slot(area)?);
            let figure = &self.owner(slot).area.as_ref()?.figure;
            let mut covered =
                self.fast_path(body_slot).into_iter().flatten().chain(self.hull(body));
            Some(covered.any(|part| figure.overlaps_box(part.shifted(-self.position_of(slot)))))
        };
        meets() == Some(true)
    }

    /// `fast` are the bodies that have a [`fast_path`](Self::fast_path).
    pub(crate) fn find_crossings(&mut self, fast: &[Slot], budget: &mut Budget) {
        let mut found = std::mem::take(&mut self.report.crossings);
        for &slot in fast {
            let (Some(path), Some(config)) = (self.fast_path(slot), &self.owner(slot).body) else {
                continue;
            };
            let before = self.mover(slot).map(|mover| config.hull.shifted(mover.started_at));
            let (layer, mut work) = (config.settings.sensed_layers(), 0);
            budget.spent += self.broad_phase.areas.visit(
                path[0].union(path[1]),
                |it| it.noticed.meets(layer),
                |sensor| {
                    let Some(area) = &self.owner(sensor).area else { return };
                    let meets = |part: Rect| {
                        area.figure.overlaps_box(part.shifted(-self.position_of(sensor)))
                    };
                    if sensor != slot
                        && path.into_iter().any(meets)
                        && !before.is_some_and(meets)
                        && !self.notices(sensor, slot, &mut work)
                    {
                        found.push((self.id_of(sensor), self.id_of(slot)));
                    }
                },
            );
            budget.spent += work;
            if found.len() > MAX_OVERLAPS {
                budget.spend_all();
            }
            if !budget.charge(slot) {
                return;
            }
        }
        found.sort_unstable();
        self.report.crossings = found;
    }

    /// What a body swept on this step, sideways and then up or down, if it went further than its own size.
    #[inline]
    pub(crate) fn fast_path(&self, slot: Slot) -> Option<[Rect; 2]> {
        let hull = self.owner(slot).body.as_ref()?.hull;
        let (from, to) = (self.mover(slot)?.started_at, self.position_of(slot));
        let bend = from.with_x(to.x);
        let legs = || [from, to].map(|end| Rect::spanning(end, bend).plus(hull));
        (to - from).abs().cmpgt(hull.size()).any().then(legs)
    }

    /// Brings the overlaps up to date, unless the budget runs out first.
    pub(crate) fn sense(&mut self, changes: &mut OverlapChanges, budget: &mut Budget) {
        if self.broad_phase.areas.has(|area| !area.noticed.is_empty())
            || !self.overlaps.pairs().is_empty()
        {
            self.find_changes(changes, budget);
            if budget.is_spent() {
                *changes = OverlapChanges::default();
                return;
            }
            if !(changes.ended.is_empty() && changes.begun.is_empty()) {
                self.apply_changes(changes);
            }
        }
        self.removed.clear();
        for slot in self.dirty.drain(..) {
            self.places[slot as usize].dirty = false;
        }
    }

    fn find_changes(&self, changes: &mut OverlapChanges, budget: &mut Budget) {
        let Overlaps { by_area, by_visitor } = &self.overlaps;
        for &id in self.removed.iter().filter(|&&id| self.slot(id).is_none()) {
            changes.compare(by_area.partners_of(id), |visitor| (id, visitor));
            changes.compare(by_visitor.partners_of(id), |area| (area, id));
        }
        let mut most_held = (0, 0);
        for &slot in &self.dirty {
            let id = self.id_of(slot);
            let is_bare = self.owner(slot).proxies.is_empty();
            if budget.is_spent() || (is_bare && self.slot(id) != Some(slot)) {
                continue;
            }
            budget.spent += self.find_areas_round(slot, &mut changes.found);
            most_held = most_held.max((changes.found.len(), slot));
            changes.compare(by_visitor.partners_of(id), |area| (area, id));
            budget.spent += self.find_visitors_of(slot, &mut changes.found);
            most_held = most_held.max((changes.found.len(), slot));
            changes.compare(by_area.partners_of(id), |visitor| (id, visitor));
            if changes.begun.len() > 2 * MAX_OVERLAPS {
                budget.spend_all();
            }
            budget.charge(slot);
        }
        if !budget.is_spent() && changes.ended.len() + changes.begun.len() > 0 {
            changes.sort();
            if by_area.0.len() + changes.begun.len() - changes.ended.len() > MAX_OVERLAPS {
                budget.spend_all();
                budget.charge(most_held.1);
            }
        }
    }

    fn apply_changes(&mut self, changes: &mut OverlapChanges) {
        let events = &mut self.report.events;
        events.extend(changes.ended.iter().map(|&(area, visitor)| Event::Exited { area, visitor }));
        events
            .extend(changes.begun.iter().map(|&(area, visitor)| Event::Entered { area, visitor }));
        self.overlaps.by_area.change(&changes.ended, &changes.begun);
        changes.ended.iter_mut().chain(&mut changes.begun).for_each(|it| *it = (it.1, it.0));
        changes.sort();
        self.overlaps.by_visitor.change(&changes.ended, &changes.begun);
        changes.ended.clear();
        changes.begun.clear();
    }

    /// Lists the Areas that notice an owner. Returns the work that it took.
    #[inline]
    fn find_areas_round(&self, slot: Slot, found: &mut Vec<OwnerId>) -> u64 {
        let owner = self.owner(slot);
        let body = owner.body.as_ref().map(|config| (config.hull, config.settings.sensed_layers()));
        let area =
            owner.area.as_deref().map(|area| (area.figure.bounds, area.settings.sensed_layers()));
        let both = body.into_iter().chain(area).reduce(|a, b| (a.0.union(b.0), a.1.union(b.1)));
        let Some((extent, layers)) = both else { return 0 };
        // What only touches an Area isn't in it.
        let (inner, mut work) = (extent.shifted(self.position_of(slot)).grown(-TOLERANCE / 4.0), 0);
        let looked_at = self.broad_phase.areas.visit(
            inner,
            |area| area.noticed.meets(layers),
            |area| {
                if self.notices(area, slot, &mut work) {
                    found.push(self.id_of(area));
                }
            },
        );
        looked_at + work
    }

    /// Lists what an owner's Area notices, some of it twice. Returns the work that it took.
    #[inline]
    fn find_visitors_of(&self, slot: Slot, found: &mut Vec<OwnerId>) -> u64 {
        let Some(area) =
            self.owner(slot).area.as_ref().filter(|it| !it.settings.noticed().is_empty())
        else {
            return 0;
        };
        let (bounds, mask) =
            (area.figure.bounds.shifted(self.position_of(slot)), area.settings.noticed());
        let mut work = 0;
        let mut check = |visitor| {
            if self.notices(slot, visitor, &mut work) {
                found.push(self.id_of(visitor));
            }
        };
        let bodies = self.broad_phase.bodies.visit(
            bounds,
            |body| body.sensed_layers().meets(mask),
            &mut check,
        );
        bodies
            + self.broad_phase.areas.visit(bounds, |other| other.layers.meets(mask), check)
            + work
    }

    fn notices(&self, sensor: Slot, visitor: Slot, work: &mut u64) -> bool {
        let Some(area) = self.owner(sensor).area.as_ref().filter(|_| sensor != visitor) else {
            return false;
        };
        let (mask, other) = (area.settings.noticed(), self.owner(visitor));
        let shift = self.position_of(visitor) - self.position_of(sensor);
        let body = other.body.as_ref().filter(|config| config.settings.sensed_layers().meets(mask));
        let other_area =
            other.area.as_ref().filter(|other| other.settings.sensed_layers().meets(mask));
        let parts = |figure: &Geometry| figure.parts.len() as u64;
        *work += PAIR_WORK + parts(&area.figure) * other_area.map_or(1, |it| parts(&it.figure)) / 4;
        body.is_some_and(|config| area.figure.overlaps_box(config.hull.shifted(shift)))
            || other_area.is_some_and(|other| area.figure.overlaps(&other.figure, shift))
    }
}
