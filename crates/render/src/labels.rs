//! A Label, from its component to its quads.

use belfry_font::GlyphKey;
use belfry_scene::{
    Color, Document, Node,
    components::{Button, Label},
};
use glam::{DAffine2, DVec2, UVec2};

use crate::{
    Pictures, View,
    atlas::Region,
    bounds::Bounds,
    draw_list::Quad,
    frame::snap,
    sprites::on_whole_pixels,
    text::{
        Face, Layout, as_shown, lay_out,
        pixel_font::{CELL, FONT},
    },
    tiles::DrawContext,
};

/// Larger letters are drawn at this many pixels to an em, and enlarged.
const MAX_EM_PIXELS: f64 = 512.0;

/// A Label at its place in the world, or on the screen.
pub(crate) struct PlacedLabel {
    /// From the face's units. On the screen, it counts from the anchor.
    placement: DAffine2,
    screen_anchor: Option<DVec2>,
    pub is_bright: bool,
    face: Face,
    layout: Layout,
    color: Color,
    outline: Color,
    pub sort_layer: i32,
}

impl PlacedLabel {
    pub fn new(
        label: &Label,
        node: &Node,
        world_from_node: DAffine2,
        document: &Document,
        pictures: &Pictures,
    ) -> Self {
        let placement = if label.on_screen { node.parent_from_node() } else { world_from_node };
        let face = Face::of(label, document, pictures);
        let scale = label.size / face.metrics()[0];
        let mut layout = lay_out(
            &as_shown(&label.text, document, pictures),
            &face,
            label.width / scale,
            label.align,
            label.vertical,
        );
        layout.letters.retain(|(.., share)| *share < label.appeared);
        let mut color = label.color;
        if node.get::<Button>().is_some_and(|it| it.dimmed) {
            color.0[3] /= 3;
        }
        Self {
            placement: placement * DAffine2::from_scale(DVec2::splat(scale)),
            screen_anchor: label.on_screen.then_some(label.screen_anchor),
            is_bright: label.on_screen || !label.lit,
            face,
            layout,
            color,
            outline: label.outline,
            sort_layer: label.sort_layer,
        }
    }

    /// The box round its text; `None` if it has none, or is on the screen.
    pub fn corners(&self) -> Option<[DVec2; 4]> {
        Some(
            self.layout
                .bounds
                .filter(|_| self.screen_anchor.is_none())?
                .grown(1.0)
                .corners_through(self.placement),
        )
    }

    /// Accents and tails reach outside the text's box.
    pub fn bounds(&self) -> Bounds {
        let near = self.layout.bounds.filter(|_| self.screen_anchor.is_none());
        near.map_or(Bounds::EVERYWHERE, |it| {
            it.grown(self.face.metrics()[0]).through(self.placement)
        })
    }

    pub fn draw(&self, view: View, context: &mut DrawContext<'_>) {
        let mut to_pixels = view.pixel_from_world();
        if let Some(anchor) = self.screen_anchor {
            let screen = context.frame.screen();
            let from_screen =
                context.frame.view.pixel_from_world() * screen.pixel_from_world().inverse();
            to_pixels.matrix2 *= 1.0 / context.frame.document.show.zoom;
            to_pixels.translation = from_screen.transform_point2(anchor * screen.size.as_dvec2());
        }
        to_pixels *= self.placement;
        to_pixels.translation = snap(to_pixels.translation);
        let (zoom, reach) = (
            to_pixels.x_axis.length().max(to_pixels.y_axis.length()),
            2.0 * self.face.metrics()[0],
        );
        // All the outlines go first, so that none covers the letter before.
        for (is_outline, color) in [(true, self.outline), (false, self.color)] {
            for &(glyph, at, _) in self.layout.letters.iter().filter(|_| color.0[3] > 0) {
                if Bounds::at(at).grown(reach).through(to_pixels).meets(view.pixels())
                    && let Some((region, corner, size)) =
                        self.letter(glyph, is_outline, zoom, context)
                {
                    let cell = Bounds { min: at + corner, max: at + corner + size };
                    context.list.add_in_view(
                        Quad::new(on_whole_pixels(to_pixels * cell.placement()), region, color),
                        region.page,
                    );
                }
            }
        }
    }

    /// Its texels, and the corner and size that they are drawn at.
    fn letter(
        &self,
        glyph: u32,
        is_outline: bool,
        zoom: f64,
        context: &mut DrawContext<'_>,
    ) -> Option<(Region, DVec2, DVec2)> {
        match &self.face {
            Face::Pixel => {
                let (font, glyph) = (context.atlas.font()?, FONT.glyph(char::from_u32(glyph)?));
                let corner = font.corner + if is_outline { glyph.outline } else { glyph.letter };
                Some((
                    Region { corner, size: UVec2::splat(CELL), ..font },
                    DVec2::NEG_ONE,
                    DVec2::splat(CELL.into()),
                ))
            }
            Face::Picture(font) => {
                let whole = context
                    .atlas
                    .region(font.picture.as_ref().filter(|_| !is_outline)?, context.pictures)?;
                let size = font.letter_size.as_uvec2().max(UVec2::ONE);
                let grid = whole.size / size;
                let cell = UVec2::new(glyph.checked_rem(grid.x)?, glyph / grid.x);
                (cell.y < grid.y).then(|| {
                    (
                        Region { corner: whole.corner + cell * size, size, ..whole },
                        DVec2::ZERO,
                        font.letter_size,
                    )
                })
            }
            Face::Outlines(font, size) => {
                let quarters = ((size * zoom).min(MAX_EM_PIXELS) * 4.0).round().max(1.0);
                let texels = quarters / 4.0 / size;
                let spread = if is_outline {
                    ((size / 16.0).round().max(1.0) * texels).round().clamp(1.0, 32.0)
                } else {
                    0.0
                };
                let (region, corner) = context.atlas.glyph(
                    font,
                    GlyphKey { glyph, size: quarters as u32, spread: spread as u32 },
                )?;
                Some((
                    region,
                    corner / texels + DVec2::Y * (font.baseline() * size).ceil(),
                    region.size.as_dvec2() / texels,
                ))
            }
        }
    }
}
