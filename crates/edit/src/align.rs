//! Lining nodes up, and spacing them evenly.

use belfry_scene::{NodeId, Scene};
use glam::DVec2;

use crate::nodes::tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Left,
    Centres,
    Right,
    Top,
    Middles,
    Bottom,
    /// With equal gaps from left to right.
    Across,
    Down,
}

/// The least and the greatest corner of a box.
pub type Bounds = (DVec2, DVec2);

pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<Bounds> {
    let boxes = points.into_iter().filter(|it| it.is_finite()).map(|point| (point, point));
    boxes.reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))
}

/// Moves nodes along one axis, within the box round them all. Each comes with its own box in the world.
pub fn arrange(scene: &mut Scene, mut nodes: Vec<(NodeId, Bounds)>, how: Arrangement) {
    use Arrangement::*;
    let Some((min, max)) = bounds(nodes.iter().flat_map(|(_, it)| [it.0, it.1])) else { return };
    let way = if matches!(how, Left | Centres | Right | Across) { DVec2::X } else { DVec2::Y };
    nodes.sort_by(|(_, a), (_, b)| (a.0 + a.1).dot(way).total_cmp(&(b.0 + b.1).dot(way)));
    let taken: DVec2 = nodes.iter().map(|(_, (low, high))| high - low).sum();
    let gap = (max - min - taken) / (nodes.len().max(2) - 1) as f64;
    let mut next = min;
    for (id, (low, high)) in nodes {
        let shift = match how {
            Left | Top => min - low,
            Centres | Middles => min.midpoint(max) - low.midpoint(high),
            Right | Bottom => max - high,
            // Whole units keep pixel art crisp.
            Across | Down => (next - low).round(),
        };
        next += high - low + gap;
        scene.set_world_position(id, tidy(scene.world_position(id) + shift * way));
    }
}
