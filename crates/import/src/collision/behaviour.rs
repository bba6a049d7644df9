//! What one tile does on one layer.
//!
//! The role comes from the most telling of the shape's marks, the tile's and the layer's rule. The
//! region comes from the tile's collision shapes, or else from its art. Shapes of different roles
//! give a behaviour each.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Flips, Tile, TileCollision};
use glam::DVec2;

use super::{
    Clue, Guess, LayerRule, MapTileset, Meaning, Reason, Role, TileMarks,
    layers::Unmarked,
    objects::{bounds, is_thin},
    silhouette::Silhouette,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Behaviour {
    pub role: Role,
    /// With none, it is the whole cell.
    outlines: Vec<Vec<DVec2>>,
    /// Whether a hazard also stops bodies.
    is_solid_hazard: bool,
}

/// A tile in its place.
pub struct LaidTile<'a> {
    pub set: &'a MapTileset,
    pub number: u32,
    pub rule: LayerRule,
    pub cell_size: DVec2,
    /// The role that was chosen for its class or value.
    pub chosen: Option<Role>,
}

impl Behaviour {
    pub const NOTHING: Self =
        Self { role: Role::Scenery, outlines: Vec::new(), is_solid_hazard: false };

    /// What the file says of the tile itself, if anything.
    pub fn as_marked(set: &MapTileset, number: u32) -> Option<Self> {
        let TileMarks { marks, shapes } = set.marks_of(number);
        if marks.clue.is_none() && shapes.is_empty() {
            return None;
        }
        let rule = LayerRule::Solid(Unmarked::Never);
        let tile = LaidTile { set, number, rule, cell_size: set.cell_size, chosen: None };
        let first = tile.behaviours(&mut drop).into_iter().next()?;
        Some(if shapes.is_empty() { Self { outlines: Vec::new(), ..first } } else { first })
    }

    pub fn give_to(&self, tile: &mut Tile) {
        let stops = self.role == Role::Solid || self.is_solid_hazard;
        tile.collision = match self.role {
            Role::OneWay => TileCollision::OneWay,
            _ if !stops => TileCollision::Nothing,
            _ if self.outlines.is_empty() => TileCollision::Full,
            _ => TileCollision::Outline,
        };
        (tile.ladder, tile.hazard) = (self.role == Role::Ladder, self.role == Role::Hazard);
        tile.outlines.clone_from(&self.outlines);
    }
}

impl LaidTile<'_> {
    /// At least one. `note` is told each guess that the layer's own role doesn't explain.
    pub fn behaviours(&self, note: &mut dyn FnMut(Guess)) -> Vec<Behaviour> {
        let TileMarks { marks, shapes } = self.set.marks_of(self.number);
        let mut regions = BTreeMap::<Role, Vec<Vec<DVec2>>>::new();
        for shape in shapes {
            // A tile's hazard is not undone by a shape that only says that it collides.
            let own = shape.marks.clue.as_ref().filter(|own| {
                own.meaning != Meaning::Collision
                    || marks.meaning().is_none_or(|it| it.role() == Role::Scenery)
            });
            let role = self.role(own.or(marks.clue.as_ref()), Some(&shape.outline), note);
            regions.entry(role).or_default().push(shape.outline.clone());
        }
        if shapes.is_empty() {
            let role = self.role(marks.clue.as_ref(), None, note);
            regions.insert(role, self.outline_from_art(role, note).into_iter().collect());
        }
        regions.remove(&Role::Scenery);
        let is_solid =
            marks.is_solid && matches!(self.rule, LayerRule::Solid(_) | LayerRule::Platforms(_));
        let behaviour = |(role, mut outlines): (Role, Vec<Vec<DVec2>>)| {
            if outlines.iter().any(|outline| self.is_whole_cell(outline)) && outlines.len() == 1 {
                outlines.clear();
            }
            Behaviour { role, outlines, is_solid_hazard: role == Role::Hazard && is_solid }
        };
        match regions.is_empty() {
            true => vec![Behaviour::NOTHING],
            false => regions.into_iter().map(behaviour).collect(),
        }
    }

    fn role(
        &self,
        clue: Option<&Clue>,
        shape: Option<&[DVec2]>,
        note: &mut dyn FnMut(Guess),
    ) -> Role {
        if let Some(role) = self.chosen {
            note(Guess::sure(role, Reason::Chosen));
            return role;
        }
        let meaning = clue.map(|clue| clue.meaning);
        let own = meaning.map(Meaning::role);
        let is_called_scenery = own == Some(Role::Scenery) && meaning != Some(Meaning::NotSolid);
        let mut by_clue = |is_doubtful: bool| {
            clue.map(Clue::guess).map_or(Role::Scenery, |mut guess| {
                guess.is_doubtful |= is_doubtful;
                note(guess.clone());
                guess.role
            })
        };
        match (self.rule, own) {
            (LayerRule::Backdrop, Some(Role::Ladder | Role::Hazard)) => {
                note(Guess::doubtful(Role::Scenery, Reason::MarkedOnBackdrop));
                Role::Scenery
            }
            (_, Some(Role::Ladder | Role::Hazard)) => by_clue(false),
            (LayerRule::Backdrop | LayerRule::Scenery, _) => Role::Scenery,
            _ if is_called_scenery => by_clue(shape.is_some()),
            (LayerRule::Ladder, _) => Role::Ladder,
            (LayerRule::Hazard, _) => Role::Hazard,
            (LayerRule::OneWay, _) => Role::OneWay,
            (_, Some(Role::OneWay | Role::Scenery)) => by_clue(false),
            (LayerRule::Solid(unmarked) | LayerRule::Platforms(unmarked), _) => {
                if clue.is_some() {
                    by_clue(false);
                } else if let Some(guess) = self.left_open(unmarked).filter(|_| shape.is_none()) {
                    note(guess);
                    return Role::Scenery;
                }
                let is_platform = meaning == Some(Meaning::Platform)
                    || matches!(self.rule, LayerRule::Platforms(_));
                if !is_platform {
                    return Role::Solid;
                }
                let guess = self.platform(shape);
                note(guess.clone());
                guess.role
            }
        }
    }

    /// Why an unmarked tile of a solid layer stops nothing, if it doesn't.
    fn left_open(&self, unmarked: Unmarked) -> Option<Guess> {
        let art = self.set.silhouette(self.number);
        let is_ornament = art.is_ornament(self.set.size_of(self.number));
        let (reason, is_doubtful) = match unmarked {
            Unmarked::Always => return None,
            Unmarked::Never => (Reason::UnmarkedAmongMarked, false),
            _ if art == Silhouette::Blank => (Reason::Blank, false),
            Unmarked::UnlessSetIsMarked if self.set.marks_blocks() => {
                (Reason::UnmarkedAmongMarked, !is_ornament)
            }
            Unmarked::UnlessOrnament if is_ornament => (Reason::SparseArt, true),
            Unmarked::UnlessBlank | Unmarked::UnlessSetIsMarked | Unmarked::UnlessOrnament => {
                return None;
            }
        };
        Some(Guess { role: Role::Scenery, reason, is_doubtful })
    }

    fn platform(&self, shape: Option<&[DVec2]>) -> Guess {
        let extent = shape.map(|shape| bounds(shape.iter().copied()));
        let extent = extent.or(match self.set.silhouette(self.number) {
            Silhouette::Box(corners) | Silhouette::Ragged(corners) => Some(corners),
            Silhouette::Blank | Silhouette::Block | Silhouette::Slope(_) => None,
        });
        // A thin slope's box is tall, so only level planks pass.
        match extent.is_some_and(|extent| is_thin(extent, self.set.size_of(self.number).y)) {
            true => Guess::doubtful(Role::OneWay, Reason::ThinPlatform),
            false => Guess::doubtful(Role::Solid, Reason::ThickPlatform),
        }
    }

    /// `None` for the whole cell.
    fn outline_from_art(&self, role: Role, note: &mut dyn FnMut(Guess)) -> Option<Vec<DVec2>> {
        let size = self.set.size_of(self.number);
        let boxed = |[min, max]: [DVec2; 2]| vec![min, min.with_x(max.x), max, min.with_y(max.y)];
        // A tile a little larger than its cell only overhangs it, as grass does.
        let scale = size / self.cell_size;
        let fills_cell = self.set.tileset.fit_to_cell
            || (scale.min_element() >= 1.0 && scale.max_element() < 2.0);
        let whole = (!fills_cell).then(|| boxed([DVec2::ZERO, size]));
        if role == Role::Scenery {
            return None;
        } else if role == Role::Ladder || self.set.marks_of(self.number).marks.is_solid {
            return whole;
        }
        let outline = match self.set.silhouette(self.number) {
            Silhouette::Box([min, _]) if role == Role::OneWay && min.y == 0.0 => return whole,
            Silhouette::Slope(outline) => outline,
            Silhouette::Box(corners) => boxed(corners),
            Silhouette::Ragged(corners) if role == Role::Hazard => boxed(corners),
            Silhouette::Blank | Silhouette::Block | Silhouette::Ragged(_) => return whole,
        };
        note(Guess { role, reason: Reason::ShapedByArt, is_doubtful: role == Role::Solid });
        Some(outline)
    }

    fn is_whole_cell(&self, outline: &[DVec2]) -> bool {
        let cell_from_tile =
            self.set.tileset.cell_from_tile(self.number, Flips::default(), self.cell_size);
        let size = self.set.size_of(self.number);
        let laid = outline.iter().map(|corner| cell_from_tile.transform_point2(*corner / size));
        let cell = self.cell_size;
        // Flipping moves the shape of a tile that is larger than its cell.
        (self.set.tileset.fit_to_cell || size == cell)
            && laid.eq([DVec2::ZERO, cell.with_y(0.0), cell, cell.with_x(0.0)])
    }
}
