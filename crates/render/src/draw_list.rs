//! One frame, as the shader takes it.
//!
//! Everything is a quad, whose corner is a whole-numbered `cell` plus a small float. A tile's cell is
//! its own, and a sprite's is a pixel, counted from the world's origin. The shader subtracts a cell
//! near the view before it goes to floats, so nothing loses precision far from the origin. Cells wrap
//! round at 32 bits, which leaves that difference right.

use std::ops::Range;

use belfry_scene::Color;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, DVec2, IVec2, UVec2, Vec2, Vec4};

use crate::{
    View, atlas::Region, bounds::Bounds, frame::is_upright, gpu::Texture, quad_buffer::QuadBuffer,
};

/// A sprite or a tile.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Quad {
    /// What `origin` is counted from.
    pub cell: IVec2,
    pub origin: Vec2,
    pub axes: [Vec2; 2],
    /// The part of the endlessly repeated picture that it shows.
    pub repeats: [Vec2; 2],
    pub region: [u16; 4],
    pub tint: [u8; 4],
}

impl Quad {
    /// The whole region, laid where `placement` takes the unit square.
    #[inline]
    pub fn new(placement: DAffine2, region: Region, tint: Color) -> Self {
        let Region { corner, size, .. } = region;
        Self {
            cell: IVec2::ZERO,
            origin: placement.translation.as_vec2(),
            axes: [placement.x_axis.as_vec2(), placement.y_axis.as_vec2()],
            repeats: [Vec2::ZERO, Vec2::ONE],
            region: [corner.x as u16, corner.y as u16, size.x as u16, size.y as u16],
            tint: tint.0,
        }
    }

    /// Unlike `==` on bytes, this compiles to a few instructions and no call.
    #[inline(always)]
    pub fn has_bits_of(&self, other: &Self) -> bool {
        let words = |quad| bytemuck::cast_ref::<Self, [u32; size_of::<Self>() / 4]>(quad).iter();
        words(self).zip(words(other)).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }

    #[inline]
    pub fn showing(self, repeats: Bounds) -> Self {
        Self { repeats: [repeats.min.as_vec2(), repeats.max.as_vec2()], ..self }
    }
}

/// A corner of a gizmo's triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct GizmoVertex {
    pub pixel: Vec2,
    /// How far it is from the middle of its line, and how far from there the line has faded out.
    pub edge: Vec2,
    pub colour: [u8; 4],
}

/// Takes a batch of quads to pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Placement {
    axes: [Vec2; 2],
    tint: [f32; 4],
    offset: Vec2,
    anchor: IVec2,
    view_size: Vec2,
    snaps: u32,
    /// 1 to cover what is behind, and 0 to add to it.
    covers: f32,
    /// Every graphics card takes uniforms that lie 256 bytes apart.
    padding: [[u32; 8]; 6],
}

impl Placement {
    /// For quads whose cells are pixels. `anchor` is the one at the view's top left.
    fn of_pixels(anchor: IVec2, view_size: UVec2) -> Self {
        let unshifted = Self::of_cells(DAffine2::IDENTITY, IVec2::ZERO, Vec4::ONE, view_size);
        Self { anchor, snaps: 0, ..unshifted }
    }

    /// `anchor` is any cell near the view.
    pub fn of_cells(
        pixel_from_cell: DAffine2,
        anchor: IVec2,
        tint: Vec4,
        view_size: UVec2,
    ) -> Self {
        Self {
            axes: [pixel_from_cell.x_axis.as_vec2(), pixel_from_cell.y_axis.as_vec2()],
            tint: tint.into(),
            offset: pixel_from_cell.transform_point2(anchor.as_dvec2()).as_vec2(),
            anchor,
            view_size: view_size.as_vec2(),
            snaps: is_upright(pixel_from_cell).into(),
            covers: 1.0,
            padding: Zeroable::zeroed(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum TextureSource {
    Page(usize),
    Own(Texture),
    /// It multiplies what is behind it.
    LightMap(Texture),
}

/// One draw call.
pub(crate) struct Batch {
    /// A chunk's own quads, or else those of the list.
    pub buffer: Option<wgpu::Buffer>,
    pub source: TextureSource,
    pub placement: usize,
    pub quads: Range<u32>,
}

/// From back to front.
#[derive(Default)]
pub(crate) struct DrawList {
    pub placements: Vec<Placement>,
    pub quads: QuadBuffer,
    pub batches: Vec<Batch>,
    /// Triangles, drawn over all the rest.
    pub gizmo_vertices: Vec<GizmoVertex>,
    /// The world's pixel at the view's top left.
    view_corner: IVec2,
    /// The placement that quads in pixels get now.
    pixels: usize,
}

impl DrawList {
    /// The placement of quads and gizmos that are in pixels.
    pub const IN_PIXELS: usize = 0;
    /// The same, for those that add their light.
    const GLOWING: usize = 1;

    /// For the quads that follow.
    pub fn set_additive(&mut self, is_additive: bool) {
        self.pixels = if is_additive { Self::GLOWING } else { Self::IN_PIXELS };
    }

    pub fn restart(&mut self, view: View) {
        self.view_corner = wrapped_pixel(-view.pixel_from_world().translation);
        let in_pixels = Placement::of_pixels(self.view_corner, view.size);
        self.placements = vec![in_pixels, Placement { covers: 0.0, ..in_pixels }];
        self.quads.restart();
        self.batches.clear();
        self.gizmo_vertices.clear();
    }

    pub fn add_placement(&mut self, placement: Placement) -> usize {
        self.placements.push(placement);
        self.placements.len() - 1
    }

    /// For a quad whose pixels count from the view's top left.
    #[inline]
    pub fn add_in_view(&mut self, quad: Quad, page: usize) {
        self.add_in_world(Quad { cell: quad.cell.wrapping_add(self.view_corner), ..quad }, page);
    }

    pub fn add_light_map(&mut self, quad: Quad, map: Texture) {
        self.add_quad(
            Quad { cell: self.view_corner, ..quad },
            TextureSource::LightMap(map),
            Self::IN_PIXELS,
        );
    }

    /// For a quad whose pixels count from the world's origin.
    #[inline(always)]
    pub fn add_in_world(&mut self, quad: Quad, page: usize) {
        self.add_quad(quad, TextureSource::Page(page), self.pixels);
    }

    /// As [`DrawList::add_in_world`], for the next `count` quads of the last frame.
    pub fn repeat_in_world(&mut self, count: u32, page: usize) {
        let quads = self.quads.keep(count);
        self.add_batch(None, TextureSource::Page(page), Self::IN_PIXELS, quads);
    }

    #[inline(always)]
    pub fn add_quad(&mut self, quad: Quad, source: TextureSource, placement: usize) {
        let index = self.quads.push(quad);
        self.add_batch(None, source, placement, index..index + 1);
    }

    /// Lengthens the last batch instead, if this one carries on from it.
    #[inline(always)]
    pub fn add_batch(
        &mut self,
        buffer: Option<&wgpu::Buffer>,
        source: TextureSource,
        placement: usize,
        quads: Range<u32>,
    ) {
        match self.batches.last_mut() {
            Some(last)
                if (last.buffer.as_ref(), &last.source, last.placement, last.quads.end)
                    == (buffer, &source, placement, quads.start) =>
            {
                last.quads.end = quads.end;
            }
            _ => self.batches.push(Batch { buffer: buffer.cloned(), source, placement, quads }),
        }
    }
}

/// A whole-numbered pixel, as a quad's cell.
#[inline]
pub(crate) fn wrapped_pixel(pixel: DVec2) -> IVec2 {
    IVec2::new(pixel.x as i64 as i32, pixel.y as i64 as i32)
}
