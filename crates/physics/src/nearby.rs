//! The obstacles around one body, gathered once and swept against many times.

use std::ops::ControlFlow;

use glam::DVec2;

use crate::figure::{Figure, Part, Plane};
use crate::ladder::Ladder;
use crate::limits::{DOWN, TOLERANCE, UP};
use crate::mover::Mover;
use crate::obstacle::{Contact, Obstacle, SHALLOW, Sides, Source, Surface};
use crate::owner::{Build, Shaped, Slot};
use crate::{Collider, Material, Rect, Solidity, Space};

/// Only a body that covers a whole map reaches this.
const MAX_OBSTACLES: usize = 1 << 16;
/// A long sweep looks this far ahead at a time, so that it pays only for the way that it really goes.
pub(crate) const LEG: f64 = 128.0;

/// Who the obstacles are for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject {
    pub slot: Option<Slot>,
    pub hull: Rect,
    pub layer: u32,
    pub mask: u32,
    pub floor_cos: f64,
    pub pinned: Option<DVec2>,
    pub dropping_from: Option<DVec2>,
    /// A ray sees bodies that have no Collider too.
    pub is_ray: bool,
}

impl Subject {
    pub fn body(mover: &Mover, build: &Build) -> Self {
        Self {
            slot: Some(mover.slot),
            hull: build.hull,
            layer: build.settings.layer,
            mask: build.settings.mask,
            floor_cos: build.floor_cos,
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

#[derive(Debug, Default)]
pub(crate) struct Nearby {
    pub platforms: Platforms,
    /// What this ladder leads through is no obstacle.
    ladder: Option<Ladder>,
    subject: Subject,
    /// The obstacles are complete for feet in this region.
    covered: Option<Rect>,
    pub obstacles: Vec<Obstacle>,
    pub planes: Vec<Plane>,
}

impl Nearby {
    /// Forgets what was gathered. Needed whenever anything but the subject has moved.
    pub fn begin(&mut self, subject: Subject) {
        (self.subject, self.covered) = (subject, None);
    }

    pub fn lead_through(&mut self, ladder: Option<Ladder>) {
        (self.ladder, self.covered) = (ladder, None);
    }

    pub fn slot(&self) -> Option<Slot> {
        self.subject.slot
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
            self.gather(space, region.grown(1.0));
        }
    }

    /// Gathers one platform alone, for feet in `region`.
    pub fn gather_platform(&mut self, space: &Space, slot: Slot, region: Rect) {
        self.covered = None;
        self.obstacles.clear();
        self.planes.clear();
        let reach = region.grown(2.0 * SHALLOW).plus(self.subject.hull);
        self.add_collider(space, slot, Source::Fixed(slot), reach);
        self.add_ladder_top(space, slot);
        self.leave_out_dropped_through();
    }

    #[inline(never)]
    fn gather(&mut self, space: &Space, region: Rect) {
        self.covered = Some(region);
        self.obstacles.clear();
        self.planes.clear();
        let region = region.grown(2.0 * SHALLOW);
        let reach = region.plus(self.subject.hull);
        self.gather_tiles(space, reach);
        let platforms = self.platforms;
        let counts =
            |slot: Slot| platforms == Platforms::Solid || !space.places[slot as usize].passing;
        space.grids.colliders.visit(reach, |slot| {
            if space.solid_bounds(slot).meets(reach) && counts(slot) {
                self.add_collider(space, slot, Source::Fixed(slot), reach);
            }
        });
        space.grids.ladders.visit(reach, |slot| {
            if counts(slot) {
                self.add_ladder_top(space, slot);
            }
        });
        if space.solid_bodies > 0 || self.subject.is_ray {
            self.gather_bodies(space, region);
        }
        self.leave_out_dropped_through();
        if let Some(ladder) = &self.ladder {
            ladder.clear_the_way(&mut self.obstacles, self.subject.hull);
        }
    }

    #[inline(always)]
    fn leave_out_dropped_through(&mut self) {
        if let Some(from) = self.subject.dropping_from {
            let planes = &self.planes;
            self.obstacles.retain(|it| {
                it.surface.sides != Sides::Top || it.depth(from, planes).distance < -SHALLOW
            });
        }
    }

    fn gather_tiles(&mut self, space: &Space, reach: Rect) {
        for (index, (_, layer)) in (0..).zip(&space.tile_layers) {
            if layer.layer & self.subject.mask == 0 {
                continue;
            }
            let _ = layer.visit(reach, |cell, tile| {
                let (source, corner) = (Source::Tile(index, cell.x), layer.corner_of(cell));
                let surface = |sides| Surface { source, sides, material: tile.material };
                match tile.solidity {
                    Solidity::Solid => {
                        self.add_figure(&tile.figure, corner, surface(Sides::All), reach)
                    }
                    Solidity::OneWay => {
                        self.add_figure(&tile.figure, corner, surface(Sides::Top), reach)
                    }
                    Solidity::Open if tile.ladder && layer.is_ladder_top(cell) => {
                        self.add_top_rung(
                            Rect { min: corner, max: layer.corner_of(cell + 1) },
                            source,
                        );
                    }
                    Solidity::Open => {}
                }
                if self.obstacles.len() < MAX_OBSTACLES {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        }
    }

    fn add_ladder_top(&mut self, space: &Space, slot: Slot) {
        if let Some(bounds) = space.ladder_bounds(slot).filter(|_| Some(slot) != self.subject.slot)
        {
            self.add_top_rung(bounds, Source::Fixed(slot));
        }
    }

    /// The top of a ladder is a One Way floor.
    fn add_top_rung(&mut self, ladder: Rect, source: Source) {
        if !self.subject.is_ray {
            let rung =
                Part::upright(Rect { min: ladder.min, max: ladder.max.with_y(ladder.min.y) });
            self.add_part(
                &rung,
                DVec2::ZERO,
                Surface { source, sides: Sides::Top, material: Material::default() },
            );
        }
    }

    fn gather_bodies(&mut self, space: &Space, region: Rect) {
        let own = self
            .subject
            .slot
            .filter(|_| !self.subject.is_ray)
            .and_then(|slot| space.owner(slot).collider.as_ref());
        let reach = region
            .plus(own.map_or(self.subject.hull, |own| own.figure.bounds.union(self.subject.hull)));
        space.grids.bodies.visit(reach, |slot| {
            if (Some(slot) != self.subject.slot) & space.solid_bounds(slot).meets(reach) {
                self.add_body(space, slot, own, reach);
            }
        });
    }

    #[inline(never)]
    fn add_body(&mut self, space: &Space, slot: Slot, own: Option<&Shaped<Collider>>, reach: Rect) {
        let Some(other) = &space.owner(slot).body else { return };
        let known = self.obstacles.len();
        self.add_collider(space, slot, Source::Body(slot), reach);
        let hull = other.hull.shifted(space.position_of(slot));
        if !hull.meets(reach) {
            return;
        }
        if self.subject.is_ray && other.settings.layer & self.subject.mask != 0 {
            let surface = Surface {
                source: Source::Body(slot),
                sides: Sides::All,
                material: Material::default(),
            };
            self.add_part(&Part::upright(hull), DVec2::ZERO, surface);
        } else if let Some(own) =
            own.filter(|own| own.settings.stops(other.settings.layer, other.settings.mask))
        {
            self.add_in_turn(own, slot, hull, known);
        }
    }

    /// A body that the subject's Collider would stop, stops the subject. Its own obstacles start at `known`.
    fn add_in_turn(&mut self, own: &Shaped<Collider>, other: Slot, hull: Rect, known: usize) {
        let sides = if own.settings.one_way { Sides::Bottom } else { Sides::All };
        let surface = Surface { source: Source::Body(other), sides, material: Material::default() };
        for part in &own.figure.parts {
            let bounds = part.bounds.plus(hull.negated()).negated();
            let covers = |it: &Obstacle| {
                it.is_box() && it.surface.sides == Sides::All && it.bounds.contains(bounds)
            };
            if !self.obstacles.get(known).is_some_and(covers) {
                self.obstacles.push(Obstacle::against_own(part, hull, surface, &mut self.planes));
            }
        }
    }

    fn add_collider(&mut self, space: &Space, slot: Slot, source: Source, reach: Rect) {
        let Some(Shaped { settings, figure }) = &space.owner(slot).collider else { return };
        if Some(slot) != self.subject.slot && settings.stops(self.subject.layer, self.subject.mask)
        {
            let sides = if settings.one_way { Sides::Top } else { Sides::All };
            self.add_figure(
                figure,
                space.position_of(slot),
                Surface { source, sides, material: settings.material },
                reach,
            );
        }
    }

    #[inline(always)]
    fn add_figure(&mut self, figure: &Figure, origin: DVec2, surface: Surface, reach: Rect) {
        for part in figure.parts.iter().filter(|part| part.bounds.shifted(origin).meets(reach)) {
            self.add_part(part, origin, surface);
        }
    }

    #[inline(always)]
    fn add_part(&mut self, part: &Part, origin: DVec2, surface: Surface) {
        self.obstacles.push(Obstacle::new(
            part,
            origin,
            self.subject.hull,
            surface,
            &mut self.planes,
        ));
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
            Sides::Top => -contact.normal.y >= self.subject.floor_cos,
            Sides::Bottom => contact.normal.y >= self.subject.floor_cos,
        };
        (stops && contact.distance <= length + TOLERANCE).then_some(contact)
    }

    #[inline(always)]
    pub fn is_inside(&self, obstacle: &Obstacle, point: DVec2) -> bool {
        obstacle.bounds.grown(-SHALLOW).meets(Rect { min: point, max: point })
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
        if self.obstacles.iter().all(|it| it.is_level_with(feet)) {
            self.obstacles.iter().filter(|it| it.spans(feet.x)).for_each(|it| visit(it, UP));
        } else {
            self.contacts(feet, DOWN, 0.0).for_each(|(it, contact)| visit(it, contact.normal));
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
            // Ties go by geometry, because the obstacles' order means nothing.
            let key = |(it, contact): &(&Obstacle, Contact)| {
                (
                    contact.distance,
                    contact.normal.y,
                    contact.normal.x,
                    it.bounds.min.y,
                    -it.surface.material.bounce,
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
