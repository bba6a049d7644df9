//! Which rules fit a cell, and what they lay for it.

use belfry_scene::tiles::{CellRect, Flips, Grid, Outside, Rule, Rules, Stagger, Tilemap};
use glam::{DVec2, IVec2};

use super::{
    Pattern, Test,
    chance::{is_in_patch, roll},
    read_block,
};
use crate::EditError;

/// One layer's rules, read, with the layers that they look at.
pub struct Fitter<'a> {
    pub rules: &'a Rules,
    pub source: Grid,
    pub cleared: Grid,
    /// The active ones that have outputs.
    ready: Vec<Ready<'a>>,
    /// How far from its cell a rule may lay a tile.
    pub reach: i32,
}

struct Ready<'a> {
    rule: &'a Rule,
    tests: Vec<(IVec2, Test)>,
    /// For each output, its tiles and their distances from the cell, in units.
    outputs: Vec<Vec<(DVec2, u32)>>,
    flips: Vec<Flips>,
    cell_size: DVec2,
}

/// One tile that a rule lays.
#[derive(Clone, Copy)]
pub struct Piece {
    /// Its rule's place among those that are ready.
    pub rule: usize,
    pub at: IVec2,
    /// How far it is from that cell's corner, in units.
    pub nudge: DVec2,
    pub opacity: f64,
    pub tile: u32,
    pub flips: Flips,
}

/// The source's tiles round some cells, which is quicker to read than its chunks.
pub struct Window {
    rect: CellRect,
    tiles: Vec<Option<u32>>,
}

pub fn grown(rect: CellRect, by: i32) -> CellRect {
    CellRect { min: rect.min - by, max: rect.max + by }
}

fn signs(flips: Flips) -> IVec2 {
    IVec2::new(if flips.x { -1 } else { 1 }, if flips.y { -1 } else { 1 })
}

impl Window {
    fn get(&self, at: IVec2) -> Option<u32> {
        let within = at - self.rect.min;
        self.tiles[(within.y * self.rect.size().x + within.x) as usize]
    }
}

impl<'a> Ready<'a> {
    fn new(rule: &'a Rule, cell_size: DVec2) -> Result<Self, EditError> {
        let pattern: Pattern = rule.pattern.parse()?;
        let tests = pattern.tests().filter(|(_, test)| **test != Test::Whatever);
        let mut tests = Vec::from_iter(tests.map(|(at, test)| (at, test.clone())));
        // The middle rules most cells out.
        tests.sort_by_key(|(at, _)| at.length_squared());
        let mut outputs = Vec::new();
        for output in &rule.outputs {
            let placed = |(at, tile): (IVec2, u32)| {
                (((output.shift + at.as_dvec2()) * cell_size).round(), tile)
            };
            outputs.push(read_block(&output.tiles)?.into_iter().map(placed).collect());
        }
        let ways = [(false, false), (true, false), (false, true), (true, true)].into_iter();
        let ways = ways.filter(|&(x, y)| (rule.flip_x || !x) && (rule.flip_y || !y));
        let flips = ways.map(|(x, y)| Flips { x, y, diagonal: false }).collect();
        Ok(Self { rule, tests, outputs, flips, cell_size })
    }

    fn applies_at(&self, at: IVec2) -> bool {
        let Rule { every, starting_at, stagger, .. } = *self.rule;
        let (every, mut counted) = (every.max(IVec2::ONE), at.wrapping_sub(starting_at));
        match stagger {
            Stagger::Off => {}
            Stagger::Rows => counted.x = at.x + at.y.div_euclid(every.y).rem_euclid(2),
            Stagger::Columns => counted.y = at.y + at.x.div_euclid(every.x).rem_euclid(2),
        }
        counted.rem_euclid(every) == IVec2::ZERO
    }

    /// The cell that a tile lands in, and how far it is from that cell's corner.
    fn landing(&self, from: IVec2, distance: DVec2, flips: Flips) -> (IVec2, DVec2) {
        let distance = distance * signs(flips).as_dvec2();
        let cells = (distance / self.cell_size).floor();
        (from + cells.as_ivec2(), distance - cells * self.cell_size + 0.0)
    }
}

impl<'a> Fitter<'a> {
    /// `None` if the source is missing, which leaves the layer as it is.
    pub fn new(map: &Tilemap, rules: &'a Rules) -> Result<Option<Self>, EditError> {
        let cells =
            |name: &str| map.layers.iter().find(|it| it.name == name).map(|it| it.cells.clone());
        let Some(source) = cells(&rules.source) else { return Ok(None) };
        let cleared =
            cells(&rules.cleared_by).filter(|_| !rules.cleared_by.is_empty()).unwrap_or_default();
        let read = |rule: &'a Rule| {
            Ready::new(rule, map.cell_size)
                .map_err(|cause| format!("The rule {} can't be used: {cause}.", rule.name))
        };
        let active = rules.list.iter().filter(|it| it.active && !it.outputs.is_empty());
        let ready = active.map(read).collect::<Result<Vec<_>, _>>()?;
        let distances = ready.iter().flat_map(|it| it.outputs.iter().flatten());
        let reach = distances.map(|(it, _)| (it.abs() / map.cell_size).ceil().max_element() as i32);
        Ok(Some(Self { rules, source, cleared, reach: reach.max().unwrap_or(0), ready }))
    }

    /// All that the rules may look at from these cells.
    pub fn window(&self, cells: CellRect) -> Window {
        let rect = grown(cells, Pattern::MAX_RADIUS);
        Window {
            rect,
            tiles: rect.cells().map(|at| self.source.get(at).tile().map(|it| it.1)).collect(),
        }
    }

    fn is_in_level(&self, at: IVec2) -> bool {
        at.min_element() >= 0 && at.cmplt(self.rules.size).all()
    }

    /// Each rule whose pattern fits, with the flips that make it. Chance plays no part yet.
    pub fn fits(&self, window: &Window, at: IVec2) -> Vec<(usize, Flips)> {
        let is_inside = self.is_in_level(at);
        // Emptiness has no end, so outside the level only cells near a tile count.
        let is_near_tile = || {
            let mut near = grown(CellRect::between(at, at), Pattern::MAX_RADIUS).cells();
            near.any(|it| window.get(it).is_some() && !self.is_in_level(it))
        };
        if !(is_inside || is_near_tile()) || !self.cleared.get(at).is_empty() {
            return Vec::new();
        }
        let mut found = Vec::new();
        for (index, ready) in self.ready.iter().enumerate().filter(|(_, it)| it.applies_at(at)) {
            let passes = |place: IVec2, test: &Test| match (window.get(place), ready.rule.outside) {
                (tile, _) if tile.is_some() || !is_inside || self.is_in_level(place) => {
                    test.passes(tile)
                }
                (_, Outside::Empty) => test.passes(None),
                (_, Outside::Tile) => test.passes(Some(ready.rule.outside_tile)),
                (_, Outside::Unfit) => false,
            };
            let fits = |flips: &&Flips| {
                ready.tests.iter().all(|(way, test)| passes(at + *way * signs(**flips), test))
            };
            found.extend(ready.flips.iter().filter(fits).map(|flips| (index, *flips)));
        }
        found
    }

    /// Every cell that a rule which fits may lay a tile in.
    pub fn footprint(
        &self,
        at: IVec2,
        (rule, flips): (usize, Flips),
    ) -> impl Iterator<Item = IVec2> {
        let ready = &self.ready[rule];
        ready
            .outputs
            .iter()
            .flatten()
            .map(move |(distance, _)| ready.landing(at, *distance, flips).0)
    }

    /// Adds what the rules lay for one cell.
    pub fn lay(&self, window: &Window, at: IVec2, pieces: &mut Vec<Piece>) {
        for fits in self.fits(window, at).chunk_by(|a, b| a.0 == b.0) {
            let (index, ready) = (fits[0].0, &self.ready[fits[0].0]);
            let rule = ready.rule;
            let seed = i64::from(self.rules.seed) + i64::from(rule.seed);
            if roll(seed, at, 100) as f64 >= rule.chance * 100.0
                || (rule.patch_size > 0.0 && !is_in_patch(seed, at, rule.patch_size))
            {
                continue;
            }
            let mut is_covered = rule.stops_later;
            for &(_, flips) in fits.iter().take(if rule.stops_later { 1 } else { fits.len() }) {
                let chosen = roll(
                    seed + i64::from(flips.x) + 2 * i64::from(flips.y),
                    at,
                    ready.outputs.len(),
                );
                is_covered |= rule.outputs[chosen].opaque;
                pieces.extend(ready.outputs[chosen].iter().map(|&(distance, tile)| {
                    let (at, nudge) = ready.landing(at, distance, flips);
                    Piece { rule: index, at, nudge, opacity: rule.opacity, tile, flips }
                }));
            }
            if is_covered {
                return;
            }
        }
    }
}
