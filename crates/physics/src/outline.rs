//! Splitting outlines into convex parts.

use glam::DVec2;

use crate::limits::{MAX_COORDINATE, signed_vector};

/// Crossings grow with the square of the points, so they are only looked for in outlines up to this long.
const MAX_POINTS_WITH_CROSSINGS: usize = 64;

type Edge = (DVec2, DVec2);

/// Convex polygons that together cover exactly what `outline` encloses, each running clockwise on the screen.
///
/// A convex outline is its own only part. Any other is cut along vertical lines, so no cut can be taken for a floor.
/// An outline that encloses nothing has no parts.
pub fn convex_parts(outline: &[DVec2]) -> Vec<Vec<DVec2>> {
    let mut points = without_repeats(
        outline.iter().map(|&point| signed_vector(point, MAX_COORDINATE)).collect(),
    );
    if points.len() < 3 {
        return Vec::new();
    }
    if twice_area(&points) < 0.0 {
        points.reverse();
    }
    let mut parts = if is_convex(&points) { vec![points] } else { trapezoids(&points) };
    parts.retain(|part| twice_area(part) > 0.0);
    parts
}

pub(crate) fn edges(points: &[DVec2]) -> impl Iterator<Item = Edge> + Clone + '_ {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn without_repeats(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    points
}

fn twice_area(points: &[DVec2]) -> f64 {
    let first = points.first().copied().unwrap_or_default();
    edges(points).map(|(a, b)| (a - first).perp_dot(b - first)).sum()
}

/// It always turns the same way, and goes round only once.
fn is_convex(points: &[DVec2]) -> bool {
    let sides: Vec<DVec2> = edges(points).map(|(a, b)| b - a).collect();
    let mut eastward: Vec<bool> =
        sides.iter().filter(|side| side.x != 0.0).map(|side| side.x > 0.0).collect();
    eastward.dedup();
    eastward.len() <= 3
        && edges(&sides)
            .all(|(a, b)| a.perp_dot(b) > 0.0 || (a.perp_dot(b) == 0.0 && a.dot(b) > 0.0))
}

fn trapezoids(points: &[DVec2]) -> Vec<Vec<DVec2>> {
    let eastward: Vec<Edge> =
        edges(points).map(|(a, b)| if a.x <= b.x { (a, b) } else { (b, a) }).collect();
    let mut cuts: Vec<f64> = points.iter().map(|point| point.x).collect();
    if points.len() <= MAX_POINTS_WITH_CROSSINGS {
        for (index, &edge) in eastward.iter().enumerate() {
            cuts.extend(eastward[..index].iter().filter_map(|&other| crossing_x(edge, other)));
        }
    }
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();

    let mut parts = Vec::new();
    for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
        let spanning = eastward.iter().filter(|(a, b)| a.x <= left && right <= b.x);
        let mut sides: Vec<Edge> =
            spanning.map(|&edge| (point_at(edge, left), point_at(edge, right))).collect();
        sides.sort_by(|a, b| (a.0.y + a.1.y).total_cmp(&(b.0.y + b.1.y)));
        for &[top, bottom] in sides.as_chunks().0 {
            // Rounding at a crossing must not put a corner of the bottom above the top.
            parts.push(without_repeats(vec![
                top.0,
                top.1,
                bottom.1.max(top.1),
                bottom.0.max(top.0),
            ]));
        }
    }
    parts
}

fn point_at((a, b): Edge, x: f64) -> DVec2 {
    if x == b.x { b } else { DVec2::new(x, a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x))) }
}

fn crossing_x((a, b): Edge, (c, d): Edge) -> Option<f64> {
    let turn = (b - a).perp_dot(d - c);
    let (along_first, along_second) =
        ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
    let inside = |share: f64| share > 0.0 && share < 1.0;
    (inside(along_first) && inside(along_second)).then_some(a.x + (b.x - a.x) * along_first)
}
