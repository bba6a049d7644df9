//! Giving each tile layer a rule.
//!
//! A layer that is named or marked is taken at its word, unless the map has a collision layer in
//! the same places. One that says nothing is solid if its tiles are marked so. Otherwise it is
//! scenery when the ground is elsewhere, and solid when it looks like ground. A map that is left
//! with no ground gets its likeliest layer made solid.

use belfry_scene::tiles::TileLayer;
use glam::DVec2;

use super::{
    Clue, Guess, MapTileset, Meaning, Reason, Role,
    objects::bounds,
    surroundings::Surroundings,
    survey::{Survey, TileId},
};
use crate::parallax::Depth;

/// The share of the map's width that ground spans. Less is a few walls or crates.
const GROUND_SHARE: f64 = 0.25;
/// The most layers that one is compared with, so that time grows no faster than the map.
pub(super) const MAX_COMPARED: usize = 16;

/// One layer of the map being imported. Its cells number tilesets as the reader does.
pub struct MapLayer {
    pub name: String,
    pub kind: LayerKind,
    pub clue: Option<Clue>,
    pub cell_size: DVec2,
    pub depth: Option<Depth>,
    /// From back to front. LDtk can have several tiles in a cell.
    pub stack: Vec<TileLayer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Painted,
    /// An IntGrid, whose tiles stand for its values.
    Values,
    /// Tiles that rules chose.
    Generated,
}

/// What a layer makes of its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerRule {
    /// None does anything.
    Backdrop,
    /// Only those marked as ladders or hazards do anything.
    Scenery,
    Solid(Unmarked),
    /// As `Solid`, but thin ones are one-way.
    Platforms(Unmarked),
    OneWay,
    Ladder,
    Hazard,
}

/// When a tile with no shape, class or property is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmarked {
    Always,
    UnlessBlank,
    UnlessSetIsMarked,
    UnlessOrnament,
    Never,
}

/// What is solid besides the tile layers.
#[derive(Default)]
pub struct Floors {
    /// The corners of each solid object that is not drawn.
    pub boxes: Vec<[DVec2; 2]>,
    /// The total width of those that are floors, on layers named as solid.
    pub named_width: f64,
    /// Whether an IntGrid of the project is named as solid.
    pub has_solid_grid: bool,
    /// Whether any object stops bodies.
    pub has_objects: bool,
}

pub struct LayerGuess {
    pub rule: LayerRule,
    pub guess: Guess,
    pub survey: Survey,
}

impl MapLayer {
    pub(super) fn tile_at(&self, point: DVec2) -> Option<TileId> {
        self.stack.iter().find_map(|sheet| {
            sheet.cells.get(((point - sheet.offset) / self.cell_size).floor().as_ivec2()).tile()
        })
    }

    pub(super) fn is_seen(&self) -> bool {
        self.stack.first().is_some_and(|sheet| sheet.visible && sheet.opacity > 0.0)
    }

    /// Whether it is what an IntGrid's own rules drew. The values have its name, and its role.
    pub fn is_art_of_values(&self) -> bool {
        self.clue.as_ref().is_some_and(|it| it.reason == Reason::MadeByRules)
    }

    pub(super) fn meaning(&self) -> Option<Meaning> {
        self.clue.as_ref().map(|clue| clue.meaning)
    }
}

pub(super) struct Candidate<'a> {
    pub layer: &'a MapLayer,
    pub survey: Survey,
    /// Whether any of its tiles is marked as a solid block.
    pub has_marked_blocks: bool,
    /// Whether a class or property says of any of its tiles that it is solid.
    has_named_blocks: bool,
    /// Whether any of its tiles has a collision shape, or is marked as one-way or a platform.
    pub has_marked_ledges: bool,
}

pub(super) type Decision = (LayerRule, Guess);

/// One for each layer, in their order.
pub fn guess_layers(layers: &[MapLayer], sets: &[MapTileset], floors: &Floors) -> Vec<LayerGuess> {
    let all: Vec<_> = layers.iter().map(|layer| Candidate::new(layer, sets)).collect();
    let mut decisions: Vec<_> = all.iter().map(Candidate::as_said).collect();
    let is_ground =
        |decision: &Option<Decision>| decision.as_ref().is_some_and(|it| it.1.role == Role::Solid);
    let grounds =
        all.iter().zip(&decisions).filter(|(it, said)| it.survey.count > 0 && is_ground(said));
    let grounds: Vec<_> = grounds.map(|(candidate, _)| candidate).collect();
    let collision = grounds.iter().copied().filter(|it| it.is_only_collision()).take(MAX_COMPARED);
    let corners =
        bounds(all.iter().filter(|it| it.survey.count > 0).flat_map(|it| it.survey.corners));
    let least_width = GROUND_SHARE * (corners[1].x - corners[0].x);
    let wide = || grounds.iter().filter(|it| it.survey.surface_width > least_width);
    let scene = Surroundings {
        collision: collision.collect(),
        has_named_floor: floors.has_solid_grid || floors.named_width >= least_width.max(1.0),
        has_solid_layer: !grounds.is_empty(),
        has_marked_ground: wide().any(|it| it.has_marked_blocks),
        lowest_ground: wide().map(|it| it.survey.bottom()).reduce(f64::max),
        corners,
        unnamed: (0..all.len())
            .filter(|at| decisions[*at].is_none() && all[*at].survey.count > 0)
            .collect(),
        all: &all,
        floors,
    };
    for (at, (candidate, decision)) in all.iter().zip(&mut decisions).enumerate() {
        if decision.is_none() {
            *decision = Some(scene.guess_unnamed(at));
        } else if is_ground(decision) && candidate.is_only_art() && scene.covers(candidate) {
            *decision = Some(scenery(Reason::CoveredByCollision, true));
        }
    }
    let has_ground =
        all.iter().zip(&decisions).any(|(it, said)| it.survey.count > 0 && is_ground(said));
    if !has_ground && !scene.has_named_floor {
        let is_possible = |at: &usize| {
            let Candidate { layer, survey, .. } = &all[*at];
            let may_be = layer.meaning().is_none_or(|it| it == Meaning::Foreground);
            may_be
                && layer.is_seen()
                && layer.depth.is_none()
                && survey.count > 0
                && !scene.covers(&all[*at])
        };
        let likeness = |at: &usize| (all[*at].has_marked_blocks, all[*at].looks_like_ground(), *at);
        if let Some(at) = (0..all.len()).filter(is_possible).max_by_key(likeness) {
            decisions[at] =
                Some(all[at].as_ground(Guess::doubtful(Role::Solid, Reason::OnlyFloor)));
        }
    }
    let finish = |(candidate, (rule, guess)): (Candidate<'_>, Decision)| LayerGuess {
        rule,
        guess,
        survey: candidate.survey,
    };
    all.into_iter().zip(decisions.into_iter().flatten()).map(finish).collect()
}

impl LayerGuess {
    /// No other layer's guess changes with it.
    pub(super) fn overrule(&mut self, role: Role, layer: &MapLayer) {
        let is_all_solid =
            layer.kind == LayerKind::Values || !layer.is_seen() || self.survey.block_share == 0.0;
        self.guess = Guess::sure(role, Reason::Chosen);
        self.rule = match role {
            Role::Scenery => LayerRule::Backdrop,
            Role::Solid if is_all_solid => LayerRule::Solid(Unmarked::Always),
            Role::Solid => LayerRule::Solid(Unmarked::UnlessBlank),
            Role::OneWay => LayerRule::OneWay,
            Role::Ladder => LayerRule::Ladder,
            Role::Hazard => LayerRule::Hazard,
        };
    }
}

pub(super) fn scenery(reason: Reason, is_doubtful: bool) -> Decision {
    (LayerRule::Scenery, Guess { role: Role::Scenery, reason, is_doubtful })
}

impl<'a> Candidate<'a> {
    fn new(layer: &'a MapLayer, sets: &[MapTileset]) -> Self {
        let survey = Survey::of(layer, sets);
        let has_marked_blocks =
            survey.tiles.keys().any(|&(set, tile)| sets[set].is_marked_block(tile));
        let has_marked_ledges = survey.tiles.keys().any(|&(set, tile)| {
            let tile = sets[set].marks_of(tile);
            let stops = |it: Meaning| [Role::Solid, Role::OneWay].contains(&it.role());
            tile.marks.meaning().map_or(!tile.shapes.is_empty(), stops)
        });
        let has_named_blocks = survey.tiles.keys().any(|&(set, tile)| {
            let meaning = sets[set].marks_of(tile).marks.meaning();
            matches!(meaning, Some(Meaning::Collision | Meaning::Solid))
        });
        Self { layer, survey, has_marked_blocks, has_named_blocks, has_marked_ledges }
    }

    /// What the file says of the layer or of its tiles, if it says.
    fn as_said(&self) -> Option<Decision> {
        let layer = self.layer;
        let is_values = layer.kind == LayerKind::Values;
        let Some(clue) = &layer.clue else {
            return match () {
                () if layer.depth.is_some() => {
                    Some((LayerRule::Backdrop, Guess::sure(Role::Scenery, Reason::Parallax)))
                }
                () if layer.kind == LayerKind::Generated => {
                    Some(scenery(Reason::MadeByRules, false))
                }
                () => {
                    let is_doubtful = !is_values && !layer.is_seen();
                    let guess =
                        Guess { role: Role::Solid, reason: Reason::MarkedTiles, is_doubtful };
                    self.has_marked_blocks.then(|| self.as_ground(guess))
                }
            };
        };
        // A backdrop's `ground` is a picture of ground.
        if layer.depth.is_some() && clue.meaning != Meaning::Collision {
            let is_doubtful = clue.meaning.role() != Role::Scenery;
            let guess = Guess { role: Role::Scenery, reason: Reason::Parallax, is_doubtful };
            return Some((LayerRule::Backdrop, guess));
        }
        let unmarked = match () {
            () if is_values => Unmarked::Always,
            // Platforms are there to be stood on, so shapes only trim some of them.
            () if self.has_marked_blocks
                && !self.has_named_blocks
                && clue.meaning == Meaning::Platform =>
            {
                Unmarked::UnlessOrnament
            }
            () if self.has_marked_blocks => Unmarked::UnlessSetIsMarked,
            () if self.is_only_collision() || self.survey.block_share == 0.0 => Unmarked::Always,
            () => Unmarked::UnlessBlank,
        };
        let rule = match clue.meaning {
            Meaning::NotSolid | Meaning::Backdrop => LayerRule::Backdrop,
            Meaning::OneWay => LayerRule::OneWay,
            Meaning::Ladder => LayerRule::Ladder,
            Meaning::Hazard => LayerRule::Hazard,
            Meaning::Collision | Meaning::Solid | Meaning::Material => LayerRule::Solid(unmarked),
            Meaning::Platform => LayerRule::Platforms(unmarked),
            Meaning::Marker | Meaning::Region | Meaning::Decoration | Meaning::Foreground => {
                // A value is named on purpose, whereas art is reused for ornament.
                if is_values { LayerRule::Solid(Unmarked::Never) } else { LayerRule::Scenery }
            }
        };
        Some((rule, clue.guess()))
    }

    /// The rule for a layer that is solid though its name doesn't say so.
    pub(super) fn as_ground(&self, guess: Guess) -> Decision {
        let unmarked = match () {
            () if self.layer.kind == LayerKind::Values => Unmarked::Always,
            () if self.has_marked_blocks => Unmarked::Never,
            () if self.survey.block_share == 0.0 => Unmarked::UnlessBlank,
            () => Unmarked::UnlessOrnament,
        };
        (LayerRule::Solid(unmarked), guess)
    }

    pub(super) fn is_only_collision(&self) -> bool {
        let layer = self.layer;
        layer.kind == LayerKind::Values
            || layer.meaning() == Some(Meaning::Collision)
            || !layer.is_seen()
    }

    fn is_only_art(&self) -> bool {
        !self.is_only_collision() && !self.has_marked_blocks && !self.has_marked_ledges
    }

    pub(super) fn looks_like_ground(&self) -> bool {
        self.survey.block_share >= 0.5
    }
}
