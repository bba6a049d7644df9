//! The handles on a selected node: where they are, and which fields dragging one sets.

use belfry_reflect::{Reflect, Value};
use belfry_render::Gizmos;
use belfry_scene::{
    Address, Node,
    components::{
        Area, CharacterBody, Collider, ComponentKind, Confiner, Effector, EffectorKind, Ladder,
        MovingPlatform, Rope, Shape, ShapeKind, Sprite,
    },
};
use egui::Color32;
use glam::{DAffine2, DVec2};

use crate::theme;

/// A box smaller than this on the screen has no handles, so that it can still be picked up.
const MIN_BOX_POINTS: f64 = 22.0;

#[derive(Clone)]
pub struct Handle {
    /// In the world.
    pub at: DVec2,
    pub color: Color32,
    pub grip: Grip,
    /// The component, and what the paths of the fields that it sets start with.
    target: (ComponentKind, &'static str),
    /// From the space that those fields are measured in.
    world_from_node: DAffine2,
}

#[derive(Clone)]
pub enum Grip {
    /// A side or corner of a shape's box; the opposite one stays. Each axis of `side` is −1, 0 or 1.
    BoxSide {
        shape: Shape,
        side: DVec2,
    },
    /// The same, for a box that keeps its `anchor` on the node.
    AnchoredSide {
        field: &'static str,
        size: DVec2,
        anchor: DVec2,
        side: DVec2,
    },
    CircleEdge {
        center: DVec2,
    },
    /// A point of an Outline; or, if `new`, one to be put in before that one.
    Corner {
        shape: Shape,
        index: usize,
        new: bool,
    },
    /// A point of a Moving Platform's Path; or, if `new`, one to be put in before that one.
    PathPoint {
        path: Vec<DVec2>,
        index: usize,
        new: bool,
    },
    RopeEnd,
    Radius,
    Waterline,
}

fn sides() -> impl Iterator<Item = DVec2> {
    [-1.0, 0.0, 1.0]
        .into_iter()
        .flat_map(|y| [-1.0, 0.0, 1.0].map(|x| DVec2::new(x, y)))
        .filter(|side| *side != DVec2::ZERO)
}

/// Those of gizmos that are switched off are left out. Where two coincide, the first is the one grabbed.
pub fn of(node: &Node, world_from_node: DAffine2, gizmos: Gizmos, zoom: f64) -> Vec<Handle> {
    let mut handles =
        if gizmos.collision { of_path(node, world_from_node, zoom) } else { Vec::new() };
    let origin = world_from_node.translation;
    let is_roomy = |size: DVec2| {
        world_from_node.transform_vector2(size).abs().max_element() * zoom >= MIN_BOX_POINTS
    };
    // On a thin box, the handles at its ends would lie on top of each other.
    let is_apart = |size: DVec2, side: DVec2| {
        side.x == 0.0 || side.y == 0.0 || is_roomy(DVec2::splat(size.min_element()))
    };
    let mut add = |at: DVec2, color, target, grip| {
        handles.push(Handle { at, color, grip, target, world_from_node })
    };

    if let Some(rope) = node.get::<Rope>().filter(|_| gizmos.collision) {
        let end = origin + rope.direction * rope.length;
        add(end, look(ComponentKind::Rope), (ComponentKind::Rope, ""), Grip::RopeEnd);
    }

    let area = node.get::<Area>().map(|area| area.shape.clone());
    if let Some(effector) = node.get::<Effector>().filter(|_| gizmos.forces) {
        let (target, color) = ((ComponentKind::Effector, ""), look(ComponentKind::Effector));
        if effector.reads_radius() {
            [DVec2::X, DVec2::Y, DVec2::NEG_X]
                .into_iter()
                .for_each(|way| add(origin + way * effector.radius, color, target, Grip::Radius));
        }
        if effector.kind == EffectorKind::Buoyancy {
            let across = area
                .iter()
                .flat_map(|shape| shape.corners(8))
                .map(|corner| world_from_node.transform_point2(corner).x);
            let (left, right) =
                across.fold((origin.x, origin.x), |(left, right), x| (left.min(x), right.max(x)));
            [0.25, 0.75].into_iter().for_each(|share| {
                add(
                    DVec2::new(left + (right - left) * share, origin.y + effector.waterline),
                    color,
                    target,
                    Grip::Waterline,
                )
            });
        }
    }

    let collider = node.get::<Collider>().map(Collider::shape);
    let ladder = node.get::<Ladder>().map(Ladder::shape);
    let has_shape = collider.is_some()
        || area.is_some()
        || ladder.is_some()
        || node.get::<CharacterBody>().is_some();
    let shapes = [
        (collider.filter(|_| gizmos.collision), (ComponentKind::Collider, "")),
        (area.filter(|_| gizmos.triggers), (ComponentKind::Area, "shape.")),
        (ladder.filter(|_| gizmos.collision), (ComponentKind::Ladder, "")),
    ];
    for (shape, target) in shapes.into_iter().filter_map(|(shape, target)| Some((shape?, target))) {
        let mut add = |local: DVec2, grip| {
            add(
                world_from_node.transform_point2(shape.offset + local),
                look(target.0),
                target,
                grip,
            )
        };
        for (index, (&corner, &before)) in shape
            .outline
            .iter()
            .zip(shape.outline.iter().cycle().skip(shape.outline.len().saturating_sub(1)))
            .enumerate()
        {
            add(corner, Grip::Corner { shape: shape.clone(), index, new: false });
            if is_roomy(corner - before) {
                add(
                    corner.midpoint(before),
                    Grip::Corner { shape: shape.clone(), index, new: true },
                );
            }
        }
        for side in sides().filter(|side| {
            shape.outline.is_empty() && is_roomy(shape.size) && is_apart(shape.size, *side)
        }) {
            match shape.kind {
                ShapeKind::Rectangle => {
                    add(side * shape.size / 2.0, Grip::BoxSide { shape: shape.clone(), side })
                }
                ShapeKind::Circle if side.length_squared() == 1.0 => {
                    add(side * shape.radius(), Grip::CircleEdge { center: shape.offset })
                }
                ShapeKind::Circle => {}
            }
        }
    }

    let sprite = node
        .get::<Sprite>()
        .filter(|_| !has_shape)
        .map(|sprite| (ComponentKind::Sprite, "size", sprite.size, sprite.anchor));
    let confiner = node
        .get::<Confiner>()
        .map(|confiner| (ComponentKind::Confiner, "bounds", confiner.bounds, DVec2::splat(0.5)));
    for (kind, field, size, anchor) in
        sprite.into_iter().chain(confiner).filter(|(_, _, size, _)| is_roomy(*size))
    {
        // A side that lies on the anchor can't move.
        let can_move = |side: &DVec2| {
            (0..2).all(|axis| side[axis] == 0.0 || (side[axis] + 1.0) / 2.0 != anchor[axis])
        };
        for side in sides().filter(can_move).filter(|side| is_apart(size, *side)) {
            let at = world_from_node.transform_point2(((side + 1.0) / 2.0 - anchor) * size);
            add(at, theme::ACCENT, (kind, ""), Grip::AnchoredSide { field, size, anchor, side });
        }
    }
    handles
}

/// One on each point, one halfway along each leg, and one just past the end that lengthens the path.
fn of_path(node: &Node, world_from_node: DAffine2, zoom: f64) -> Vec<Handle> {
    let Some(MovingPlatform { path, travelled, .. }) = node.get() else { return Vec::new() };
    let world_from_parent = world_from_node * node.parent_from_node().inverse();
    let world_from_path =
        world_from_parent * DAffine2::from_translation(node.position - *travelled);
    let (kind, mut handles) = (ComponentKind::MovingPlatform, Vec::new());
    let mut add = |at: DVec2, index, new| {
        let grip = Grip::PathPoint { path: path.clone(), index, new };
        handles.push(Handle {
            at,
            color: look(kind),
            grip,
            target: (kind, ""),
            world_from_node: world_from_path,
        });
    };
    let (mut last, mut way) = (world_from_path.translation, DVec2::X);
    for (index, point) in path.iter().map(|it| world_from_path.transform_point2(*it)).enumerate() {
        add(point, index, false);
        if point.distance(last) * zoom >= MIN_BOX_POINTS {
            add(point.midpoint(last), index, true);
        }
        (last, way) = (point, (point - last).normalize_or(way));
    }
    add(last + way * MIN_BOX_POINTS / zoom, path.len(), true);
    handles.retain(|handle| handle.at.is_finite());
    handles
}

fn look(kind: ComponentKind) -> Color32 {
    theme::Look::of_owner(&kind.into()).color
}

impl Handle {
    /// What it changes, for the status bar and the undo step.
    pub fn name(&self) -> String {
        let what = match self.grip {
            Grip::AnchoredSide { field: "bounds", .. } => "Bounds",
            Grip::BoxSide { .. } | Grip::AnchoredSide { .. } | Grip::CircleEdge { .. } => "Size",
            Grip::Corner { .. } => "Outline",
            Grip::PathPoint { .. } => "Path",
            Grip::RopeEnd => "Length",
            Grip::Radius => "Radius",
            Grip::Waterline => "Waterline",
        };
        format!("{} {what}", self.target.0.label())
    }

    fn address(&self, field: &str) -> Address {
        Address::new(self.target.0, format!("{}{field}", self.target.1))
    }

    /// The fields to set when it is dragged to a place in the world. The first is the one to read out.
    pub fn dragged_to(&self, world: DVec2) -> Vec<(Address, Value)> {
        let tidy = belfry_edit::nodes::tidy;
        let local = tidy(self.world_from_node.inverse().transform_point2(world));
        let origin = self.world_from_node.translation;
        let fields = match &self.grip {
            Grip::BoxSide { shape, side } => {
                let (fixed, moves) =
                    (shape.offset - *side * shape.size / 2.0, side.cmpne(DVec2::ZERO));
                let size =
                    DVec2::select(moves, ((local - fixed) * *side).max(DVec2::ONE), shape.size);
                vec![
                    ("size", Value::Vec2(size)),
                    ("offset", Value::Vec2(tidy(fixed + *side * size / 2.0))),
                ]
            }
            Grip::AnchoredSide { field, size, anchor, side } => {
                let reach = (*side + 1.0) / 2.0 - *anchor;
                vec![(
                    *field,
                    Value::Vec2(DVec2::select(
                        side.cmpne(DVec2::ZERO),
                        tidy((local / reach).max(DVec2::ONE)),
                        *size,
                    )),
                )]
            }
            Grip::CircleEdge { center } => vec![(
                "size",
                Value::Vec2(DVec2::splat(2.0 * local.distance(*center).round().max(1.0))),
            )],
            Grip::Corner { shape, index, new } => {
                let mut outline = shape.outline.clone();
                outline.splice(*index..index + usize::from(!new), [local - shape.offset]);
                vec![("outline", outline.to_value())]
            }
            Grip::PathPoint { path, index, new } => {
                let mut path = path.clone();
                path.splice(*index..index + usize::from(!new), [local]);
                vec![("path", path.to_value())]
            }
            Grip::RopeEnd => {
                vec![("length", Value::Float(world.distance(origin).round().max(8.0)))]
            }
            Grip::Radius => vec![("radius", Value::Float(world.distance(origin).round()))],
            Grip::Waterline => vec![("waterline", Value::Float(tidy(world - origin).y))],
        };
        fields.into_iter().map(|(field, value)| (self.address(field), value)).collect()
    }

    /// The Outline or Path without this point, if it is one that can be spared.
    pub fn removed(&self) -> Option<(Address, Value)> {
        let (field, mut points, index, fewest) = match self.grip.clone() {
            Grip::Corner { shape, index, new: false } => ("outline", shape.outline, index, 3),
            Grip::PathPoint { path, index, new: false } => ("path", path, index, 1),
            _ => return None,
        };
        points.remove(index);
        (points.len() >= fewest).then(|| (self.address(field), points.to_value()))
    }
}
