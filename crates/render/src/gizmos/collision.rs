//! The Collision gizmo.

use belfry_physics::{convex_parts, union_parts};
use belfry_scene::{
    Color, Node,
    components::Collider,
    tiles::{CellRect, Tile, TileCollision},
};
use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use super::{
    Gizmos,
    pen::{Pen, Style, sides},
};
use crate::{
    Frame, TileCollisionCache,
    bounds::Bounds,
    flat_scene::FlatNode,
    outlines::{cell_bounds, collider_outline, node_from_cell},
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
    match (collider.solid && !convex_parts(&outline).is_empty(), collider.one_way) {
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
    placed: &FlatNode,
    cache: &mut TileCollisionCache,
    style_of: impl Fn(Color) -> Style,
) {
    let style = style_of(Gizmos::COLLISION_COLOR);
    let Some((_, map)) = frame.document.tilemap_of(placed.id) else { return };
    for (index, layer) in map.layers.iter().enumerate().filter(|(_, layer)| layer.solid) {
        let world_from_cell = placed.world_from_node * node_from_cell(map, layer);
        let cell_area =
            (frame.view.pixel_from_world() * world_from_cell).matrix2.determinant().abs();
        if !cell_area.is_normal() {
            continue;
        }
        let seen = frame.view.world(4.0).through(world_from_cell.inverse());
        let merged = cache.layer(&frame.document, (placed.id, index), map, layer);
        let seen = cells_touching(seen.grown(1.0 + merged.overhang(&frame.document, map)));
        let mut shapes = FxHashMap::default();
        for found in merged.boxes_in(seen, MAX_BOXES).unwrap_or_default() {
            if found.is_shaped && cell_area >= MIN_OUTLINED_AREA {
                let (min, max) = (found.cells.min.max(seen.min), found.cells.max.min(seen.max));
                for at in (CellRect { min, max }).cells() {
                    let cell = layer.cells.get(at);
                    let Some((tileset, number)) = merged.tilesets().of(cell) else { continue };
                    let shape = shapes.entry(cell).or_insert_with(|| {
                        let mut outlines =
                            tileset.outlines_in_cell(number, cell.flips(), map.cell_size);
                        for corner in outlines.iter_mut().flatten() {
                            *corner = placed.world_from_node.transform_vector2(*corner);
                        }
                        TileShape::new(tileset.tile(number), outlines)
                    });
                    let corner = placed.world_from_node.transform_point2(map.corner_of(layer, at));
                    shape.draw(pen, corner, &style_of);
                }
                continue;
            }
            let corners = cell_bounds(found.cells).corners_through(world_from_cell);
            match found.collision {
                TileCollision::OneWay => draw_one_way(pen, &corners, style),
                TileCollision::Full | TileCollision::Outline => pen.shape(&corners, style),
                TileCollision::Nothing => {}
            }
        }
    }
}

/// What is drawn for a tile with Outlines, relative to its cell's corner in the world.
#[derive(Default)]
struct TileShape {
    filled: Vec<(Vec<DVec2>, Color)>,
    one_way: Vec<Vec<DVec2>>,
    /// The sides of the One Way outlines' union that face up.
    tops: Vec<(DVec2, DVec2)>,
}

impl TileShape {
    fn new(tile: &Tile, mut outlines: Vec<Vec<DVec2>>) -> Self {
        outlines.retain(|corners| corners.len() >= 3);
        let mut shape = Self::default();
        for outline in &outlines {
            let is_open = tile.collision == TileCollision::Nothing;
            if is_open && tile.ladder {
                let bounds = Bounds::around(outline.iter().copied());
                shape.filled.push((bounds.corners().to_vec(), Gizmos::WAYS_COLOR));
            }
            if is_open && tile.hazard {
                shape.filled.push((outline.clone(), Gizmos::HAZARD_COLOR));
            }
            if tile.collision == TileCollision::Outline {
                shape.filled.push((outline.clone(), Gizmos::COLLISION_COLOR));
            }
        }
        if tile.collision == TileCollision::OneWay {
            let parts = union_parts(&outlines);
            // Parts run clockwise, so their tops run to the right.
            let tops = parts.iter().flat_map(|part| sides(part)).filter(|(from, to)| to.x > from.x);
            (shape.tops, shape.one_way) = (tops.collect(), outlines);
        }
        shape
    }

    fn draw(&self, pen: &mut Pen<'_>, corner: DVec2, style_of: impl Fn(Color) -> Style) {
        let placed = |outline: &[DVec2]| outline.iter().map(|it| *it + corner).collect::<Vec<_>>();
        let style = style_of(Gizmos::COLLISION_COLOR);
        self.filled.iter().for_each(|(it, color)| pen.shape(&placed(it), style_of(*color)));
        self.one_way.iter().for_each(|outline| pen.outline(&placed(outline), style.dashed()));
        self.tops.iter().for_each(|&(from, to)| pen.line(from + corner, to + corner, style.bold()));
    }
}
