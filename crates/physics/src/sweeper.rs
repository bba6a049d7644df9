//! Swept moves of one body's box: along floors, up steps, down to what is under it.

use glam::DVec2;
use smallvec::SmallVec;

use crate::limits::{DOWN, MAX_FACTOR, TOLERANCE, UP};
use crate::mover::Mover;
use crate::nearby::{Hit, LEG, Nearby, SweptBox};
use crate::obstacle::{ObstacleSource, SHALLOW, Sides};
use crate::owner::{BodyConfig, Slot};
use crate::{Rect, Space};

/// Near slopes a walk is cut into strides this long, so that it follows the ground at any speed.
const STRIDE: f64 = 4.0;
/// Past this many, strides grow.
const MAX_STRIDES: f64 = 1024.0;
/// Bounds a stride's passes from one piece of a slope to the next, which Max Slides doesn't count.
const MAX_JOINS: u32 = 256;

/// All that is under a body's feet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// Of the flattest surface.
    pub normal: DVec2,
    pub friction: f64,
    pub only_one_way: bool,
    /// The owner of the surface that is most under the body.
    pub carrier: Option<Slot>,
}

/// What ended a walk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub hit: Hit,
    /// How much of the walk was left.
    pub rest: f64,
}

/// A body on its way. Nothing is stored until the caller takes `at` back to the space.
pub(crate) struct Sweeper<'a> {
    pub space: &'a Space,
    pub near: &'a mut Nearby,
    pub config: &'a BodyConfig,
    pub at: DVec2,
}

impl Space {
    /// `None` if the slot has no body.
    pub(crate) fn sweeper<'a>(&'a self, slot: Slot, near: &'a mut Nearby) -> Option<Sweeper<'a>> {
        let mut sweeper = self.resume_sweeper(slot, near)?;
        sweeper.look_again(self.mover(slot)?);
        Some(sweeper)
    }

    /// For when `near` was last used for this body, and nothing else has moved since.
    pub(crate) fn resume_sweeper<'a>(
        &'a self,
        slot: Slot,
        near: &'a mut Nearby,
    ) -> Option<Sweeper<'a>> {
        Some(Sweeper {
            space: self,
            near,
            config: self.owner(slot).body.as_ref()?,
            at: self.position_of(slot),
        })
    }
}

impl Sweeper<'_> {
    /// Needed after a change to what stops the body.
    pub fn look_again(&mut self, mover: &Mover) {
        self.near.begin(SweptBox::body(mover, self.config, self.space.owner(mover.slot).filter));
    }

    pub fn hull(&self) -> Rect {
        self.config.hull.shifted(self.at)
    }

    /// Gathers what is at the feet.
    #[inline(always)]
    fn look_here(&mut self) {
        self.near.cover(self.space, Rect { min: self.at, max: self.at });
    }

    /// Gathers what lies between the feet and `offset` from them.
    pub fn cover(&mut self, offset: DVec2) {
        self.near.cover(self.space, Rect::spanning(self.at, self.at + offset));
    }

    #[inline(always)]
    pub fn is_inside_something(&mut self) -> bool {
        self.look_here();
        self.near.obstacles.iter().any(|obstacle| self.near.is_inside(obstacle, self.at))
    }

    pub fn cast(&mut self, direction: DVec2, length: f64) -> Option<Hit> {
        self.near.cast(self.space, self.at, direction, length)
    }

    /// Moves straight, as far as it can.
    pub fn sweep(&mut self, direction: DVec2, length: f64) -> Option<Hit> {
        let hit = self.cast(direction, length);
        if !self.near.budget.is_spent() {
            self.at = hit.map_or(self.at + direction * length, |hit| hit.at);
        }
        hit
    }

    /// Moves down onto a floor, if there is one within `reach`.
    pub fn snap(&mut self, reach: f64) -> Option<Hit> {
        let hit = self.cast(DOWN, reach).filter(|hit| self.config.is_floor(hit.normal))?;
        self.at = hit.at;
        Some(hit)
    }

    /// Makes a whole move with no sweep, if all that it meets is air or, when `floored`, a level floor that goes on.
    /// Most moves are such. It ends where the sweeps would have, to the bit, and says whether it was made.
    #[inline]
    pub fn move_without_sweep(&mut self, motion: DVec2, floored: bool) -> bool {
        let (from, snap_length) = (self.at, self.config.settings.floor_snap_length);
        let ahead = if floored { motion.with_y(snap_length) } else { motion };
        let region = Rect::spanning(from, from + ahead);
        let (path, x) = (region.grown(SHALLOW), from.x + motion.x);
        let mut is_plain = self.near.covers(region) & (ahead.abs().max_element() <= LEG);
        let mut is_held = false;
        for it in &self.near.obstacles {
            let is_floor = floored & it.is_level_with(from);
            let is_underground = floored & (it.bounds.min.y > from.y + SHALLOW);
            is_plain &= it.is_box() & (is_floor | is_underground | !it.bounds.meets(path));
            is_held |= is_floor & it.spans(x);
        }
        is_plain &= !floored | (is_held & (motion.y <= snap_length));
        if is_plain {
            self.at = if floored { from.with_x(x) } else { from + motion };
        }
        is_plain
    }

    /// Goes `dx` sideways, climbing slopes. A `floored` body also takes steps and follows slopes down.
    pub fn walk(&mut self, dx: f64, mut floored: bool) -> Option<Wall> {
        let (sign, mut rest) = (dx.signum(), dx.abs());
        let snap_length = self.config.settings.floor_snap_length;
        while rest > 0.0 && !self.near.budget.is_spent() {
            let mut length = rest.min(LEG);
            self.cover(DVec2::new(sign * length, if floored { snap_length.min(LEG) } else { 0.0 }));
            let on_slopes = self.near.has_slopes();
            if on_slopes {
                length = length.min(STRIDE.max(dx.abs() / MAX_STRIDES));
            }
            rest -= length;
            let level = self.at.y;
            let wall = self.stride(sign, length, floored);
            if floored && on_slopes {
                floored = self.snap(snap_length + (level - self.at.y).max(0.0)).is_some();
            }
            if let Some(wall) = wall {
                return Some(Wall { rest: wall.rest + rest, ..wall });
            }
        }
        None
    }

    fn stride(&mut self, sign: f64, length: f64, floored: bool) -> Option<Wall> {
        let (ahead, goal) = (DVec2::new(sign, 0.0), self.at.x + sign * length);
        let rest_from = |at: DVec2| ((goal - at.x) * sign).max(0.0);
        let mut slides = self.config.settings.max_slides;
        let mut last_slope = DVec2::ZERO;
        let mut met = self.sweep(ahead, length);
        for _ in 0..MAX_JOINS {
            let hit = met?;
            let wall = Wall { hit, rest: rest_from(self.at) };
            let is_slope = self.config.is_floor(hit.normal);
            if !(is_slope && hit.normal.abs_diff_eq(last_slope, TOLERANCE)) {
                let Some(left) = slides.checked_sub(1) else { return Some(wall) };
                slides = left;
            }
            met = None;
            if is_slope {
                last_slope = hit.normal;
                // Stopping at the slope's top leaves room for a low ceiling over it.
                let uphill = hit.normal.perp() * sign;
                let to_top =
                    if uphill.y < 0.0 { (hit.top - self.at.y) / uphill.y } else { f64::MAX };
                let climb = (wall.rest / uphill.x.abs()).min(to_top).max(0.0);
                met = self.sweep(uphill, climb);
                if (self.at.y - hit.top).abs() <= TOLERANCE && climb > 0.0 {
                    (self.at.y, met) = (hit.top, None);
                }
            } else if !(floored && self.step_up(sign, wall.rest)) {
                return Some(wall);
            }
            if met.is_none() && rest_from(self.at) > TOLERANCE * TOLERANCE {
                met = self.sweep(ahead, rest_from(self.at));
            }
        }
        None
    }

    /// Tries to get on top of what is in the way, going up to `length` on.
    pub fn step_up(&mut self, sign: f64, length: f64) -> bool {
        let start = self.at;
        if self.config.settings.step_height == 0.0 {
            return false;
        }
        self.sweep(UP, self.config.settings.step_height);
        // Far enough onto the step to stand on it, and no further than a stride, so that none is skipped.
        self.sweep(DVec2::new(sign, 0.0), length.clamp(2.0 * SHALLOW, STRIDE));
        let advanced = (self.at.x - start.x) * sign > SHALLOW;
        let stands = advanced
            && self
                .sweep(DOWN, start.y - self.at.y)
                .is_none_or(|hit| self.config.is_floor(hit.normal));
        if !stands {
            self.at = start;
        }
        stands
    }

    /// Goes `dy` up or down, sliding along steep faces unless `stops_at` one. Returns what ended the move.
    pub fn fall(&mut self, dy: f64, stops_at: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let vertical = if dy < 0.0 { UP } else { DOWN };
        let (mut direction, mut length) = (vertical, dy.abs());
        for _ in 0..=self.config.settings.max_slides.max(1) {
            let hit = self.sweep(direction, length)?;
            if -hit.normal.dot(vertical) >= self.config.floor_cos || stops_at(&hit) {
                return Some(hit);
            }
            if hit.normal.x * direction.x < 0.0 {
                // Wedged between two steep faces, which hold it as a floor or ceiling would.
                return Some(Hit { normal: -vertical, ..hit });
            }
            let along = hit.normal.perp() * (hit.normal.x * vertical.y).signum();
            length = ((length - hit.distance) * along.dot(direction)).max(0.0);
            direction = along;
        }
        None
    }

    pub fn footing(&mut self) -> Option<Footing> {
        self.footing_favouring(|_| false)
    }

    /// Whether `carrier` has a floor under the feet.
    pub fn has_floor_on(&mut self, carrier: Option<Slot>) -> bool {
        self.look_here();
        let mut found = false;
        self.near.for_each_underfoot(self.at, |obstacle, normal| {
            found |=
                Some(obstacle.surface.source.slot()) == carrier && self.config.is_floor(normal);
        });
        found
    }

    /// The carrier of the [`footing_favouring`](Self::footing_favouring).
    #[inline]
    pub fn carrier(&mut self, favoured: impl Fn(Option<Slot>) -> bool) -> Option<Slot> {
        // Mostly a level floor is under the feet, and it is the favoured one or all that is near.
        let obstacles = &self.near.obstacles;
        let floor = obstacles.iter().find(|it| it.is_level_with(self.at) & it.spans(self.at.x));
        if let Some(slot) = floor.map(|it| it.surface.source.slot())
            && (favoured(Some(slot)) || obstacles.iter().all(|it| it.surface.source.slot() == slot))
            && self.near.covers(Rect { min: self.at, max: self.at })
        {
            return Some(slot);
        }
        self.footing_favouring(favoured)?.carrier
    }

    /// A carrier that is `favoured` wins, however little of it is under the body.
    pub fn footing_favouring(
        &mut self,
        favoured: impl Fn(Option<Slot>) -> bool,
    ) -> Option<Footing> {
        self.look_here();
        let mut footing =
            Footing { normal: DOWN, friction: 1.0, only_one_way: true, carrier: None };
        let mut rough: SmallVec<[(f64, ObstacleSource); 4]> = SmallVec::new();
        let mut best_claim = None;
        self.near.for_each_underfoot(self.at, |obstacle, normal| {
            let (surface, bounds) = (obstacle.surface, obstacle.bounds);
            if (normal.y, normal.x) < (footing.normal.y, footing.normal.x) {
                footing.normal = normal;
            }
            footing.only_one_way &= surface.sides == Sides::Top;
            if surface.material.friction != 1.0 {
                rough.push((surface.material.friction, surface.source));
            }
            let slot = Some(surface.source.slot());
            let under = (self.at.x - bounds.min.x).min(bounds.max.x - self.at.x);
            let claim = Some((
                favoured(slot),
                under,
                bounds.min.x,
                !surface.source.is_tile(),
                self.space.id_of(surface.source.slot()),
            ));
            if claim > best_claim {
                (best_claim, footing.carrier) = (claim, slot);
            }
        });
        if !rough.is_empty() {
            footing.friction = joint_friction(&mut rough);
        }
        best_claim.map(|_| footing)
    }
}

/// The product, counting each Collider and each run of like tiles once.
fn joint_friction(surfaces: &mut [(f64, ObstacleSource)]) -> f64 {
    surfaces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let one_surface = |a: &(f64, ObstacleSource), b: &(f64, ObstacleSource)| match (a.1, b.1) {
        (
            ObstacleSource::Tile { slot, layer, column },
            ObstacleSource::Tile { slot: next_slot, layer: next_layer, column: next },
        ) => (a.0, slot, layer) == (b.0, next_slot, next_layer) && next - column <= 1,
        _ => a == b,
    };
    surfaces.chunk_by(one_surface).fold(1.0, |product, run| (product * run[0].0).min(MAX_FACTOR))
}
