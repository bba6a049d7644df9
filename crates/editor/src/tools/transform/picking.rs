//! Which nodes are under the pointer, or inside a box.

use std::collections::BTreeSet;

use belfry_render::{Pictures, node_outlines};
use belfry_scene::{
    Document, Node, NodeId, Origin,
    components::{Sprite, TilemapComponent},
};
use egui::{Pos2, Rect};
use glam::DVec2;

use crate::session::{Canvas, Session};

/// How near, in points, a click must come to a node that has nothing to show.
const REACH: f32 = 7.0;

/// What a click on a node goes through before it gets there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// A sprite or a shape, which a drag picks up.
    Thing,
    Tiles,
    /// A sprite behind Sort Layer 0, which a drag draws a box on.
    Backdrop,
}

fn pickable(document: &Document) -> impl Iterator<Item = (NodeId, &Node)> {
    let scene = &document.scene;
    scene.nodes().filter(|(id, _)| {
        *id != scene.root()
            && scene.holds_upward(*id, |node| node.visible && node.active && !node.locked)
    })
}

/// What a node is picked by: its picture if it has one, since an Area may fill the room.
pub fn outlines(document: &Document, id: NodeId, pictures: &Pictures) -> Vec<Vec<DVec2>> {
    let mut outlines = node_outlines(document, id, pictures);
    if document.scene.node(id).is_some_and(|node| node.get::<Sprite>().is_some()) {
        outlines.truncate(1);
    }
    outlines
}

/// The nodes under a point, the likeliest first: small before large, and an instance before its parts.
pub fn under(session: &Session, canvas: Canvas, screen: Pos2) -> Vec<(NodeId, Depth)> {
    let document = session.document();
    let hit = |(id, node): (NodeId, &Node)| {
        let canvas = canvas.for_node(&document.scene, id);
        let point = canvas.world(screen);
        if let Some((_, map)) = document.tilemap_of(id) {
            let local = document.scene.world_from_node(id).inverse().transform_point2(point);
            let on_tile = map.layers.iter().any(|layer| {
                layer.visible && !layer.cells.get(map.cell_at(layer, local)).is_empty()
            });
            return on_tile.then_some((Depth::Tiles, 0.0, id));
        }
        let outlines = outlines(document, id, &session.pictures);
        let is_marker = outlines.is_empty() && document.scene.children(id).next().is_none();
        let size = match outlines.iter().find(|outline| encloses(outline, point)) {
            Some(outline) => area(outline),
            None if is_marker
                && canvas.screen(document.scene.world_position(id)).distance(screen) <= REACH =>
            {
                0.0
            }
            None => return None,
        };
        let on_screen = size * canvas.zoom * canvas.zoom;
        let is_backdrop = node
            .get::<Sprite>()
            .map_or(on_screen > canvas.size().element_product() / 4.0, |sprite| {
                sprite.sort_layer < 0
            });
        Some((if is_backdrop { Depth::Backdrop } else { Depth::Thing }, size, id))
    };
    let mut hits: Vec<_> = pickable(document).filter_map(hit).collect();
    hits.sort_by(|a, b| {
        a.0.cmp(&b.0)
            .then(a.1.total_cmp(&b.1))
            .then(document.scene.order(b.2).cmp(&document.scene.order(a.2)))
    });
    let mut listed = BTreeSet::new();
    let nodes =
        hits.into_iter().flat_map(|(depth, _, id)| [(whole(document, id), depth), (id, depth)]);
    nodes.filter(|(id, _)| listed.insert(*id)).collect()
}

/// The nodes that lie wholly inside a box on the screen.
pub fn inside(session: &Session, canvas: Canvas, rect: Rect) -> Vec<NodeId> {
    let document = session.document();
    let is_inside = |(id, node): &(NodeId, &Node)| {
        let canvas = canvas.for_node(&document.scene, *id);
        let mut points = outlines(document, *id, &session.pictures).concat();
        if points.is_empty()
            && node.get::<TilemapComponent>().is_none()
            && document.scene.children(*id).next().is_none()
        {
            points.push(document.scene.world_position(*id));
        }
        !points.is_empty() && points.iter().all(|point| rect.contains(canvas.screen(*point)))
    };
    let ids: BTreeSet<NodeId> =
        pickable(document).filter(is_inside).map(|(id, _)| whole(document, id)).collect();
    ids.into_iter().collect()
}

/// A prefab's part stands for its instance.
fn whole(document: &Document, id: NodeId) -> NodeId {
    match document.scene.node(id).map(|node| &node.origin) {
        Some(Origin::Part { instance, .. }) => *instance,
        _ => id,
    }
}

fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

fn encloses(outline: &[DVec2], point: DVec2) -> bool {
    let crosses = |(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

fn area(outline: &[DVec2]) -> f64 {
    edges(outline).map(|(a, b)| a.perp_dot(b)).sum::<f64>().abs() / 2.0
}
