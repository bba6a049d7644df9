//! Drawing tile layers.
//!
//! Each chunk in view has a mesh on the graphics card, which is rebuilt only when the chunk or one of
//! its animated tiles changes. A layer with too many chunks in view is drawn as one overview texture.
//! Whatever a frame didn't draw is dropped.

mod mesh;
mod overview;
mod tile_quads;

use std::sync::Arc;

use belfry_scene::{
    Document, NodeId,
    tiles::{CellRect, Chunk, Grid, TileLayer, Tilemap},
};
use glam::{DAffine2, DVec2, IVec2, Vec4};
use mesh::Mesh;
use overview::Overview;
use rustc_hash::FxHashMap;
use tile_quads::TileQuads;
pub(crate) use tile_quads::Tilesets;

use crate::{
    Frame, Pictures, Stats, View,
    atlas::Atlas,
    bounds::Bounds,
    draw_list::{DrawList, Placement},
    flat_scene::FlatScene,
    frame::snap,
    gpu::Gpu,
    layer::Layer,
    outlines::{cell_bounds, node_from_cell},
};

/// The share of its opacity that a layer keeps while another has the focus.
const DIMMED: f32 = 0.3;

/// A layer whose cells cover fewer pixels than this is too small to read.
const TINY_CELL_AREA: f64 = 16.0;

/// With more chunks than this in view, a layer is drawn as an [`Overview`]: if its cells are
/// tiny, and otherwise.
const MAX_CHUNKS_OF_TINY_CELLS: usize = 300;
const MAX_CHUNKS: usize = 4096;

/// What a frame is drawn with, and on.
pub(crate) struct DrawContext<'a> {
    pub gpu: Gpu<'a>,
    pub frame: &'a Frame,
    pub pictures: &'a Pictures,
    pub atlas: &'a mut Atlas,
    pub list: &'a mut DrawList,
    pub stats: &'a mut Stats,
}

/// One layer of one node's map.
pub(crate) struct ShownLayer<'a> {
    /// Its Sort Layer, and its node's number in the flat scene.
    pub depth: (i32, usize),
    node: NodeId,
    index: usize,
    world_from_node: DAffine2,
    map: &'a Tilemap,
    layer: &'a TileLayer,
    pub goes_by: Layer,
}

impl ShownLayer<'_> {
    pub fn bounds(&self) -> Bounds {
        let cells = self.layer.cells.bounds().map_or(Bounds::UNIT, cell_bounds);
        cells.through(self.world_from_node * node_from_cell(self.map, self.layer))
    }
}

/// From back to front.
pub(crate) fn layers_in_order<'a>(flat: &FlatScene, document: &'a Document) -> Vec<ShownLayer<'a>> {
    let mut layers = Vec::new();
    for &number in &flat.maps {
        let node = &flat.nodes[number];
        let Some((_, map)) = document.tilemap_of(node.id).filter(|_| node.shown) else { continue };
        let visible = map.layers.iter().enumerate().filter(|(_, layer)| layer.visible);
        layers.extend(visible.map(|(index, layer)| ShownLayer {
            depth: (layer.sort_layer, number),
            node: node.id,
            index,
            world_from_node: node.world_from_node,
            map,
            layer,
            goes_by: node.layer,
        }));
    }
    layers.sort_by_key(|layer| layer.depth);
    layers
}

/// The cells that a box, measured in cells, touches.
pub(crate) fn cells_touching(bounds: Bounds) -> CellRect {
    let reach = DVec2::splat(Grid::REACH.into());
    let cell = |point: DVec2| point.floor().max(-reach).min(reach - 1.0).as_ivec2();
    CellRect::between(cell(bounds.min), cell(bounds.max))
}

/// What the last frame drew, ready to be drawn again.
#[derive(Default)]
pub(crate) struct TileCache {
    earlier: FxHashMap<(NodeId, usize), LayerCache>,
    drawn: FxHashMap<(NodeId, usize), LayerCache>,
}

struct LayerCache {
    tile_quads: TileQuads,
    meshes: FxHashMap<IVec2, Mesh>,
    overview: Option<Overview>,
}

impl TileCache {
    pub fn draw(&mut self, shown: &ShownLayer<'_>, view: View, context: &mut DrawContext<'_>) {
        let ShownLayer { node, index, map, layer, .. } = *shown;
        let Frame { document, focus_layer, .. } = context.frame;
        let mut pixel_from_cell =
            view.pixel_from_world() * shown.world_from_node * node_from_cell(map, layer);
        pixel_from_cell.translation = snap(pixel_from_cell.translation);
        let cell_area = pixel_from_cell.matrix2.determinant().abs();
        if !cell_area.is_normal() {
            return;
        }
        // A layer that repeats is drawn more than once.
        let kept =
            self.earlier.remove(&(node, index)).or_else(|| self.drawn.remove(&(node, index)));
        let cache =
            kept.filter(|kept| kept.tile_quads.is_for(document, map)).unwrap_or_else(|| {
                let tile_quads = TileQuads::new(document, map);
                LayerCache { tile_quads, meshes: FxHashMap::default(), overview: None }
            });
        let cache = self.drawn.entry((node, index)).insert_entry(cache).into_mut();

        let seen = view.pixels().grown(1.0).through(pixel_from_cell.inverse());
        let most = if cell_area < TINY_CELL_AREA { MAX_CHUNKS_OF_TINY_CELLS } else { MAX_CHUNKS };
        let reaching = cells_touching(cache.tile_quads.cells_reaching(seen));
        let chunks: Vec<_> = layer.cells.chunks_in(reaching).take(most + 1).collect();
        if chunks.is_empty() {
            cache.meshes.clear();
            return;
        }

        let is_dimmed = focus_layer.is_some_and(|focus| focus.0 == node && focus.1 != index);
        let mut tint = Vec4::from(layer.tint.0.map(f32::from)) / 255.0;
        tint.w *= layer.opacity as f32 * if is_dimmed { DIMMED } else { 1.0 };
        let anchor = cells_touching(Bounds::at(seen.middle())).min;
        let placement = Placement::of_cells(pixel_from_cell, anchor, tint, view.size);
        let placement = context.list.add_placement(placement);

        if chunks.len() > most {
            cache.meshes.clear();
            let (kept, tile_quads) = (cache.overview.take(), &mut cache.tile_quads);
            let overview =
                Overview::update(kept, &layer.cells, seen, cell_area, tile_quads, context);
            cache.overview.insert(overview).draw(placement, context.list);
        } else {
            cache.overview = None;
            cache.draw_chunks(&chunks, placement, context);
        }
    }

    /// Ends a frame.
    pub fn forget_undrawn(&mut self) {
        std::mem::swap(&mut self.earlier, &mut self.drawn);
        self.drawn.clear();
    }
}

impl LayerCache {
    /// `chunks` come row by row.
    fn draw_chunks(
        &mut self,
        chunks: &[(IVec2, &Arc<Chunk>)],
        placement: usize,
        context: &mut DrawContext<'_>,
    ) {
        let update = |&(place, chunk): &(IVec2, &Arc<Chunk>)| {
            let kept = self.meshes.remove(&place);
            (place, Mesh::update(kept, place, chunk, &mut self.tile_quads, context))
        };
        let meshes: Vec<_> = chunks.iter().map(update).collect();
        context.stats.chunks += meshes.len();
        for band in meshes.chunk_by(|a, b| a.0.y == b.0.y) {
            let mut runs: Vec<_> = band.iter().flat_map(|(_, mesh)| mesh.runs()).collect();
            // Tiles that overlap must be drawn row by row across the whole map.
            if band.iter().any(|(_, mesh)| mesh.overhangs) {
                runs.sort_by_key(|(_, run)| run.row);
            }
            for (buffer, run) in runs {
                context.list.add_batch(Some(buffer), run.source(), placement, run.quads.clone());
            }
        }
        self.meshes = meshes.into_iter().collect();
    }
}
