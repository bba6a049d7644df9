//! Drawing a layer of scattered tiles into new ones that lie on the grid.
//!
//! A tilemap's layer has one Offset, so tiles that LDtk has nudged at random would need hundreds of
//! layers to overlap as they do. Instead each is drawn into the cells that it touches, in order.
//! Cells that come out alike share a tile of the new sheet.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, Grid, Tileset};
use glam::{BVec2, IVec2, UVec2};
use image::{Pixel, RgbaImage, imageops};

use super::model::LayerInstance;

/// The widest and tallest sheet that is made.
const MAX_SIDE: u32 = 8192;
/// The most pixels that are drawn for one layer.
const MAX_DRAWN: u64 = 1 << 27;

pub struct Flattened {
    pub sheet: RgbaImage,
    /// Its picture is yet to be set.
    pub tileset: Tileset,
    tiles: Vec<(IVec2, u32)>,
}

impl Flattened {
    /// Tiles of `size` pixels are cut from `source`. `None` if they don't fit on one sheet.
    pub fn new(layer: &LayerInstance, source: &RgbaImage, size: IVec2) -> Option<Self> {
        let side = u32::from(layer.grid_size);
        let (grid, most_columns) = (IVec2::splat(side as i32), MAX_SIDE / side);
        let drawn = size.as_u64vec2().element_product().checked_mul(layer.tiles().count() as u64)?;
        if drawn > MAX_DRAWN || most_columns == 0 {
            return None;
        }
        let mut cells = BTreeMap::<[i32; 2], RgbaImage>::new();
        for tile in layer.tiles() {
            let (flips, alpha) = (tile.flips(), tile.alpha());
            for within in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
                let flipped =
                    IVec2::select(BVec2::new(flips.x, flips.y), size - 1 - within, within);
                let from = IVec2::from(tile.src).saturating_add(flipped).as_uvec2();
                let Some(mut pixel) = source.get_pixel_checked(from.x, from.y).copied() else {
                    continue;
                };
                pixel.0[3] = (f64::from(pixel.0[3]) * alpha).round() as u8;
                if pixel.0[3] > 0 {
                    let to = IVec2::from(tile.px).saturating_add(within);
                    let cell = cells.entry(to.div_euclid(grid).to_array());
                    let UVec2 { x, y } = to.rem_euclid(grid).as_uvec2();
                    let below = &mut cell.or_insert_with(|| RgbaImage::new(side, side))[(x, y)];
                    if below.0[3] == 0 { *below = pixel } else { below.blend(&pixel) }
                }
                if cells.len() > (most_columns * most_columns) as usize {
                    return None;
                }
            }
        }
        let (mut numbers, mut pictures) = (BTreeMap::new(), Vec::new());
        let mut tiles = Vec::new();
        for (at, picture) in &cells {
            let number = numbers.entry(picture.as_raw()).or_insert_with(|| {
                pictures.push(picture);
                pictures.len() as u32 - 1
            });
            tiles.push((IVec2::from(*at), *number));
        }
        let count = pictures.len().max(1) as u32;
        let columns = (count.isqrt() + 1).min(most_columns);
        let mut sheet = RgbaImage::new(columns * side, count.div_ceil(columns) * side);
        for (number, picture) in (0..).zip(pictures) {
            let [x, y] = [number % columns, number / columns].map(|it: u32| i64::from(it * side));
            imageops::replace(&mut sheet, picture, x, y);
        }
        Some(Self {
            sheet,
            tileset: Tileset { tile_size: grid, columns, ..Tileset::default() },
            tiles,
        })
    }

    /// Its cells, given its tileset's place in the map.
    pub fn cells(&self, tileset: usize) -> Grid {
        self.tiles.iter().filter_map(|(at, tile)| Some((*at, Cell::new(tileset, *tile)?))).collect()
    }
}
