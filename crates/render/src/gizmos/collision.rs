//! The Collision gizmo.

use belfry_scene::{
    Node,
    components::Collider,
    tiles::{CellRect, TileCollision},
};
use glam::{DAffine2, DVec2};

use super::pen::{Pen, Style, sides};
use crate::{
    Frame, TileCollisionCache,
    outlines::{cell_bounds, collider_outline, node_from_cell},
    stage::Placed,
    tiles::cells_touching,
};

/// More boxes of one layer than this in view would be a green smear, so none is drawn.
const MAX_BOXES: usize = 50_000;

/// A tile's Outlines are drawn only if its cell covers this many pixels.
const MIN_OUTLINED_AREA: f64 = 16.0;

pub(super) fn draw_collider(
    pen: &mut Pen<'_>,
    node: &Node,
    world_from_node: DAffine2,
    style: Style,
) {
    let Some((collider, outline)) =
        node.get::<Collider>().zip(collider_outline(node, world_from_node))
    else {
        return;
    };
    match (collider.solid, collider.one_way) {
        (false, _) => pen.outline(&outline, style.switched_off()),
        (true, true) => draw_one_way(pen, &outline, style),
        (true, false) => pen.shape(&outline, style),
    }
}

/// Only the sides that face up stop anything: they are bold, and the others dashed.
fn draw_one_way(pen: &mut Pen<'_>, outline: &[DVec2], style: Style) {
    let first = outline.first().copied().unwrap_or_default();
    let winding: f64 = sides(outline).map(|(from, to)| (from - first).perp_dot(to - first)).sum();
    for (from, to) in sides(outline) {
        let faces_up = (to.x - from.x) * winding > 0.0;
        pen.line(from, to, if faces_up { style.bold() } else { style.dashed() });
    }
}

pub(super) fn draw_tiles(
    pen: &mut Pen<'_>,
    frame: &Frame,
    placed: &Placed,
    cache: &mut TileCollisionCache,
    style: Style,
) {
    let Some((_, map)) = frame.document.tilemap_of(placed.id) else { return };
    for (index, layer) in map.layers.iter().enumerate().filter(|(_, layer)| layer.solid) {
        let world_from_cell = placed.world_from_node * node_from_cell(map, layer);
        let cell_area =
            (frame.view.pixel_from_world() * world_from_cell).matrix2.determinant().abs();
        if !cell_area.is_normal() {
            continue;
        }
        let seen = frame.view.world(4.0).through(world_from_cell.inverse());
        let seen = cells_touching(seen.grown(1.0));
        let merged = cache.layer(&frame.document, (placed.id, index), map, layer);
        for found in merged.boxes_in(seen, MAX_BOXES).unwrap_or_default() {
            let corners = cell_bounds(found.cells).corners_through(world_from_cell);
            match found.collision {
                TileCollision::OneWay => {
                    draw_one_way(pen, &corners, style);
                }
                TileCollision::Outline if cell_area >= MIN_OUTLINED_AREA => {
                    let (min, max) = (found.cells.min.max(seen.min), found.cells.max.min(seen.max));
                    for at in (CellRect { min, max }).cells() {
                        let cell = layer.cells.get(at);
                        let Some((tileset, number)) = merged.tilesets().of(cell) else { continue };
                        let corner = map.corner_of(layer, at);
                        let place = |point| placed.world_from_node.transform_point2(corner + point);
                        for outline in tileset.outlines_in_cell(number, cell.flips(), map.cell_size)
                        {
                            pen.shape(&outline.into_iter().map(place).collect::<Vec<_>>(), style);
                        }
                    }
                }
                _ => pen.shape(&corners, style),
            }
        }
    }
}
