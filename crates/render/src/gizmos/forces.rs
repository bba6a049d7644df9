//! The Forces gizmo.

use std::f64::consts::TAU;

use belfry_scene::{
    Node,
    components::{Effector, EffectorKind},
};
use glam::{DAffine2, DVec2};

use super::pen::{Pen, Style};
use crate::{bounds::Bounds, outlines::area_outline};

/// An Effector with no Area is drawn as if it had one that reached this far.
const BARE_REACH: f64 = 16.0;

/// In points.
const BELT_ARROW_LIFT: f64 = 12.0;

const CIRCLE_SIDES: u32 = 96;

/// How far from its node an Effector's gizmo may go, besides across its Area.
pub(super) fn reach(effector: &Effector) -> f64 {
    BARE_REACH.max(match effector.kind {
        EffectorKind::Point if effector.reads_radius() => effector.radius,
        EffectorKind::Buoyancy => effector.waterline.abs(),
        _ => 0.0,
    })
}

pub(super) fn draw(pen: &mut Pen<'_>, node: &Node, world_from_node: DAffine2, style: Style) {
    let Some(effector) = node.get::<Effector>() else { return };
    let style = if effector.enabled { style } else { style.switched_off() };
    let position = world_from_node.translation;
    let area = area_outline(node, world_from_node)
        .unwrap_or_else(|| Bounds::at(position).grown(BARE_REACH).corners().to_vec());
    let bounds = Bounds::around(area.iter().copied());
    let turned = |vector: DVec2| {
        world_from_node.x_axis.normalize_or(DVec2::X) * vector.x
            + world_from_node.y_axis.normalize_or(DVec2::Y) * vector.y
    };
    match effector.kind {
        EffectorKind::Directional => draw_push(pen, &area, turned(effector.acceleration), style),
        EffectorKind::Surface => {
            // On the belt itself it would be lost in the belt's own picture.
            let lift = turned(DVec2::NEG_Y) * pen.units(BELT_ARROW_LIFT);
            let above: Vec<_> = area.iter().map(|corner| corner + lift).collect();
            let push = turned(DVec2::X * effector.surface_speed);
            draw_push(pen, &above, push, style.stronger());
        }
        EffectorKind::Point => {
            draw_pull(pen, bounds, position, effector.strength, style);
            if effector.reads_radius() {
                let angles =
                    (0..CIRCLE_SIDES).map(|side| TAU * f64::from(side) / f64::from(CIRCLE_SIDES));
                let circle =
                    angles.map(|angle| position + DVec2::from_angle(angle) * effector.radius);
                pen.outline(&circle.collect::<Vec<_>>(), style);
            }
        }
        EffectorKind::Buoyancy => {
            let line = position.y + effector.waterline;
            for style in style.bold().with_rim() {
                pen.line(bounds.min.with_y(line), bounds.max.with_y(line), style);
            }
        }
    }
}

/// An arrow through the Area's middle, over half of its length that way.
fn draw_push(pen: &mut Pen<'_>, area: &[DVec2], push: DVec2, style: Style) {
    let Some(way) = push.try_normalize() else { return };
    let middle = Bounds::around(area.iter().copied()).middle();
    let extent = area.iter().map(|corner| (*corner - middle).dot(way)).fold(0.0, f64::max);
    let half = way * (extent / 2.0).max(pen.units(8.0));
    pen.arrow(middle - half, middle + half, style);
}

/// Arrows from the Area's edge into the node, or out of it if it repels: one from the far side of
/// an Area that lies beside the node, and one from each side of an Area that lies round it.
fn draw_pull(pen: &mut Pen<'_>, area: Bounds, node: DVec2, strength: f64, style: Style) {
    let middle = area.middle();
    let (min, max) = (area.min, area.max);
    let mut ends = vec![
        middle.with_x(min.x),
        middle.with_x(max.x),
        middle.with_y(min.y),
        middle.with_y(max.y),
    ];
    if !area.meets(Bounds::at(node)) {
        let away = (middle - node) / area.size().max(DVec2::ONE);
        let side = if away.x.abs() > away.y.abs() { (away.x > 0.0, 0) } else { (away.y > 0.0, 2) };
        ends = vec![ends[side.1 + usize::from(side.0)]];
    }
    for end in ends {
        let (from, to) = if strength < 0.0 { (node, end) } else { (end, node) };
        pen.arrow(from, to, style);
    }
}
