//! A large layer seen from afar: one picture, with a texel for a cell or for a block of them.

use belfry_scene::{
    Color,
    tiles::{CHUNK_SIDE, CellRect, Grid},
};
use glam::{IVec2, UVec2};

use super::{DrawContext, cells_touching, tile_quads::TileQuads};
use crate::{
    atlas::Region,
    bounds::Bounds,
    draw_list::{DrawList, Quad, TextureSource},
    gpu::Texture,
    outlines::cell_bounds,
};

const MAX_SIDE: u32 = 4096;

/// How much of the view's size it covers beyond each side, so that panning seldom needs a new one.
const MARGIN: f64 = 0.25;

pub(super) struct Overview {
    /// As it was last painted.
    grid: Grid,
    covered: CellRect,
    /// Cells along one side of a texel: a power of two.
    block: i32,
    texture: Texture,
}

impl Overview {
    /// Repaints what has changed in `kept`, or starts again if that no longer suits the view.
    /// `seen` is in cells, and each of those covers `cell_area` pixels.
    pub fn update(
        kept: Option<Self>,
        grid: &Grid,
        seen: Bounds,
        cell_area: f64,
        tile_quads: &mut TileQuads,
        context: &mut DrawContext<'_>,
    ) -> Self {
        let margin = seen.size() * MARGIN;
        let wanted = cells_touching(Bounds { min: seen.min - margin, max: seen.max + margin });
        let max_side = MAX_SIDE.min(context.gpu.device.limits().max_texture_dimension_2d);
        let suits = |block: &i32| {
            f64::from(*block) * cell_area.sqrt() >= 1.0
                && texels_in(aligned(wanted, *block), *block).max_element() <= max_side
        };
        let block = (0..Grid::REACH.ilog2()).map(|power| 1 << power).find(suits);
        let block = block.unwrap_or(Grid::REACH);

        let seen = cells_touching(seen);
        let kept = kept.filter(|kept| {
            kept.block == block
                && kept.covered.contains(seen.min)
                && kept.covered.contains(seen.max)
        });
        let mut overview = kept.unwrap_or_else(|| {
            let covered = aligned(wanted, block);
            let texture = Texture::new(context.gpu, texels_in(covered, block));
            Self { grid: Grid::default(), covered, block, texture }
        });
        let changed = (grid.changed_chunks(&overview.grid).map(|place| place * CHUNK_SIDE))
            .filter(|corner| overview.covered.contains(*corner))
            .map(|corner| CellRect::between(corner, corner))
            .reduce(|all, one| all.including(one.min));
        overview.grid = grid.clone();
        if let Some(changed) = changed {
            overview.paint(aligned(changed, block), tile_quads, context);
        }
        overview
    }

    /// A texel takes the colour of the first tile in its block, so that thin walls don't vanish.
    fn paint(&self, cells: CellRect, tile_quads: &mut TileQuads, context: &mut DrawContext<'_>) {
        let size = texels_in(cells, self.block);
        let mut texels = vec![[0; 4]; size.element_product() as usize];
        let step = self.block.min(CHUNK_SIDE) as usize;
        for (place, chunk) in self.grid.chunks_in(cells) {
            let first = (place * CHUNK_SIDE - cells.min) / self.block;
            for (y, rows) in chunk.cells().chunks(CHUNK_SIDE as usize * step).enumerate() {
                for x in 0..CHUNK_SIDE as usize / step {
                    let block =
                        rows.chunks(CHUNK_SIDE as usize).map(|row| &row[x * step..][..step]);
                    if let Some(cell) = block.flatten().find(|cell| !cell.is_empty()) {
                        texels[(first.y as usize + y) * size.x as usize + first.x as usize + x] =
                            tile_quads.colour(*cell, context);
                    }
                }
            }
        }
        let corner = ((cells.min - self.covered.min) / self.block).as_uvec2();
        self.texture.write(context.gpu, corner, size, texels.as_flattened());
    }

    pub fn draw(&self, placement: usize, list: &mut DrawList) {
        let region = Region { size: self.texture.size(), ..Region::default() };
        let from_corner = CellRect::between(IVec2::ZERO, self.covered.size() - 1);
        let quad = Quad::new(cell_bounds(from_corner).placement(), region, Color::WHITE);
        let source = TextureSource::Own(self.texture.clone());
        list.add_quad(Quad { cell: self.covered.min, ..quad }, source, placement);
    }
}

/// Grown to whole chunks and whole blocks.
fn aligned(cells: CellRect, block: i32) -> CellRect {
    let low_bits = block.max(CHUNK_SIDE) - 1;
    CellRect { min: cells.min & !low_bits, max: cells.max | low_bits }
}

fn texels_in(cells: CellRect, block: i32) -> UVec2 {
    (cells.size() / block).as_uvec2()
}
