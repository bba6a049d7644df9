//! Finding the ladder at a body, and what that ladder leads through.

use std::ops::ControlFlow;

use glam::DVec2;
use smallvec::SmallVec;

use crate::filter::SensedLayers;
use crate::limits::TOLERANCE;
use crate::obstacle::{Obstacle, SHALLOW, Sides};
use crate::owner::Slot;
use crate::sweeper::Sweeper;
use crate::{Effect, Rect, Space};

/// How far above and below a body its ladder is followed. Nothing thicker can be climbed through.
const SIGHT: f64 = 256.0;
/// A climber is centred on a ladder up to this wide, and stays where he is on the rest of a wider one.
const CENTRED_WIDTH: f64 = 32.0;
/// A ladder that ends this little below the top of a solid still leads through it.
const SHORTFALL: f64 = 4.0;
/// The thickest One Way platform or belt that a ladder leads through by only reaching its underside.
const MAX_CAP: f64 = 64.0;
/// Bounds the work where cells are tiny.
const MAX_PIECES: usize = 1024;

/// Ladder shapes and tiles, joined end to end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ladder {
    pub bounds: Rect,
    /// Where the climber's middle goes.
    pub line: f64,
    pub owner: Option<Slot>,
}

impl Ladder {
    pub fn top(&self) -> f64 {
        self.bounds.min.y
    }

    pub fn bottom(&self) -> f64 {
        self.bounds.max.y
    }

    /// Takes out of `obstacles` what the ladder leads through, for a body whose box is `hull`.
    pub fn clear_the_way(&self, obstacles: &mut Vec<Obstacle>, hull: Rect) {
        let spanned = |it: &Obstacle| {
            let bounds = it.own_bounds(hull);
            let reaches_over =
                it.surface.sides == Sides::Top || bounds.min.y >= self.top() - SHALLOW;
            it.surface.source.body().is_none()
                && reaches_over
                && bounds.max.y < self.bottom() - SHALLOW
        };
        // A wide climber also passes the tiles beside those that are on the ladder itself.
        let crossed = obstacles.iter().filter(|it| it.surface.sides == Sides::All && spanned(it));
        let floors: SmallVec<[Rect; 8]> =
            crossed.map(|it| it.own_bounds(hull)).filter(|&it| self.crosses(it)).collect();
        obstacles.retain(|it| {
            let bounds = it.own_bounds(hull);
            let level_with = |floor: &Rect| {
                bounds.min.y >= floor.min.y - SHALLOW && bounds.max.y <= floor.max.y + SHALLOW
            };
            !(spanned(it) && (it.surface.sides == Sides::Top || floors.iter().any(level_with)))
        });
    }

    fn crosses(&self, bounds: Rect) -> bool {
        (bounds.min.x..=bounds.max.x).contains(&self.line)
    }
}

impl Sweeper<'_> {
    /// The ladder that is behind the body's middle, or that it stands on top of.
    pub fn find_ladder(&mut self) -> Option<Ladder> {
        let hull = self.hull();
        let mut pieces = self.ladder_pieces();
        join(&mut pieces);
        for piece in &mut pieces {
            piece.bounds.min.y = self.top_of_cap(piece).unwrap_or(piece.top());
        }
        join(&mut pieces);
        pieces
            .into_iter()
            .find(|it| hull.max.y >= it.top() - SHALLOW && hull.min.y < it.bottom() - TOLERANCE)
    }

    fn ladder_pieces(&mut self) -> SmallVec<[Ladder; 8]> {
        let (space, x) = (self.space, self.at.x);
        let column = Rect {
            min: DVec2::new(x, self.hull().min.y - SIGHT),
            max: DVec2::new(x, self.at.y + SIGHT),
        };
        let piece = |bounds: Rect, owner| {
            let (middle, leeway) =
                (bounds.middle().x, (bounds.size().x - CENTRED_WIDTH).max(0.0) * 0.5);
            Ladder { bounds, line: x.clamp(middle - leeway, middle + leeway), owner }
        };
        let mut pieces = SmallVec::<[Ladder; 8]>::new();
        let mut work = space.broad_phase.ladders.visit(
            column,
            |()| true,
            |slot| {
                let bounds = space
                    .ladder_bounds(slot)
                    .filter(|bounds| bounds.meets(column) && Some(slot) != self.near.slot());
                pieces.extend(bounds.map(|bounds| piece(bounds, Some(slot))));
            },
        );
        let (mask, own) = (self.config.settings.mask, self.near.slot());
        work += space.visit_tile_layers(
            column,
            mask,
            |it| it.has_ladders,
            |slot, layer| {
                let known = pieces.len();
                if layer.has_ladders && Some(slot) != own {
                    let _ = layer.visit(column, |cell, tile| {
                        let ladders = tile
                            .ladders
                            .iter()
                            .map(|it| (it.size().y, it.shifted(layer.corner_of(cell))));
                        for (height, mut bounds) in
                            ladders.filter(|(_, it)| it.grown(TOLERANCE).meets(column))
                        {
                            if height != layer.cell_size.y {
                                bounds.min.y -= layer.gap_above(bounds).unwrap_or(0.0);
                            }
                            pieces.push(piece(bounds, Some(slot)));
                        }
                        if pieces.len() - known < MAX_PIECES {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    });
                }
                (pieces.len() - known) as u64
            },
        );
        self.near.budget.spent += work;
        // Of pieces in the very same place, the first decides what the climber rides with.
        pieces.sort_by_key(|piece: &Ladder| piece.owner.map(|slot| space.id_of(slot)));
        pieces
    }

    /// The top of what the ladder ends in or right under, if it leads through that.
    fn top_of_cap(&mut self, ladder: &Ladder) -> Option<f64> {
        let end = DVec2::new(ladder.line, ladder.top());
        self.near.cover(self.space, Rect::spanning(end, end));
        let caps =
            self.near.obstacles.iter().filter(|it| it.surface.source.body().is_none()).filter_map(
                |it| {
                    let bounds = it.own_bounds(self.config.hull);
                    let rise = end.y - bounds.min.y;
                    let opens = || {
                        it.surface.sides == Sides::Top
                            || self.space.has_belt_at(end.with_y(bounds.min.y))
                    };
                    let is_cap =
                        ladder.crosses(bounds) && rise > 0.0 && bounds.max.y >= end.y - SHALLOW;
                    (is_cap && (rise <= SHORTFALL || (rise <= MAX_CAP && opens())))
                        .then_some(bounds.min.y)
                },
            );
        caps.reduce(f64::min)
    }

    /// Whether there is a floor at the ladder's top, across it or beside it.
    pub fn has_landing(&mut self, ladder: &Ladder) -> bool {
        let top = Rect { min: ladder.bounds.min, max: ladder.bounds.max.with_y(ladder.top()) }
            .grown(SHALLOW);
        self.near.cover(self.space, top);
        let fixed = self.near.obstacles.iter().filter(|it| it.surface.source.body().is_none());
        // A ladder's own top has no thickness.
        let solids = fixed
            .map(|it| it.own_bounds(self.config.hull))
            .filter(|it| it.size().y > SHALLOW && it.meets(top));
        let is_level = |it: &Rect| it.min.y >= top.min.y;
        let is_covered = |floor: &Rect| {
            solids.clone().any(|it| {
                !is_level(&it)
                    && it.min.x <= floor.min.x + SHALLOW
                    && it.max.x >= floor.max.x - SHALLOW
            })
        };
        solids.clone().any(|it| is_level(&it) && !is_covered(&it))
    }
}

/// Joins pieces that touch, and sorts them from the top down. Each takes the line of its top piece.
fn join(pieces: &mut SmallVec<[Ladder; 8]>) {
    pieces.sort_by(|a, b| {
        (a.top().total_cmp(&b.top()).then(a.line.total_cmp(&b.line)))
            .then(b.bottom().total_cmp(&a.bottom()))
    });
    pieces.dedup_by(|next, kept| {
        let touches = next.top() <= kept.bottom() + SHALLOW;
        if touches {
            kept.bounds.max.y = kept.bottom().max(next.bottom());
        }
        touches
    });
}

impl Space {
    pub(crate) fn ladder_bounds(&self, slot: Slot) -> Option<Rect> {
        Some(self.owner(slot).ladder.as_ref()?.bounds()?.shifted(self.position_of(slot)))
    }

    fn has_belt_at(&self, point: DVec2) -> bool {
        let (probe, mut found) = (Rect::spanning(point, point).grown(1.0), false);
        self.broad_phase.areas.visit(
            probe,
            |area| area.acts_on(SensedLayers::new(u32::MAX, true)),
            |slot| {
                found |= self.owner(slot).area.as_ref().is_some_and(|area| {
                    let is_belt = area
                        .settings
                        .effector
                        .is_some_and(|it| matches!(it.effect, Effect::Surface { .. }));
                    is_belt && area.figure.overlaps_box(probe.shifted(-self.position_of(slot)))
                });
            },
        );
        found
    }
}
