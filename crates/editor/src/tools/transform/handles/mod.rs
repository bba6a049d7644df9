//! The handles on a selected node: which fields dragging one sets.

mod placing;

use belfry_reflect::{Reflect, Value};
use belfry_scene::{
    Address,
    components::{ComponentKind, Shape},
};
use egui::{Color32, Pos2, vec2};
use glam::{DAffine2, DVec2};
pub use placing::of;

use crate::session::Canvas;

/// How far outside its box a handle is drawn, in points, so that it covers none of the node.
const OUTSIDE: f32 = 4.0;

/// A component, and what the paths of the fields that a handle sets start with.
type Target = (ComponentKind, &'static str);

#[derive(Clone)]
pub struct Handle {
    /// In the world.
    pub at: DVec2,
    pub color: Color32,
    pub kind: HandleKind,
    target: Target,
    /// From the space that its fields are measured in.
    world_from_node: DAffine2,
}

#[derive(Clone)]
pub enum HandleKind {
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

impl Handle {
    pub fn drawn_at(&self, canvas: Canvas) -> Pos2 {
        let (HandleKind::BoxSide { side, .. } | HandleKind::AnchoredSide { side, .. }) = self.kind
        else {
            return canvas.screen(self.at);
        };
        let axes = self.world_from_node.matrix2;
        let way =
            axes.x_axis.normalize_or_zero() * side.x + axes.y_axis.normalize_or_zero() * side.y;
        canvas.screen(self.at) + vec2(way.x as f32, way.y as f32) * OUTSIDE
    }

    /// In points, from where it is drawn or from the edge that it moves.
    pub fn distance(&self, canvas: Canvas, pointer: Pos2) -> f32 {
        self.drawn_at(canvas).distance(pointer).min(canvas.screen(self.at).distance(pointer))
    }

    /// What it changes, for the status bar and the undo step.
    pub fn name(&self) -> String {
        let what = match self.kind {
            HandleKind::AnchoredSide { field: "bounds", .. } => "Bounds",
            HandleKind::BoxSide { .. }
            | HandleKind::AnchoredSide { .. }
            | HandleKind::CircleEdge { .. } => "Size",
            HandleKind::Corner { .. } => "Outline",
            HandleKind::PathPoint { .. } => "Path",
            HandleKind::RopeEnd => "Length",
            HandleKind::Radius => "Radius",
            HandleKind::Waterline => "Waterline",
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
        let fields = match &self.kind {
            HandleKind::BoxSide { shape, side } => {
                let (fixed, moves) =
                    (shape.offset - *side * shape.size / 2.0, side.cmpne(DVec2::ZERO));
                let size =
                    DVec2::select(moves, ((local - fixed) * *side).max(DVec2::ONE), shape.size);
                vec![
                    ("size", Value::Vec2(size)),
                    ("offset", Value::Vec2(tidy(fixed + *side * size / 2.0))),
                ]
            }
            HandleKind::AnchoredSide { field, size, anchor, side } => {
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
            HandleKind::CircleEdge { center } => vec![(
                "size",
                Value::Vec2(DVec2::splat(2.0 * local.distance(*center).round().max(1.0))),
            )],
            HandleKind::Corner { shape, index, new } => {
                let mut outline = shape.outline.clone();
                outline.splice(*index..index + usize::from(!new), [local - shape.offset]);
                vec![("outline", outline.to_value())]
            }
            HandleKind::PathPoint { path, index, new } => {
                let mut path = path.clone();
                path.splice(*index..index + usize::from(!new), [local]);
                vec![("path", path.to_value())]
            }
            HandleKind::RopeEnd => {
                vec![("length", Value::Float(world.distance(origin).round().max(8.0)))]
            }
            HandleKind::Radius => vec![("radius", Value::Float(world.distance(origin).round()))],
            HandleKind::Waterline => vec![("waterline", Value::Float(tidy(world - origin).y))],
        };
        fields.into_iter().map(|(field, value)| (self.address(field), value)).collect()
    }

    /// The Outline or Path without this point, if it is one that can be spared.
    pub fn removed(&self) -> Option<(Address, Value)> {
        let (field, mut points, index, fewest) = match self.kind.clone() {
            HandleKind::Corner { shape, index, new: false } => ("outline", shape.outline, index, 3),
            HandleKind::PathPoint { path, index, new: false } => ("path", path, index, 1),
            HandleKind::BoxSide { .. }
            | HandleKind::AnchoredSide { .. }
            | HandleKind::CircleEdge { .. }
            | HandleKind::Corner { .. }
            | HandleKind::PathPoint { .. }
            | HandleKind::RopeEnd
            | HandleKind::Radius
            | HandleKind::Waterline => return None,
        };
        points.remove(index);
        (points.len() >= fewest).then(|| (self.address(field), points.to_value()))
    }
}
