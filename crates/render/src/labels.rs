//! A Label, from its component to its quads.

use belfry_scene::{
    Color, Document, Node,
    components::{Align, Label},
};
use glam::{DAffine2, DVec2, UVec2};

use crate::{
    View,
    atlas::Region,
    bounds::Bounds,
    draw_list::Quad,
    font::{CELL, FONT, Glyph, LETTER_HEIGHT, LINE_HEIGHT},
    frame::snap,
    sprites::on_whole_pixels,
    tiles::DrawContext,
};

/// A Label at its place in the world, or on the screen.
pub(crate) struct PlacedLabel {
    /// From the font's pixels. On the screen, it counts from the anchor.
    placement: DAffine2,
    screen_anchor: Option<DVec2>,
    /// Each with its top left corner.
    letters: Vec<(DVec2, Glyph)>,
    color: Color,
    outline: Color,
    pub sort_layer: i32,
}

impl PlacedLabel {
    pub fn new(label: &Label, node: &Node, world_from_node: DAffine2, document: &Document) -> Self {
        let placement = if label.on_screen { node.parent_from_node() } else { world_from_node };
        let mut letters = Vec::new();
        for (number, line) in document.fill_in(&label.text).lines().enumerate() {
            let glyphs = line.chars().map(|letter| FONT.glyph(letter));
            let width = glyphs.clone().map(|it| f64::from(it.width + 1)).sum::<f64>() - 1.0;
            let left = match label.align {
                Align::Left => 0.0,
                Align::Center => -(width / 2.0).floor(),
                Align::Right => -width,
            };
            let mut at = DVec2::new(left, number as f64 * f64::from(LINE_HEIGHT));
            for glyph in glyphs {
                letters.push((at, glyph));
                at.x += f64::from(glyph.width + 1);
            }
        }
        let scale = DVec2::splat(label.size / f64::from(LETTER_HEIGHT));
        Self {
            placement: placement * DAffine2::from_scale(scale),
            screen_anchor: label.on_screen.then_some(label.screen_anchor),
            letters,
            color: label.color,
            outline: label.outline,
            sort_layer: label.sort_layer,
        }
    }

    /// The box round its text; `None` if it has none, or is on the screen.
    pub fn corners(&self) -> Option<[DVec2; 4]> {
        let ends = |(at, glyph): &(DVec2, Glyph)| {
            [*at - 1.0, *at + UVec2::new(glyph.width, LETTER_HEIGHT).as_dvec2() + 1.0]
        };
        (self.screen_anchor.is_none() && !self.letters.is_empty()).then(|| {
            Bounds::around(self.letters.iter().flat_map(ends)).corners_through(self.placement)
        })
    }

    pub fn bounds(&self) -> Bounds {
        self.corners().map_or(Bounds::EVERYWHERE, Bounds::around)
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        let Some(font) = context.atlas.font() else { return };
        let mut to_pixels = view.pixel_from_world();
        if let Some(anchor) = self.screen_anchor {
            let screen = context.frame.screen();
            let from_screen =
                context.frame.view.pixel_from_world() * screen.pixel_from_world().inverse();
            to_pixels.translation = from_screen.transform_point2(anchor * screen.size.as_dvec2());
        }
        to_pixels *= self.placement;
        to_pixels.translation = snap(to_pixels.translation);
        // All the outlines go first, so that none covers the letter before.
        for (is_outline, color) in [(true, self.outline), (false, self.color)] {
            for (at, glyph) in self.letters.iter().filter(|_| color.0[3] > 0) {
                let cell = Bounds { min: *at - 1.0, max: *at - 1.0 + f64::from(CELL) };
                if cell.through(to_pixels).meets(view.pixels()) {
                    let corner =
                        font.corner + if is_outline { glyph.outline } else { glyph.letter };
                    let region = Region { corner, size: UVec2::splat(CELL), ..font };
                    let quad =
                        Quad::new(on_whole_pixels(to_pixels * cell.placement()), region, color);
                    context.list.add_in_view(quad, font.page);
                }
            }
        }
    }
}
