//! One frame, as the shader takes it.

use std::ops::Range;

use belfry_scene::Color;
use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, IVec2, UVec2, Vec2, Vec4};

use crate::{atlas::Region, bounds::Bounds, frame::is_upright, gpu::Texture};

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

    pub fn showing(self, repeats: Bounds) -> Self {
        Self { repeats: [repeats.min.as_vec2(), repeats.max.as_vec2()], ..self }
    }
}

/// A corner of a gizmo's triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Ink {
    pub pixel: Vec2,
    /// How far it is from the middle of its line, and how far from there the ink has faded out.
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
    /// Every graphics card takes uniforms that lie 256 bytes apart.
    padding: [[u32; 7]; 7],
}

impl Placement {
    /// For quads that are in pixels already.
    pub fn of_pixels(view_size: UVec2) -> Self {
        Self { snaps: 0, ..Self::of_cells(DAffine2::IDENTITY, IVec2::ZERO, Vec4::ONE, view_size) }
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
            padding: Zeroable::zeroed(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    Page(usize),
    Own(Texture),
}

/// One draw call.
pub(crate) struct Batch {
    /// A chunk's own quads, or else those of the list.
    pub buffer: Option<wgpu::Buffer>,
    pub source: Source,
    pub placement: usize,
    pub quads: Range<u32>,
}

/// From back to front.
#[derive(Default)]
pub(crate) struct DrawList {
    pub placements: Vec<Placement>,
    pub quads: Vec<Quad>,
    pub batches: Vec<Batch>,
    /// Triangles, drawn over all the rest.
    pub ink: Vec<Ink>,
}

impl DrawList {
    /// The placement of quads and ink that are in pixels.
    pub const IN_PIXELS: usize = 0;

    pub fn restart(&mut self, view_size: UVec2) {
        self.placements = vec![Placement::of_pixels(view_size)];
        self.quads.clear();
        self.batches.clear();
        self.ink.clear();
    }

    pub fn add_placement(&mut self, placement: Placement) -> usize {
        self.placements.push(placement);
        self.placements.len() - 1
    }

    #[inline(always)]
    pub fn add_quad(&mut self, quad: Quad, source: Source, placement: usize) {
        let index = self.quads.len() as u32;
        self.quads.push(quad);
        self.add_batch(None, source, placement, index..index + 1);
    }

    /// Lengthens the last batch instead, if this one carries on from it.
    #[inline(always)]
    pub fn add_batch(
        &mut self,
        buffer: Option<&wgpu::Buffer>,
        source: Source,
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
