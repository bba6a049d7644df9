//! Splitting outlines into convex parts, by trapezoidal decomposition.
//!
//! Vertical cuts through every corner and crossing leave strips in which no edges cross. In each strip an outline's edges
//! pair up from the top down, and each pair bounds one part. For a union, parts of a strip that overlap are then joined.

use glam::DVec2;

use crate::limits::{MAX_COORDINATE, TOLERANCE, signed_vector};

/// Crossings grow with the square of the points, so they are only looked for in outlines up to this long.
const MAX_POINTS_WITH_CROSSINGS: usize = 64;

/// Likewise for all the outlines of a union together.
const MAX_POINTS_IN_UNION: usize = 256;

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
    let mut parts = if is_convex(&points) {
        vec![points]
    } else {
        trapezoids(&[points], MAX_POINTS_WITH_CROSSINGS)
    };
    parts.retain(|part| twice_area(part) > 0.0);
    parts
}

/// Like [`convex_parts`], for all that any of `outlines` encloses. No part's top lies inside or under another part,
/// unless the outlines have hundreds of points: those are only split one by one.
pub fn union_parts(outlines: &[Vec<DVec2>]) -> Vec<Vec<DVec2>> {
    if outlines.len() < 2 || outlines.iter().map(Vec::len).sum::<usize>() > MAX_POINTS_IN_UNION {
        return outlines.iter().flat_map(|outline| convex_parts(outline)).collect();
    }
    let in_range = |outline: &Vec<DVec2>| {
        outline.iter().map(|&it| signed_vector(it, MAX_COORDINATE)).collect()
    };
    let mut parts =
        trapezoids(&outlines.iter().map(in_range).collect::<Vec<_>>(), MAX_POINTS_IN_UNION);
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

fn trapezoids(outlines: &[Vec<DVec2>], max_points_with_crossings: usize) -> Vec<Vec<DVec2>> {
    let eastward = |(a, b): Edge| if a.x <= b.x { (a, b) } else { (b, a) };
    let outlines: Vec<Vec<Edge>> =
        outlines.iter().map(|it| edges(it).map(eastward).collect()).collect();
    let all = outlines.concat();
    let mut cuts: Vec<f64> = all.iter().flat_map(|(a, b)| [a.x, b.x]).collect();
    if all.len() <= max_points_with_crossings {
        for (index, &edge) in all.iter().enumerate() {
            cuts.extend(all[..index].iter().filter_map(|&other| crossing_x(edge, other)));
        }
    }
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();

    let height = |(a, b): Edge| (a.y + b.y) * 0.5;
    let mut parts = Vec::new();
    for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
        let mut spans: Vec<[Edge; 2]> = Vec::new();
        for outline in &outlines {
            let spanning = outline.iter().filter(|(a, b)| a.x <= left && right <= b.x);
            let mut sides: Vec<Edge> =
                spanning.map(|&edge| (point_at(edge, left), point_at(edge, right))).collect();
            sides.sort_by(|a, b| height(*a).total_cmp(&height(*b)));
            spans.extend(sides.as_chunks::<2>().0);
        }
        if outlines.len() > 1 {
            spans.sort_by(|a, b| height(a[0]).total_cmp(&height(b[0])));
            spans.dedup_by(|[top, bottom], [_, kept_bottom]| {
                let joins = height(*top) <= height(*kept_bottom) + TOLERANCE;
                if joins && height(*bottom) > height(*kept_bottom) {
                    *kept_bottom = *bottom;
                }
                joins
            });
        }
        for [top, bottom] in spans {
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
