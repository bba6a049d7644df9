//! Where a node's parts are in the world.

use belfry_scene::{
    Document, Node, NodeId,
    components::{Area, CharacterBody, Collider, Ladder, Rope, Shape, Sprite},
    tiles::{CellRect, TileLayer, Tilemap},
};
use glam::{DAffine2, DVec2};

use crate::{Pictures, bounds::Bounds, labels::PlacedLabel, widgets};

const CIRCLE_SIDES: usize = 64;

/// The polygons that a node shows or occupies, in the world: its widgets' boxes, its Sprite, its body's box, its
/// Collider, its Area, its Ladder, its Rope, its Label and the box round its map's tiles, as far as it has them and in that order.
pub fn node_outlines(document: &Document, id: NodeId, pictures: &Pictures) -> Vec<Vec<DVec2>> {
    let Some(node) = document.scene.node(id) else { return Vec::new() };
    let world_from_node = document.scene.world_from_node(id);
    let placed = |local: Bounds| local.corners_through(world_from_node).to_vec();
    let tiles = document.tilemap_of(id).and_then(|(_, map)| {
        let of_layer = |layer: &TileLayer| {
            Some(cell_bounds(layer.cells.bounds()?).through(node_from_cell(map, layer)))
        };
        map.layers.iter().filter_map(of_layer).reduce(Bounds::union)
    });
    let outlines = [
        node.get().map(sprite_box).map(placed),
        node.get().map(|body| body_box(body, world_from_node).corners().to_vec()),
        collider_outline(node, world_from_node),
        area_outline(node, world_from_node),
        node.get().map(|ladder| ladder_box(ladder, world_from_node).corners().to_vec()),
        node.get().map(|rope| {
            Bounds::UNIT.corners_through(rope_placement(rope, world_from_node)).to_vec()
        }),
        node.get()
            .and_then(|label| {
                PlacedLabel::new(label, node, world_from_node, document, pictures).corners()
            })
            .map(Vec::from),
        tiles.map(placed),
    ];
    let widgets =
        widgets::all_of(id, node, world_from_node, document).map(|it| Some(it?.corners().to_vec()));
    widgets.into_iter().chain(outlines).flatten().collect()
}

/// In the node's own space.
pub(crate) fn sprite_box(sprite: &Sprite) -> Bounds {
    Bounds { min: sprite.corner(), max: sprite.corner() + sprite.size }
}

/// A body neither turns nor scales with its node.
pub(crate) fn body_box(body: &CharacterBody, world_from_node: DAffine2) -> Bounds {
    let min = world_from_node.translation - body.size * DVec2::new(0.5, 1.0);
    Bounds { min, max: min + body.size }
}

/// A Ladder is the upright box round its shape.
pub(crate) fn ladder_box(ladder: &Ladder, world_from_node: DAffine2) -> Bounds {
    Bounds::around(outline(&ladder.shape(), world_from_node))
}

/// Takes the unit square to the strip that a Rope is drawn in.
pub(crate) fn rope_placement(rope: &Rope, world_from_node: DAffine2) -> DAffine2 {
    let across = -rope.direction.perp() * rope.tile_size.x;
    DAffine2::from_cols(
        across,
        rope.direction * rope.length,
        world_from_node.translation - across / 2.0,
    )
}

pub(crate) fn collider_outline(node: &Node, world_from_node: DAffine2) -> Option<Vec<DVec2>> {
    Some(outline(&node.get::<Collider>()?.shape(), world_from_node))
}

pub(crate) fn area_outline(node: &Node, world_from_node: DAffine2) -> Option<Vec<DVec2>> {
    Some(outline(&node.get::<Area>()?.shape, world_from_node))
}

fn outline(shape: &Shape, world_from_node: DAffine2) -> Vec<DVec2> {
    let mut corners = shape.corners(CIRCLE_SIDES);
    corners.iter_mut().for_each(|corner| *corner = world_from_node.transform_point2(*corner));
    corners
}

/// From a space in which a cell is one wide and one tall.
pub(crate) fn node_from_cell(map: &Tilemap, layer: &TileLayer) -> DAffine2 {
    DAffine2::from_cols(map.cell_size * DVec2::X, map.cell_size * DVec2::Y, layer.offset)
}

pub(crate) fn cell_bounds(cells: CellRect) -> Bounds {
    Bounds { min: cells.min.as_dvec2(), max: cells.max.as_dvec2() + 1.0 }
}
