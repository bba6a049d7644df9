//! Paths, Ladders and Ropes, under Collision; and the signs of the rest of the kit, under Triggers.

use std::f64::consts::TAU;

use belfry_scene::{
    Color, Node,
    components::{MovingPlatform, Rope, Route, Sign},
};
use glam::{DAffine2, DVec2};

use super::{
    Gizmos,
    pen::{Pen, Style},
};
use crate::{
    bounds::Bounds,
    outlines::{collider_outline, ladder_box},
};

/// Between a Ladder's rungs, in world units and at least in points.
const RUNG_GAP: f64 = 8.0;
const MAX_RUNGS: f64 = 1000.0;
/// From a sign's middle to its edge, and from one sign to the next, in points.
const SIGN_REACH: f64 = 6.0;
const SIGN_GAP: f64 = 17.0;

fn signs(node: &Node) -> Vec<(Sign, Color)> {
    let kinds = node.components.iter().filter_map(|component| Some(component.builtin()?.kind()));
    let mut signs: Vec<_> =
        kinds.filter_map(|it| Some((it.about().family, it, it.about().sign?))).collect();
    signs.sort_by_key(|(family, kind, _)| (*family, *kind));
    signs.into_iter().map(|(family, _, sign)| (sign, Gizmos::color_of(family))).collect()
}

/// A Moving Platform's start and points, in the world.
fn path_in_world(node: &Node, world_from_parent: DAffine2) -> Vec<DVec2> {
    let Some(platform) = node.get::<MovingPlatform>() else { return Vec::new() };
    let start = node.position - platform.travelled;
    platform.stations().map(|point| world_from_parent.transform_point2(start + point)).collect()
}

pub(super) fn bounds(node: &Node, world_from_parent: DAffine2, world: DAffine2) -> Bounds {
    let here = Bounds::at(world.translation);
    let path = Bounds::around(path_in_world(node, world_from_parent));
    let ghost_reach = || {
        let outline = collider_outline(node, world).into_iter().flatten();
        Bounds::around(outline).union(here).size().max_element()
    };
    let parts = [
        node.get::<MovingPlatform>().map(|_| path.grown(ghost_reach())),
        node.get().map(|ladder| ladder_box(ladder, world)),
        node.get::<Rope>().map(|rope| here.grown(rope.length)),
        signs(node).first().map(|_| here),
    ];
    parts.into_iter().flatten().fold(Bounds::EMPTY, Bounds::union)
}

pub(super) fn draw_signs(pen: &mut Pen<'_>, node: &Node, at: DVec2, is_selected: bool) {
    let signs = signs(node);
    let first = -(signs.len() as f64 - 1.0) / 2.0;
    for (number, (sign, colour)) in signs.into_iter().enumerate() {
        let middle = at + DVec2::X * pen.units(SIGN_GAP) * (first + number as f64);
        let reach = pen.units(SIGN_REACH);
        for style in Style::new(colour, is_selected).bold().with_rim() {
            for pair in sign.iter().flat_map(|line| line.windows(2)) {
                let [from, to] = [pair[0], pair[1]].map(|it| middle + DVec2::from(it) * reach);
                pen.line(from, to, style);
            }
        }
    }
}

pub(super) fn draw_ways(
    pen: &mut Pen<'_>,
    node: &Node,
    world_from_parent: DAffine2,
    world: DAffine2,
    style: Style,
) {
    if let Some(ladder) = node.get() {
        let hull = ladder_box(ladder, world);
        pen.shape(&hull.corners(), style);
        let gap = RUNG_GAP.max(pen.units(RUNG_GAP)).max(hull.size().y / MAX_RUNGS);
        for rung in 0..(hull.size().y / gap).ceil() as u32 {
            let y = hull.min.y + f64::from(rung) * gap;
            let style = if rung == 0 { style.bold() } else { style };
            pen.line(hull.min.with_y(y), hull.max.with_y(y), style);
        }
    }
    if let Some(rope) = node.get::<Rope>() {
        let anchor = world.translation;
        pen.line(anchor, anchor + rope.direction * rope.length, style);
        // The way that its end sweeps.
        let swung = |part: i32| {
            anchor + DVec2::from_angle(f64::from(part) * TAU / 72.0 + TAU / 4.0) * rope.length
        };
        (-12..12).step_by(2).for_each(|part| pen.line(swung(part), swung(part + 1), style));
    }
    if let Some(platform) = node.get::<MovingPlatform>() {
        draw_path(pen, node, platform, world, &path_in_world(node, world_from_parent), style);
    }
}

/// A line with an arrow for each leg, and the Collider's ghost at each point.
fn draw_path(
    pen: &mut Pen<'_>,
    node: &Node,
    platform: &MovingPlatform,
    world: DAffine2,
    points: &[DVec2],
    style: Style,
) {
    for (from, to) in points.iter().copied().zip(points.iter().copied().skip(1)) {
        pen.line(from, to, if platform.running { style } else { style.dashed() });
        let (way, length) = (to - from).normalize_and_length();
        let (middle, half) = (from.midpoint(to), way * pen.units(14.0).min(length / 3.0));
        pen.arrow(middle, middle + half, style);
        if platform.route == Route::ToAndFro {
            pen.arrow(middle, middle - half, style);
        }
    }
    let reach = pen.units(3.0);
    let diamond = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    for &point in points.iter().take(platform.path.len() + 1) {
        pen.shape(&diamond.map(|corner| point + corner * reach), style);
        if point.distance(world.translation) > reach {
            let ghost = collider_outline(node, DAffine2 { translation: point, ..world });
            pen.outline(&ghost.unwrap_or_default(), style.switched_off());
        }
    }
}
