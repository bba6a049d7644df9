//! Boxes of one colour or one picture, which bars, menus and dialogues are made of.

use belfry_scene::{AssetPath, Color};
use glam::{DAffine2, DVec2};

use crate::{View, bounds::Bounds, draw_list::Quad, sprites::on_whole_pixels, tiles::DrawContext};

pub(crate) struct Patches {
    world_from_node: DAffine2,
    /// From back to front.
    all: Vec<(Bounds, Option<AssetPath>, Color)>,
    pub sort_layer: i32,
}

impl Patches {
    pub fn new(world_from_node: DAffine2, sort_layer: i32) -> Self {
        Self { world_from_node, all: Vec::new(), sort_layer }
    }

    pub fn fill(&mut self, bounds: Bounds, color: Color) {
        self.all.push((bounds, None, color));
    }

    pub fn picture(&mut self, bounds: Bounds, path: &AssetPath) {
        self.all.push((bounds, Some(path.clone()), Color::WHITE));
    }

    /// A line one unit wide inside the box's edge, without its corners.
    pub fn rim(&mut self, outer: Bounds, color: Color) {
        let inner = outer.grown(-1.0);
        for (a, b) in [(outer.min.y, inner.min.y), (inner.max.y, outer.max.y)] {
            self.fill(Bounds { min: inner.min.with_y(a), max: inner.max.with_y(b) }, color);
        }
        for (a, b) in [(outer.min.x, inner.min.x), (inner.max.x, outer.max.x)] {
            self.fill(Bounds { min: inner.min.with_x(a), max: inner.max.with_x(b) }, color);
        }
    }

    /// A filled box with a rim.
    pub fn panel(&mut self, bounds: Bounds, fill: Color, rim: Color) {
        self.fill(bounds.grown(-1.0), fill);
        self.rim(bounds, rim);
    }

    pub fn corners(&self) -> [DVec2; 4] {
        let all = self.all.iter().map(|it| it.0).reduce(Bounds::union);
        all.unwrap_or(Bounds::at(DVec2::ZERO)).corners_through(self.world_from_node)
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        let to_pixels = view.pixel_from_world() * self.world_from_node;
        for (bounds, picture, color) in self.all.iter().filter(|it| it.0.size().min_element() > 0.0)
        {
            let picture = picture.as_ref().map(|path| {
                context.atlas.region(path, context.pictures).unwrap_or(context.atlas.missing)
            });
            let region = picture.unwrap_or(context.atlas.white);
            context.list.add_in_view(
                Quad::new(on_whole_pixels(to_pixels * bounds.placement()), region, *color),
                region.page,
            );
        }
    }
}
