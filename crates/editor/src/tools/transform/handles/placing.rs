//! Which handles a node has, and where.

use belfry_render::Gizmos;
use belfry_scene::{
    Node,
    components::{
        Area, CharacterBody, Collider, ComponentKind, Confiner, Effector, EffectorKind, Ladder,
        Rope, Shape, ShapeKind, Sprite,
    },
};
use glam::{DAffine2, DVec2};

use super::{Handle, HandleKind, Target};
use crate::{session::platform_path, theme};

/// A box smaller than this on the screen has no handles, so that it can still be picked up.
const MIN_BOX_POINTS: f64 = 22.0;

/// Those of gizmos that are switched off are left out. Where two coincide, the first is the one grabbed.
pub fn of(node: &Node, world_from_node: DAffine2, gizmos: Gizmos, zoom: f64) -> Vec<Handle> {
    let mut all = Placing { world_from_node, zoom, handles: Vec::new() };
    if gizmos.collision {
        all.path(node);
        all.rope(node);
    }
    if gizmos.forces {
        all.effector(node);
    }
    let shapes = [
        (node.get().map(Collider::shape), gizmos.collision, (ComponentKind::Collider, "")),
        (
            node.get::<Area>().map(|it| it.shape.clone()),
            gizmos.triggers,
            (ComponentKind::Area, "shape."),
        ),
        (node.get().map(Ladder::shape), gizmos.collision, (ComponentKind::Ladder, "")),
    ];
    let has_shape = node.get::<CharacterBody>().is_some() || shapes.iter().any(|it| it.0.is_some());
    for (shape, is_drawn, target) in shapes {
        shape.iter().filter(|_| is_drawn).for_each(|shape| all.shape(shape, target));
    }
    if let Some(sprite) = node.get::<Sprite>().filter(|_| !has_shape) {
        all.anchored_box(ComponentKind::Sprite, "size", sprite.size, sprite.anchor);
    }
    if let Some(confiner) = node.get::<Confiner>() {
        all.anchored_box(ComponentKind::Confiner, "bounds", confiner.bounds, DVec2::splat(0.5));
    }
    all.handles.retain(|handle| handle.at.is_finite());
    all.handles
}

struct Placing {
    world_from_node: DAffine2,
    zoom: f64,
    handles: Vec<Handle>,
}

impl Placing {
    /// `at` is in the world.
    fn add(&mut self, at: DVec2, target: Target, handle_kind: HandleKind) {
        let color = match handle_kind {
            HandleKind::AnchoredSide { .. } => theme::ACCENT,
            HandleKind::BoxSide { .. }
            | HandleKind::CircleEdge { .. }
            | HandleKind::Corner { .. }
            | HandleKind::PathPoint { .. }
            | HandleKind::RopeEnd
            | HandleKind::Radius
            | HandleKind::Waterline => theme::Look::of_owner(&target.0.into()).color,
        };
        self.handles.push(Handle {
            at,
            color,
            kind: handle_kind,
            target,
            world_from_node: self.world_from_node,
        });
    }

    fn is_roomy(&self, size: DVec2) -> bool {
        self.world_from_node.transform_vector2(size).abs().max_element() * self.zoom
            >= MIN_BOX_POINTS
    }

    /// Those of a box's sides and corners that have room for a handle.
    fn sides(&self, size: DVec2) -> Vec<DVec2> {
        // On a thin box, the handles at its ends would lie on top of each other.
        let is_thin = !self.is_roomy(DVec2::splat(size.min_element()));
        let fits = |side: &DVec2| self.is_roomy(size) && !(is_thin && side.x * side.y != 0.0);
        sides().filter(fits).collect()
    }

    /// One on each point, one halfway along each leg, and one just past the end that lengthens the path.
    fn path(&mut self, node: &Node) {
        let Some((path, world_from_path)) = platform_path(node, self.world_from_node) else {
            return;
        };
        let zoom = self.zoom;
        let mut on_path = Self { world_from_node: world_from_path, zoom, handles: Vec::new() };
        let mut add = |at, index, new| {
            let handle_kind = HandleKind::PathPoint { path: path.into(), index, new };
            on_path.add(at, (ComponentKind::MovingPlatform, ""), handle_kind);
        };
        let (mut last, mut way) = (world_from_path.translation, DVec2::X);
        for (index, point) in
            path.iter().map(|it| world_from_path.transform_point2(*it)).enumerate()
        {
            add(point, index, false);
            if point.distance(last) * zoom >= MIN_BOX_POINTS {
                add(point.midpoint(last), index, true);
            }
            (last, way) = (point, (point - last).normalize_or(way));
        }
        add(last + way * MIN_BOX_POINTS / zoom, path.len(), true);
        self.handles.extend(on_path.handles);
    }

    fn rope(&mut self, node: &Node) {
        if let Some(rope) = node.get::<Rope>() {
            let end = self.world_from_node.translation + rope.direction * rope.length;
            self.add(end, (ComponentKind::Rope, ""), HandleKind::RopeEnd);
        }
    }

    fn effector(&mut self, node: &Node) {
        let Some(effector) = node.get::<Effector>() else { return };
        let (origin, target) = (self.world_from_node.translation, (ComponentKind::Effector, ""));
        if effector.reads_radius() {
            for way in [DVec2::X, DVec2::Y, DVec2::NEG_X] {
                self.add(origin + way * effector.radius, target, HandleKind::Radius);
            }
        }
        if effector.kind == EffectorKind::Buoyancy {
            let corners = node.get::<Area>().into_iter().flat_map(|area| area.shape.corners(8));
            let across = corners.map(|corner| self.world_from_node.transform_point2(corner).x);
            let (left, right) =
                across.fold((origin.x, origin.x), |(left, right), x| (left.min(x), right.max(x)));
            for share in [0.25, 0.75] {
                let at = DVec2::new(left + (right - left) * share, origin.y + effector.waterline);
                self.add(at, target, HandleKind::Waterline);
            }
        }
    }

    fn shape(&mut self, shape: &Shape, target: Target) {
        let world_from_shape = self.world_from_node * DAffine2::from_translation(shape.offset);
        let world = |point| world_from_shape.transform_point2(point);
        let before = shape.outline.last().into_iter().chain(&shape.outline);
        for (index, (&corner, &before)) in shape.outline.iter().zip(before).enumerate() {
            let handle_kind = |new| HandleKind::Corner { shape: shape.clone(), index, new };
            self.add(world(corner), target, handle_kind(false));
            if self.is_roomy(corner - before) {
                self.add(world(corner.midpoint(before)), target, handle_kind(true));
            }
        }
        for side in self.sides(shape.size).into_iter().filter(|_| shape.outline.is_empty()) {
            let (at, handle_kind) = match shape.kind {
                ShapeKind::Rectangle => {
                    (side * shape.size / 2.0, HandleKind::BoxSide { shape: shape.clone(), side })
                }
                ShapeKind::Circle if side.length_squared() == 1.0 => {
                    (side * shape.radius(), HandleKind::CircleEdge { center: shape.offset })
                }
                ShapeKind::Circle => continue,
            };
            self.add(world(at), target, handle_kind);
        }
    }

    fn anchored_box(
        &mut self,
        kind: ComponentKind,
        field: &'static str,
        size: DVec2,
        anchor: DVec2,
    ) {
        for side in self.sides(size) {
            let reach = (side + 1.0) / 2.0 - anchor;
            // A side that lies on the anchor can't move.
            if (0..2).all(|axis| side[axis] == 0.0 || reach[axis] != 0.0) {
                let at = self.world_from_node.transform_point2(reach * size);
                self.add(at, (kind, ""), HandleKind::AnchoredSide { field, size, anchor, side });
            }
        }
    }
}

fn sides() -> impl Iterator<Item = DVec2> {
    [-1.0, 0.0, 1.0]
        .into_iter()
        .flat_map(|y| [-1.0, 0.0, 1.0].map(|x| DVec2::new(x, y)))
        .filter(|side| *side != DVec2::ZERO)
}
