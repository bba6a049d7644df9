//! The obstacles around one body, gathered once and swept against many times.

mod gather;

use glam::DVec2;

use crate::budget::Budget;
use crate::figure::Plane;
use crate::filter::BodyFilter;
use crate::ladder::Ladder;
use crate::limits::{DOWN, TOLERANCE, UP};
use crate::mover::Mover;
use crate::obstacle::{Contact, Obstacle, SHALLOW, Sides, Surface};
use crate::owner::{BodyConfig, Slot};
use crate::{Rect, Space};

/// A long sweep looks this far ahead at a time, so that it pays only for the way that it really goes.
pub(crate) const LEG: f64 = 128.0;

/// Obstacles are gathered this much further out than was asked, which mostly saves gathering again.
pub(crate) const MARGIN: f64 = 1.0;

/// Who the obstacles are for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SweptBox {
    pub slot: Option<Slot>,
    pub hull: Rect,
    pub filter: BodyFilter,
    pub floor_cos: f64,
    pub pinned: Option<DVec2>,
    pub dropping_from: Option<DVec2>,
    /// A ray sees bodies that have no Collider too.
    pub is_ray: bool,
}

impl SweptBox {
    pub fn body(mover: &Mover, config: &BodyConfig, filter: BodyFilter) -> Self {
        Self {
            slot: Some(mover.slot),
            hull: config.hull,
            filter,
            floor_cos: config.floor_cos,
            pinned: mover.pinned,
            dropping_from: mover.dropping_from,
            is_ray: false,
        }
    }
}

/// The nearest obstacle on a sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub distance: f64,
    pub normal: DVec2,
    /// The way that the sweep went.
    pub heading: DVec2,
    /// Where the feet stop.
    pub at: DVec2,
    /// The y at which the feet would be over the obstacle.
    pub top: f64,
    pub surface: Surface,
}

/// Whether platforms in the middle of their move are obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Platforms {
    #[default]
    Solid,
    Ignored,
}

/// How tiles become obstacles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tiles {
    OneByOne,
    /// Like tiles that fill their cells along a row are one. A sweep can't use these, since it breaks ties by tile.
    InRuns,
}

#[derive(Debug, Default)]
pub(crate) struct Nearby {
    pub platforms: Platforms,
    pub budget: Budget,
    pub sweeps_only: bool,
    /// What this ladder leads through is no obstacle.
    ladder: Option<Ladder>,
    subject: SweptBox,
    /// The obstacles are complete for feet in this region.
    covered: Option<Rect>,
    pub obstacles: Vec<Obstacle>,
    pub planes: Vec<Plane>,
}

impl Nearby {
    /// Forgets what was gathered. Needed whenever anything but the subject has moved.
    pub fn begin(&mut self, subject: SweptBox) {
        (self.subject, self.covered) = (subject, None);
    }

    pub fn lead_through(&mut self, ladder: Option<Ladder>) {
        (self.ladder, self.covered) = (ladder, None);
    }

    /// The obstacles, for a caller that takes some out. The next sweep gathers afresh.
    pub fn use_up(&mut self) -> &mut Vec<Obstacle> {
        self.covered = None;
        &mut self.obstacles
    }

    pub fn slot(&self) -> Option<Slot> {
        self.subject.slot
    }

    pub fn is_buried(&self) -> bool {
        self.subject.filter.is_buried
    }

    pub fn has_slopes(&self) -> bool {
        !self.obstacles.iter().all(Obstacle::is_box)
    }

    pub fn covers(&self, region: Rect) -> bool {
        self.covered.is_some_and(|covered| covered.contains(region))
    }

    /// Makes sure that the obstacles are complete for feet in `region`.
    #[inline]
    pub fn cover(&mut self, space: &Space, region: Rect) {
        if !self.covers(region) {
            self.gather(space, region.grown(MARGIN));
        }
        // Whoever asks goes on to look at them all.
        self.budget.spent += self.obstacles.len() as u64;
    }

    /// Where a move of `length` along the unit `direction` meets one obstacle. Ending within the tolerance is meeting.
    #[inline(always)]
    fn contact(
        &self,
        obstacle: &Obstacle,
        from: DVec2,
        direction: DVec2,
        length: f64,
    ) -> Option<Contact> {
        if let Some(normal) = self.subject.pinned
            && obstacle.surface.source.body().is_none()
            && self.is_inside(obstacle, from)
        {
            return (normal.dot(direction) < 0.0).then_some(Contact { distance: 0.0, normal });
        }
        let contact = (obstacle.straight_ahead(from, direction))
            .or_else(|| obstacle.cast(from, direction, &self.planes))?;
        let stops = match obstacle.surface.sides {
            Sides::All => true,
            Sides::Top => {
                -contact.normal.y >= self.subject.floor_cos
                    && !(obstacle.is_one_way_slope()
                        && self.is_under_slope(obstacle, from + direction * contact.distance))
            }
            Sides::Bottom => contact.normal.y >= self.subject.floor_cos,
        };
        (stops && contact.distance <= length + TOLERANCE).then_some(contact)
    }

    /// Whether feet on one piece of a One Way slope are sunk in the next piece up. The join is then no ledge.
    #[inline(never)]
    fn is_under_slope(&self, piece: &Obstacle, feet: DVec2) -> bool {
        self.obstacles.iter().any(|next| {
            next.continues_slope(piece, self.subject.hull)
                && next.depth(feet, &self.planes).distance > SHALLOW
        })
    }

    #[inline(always)]
    pub fn is_inside(&self, obstacle: &Obstacle, point: DVec2) -> bool {
        obstacle.bounds.grown(-SHALLOW).holds(point)
            && obstacle.surface.sides == Sides::All
            && obstacle.depth(point, &self.planes).distance > SHALLOW
    }

    /// The gathered obstacles that a move meets, each as if it were alone.
    pub fn contacts(
        &self,
        from: DVec2,
        direction: DVec2,
        length: f64,
    ) -> impl Iterator<Item = (&Obstacle, Contact)> {
        let path = Rect::spanning(from, from + direction * length).grown(SHALLOW);
        let in_reach = (self.obstacles.iter())
            .filter(move |it| it.bounds.meets(path) & !it.is_passed_by(from, direction));
        in_reach.filter_map(move |it| Some((it, self.contact(it, from, direction, length)?)))
    }

    /// The [`contacts`](Self::contacts) of a move down of no length, each with its normal.
    #[inline(always)]
    pub fn for_each_underfoot(&self, feet: DVec2, mut visit: impl FnMut(&Obstacle, DVec2)) {
        let path = Rect { min: feet, max: feet }.grown(SHALLOW);
        for it in &self.obstacles {
            let normal = if it.is_level_with(feet) {
                it.spans(feet.x).then_some(UP)
            } else if it.bounds.meets(path) & !it.is_passed_by(feet, DOWN) {
                self.contact(it, feet, DOWN, 0.0).map(|contact| contact.normal)
            } else {
                None
            };
            normal.into_iter().for_each(|normal| visit(it, normal));
        }
    }

    /// The first thing that a move meets.
    pub fn cast(
        &mut self,
        space: &Space,
        from: DVec2,
        direction: DVec2,
        length: f64,
    ) -> Option<Hit> {
        let mut gone = 0.0;
        loop {
            let (start, leg) = (from + direction * gone, (length - gone).min(LEG));
            self.cover(space, Rect::spanning(start, start + direction * leg));
            if self.budget.is_spent() {
                return None;
            }
            // Ties go by geometry, because the obstacles' order means nothing.
            let key = |(it, contact): &(&Obstacle, Contact)| {
                (
                    contact.distance,
                    contact.normal.y,
                    contact.normal.x,
                    it.bounds.min.y,
                    -it.surface.material.bounce,
                    [it.bounds.min.x, it.bounds.max.x, it.bounds.max.y],
                )
            };
            let nearest = self
                .contacts(start, direction, leg)
                .reduce(|a, b| if key(&b) < key(&a) { b } else { a });
            if let Some((obstacle, Contact { distance, normal })) = nearest {
                let at = obstacle.flush(start + direction * distance, normal);
                let top = obstacle.bounds.min.y;
                return Some(Hit {
                    distance: gone + distance,
                    normal,
                    heading: direction,
                    at,
                    top,
                    surface: obstacle.surface,
                });
            }
            gone += LEG;
            if gone >= length {
                return None;
            }
        }
    }
}
