//! Open lines, as thin outlines that bodies can stand on.
//!
//! A line is cut where it turns back or stands upright. Each run across becomes a strip whose top
//! is the line itself, so a floor is exactly where it was drawn and has no joins. An upright part
//! becomes a strip on the side of the floor above it, so a ledge ends where it was drawn too.

use glam::DVec2;

const THICKNESS: f64 = 1.0;

pub fn strips(line: &[DVec2]) -> Vec<Vec<DVec2>> {
    let mut points = line.to_vec();
    points.dedup();
    let heading = |at: usize| points[at + 1].x.total_cmp(&points[at].x);
    let segments: Vec<_> = (0..points.len().saturating_sub(1)).collect();
    let strip = |run: &[usize]| {
        let (first, last) = (run[0], run[0] + run.len());
        let (start, end) = (points[first], points[last]);
        let (top, beside) = match start.y < end.y {
            true => (start, first.checked_sub(1)),
            false => (end, Some(last + 1)),
        };
        let inward = match beside.and_then(|at| points.get(at)) {
            _ if start.x != end.x => DVec2::Y,
            Some(neighbour) if neighbour.x < top.x => DVec2::NEG_X,
            _ => DVec2::X,
        };
        let face = points[first..=last].iter().copied();
        face.clone().chain(face.rev().map(|point| point + inward * THICKNESS)).collect()
    };
    segments.chunk_by(|a, b| heading(*a) == heading(*b)).map(strip).collect()
}
