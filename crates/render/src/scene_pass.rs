//! Filling the draw list with a scene, from back to front.
//!
//! The scene's drawables are taken in blocks of neighbours in drawing order, so that most frames
//! touch few of them. A block that is out of view is skipped. A block of still sprites that is wholly in
//! view, and whose quads are where the last frame left them, is drawn again without being read. Any
//! other goes one drawable at a time, with tile layers and particles fitted in at their depths.
//!
//! Then come the light, what the dark leaves bright, the screen, a dialogue and the fade.

use std::{iter::Peekable, ops::Range, vec};

use belfry_scene::{Color, Emission};
use glam::{DAffine2, DVec2};

use crate::{
    Frame, TileCollisionCache,
    bounds::Bounds,
    dialogue_box,
    draw_list::Quad,
    flat_scene::FlatScene,
    layer::Layer,
    lighting::{Lighting, Lights},
    particles,
    patches::Patches,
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

/// Anything that has a place in the drawing order.
enum Item<'b> {
    Drawable { node: usize, part: usize },
    Tiles(ShownLayer<'b>),
    Particles(&'b Emission),
}

struct ScenePass<'a, 'b> {
    flat: &'a mut FlatScene,
    tiles: &'a mut TileCache,
    /// The tile layers and particles still to be drawn, by depth.
    between: Peekable<vec::IntoIter<((i32, usize), Item<'b>)>>,
    /// What waits for the light, if there is any.
    bright: Option<Vec<Item<'b>>>,
    on_screen: Vec<Item<'b>>,
    context: DrawContext<'b>,
    /// What is in view, in the world.
    seen: Bounds,
}

/// The background, then sprites and tile layers together by Sort Layer and Hierarchy order.
pub(crate) fn draw_scene(
    flat: &mut FlatScene,
    (tiles, collision, lighting): (&mut TileCache, &mut TileCollisionCache, &mut Lighting),
    context: DrawContext<'_>,
) {
    let frame = context.frame;
    let Frame { view, background, tiles_only, document, .. } = frame;
    let mut between = Vec::from_iter(
        tiles::layers_in_order(flat, document).into_iter().map(|it| (it.depth, Item::Tiles(it))),
    );
    let emissions = document.show.emissions.iter().filter(|_| !tiles_only);
    between.extend(
        emissions.map(|it| ((it.particles.sort_layer, usize::MAX - 1), Item::Particles(it))),
    );
    between.sort_by_key(|(depth, _)| *depth);
    let lights = Lights::of(flat, frame);
    let count = if *tiles_only { 0 } else { flat.draw_order.len() };
    flat.blocks.resize(count.div_ceil(BLOCK_LEN), None);
    if !tiles_only {
        let white = context.atlas.white;
        context
            .list
            .add_in_view(Quad::new(view.pixels().placement(), white, *background), white.page);
    }
    let (between, bright) = (between.into_iter().peekable(), lights.as_ref().map(|_| Vec::new()));
    let mut pass = ScenePass {
        flat,
        tiles,
        between,
        bright,
        on_screen: Vec::new(),
        context,
        seen: view.world(1.0),
    };
    for first in (0..count).step_by(BLOCK_LEN) {
        pass.draw_block(first..count.min(first + BLOCK_LEN));
    }
    pass.draw_all_behind((i32::MAX, usize::MAX));
    lights.iter().for_each(|lights| lighting.draw(lights, pass.flat, collision, &mut pass.context));
    pass.bright.take().iter().flatten().for_each(|item| pass.draw_now(item));
    if !tiles_only {
        cover_screen(document.show.shade, &mut pass.context);
    }
    std::mem::take(&mut pass.on_screen).iter().for_each(|item| pass.draw_now(item));
    if !tiles_only {
        document.show.page.iter().for_each(|page| dialogue_box::draw(page, &mut pass.context));
        cover_screen(document.show.fade, &mut pass.context);
    }
    tiles.forget_undrawn();
}

fn cover_screen(color: Color, context: &mut DrawContext<'_>) {
    if color.0[3] > 0 {
        let mut cover = Patches::new(DAffine2::IDENTITY, 0);
        cover.fill(Bounds { min: DVec2::ZERO, max: context.frame.screen_in_pixels().2 }, color);
        cover.draw(Layer::SCREEN_CORNER.view(context.frame), context);
    }
}

impl<'b> ScenePass<'_, 'b> {
    fn draw_block(&mut self, range: Range<usize>) {
        let (flat, index) = (&mut *self.flat, range.start / BLOCK_LEN);
        let keys = &flat.draw_order[range.clone()];
        let Block { bounds, last_drawn } = flat.blocks[index].take().unwrap_or_else(|| {
            let all = keys.iter().map(|key| flat.drawable_bounds[key.node]);
            Block { bounds: all.fold(Bounds::EMPTY, Bounds::union), last_drawn: None }
        });
        let (back, front) = (keys[0].depth(), keys[keys.len() - 1].depth());
        let last_drawn = bounds.meets(self.seen).then(|| {
            self.draw_all_behind(back);
            let is_whole = self.seen.union(bounds) == self.seen
                && self.between.peek().is_none_or(|(depth, _)| *depth >= front);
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
            self.draw_all_behind(key.depth());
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
                self.draw(Item::Drawable { node: key.node, part: key.part });
            }
        }
        page.filter(|_| are_alike)
    }

    fn layer_of(&self, item: &Item<'_>) -> Layer {
        match item {
            Item::Drawable { node, .. } => self.flat.nodes[*node].layer,
            Item::Tiles(layer) => layer.goes_by,
            Item::Particles(emission) => self.flat.layer_of(emission.node),
        }
    }

    /// Now, or once the light has been.
    fn draw(&mut self, item: Item<'b>) {
        let is_bright = match &item {
            Item::Drawable { node, part } => self.flat.nodes[*node].drawables[*part].is_bright(),
            Item::Tiles(_) => false,
            Item::Particles(emission) => emission.particles.additive,
        };
        if self.layer_of(&item).is_screen() {
            self.on_screen.push(item);
        } else if let Some(bright) = self.bright.as_mut().filter(|_| is_bright) {
            bright.push(item);
        } else {
            self.draw_now(&item);
        }
    }

    fn draw_now(&mut self, item: &Item<'_>) {
        let (layer, context) = (self.layer_of(item), &mut self.context);
        let frame = context.frame;
        match item {
            Item::Drawable { node: number, part } => {
                let node = &self.flat.nodes[*number];
                let drawable = &node.drawables[*part];
                self.flat.still_poses[*number] =
                    node.still_sprite().map(|it| it.pose(frame.view.zoom, context));
                let views = layer.views(frame, || drawable.bounds());
                for view in views
                    .filter(|view| layer.is_world() || drawable.bounds().meets(view.world(1.0)))
                {
                    drawable.draw(view, context);
                    context.stats.sprites += 1;
                }
            }
            Item::Tiles(shown) => layer
                .views(frame, || shown.bounds())
                .for_each(|view| self.tiles.draw(shown, view, context)),
            Item::Particles(it) => layer
                .views(frame, || particles::bounds(it))
                .for_each(|view| particles::draw(it, view, context)),
        }
    }

    #[inline]
    fn draw_all_behind(&mut self, depth: (i32, usize)) {
        while self.between.peek().is_some_and(|(next, _)| *next < depth) {
            self.between.next().into_iter().for_each(|(_, item)| self.draw(item));
        }
    }
}
