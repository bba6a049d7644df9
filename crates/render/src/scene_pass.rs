//! Filling the draw list with a scene, from back to front.
//!
//! The scene's drawables are taken in blocks of neighbours in drawing order, so that most frames
//! touch few of them. A block that is out of view is skipped. A block of still sprites that is wholly in
//! view, and whose quads are where the last frame left them, is drawn again without being read. Any
//! other goes one drawable at a time, with each tile layer fitted in at its depth.

use std::{iter::Peekable, ops::Range, vec};

use crate::{
    Frame,
    bounds::Bounds,
    draw_list::Quad,
    drawables::ParallaxLayer,
    flat_scene::FlatScene,
    tiles::{self, DrawContext, ShownLayer, TileCache},
};

/// How many drawables make a block.
pub(crate) const BLOCK_LEN: usize = 256;

/// What is known of a block, until one of its drawables changes.
#[derive(Clone)]
pub(crate) struct Block {
    bounds: Bounds,
    /// Where the last frame put it, if it was all still sprites on one page and all were drawn.
    last_drawn: Option<QuadRun>,
}

#[derive(Clone, Copy, PartialEq)]
struct QuadRun {
    first: u32,
    page: usize,
    zoom: f64,
}

struct ScenePass<'a, 'b> {
    flat: &'a mut FlatScene,
    tiles: &'a mut TileCache,
    /// Those still to be drawn.
    layers: Peekable<vec::IntoIter<ShownLayer<'b>>>,
    context: DrawContext<'b>,
    /// What is in view, in the world.
    seen: Bounds,
}

/// The background, then sprites and tile layers together by Sort Layer and Hierarchy order.
pub(crate) fn draw_scene(flat: &mut FlatScene, tiles: &mut TileCache, context: DrawContext<'_>) {
    let Frame { view, background, tiles_only, document, .. } = context.frame;
    let layers = tiles::layers_in_order(flat, document).into_iter().peekable();
    let count = if *tiles_only { 0 } else { flat.draw_order.len() };
    flat.blocks.resize(count.div_ceil(BLOCK_LEN), None);
    if !tiles_only {
        let white = context.atlas.white;
        context
            .list
            .add_in_view(Quad::new(view.pixels().placement(), white, *background), white.page);
    }
    let mut pass = ScenePass { flat, tiles, layers, context, seen: view.world(1.0) };
    for first in (0..count).step_by(BLOCK_LEN) {
        pass.draw_block(first..count.min(first + BLOCK_LEN));
    }
    pass.draw_layers_behind((i32::MAX, usize::MAX));
    tiles.forget_undrawn();
}

impl ScenePass<'_, '_> {
    fn draw_block(&mut self, range: Range<usize>) {
        let (flat, index) = (&mut *self.flat, range.start / BLOCK_LEN);
        let keys = &flat.draw_order[range.clone()];
        let Block { bounds, last_drawn } = flat.blocks[index].take().unwrap_or_else(|| {
            let all = keys.iter().map(|key| flat.drawable_bounds[key.node]);
            Block { bounds: all.fold(Bounds::EMPTY, Bounds::union), last_drawn: None }
        });
        let (back, front) = (keys[0].depth(), keys[keys.len() - 1].depth());
        let last_drawn = bounds.meets(self.seen).then(|| {
            self.draw_layers_behind(back);
            let is_whole = self.seen.union(bounds) == self.seen
                && self.layers.peek().is_none_or(|layer| layer.depth >= front);
            let (first, zoom) = (self.context.list.quads.len(), self.context.frame.view.zoom);
            if let Some(run) =
                last_drawn.filter(|it| is_whole && (it.first, it.zoom) == (first, zoom))
            {
                self.context.list.repeat_in_world(range.len() as u32, run.page);
                self.context.stats.sprites += range.len();
                return Some(run);
            }
            self.draw_each(range).filter(|_| is_whole).map(|page| QuadRun { first, page, zoom })
        });
        self.flat.blocks[index] = Some(Block { bounds, last_drawn: last_drawn.flatten() });
    }

    /// Gives their page, if all were still sprites on one.
    fn draw_each(&mut self, range: Range<usize>) -> Option<usize> {
        let zoom = self.context.frame.view.zoom;
        let (mut page, mut are_alike) = (None, true);
        for index in range {
            let key = self.flat.draw_order[index];
            if !self.flat.drawable_bounds[key.node].meets(self.seen) {
                are_alike = false;
                continue;
            }
            self.draw_layers_behind(key.depth());
            let still = &mut self.flat.still_quads[key.node];
            if still.is_none() {
                *still =
                    self.flat.still_poses[key.node].as_ref().and_then(|pose| pose.world_quad(zoom));
            }
            if let Some(still) = still {
                are_alike &= *page.get_or_insert(still.page) == still.page;
                self.context.list.add_in_world(still.quad, still.page);
                self.context.stats.sprites += 1;
            } else {
                are_alike = false;
                self.draw_uncached(key.node, key.part);
            }
        }
        page.filter(|_| are_alike)
    }

    fn draw_uncached(&mut self, number: usize, part: usize) {
        let (node, context) = (&self.flat.nodes[number], &mut self.context);
        let (drawable, view) =
            (&node.drawables[part], ParallaxLayer::view(node.parallax, context.frame));
        self.flat.still_poses[number] = node.still_sprite().map(|it| it.pose(view.zoom, context));
        if node.parallax.is_none() || drawable.bounds().meets(view.world(1.0)) {
            drawable.draw(view, context);
            context.stats.sprites += 1;
        }
    }

    #[inline]
    fn draw_layers_behind(&mut self, depth: (i32, usize)) {
        while self.layers.peek().is_some_and(|layer| layer.depth < depth) {
            self.layers
                .next()
                .into_iter()
                .for_each(|layer| self.tiles.draw(&layer, &mut self.context));
        }
    }
}
