//! One chunk's tiles, on the graphics card.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use belfry_scene::tiles::{CHUNK_SIDE, Cell, Chunk};
use glam::IVec2;

use super::{Canvas, palette::Palette};
use crate::draw_list::{Quad, Source};

pub(super) struct Mesh {
    /// Held, so that an edit has to copy it and so can be told by its address.
    chunk: Arc<Chunk>,
    /// The animated cells in it, and what each is showing.
    frames: BTreeMap<Cell, Cell>,
    buffer: wgpu::Buffer,
    runs: Vec<Run>,
    /// Whether any tile sticks out of its cell.
    pub overhangs: bool,
}

/// Tiles of one row that follow each other and share a page.
pub(super) struct Run {
    pub row: i32,
    page: usize,
    pub quads: Range<u32>,
}

impl Run {
    pub fn source(&self) -> Source {
        Source::Page(self.page)
    }
}

impl Mesh {
    /// Gives back `kept` if it is still right.
    pub fn update(
        kept: Option<Self>,
        place: IVec2,
        chunk: &Arc<Chunk>,
        palette: &mut Palette,
        canvas: &mut Canvas<'_>,
    ) -> Self {
        let seconds = canvas.frame.seconds;
        let is_current = |(cell, shown): (&Cell, &Cell)| palette.shown(*cell, seconds) == *shown;
        let old_buffer = match kept {
            Some(kept) if Arc::ptr_eq(&kept.chunk, chunk) && kept.frames.iter().all(is_current) => {
                return kept;
            }
            kept => kept.map(|kept| kept.buffer),
        };
        let (mut quads, mut runs) = (Vec::new(), Vec::<Run>::new());
        let (mut frames, mut overhangs) = (BTreeMap::new(), false);
        for (index, (at, cell)) in (0..).zip(chunk.tiles()) {
            let mut look = palette.look(cell, canvas);
            if look.is_animated {
                let shown = *frames.entry(cell).or_insert_with(|| palette.shown(cell, seconds));
                look = palette.look(shown, canvas);
            }
            overhangs |= look.overhangs;
            quads.push(Quad { cell: place * CHUNK_SIDE + at, ..look.quad });
            match runs.last_mut() {
                Some(run) if (run.row, run.page) == (at.y, look.region.page) => run.quads.end += 1,
                _ => runs.push(Run { row: at.y, page: look.region.page, quads: index..index + 1 }),
            }
        }
        canvas.stats.chunks_built += 1;
        let buffer = canvas.gpu.fill(old_buffer, wgpu::BufferUsages::VERTEX, &quads);
        Self { chunk: chunk.clone(), frames, buffer, runs, overhangs }
    }

    /// In reading order.
    pub fn runs(&self) -> impl Iterator<Item = (&wgpu::Buffer, &Run)> {
        self.runs.iter().map(|run| (&self.buffer, run))
    }
}
