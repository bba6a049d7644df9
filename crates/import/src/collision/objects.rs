//! Giving an object a role, and the components that play it.
//!
//! The object's own properties and class come first, then its tile's, then its name, and then its
//! layer's. A node has one Collider or Area, so further shapes go on children.

use belfry_scene::{
    Node,
    components::{Collider, Hazard, Ladder, Shape, Sprite},
};
use glam::{DAffine2, DVec2};

use super::{
    Clue, Floors, Guess, MapLayer, Marks, Meaning, Reason, Role, Subject, strips, words::Name,
};
use crate::{
    batch::Batch,
    draft::{Draft, Thing, region},
};

/// In the object's own space.
pub enum Figure {
    Closed(Shape),
    Line(Vec<DVec2>),
}

/// One of an object's shapes, with what its tile says of that shape.
pub struct Piece {
    pub figure: Figure,
    pub marks: Marks,
}

#[derive(Default)]
pub struct MapObject<'a> {
    pub name: Option<&'a str>,
    pub class: Option<&'a str>,
    pub marks: Marks,
    /// What its tile says, if it shows one.
    pub tile: Option<Marks>,
    /// Whether its pieces are its tile's collision shapes.
    pub has_tile_shapes: bool,
    pub pieces: Vec<Piece>,
}

pub struct ObjectLayer<'a> {
    pub name: &'a str,
    pub clue: Option<&'a Clue>,
    pub offset: DVec2,
    pub has_parallax: bool,
    pub cell_size: DVec2,
    pub tile_layers: &'a [MapLayer],
}

impl Figure {
    fn corners(&self) -> Vec<DVec2> {
        match self {
            Self::Closed(shape) => shape.corners(4),
            Self::Line(points) => points.clone(),
        }
    }

    fn shapes(&self) -> Vec<Shape> {
        match self {
            Self::Closed(shape) => vec![shape.clone()],
            Self::Line(points) => strips(points)
                .into_iter()
                .map(|outline| Shape { outline, ..Shape::default() })
                .collect(),
        }
    }
}

impl MapObject<'_> {
    /// Gives `node` the components of the object's role. Returns the children that it needs, or
    /// `None` if it is scenery.
    pub fn equip(
        &self,
        node: &mut Node,
        layer: &ObjectLayer<'_>,
        floors: &mut Floors,
        batch: &mut Batch<'_>,
    ) -> Option<Vec<Node>> {
        let map_from_object = DAffine2::from_translation(layer.offset) * node.parent_from_node();
        let mut parts = Vec::new();
        let names = [
            (Subject::Object, self.name),
            (Subject::Class, self.class),
            (Subject::Layer, Some(layer.name)),
        ];
        let names =
            Vec::from_iter(names.into_iter().filter_map(|(subject, name)| Some((subject, name?))));
        let chosen = batch.chosen_role(names.iter().map(|it| it.1));
        let mut outcome = Guess::sure(Role::Scenery, Reason::NoSign);
        for piece in &self.pieces {
            let corners = piece.figure.corners();
            let extent = bounds(corners.iter().map(|at| map_from_object.transform_point2(*at)));
            let guess = chosen.map(|(_, role)| Guess::sure(role, Reason::Chosen));
            let Some(guess) = guess.or_else(|| self.guess(piece, extent, layer)) else { continue };
            let role = guess.role;
            outcome = guess.clone();
            match chosen.and_then(|(name, _)| names.iter().find(|it| it.1 == name)) {
                Some((subject, name)) => batch.give_role(*subject, name, guess),
                None => self.report(guess, layer, batch),
            }
            let part = || Node::new(format!("{}_part", node.name));
            match role {
                Role::Scenery => {}
                Role::Ladder => {
                    let [min, max] = bounds(corners);
                    let width = if max.x > min.x { max.x - min.x } else { layer.cell_size.x };
                    parts.push(part().with(Ladder {
                        size: (max - min).with_x(width),
                        offset: (min + max) / 2.0,
                    }));
                }
                Role::Hazard => {
                    let hazard = |shape| part().with(region(shape)).with(Hazard::default());
                    parts.extend(piece.figure.shapes().into_iter().map(hazard));
                }
                Role::Solid | Role::OneWay => {
                    let one_way = role == Role::OneWay;
                    for Shape { kind, size, outline, offset } in piece.figure.shapes() {
                        parts.push(part().with(Collider {
                            kind,
                            size,
                            outline,
                            offset,
                            one_way,
                            ..Collider::default()
                        }));
                    }
                    floors.has_objects = true;
                    if self.tile.is_none() {
                        floors.boxes.push(extent);
                        let said = layer.clue.map(|clue| clue.meaning);
                        let size = extent[1] - extent[0];
                        let is_named = matches!(said, Some(Meaning::Collision | Meaning::Solid));
                        if is_named && !one_way && size.x >= size.y {
                            floors.named_width += size.x;
                        }
                    }
                }
            }
        }
        // Its class has a row, or else its name.
        names
            .iter()
            .rev()
            .nth(1)
            .into_iter()
            .for_each(|(subject, name)| batch.note_role(*subject, name, outcome.clone()));
        let of_layer = batch
            .choices
            .role(layer.name)
            .map(|role| Guess::sure(role, Reason::Chosen))
            .or(layer.clue.map(Clue::guess));
        batch.note_role(
            Subject::Layer,
            layer.name,
            of_layer.unwrap_or(Guess::sure(Role::Scenery, Reason::NoSign)),
        );
        let mut parts = parts.into_iter();
        parts.next()?.components.into_iter().for_each(|component| node.put(component));
        Some(parts.collect())
    }

    /// What stand-ins need to know of it. One with no shape is a point.
    pub fn thing(&self, node: &Node, layer: &ObjectLayer<'_>) -> Thing {
        let drawn = node.get::<Sprite>().map(|it| [it.corner(), it.corner() + it.size]);
        Thing {
            id: Draft::ROOT,
            names: self.name.into_iter().chain(self.class).map(String::from).collect(),
            layer: layer.name.into(),
            extent: drawn
                .unwrap_or_else(|| bounds(self.pieces.iter().flat_map(|it| it.figure.corners()))),
        }
    }

    /// `extent` is the piece's box on the map.
    fn guess(&self, piece: &Piece, extent: [DVec2; 2], layer: &ObjectLayer<'_>) -> Option<Guess> {
        let of_layer = layer.clue.map(|clue| clue.meaning);
        let is_backdrop =
            layer.has_parallax || matches!(of_layer, Some(Meaning::Backdrop | Meaning::NotSolid));
        let of_tile =
            piece.marks.clue.as_ref().or(self.tile.as_ref().and_then(|it| it.clue.as_ref()));
        let of_name = self.name.and_then(Clue::of_object_name);
        let is_plainly_solid =
            |clue: &&Clue| matches!(clue.meaning, Meaning::Collision | Meaning::Solid);
        let acts = |clue: &&Clue| clue.meaning.role() != Role::Scenery;
        let is_special = |clue: &&Clue| {
            matches!(clue.meaning, Meaning::Ladder | Meaning::Hazard | Meaning::OneWay)
        };
        // Being solid is the least that can be said, so a layer of ladders or of scenery says more.
        let counts = |clue: &&Clue| match layer.clue {
            _ if is_backdrop => false,
            Some(of_layer) if !acts(&of_layer) => is_special(clue),
            Some(of_layer) if is_special(&of_layer) => is_special(clue),
            Some(_) => !is_plainly_solid(clue),
            None => true,
        };
        let own = self.marks.clue.as_ref();
        let own = own.filter(|own| {
            !(is_plainly_solid(own)
                && of_tile.into_iter().chain(layer.clue).any(|it| is_special(&it)))
        });
        let inherited = of_tile.into_iter().chain(&of_name).find(counts);
        let Some(clue) = own.or(inherited).or(layer.clue.filter(|_| !layer.has_parallax)) else {
            let is_doubtful = self.class.or(self.name).is_some();
            let guess = Guess { role: Role::Solid, reason: Reason::CollisionShapes, is_doubtful };
            return (self.has_tile_shapes && !is_backdrop).then_some(guess);
        };
        if clue.meaning != Meaning::Platform {
            return Some(clue.guess());
        }
        let is_among_solids = layer.clue.as_ref().is_some_and(is_plainly_solid);
        Some(match piece.figure {
            _ if self.tile.is_none() && !is_among_solids && self.is_marker(extent, layer) => {
                Guess::doubtful(Role::Scenery, Reason::UndrawnPlatform)
            }
            Figure::Line(_) => Guess::doubtful(Role::OneWay, Reason::ThinPlatform),
            _ if is_thin(extent, layer.cell_size.y) => {
                Guess::doubtful(Role::OneWay, Reason::ThinPlatform)
            }
            _ if is_among_solids => Guess::doubtful(Role::OneWay, Reason::PlatformAmongSolids),
            _ => Guess::doubtful(Role::Solid, Reason::ThickPlatform),
        })
    }

    /// Whether an undrawn platform only says where the game puts or moves one.
    fn is_marker(&self, [min, max]: [DVec2; 2], layer: &ObjectLayer<'_>) -> bool {
        let names = [self.name, self.class, Some(layer.name)];
        if names.into_iter().flatten().any(|name| Name::new(name).says_moving()) {
            return true;
        }
        let drawn = layer
            .tile_layers
            .iter()
            .filter(|it| it.is_seen() && it.meaning() != Some(Meaning::Backdrop));
        let top = min.y + (max.y - min.y).clamp(1.0, layer.cell_size.y) / 2.0;
        let has_tile = |share: &f64| {
            let point = DVec2::new(min.x + (max.x - min.x) * share, top);
            drawn.clone().any(|it| it.tile_at(point).is_some())
        };
        let is_on_own_layer = layer.clue.is_some_and(|clue| clue.meaning == Meaning::Platform);
        !is_on_own_layer && ![0.25, 0.5, 0.75].iter().all(has_tile)
    }

    fn report(&self, guess: Guess, layer: &ObjectLayer<'_>, batch: &mut Batch<'_>) {
        let (subject, name) = match (&guess.reason, self.name, self.class) {
            (Reason::Class(class), ..) => (Subject::Class, class.as_str()),
            _ if layer.clue.is_some_and(|clue| clue.guess() == guess) => {
                (Subject::Layer, layer.name)
            }
            (_, Some(name), _) => (Subject::Object, name),
            (_, None, Some(class)) => (Subject::Class, class),
            (_, None, None) => (Subject::ObjectsOfLayer, layer.name),
        };
        batch.give_role(subject, name, guess.clone());
    }
}

/// The corners of the box round some points.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}

/// Whether a box is a plank rather than a block, among cells of that height.
pub fn is_thin([min, max]: [DVec2; 2], cell_height: f64) -> bool {
    let size = max - min;
    size.y <= 0.6 * cell_height && size.x > size.y
}
