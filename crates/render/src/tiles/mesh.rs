//! One chunk's tiles, on the graphics card.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use belfry_scene::tiles::{CHUNK_SIDE, Cell, Chunk};
use glam::IVec2;

use super::{DrawContext, tile_quads::TileQuads};
use crate::draw_list::{Quad, TextureSource};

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
    pub fn source(&self) -> TextureSource {
        TextureSource::Page(self.page)
    }
}

impl Mesh {
    /// Returns `kept` if it is up to date.
    pub fn update(
        kept: Option<Self>,
        place: IVec2,
        chunk: &Arc<Chunk>,
        tile_quads: &mut TileQuads,
        context: &mut DrawContext<'_>,
    ) -> Self {
        let seconds = context.frame.seconds;
        let is_current = |(cell, shown): (&Cell, &Cell)| tile_quads.shown(*cell, seconds) == *shown;
        let old_buffer = match kept {
            Some(kept) if Arc::ptr_eq(&kept.chunk, chunk) && kept.frames.iter().all(is_current) => {
                return kept;
            }
            kept => kept.map(|kept| kept.buffer),
        };
        let (mut quads, mut runs) = (Vec::new(), Vec::<Run>::new());
        let (mut frames, mut overhangs) = (BTreeMap::new(), false);
        for (index, (at, cell)) in (0..).zip(chunk.tiles()) {
            let mut cell_quad = tile_quads.tile_quad(cell, context);
            if cell_quad.is_animated {
                let shown = *frames.entry(cell).or_insert_with(|| tile_quads.shown(cell, seconds));
                cell_quad = tile_quads.tile_quad(shown, context);
            }
            overhangs |= cell_quad.overhangs;
            quads.push(Quad { cell: place * CHUNK_SIDE + at, ..cell_quad.quad });
            match runs.last_mut() {
                Some(run) if (run.row, run.page) == (at.y, cell_quad.region.page) => {
                    run.quads.end += 1
                }
                _ => runs.push(Run {
                    row: at.y,
                    page: cell_quad.region.page,
                    quads: index..index + 1,
                }),
            }
        }
        context.stats.chunks_built += 1;
        let buffer = context.gpu.fill(old_buffer, wgpu::BufferUsages::VERTEX, &quads);
        Self { chunk: chunk.clone(), frames, buffer, runs, overhangs }
    }

    /// In reading order.
    pub fn runs(&self) -> impl Iterator<Item = (&wgpu::Buffer, &Run)> {
        self.runs.iter().map(|run| (&self.buffer, run))
    }
}
