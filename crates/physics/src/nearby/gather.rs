//! Making obstacles of the tiles, Colliders, ladders and bodies in a region.

use std::ops::ControlFlow;

use glam::DVec2;

use super::{Nearby, Platforms, Tiles};
use crate::figure::{Geometry, Part};
use crate::filter::BodyFilter;
use crate::obstacle::{Obstacle, ObstacleSource, SHALLOW, Sides, Surface};
use crate::owner::{Shaped, Slot};
use crate::{Collider, Material, Rect, Space};

/// Only a body that covers a whole map reaches this.
const MAX_OBSTACLES: usize = 1 << 16;
/// Bounds the memory where many maps or outlines lie on each other.
const MAX_OBSTACLES_IN_ALL: usize = 1 << 20;

/// What making one obstacle costs, in the budget's units.
const OBSTACLE_WORK: u64 = 2;

impl Nearby {
    /// Gathers one platform alone, for feet in `region`.
    pub fn gather_platform(&mut self, space: &Space, slot: Slot, region: Rect) {
        self.covered = None;
        self.obstacles.clear();
        self.planes.clear();
        let reach = region.grown(2.0 * SHALLOW).plus(self.subject.hull);
        self.add_collider(space, slot, ObstacleSource::Fixed(slot), reach);
        self.add_ladder_top(space, slot);
        self.add_tiles(space, slot, reach, Tiles::OneByOne);
        self.budget.spent += OBSTACLE_WORK * self.obstacles.len() as u64;
        self.leave_out_dropped_through();
    }

    /// Gathers everything, for feet in just this `region`.
    #[inline(never)]
    pub fn gather(&mut self, space: &Space, region: Rect) {
        self.gather_fixed(space, region, Tiles::OneByOne);
        self.covered = Some(region);
        if space.solid_bodies > 0 || self.subject.is_ray {
            let known = self.obstacles.len();
            self.budget.spent += self.gather_bodies(space, region.grown(2.0 * SHALLOW));
            self.budget.spent += OBSTACLE_WORK * (self.obstacles.len() - known) as u64;
        }
        self.leave_out_dropped_through();
        if let Some(ladder) = &self.ladder {
            ladder.clear_the_way(&mut self.obstacles, self.subject.hull);
        }
    }

    /// Gathers all but bodies, for feet in `region`.
    #[inline]
    pub fn gather_fixed(&mut self, space: &Space, region: Rect, tiles: Tiles) {
        self.covered = None;
        self.obstacles.clear();
        self.planes.clear();
        let region = region.grown(2.0 * SHALLOW);
        let reach = region.plus(self.subject.hull);
        let (platforms, filter, broad_phase) =
            (self.platforms, self.subject.filter, &space.broad_phase);
        let counts =
            |slot: Slot| platforms == Platforms::Solid || !space.places[slot as usize].passing;
        let mut work = broad_phase.tiles.visit(
            reach,
            |it| it.layers & filter.mask != 0,
            |slot| {
                if counts(slot) {
                    self.add_tiles(space, slot, reach, tiles);
                }
            },
        );
        work += broad_phase.colliders.visit(
            reach,
            |collider| collider.stops(&filter),
            |slot| {
                if counts(slot) {
                    self.add_collider(space, slot, ObstacleSource::Fixed(slot), reach);
                }
            },
        );
        work += broad_phase.ladders.visit(
            reach,
            |()| true,
            |slot| {
                if counts(slot) {
                    self.add_ladder_top(space, slot);
                }
            },
        );
        self.budget.spent += work + OBSTACLE_WORK * self.obstacles.len() as u64;
    }

    #[inline(always)]
    fn leave_out_dropped_through(&mut self) {
        if let Some(from) = self.subject.dropping_from {
            self.leave_out_floors_at(from);
        }
    }

    /// Takes out the One Way surfaces that feet at `from` stand on, with the pieces of slope that lead up to those.
    #[cold]
    fn leave_out_floors_at(&mut self, from: DVec2) {
        let (planes, hull) = (&self.planes, self.subject.hull);
        let is_underfoot = |it: &mut Obstacle| {
            it.surface.sides == Sides::Top && it.depth(from, planes).distance >= -SHALLOW
        };
        let left: Vec<Obstacle> = self.obstacles.extract_if(.., is_underfoot).collect();
        self.budget.spent += (left.len() * self.obstacles.len()) as u64;
        if !self.budget.is_spent() {
            self.obstacles.retain(|it| !left.iter().any(|upper| upper.continues_slope(it, hull)));
        }
    }

    fn add_tiles(&mut self, space: &Space, slot: Slot, reach: Rect, how: Tiles) {
        let Some(tiles) = &space.owner(slot).tiles else { return };
        if (Some(slot) == self.subject.slot && !self.subject.is_ray) || self.budget.is_spent() {
            return;
        }
        for (index, layer) in tiles.placed(space.position_of(slot), self.subject.filter.mask) {
            let (known, mut work) = (self.obstacles.len(), 1);
            let _ = layer.visit_runs(reach, how == Tiles::InRuns, |cell, more, tile| {
                work += 1;
                let source = ObstacleSource::Tile { slot, layer: index, column: cell.x };
                let corner = layer.corner_of(cell);
                let surface = |sides| Surface { source, sides, material: tile.material };
                match tile.stopping_sides() {
                    Some(sides) if more > 0 => {
                        let max = layer.cell_size * DVec2::new(f64::from(more + 1), 1.0);
                        let run = Part::upright(Rect { min: DVec2::ZERO, max });
                        self.add_part(&run, corner, surface(sides));
                    }
                    Some(sides) => self.add_figure(&tile.figure, corner, surface(sides), reach),
                    None => {
                        for &ladder in
                            tile.ladders.iter().filter(|&&it| layer.is_ladder_top(cell, it))
                        {
                            self.add_top_rung(ladder.shifted(corner), source);
                        }
                    }
                }
                if self.obstacles.len() - known < MAX_OBSTACLES {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            self.budget.spent += work;
            if self.obstacles.len() > MAX_OBSTACLES_IN_ALL {
                return self.budget.spend_all();
            }
        }
    }

    fn add_ladder_top(&mut self, space: &Space, slot: Slot) {
        if let Some(bounds) = space.ladder_bounds(slot).filter(|_| Some(slot) != self.subject.slot)
        {
            self.add_top_rung(bounds, ObstacleSource::Fixed(slot));
        }
    }

    /// The top of a ladder is a One Way floor.
    fn add_top_rung(&mut self, ladder: Rect, source: ObstacleSource) {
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

    /// Returns the work that it took.
    fn gather_bodies(&mut self, space: &Space, region: Rect) -> u64 {
        let own = self
            .subject
            .slot
            .filter(|_| !self.subject.is_ray)
            .and_then(|slot| space.owner(slot).collider.as_deref());
        let reach = region
            .plus(own.map_or(self.subject.hull, |own| own.figure.bounds.union(self.subject.hull)));
        let (filter, is_ray) = (self.subject.filter, self.subject.is_ray);
        let wanted = |other: &BodyFilter| is_ray || other.stops(&filter);
        space.broad_phase.bodies.visit(reach, wanted, |slot| {
            if Some(slot) != self.subject.slot {
                self.add_body(space, slot, own, reach);
            }
        })
    }

    #[inline(never)]
    fn add_body(&mut self, space: &Space, slot: Slot, own: Option<&Shaped<Collider>>, reach: Rect) {
        let Some(other) = &space.owner(slot).body else { return };
        let known = self.obstacles.len();
        self.add_collider(space, slot, ObstacleSource::Body(slot), reach);
        let hull = other.hull.shifted(space.position_of(slot));
        if !hull.meets(reach) {
            return;
        }
        if self.subject.is_ray && other.settings.layer & self.subject.filter.mask != 0 {
            let surface = Surface {
                source: ObstacleSource::Body(slot),
                sides: Sides::All,
                material: Material::default(),
            };
            self.add_part(&Part::upright(hull), DVec2::ZERO, surface);
        } else if let Some(own) =
            own.filter(|_| self.subject.filter.collider.stops(&space.owner(slot).filter))
        {
            self.add_in_turn(own, slot, hull, known);
        }
    }

    /// A body that the subject's Collider would stop, stops the subject. Its own obstacles start at `known`.
    fn add_in_turn(&mut self, own: &Shaped<Collider>, other: Slot, hull: Rect, known: usize) {
        let sides = if own.settings.one_way { Sides::Bottom } else { Sides::All };
        let surface =
            Surface { source: ObstacleSource::Body(other), sides, material: Material::default() };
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

    fn add_collider(&mut self, space: &Space, slot: Slot, source: ObstacleSource, reach: Rect) {
        let Some(Shaped { settings, figure }) = space.owner(slot).collider.as_deref() else {
            return;
        };
        if self.obstacles.len() > MAX_OBSTACLES_IN_ALL {
            self.budget.spend_all();
        } else if Some(slot) != self.subject.slot
            && space.owner(slot).filter.collider.stops(&self.subject.filter)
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
    fn add_figure(&mut self, figure: &Geometry, origin: DVec2, surface: Surface, reach: Rect) {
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
}
