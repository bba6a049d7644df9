//! How far a light gets in each direction before a solid tile or a Collider stops it.

use std::{f64::consts::TAU, ops::Range};

use belfry_scene::{Document, components::Collider, tiles::TileCollision};
use glam::DVec2;

use crate::{
    TileCollisionCache,
    bounds::Bounds,
    directions::{COUNT, DIRECTIONS},
    flat_scene::FlatScene,
    outlines::{cell_bounds, collider_outline, node_from_cell},
    tiles::cells_touching,
};

/// A layer with more boxes than this among the lights is seen from too far for shadows to show.
const MAX_BOXES: usize = 20_000;

/// Polygons, each turning clockwise.
#[derive(Default)]
pub(super) struct Blockers {
    corners: Vec<DVec2>,
    polygons: Vec<(Bounds, Range<usize>)>,
}

fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

impl Blockers {
    pub fn within(
        bounds: Bounds,
        flat: &FlatScene,
        document: &Document,
        tiles: &mut TileCollisionCache,
    ) -> Self {
        let mut all = Self::default();
        for placed in flat.shown_within(&flat.colliders, bounds) {
            let node = document
                .scene
                .node(placed.id)
                .filter(|it| it.get::<Collider>().is_some_and(|it| it.solid && !it.one_way));
            all.add(
                node.and_then(|it| collider_outline(it, placed.world_from_node))
                    .into_iter()
                    .flatten(),
            );
        }
        for placed in flat.maps.iter().map(|number| &flat.nodes[*number]).filter(|it| it.shown) {
            let Some((_, map)) = document.tilemap_of(placed.id) else { continue };
            for (index, layer) in map.layers.iter().enumerate().filter(|(_, it)| it.solid) {
                let world_from_cell = placed.world_from_node * node_from_cell(map, layer);
                let near = cells_touching(bounds.through(world_from_cell.inverse()).grown(1.0));
                let merged = tiles.layer(document, (placed.id, index), map, layer);
                for it in merged.boxes_in(near, MAX_BOXES).unwrap_or_default() {
                    match it.collision {
                        TileCollision::Nothing | TileCollision::OneWay => {}
                        TileCollision::Full => {
                            all.add(cell_bounds(it.cells).corners_through(world_from_cell))
                        }
                        TileCollision::Outline => {
                            for at in it.cells.cells().filter(|at| near.contains(*at)) {
                                let cell = layer.cells.get(at);
                                let Some((tileset, number)) = merged.tilesets().of(cell) else {
                                    continue;
                                };
                                for outline in
                                    tileset.outlines_in_cell(number, cell.flips(), map.cell_size)
                                {
                                    all.add(outline.iter().map(|corner| {
                                        placed
                                            .world_from_node
                                            .transform_point2(map.corner_of(layer, at) + *corner)
                                    }));
                                }
                            }
                        }
                    }
                }
            }
        }
        all
    }

    fn add(&mut self, corners: impl IntoIterator<Item = DVec2>) {
        let first = self.corners.len();
        self.corners.extend(corners);
        let own = &mut self.corners[first..];
        if edges(own).map(|(a, b)| (a - own[0]).perp_dot(b - own[0])).sum::<f64>() < 0.0 {
            own.reverse();
        }
        self.polygons.push((Bounds::around(own.iter().copied()), first..first + own.len()));
    }

    /// Adds a row of the texture that `lamps.wgsl` reads. Only edges that face the light stop it, so one
    /// that is inside a crate or a wall shines out of that.
    pub fn add_row(&self, at: DVec2, radius: f64, rows: &mut Vec<u32>) {
        let (mut reaches, directions) = ([radius; COUNT], &*DIRECTIONS);
        let lit = Bounds::at(at).grown(radius);
        let column = |to: DVec2| {
            ((to.y as f32).atan2(to.x as f32) as f64 / TAU * COUNT as f64 + 0.5 + COUNT as f64)
                as usize
        };
        for (_, corners) in self.polygons.iter().filter(|(bounds, _)| bounds.meets(lit)) {
            for (a, b) in edges(&self.corners[corners.clone()]).map(|(a, b)| (a - at, b - at)) {
                let area = b.perp_dot(a);
                if area > 0.0 {
                    let first = column(b);
                    for index in (first..first + (column(a) + 2 * COUNT - first) % COUNT)
                        .map(|it| it % COUNT)
                    {
                        reaches[index] =
                            reaches[index].min(area / directions[index].perp_dot(a - b).max(1e-12));
                    }
                }
            }
        }
        rows.extend(reaches.map(|reach| ((reach * (65535.0 / radius)) as u32).to_le()));
    }
}
