//! The frame's quads, of which only those that differ from the last frame's are uploaded.
//!
//! Each frame writes its quads over the last one's, in order, and notes the runs that change. A sprite's
//! quad is in the world's pixels, so while the same sprites are in view, a pan changes none of them.

use std::ops::Range;

use wgpu::BufferUsages;

use crate::{draw_list::Quad, gpu::Gpu};

/// Changed quads that are closer than this go in one upload, since each upload has a cost of its own.
const MAX_GAP: usize = 1024;

#[derive(Default)]
pub(crate) struct QuadBuffer {
    /// Past `count`, they are left over from earlier frames.
    quads: Vec<Quad>,
    count: usize,
    /// Where `quads` differs from `buffer`.
    dirty: Vec<Range<usize>>,
    buffer: Option<wgpu::Buffer>,
}

impl QuadBuffer {
    pub fn restart(&mut self) {
        self.count = 0;
    }

    pub fn len(&self) -> u32 {
        self.count as u32
    }

    /// Keeps the next `count` quads as the last frame left them, and gives their indices.
    pub fn keep(&mut self, count: u32) -> Range<u32> {
        self.count += count as usize;
        debug_assert!(self.count <= self.quads.len());
        self.len() - count..self.len()
    }

    /// Gives the quad's index.
    #[inline(always)]
    pub fn push(&mut self, quad: Quad) -> u32 {
        let index = self.count;
        self.count += 1;
        match self.quads.get_mut(index) {
            Some(old) if old.has_bits_of(&quad) => return index as u32,
            Some(old) => *old = quad,
            None => self.quads.push(quad),
        }
        match self.dirty.last_mut() {
            Some(run) if (run.end..run.end + MAX_GAP).contains(&index) => run.end = index + 1,
            _ => self.dirty.push(index..index + 1),
        }
        index as u32
    }

    /// Brings the graphics card's copy up to date, and says how many quads that took.
    pub fn upload(&mut self, gpu: Gpu<'_>) -> usize {
        let bytes = size_of_val(&self.quads[..]) as u64;
        let Some(buffer) = self.buffer.as_ref().filter(|buffer| buffer.size() >= bytes) else {
            self.buffer = Some(gpu.fill(None, BufferUsages::VERTEX, &self.quads));
            self.dirty.clear();
            return self.quads.len();
        };
        let write = |run: Range<usize>| {
            let offset = (run.start * size_of::<Quad>()) as u64;
            gpu.queue.write_buffer(buffer, offset, bytemuck::cast_slice(&self.quads[run.clone()]));
            run.len()
        };
        self.dirty.drain(..).map(write).sum()
    }

    /// `None` until the first upload.
    pub fn buffer(&self) -> Option<&wgpu::Buffer> {
        self.buffer.as_ref()
    }
}
