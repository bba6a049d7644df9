//! A frame's visible cels as RGBA images, cut to the canvas and sorted from back to front.

use std::{collections::BTreeMap, io::Read};

use glam::{IVec2, UVec2, Vec2Swizzles};
use image::{Rgba, RgbaImage};

use super::{
    Result, damaged,
    fields::Fields,
    palette::Palette,
    read::{Cel, Content, Depth, File, Frame, Layer},
    require,
    write::FlatCel,
};

/// The most pixels to unpack and draw, in all layers and frames.
const MAX_WORK: usize = 1 << 28;

pub struct CelDecoder<'a> {
    file: &'a File<'a>,
    palette: Palette,
    /// The unpacked pixels of the tilesets used so far, by id.
    tiles: BTreeMap<u32, Vec<u8>>,
    pixels_spent: usize,
}

impl<'a> CelDecoder<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self { file, palette: Palette::EMPTY, tiles: BTreeMap::new(), pixels_spent: 0 }
    }

    /// Frames must come in order, since each inherits the palette of the last.
    pub fn next_frame(&mut self, frame: &Frame<'_>) -> Result<Vec<FlatCel>> {
        if let Depth::Indexed { .. } = self.file.depth {
            frame.palettes.iter().try_for_each(|chunk| self.palette.apply(*chunk))?;
        }
        let layers = &self.file.layers;
        let mut cels: Vec<_> = frame.cels.iter().filter(|(at, _)| layers[**at].is_shown).collect();
        // A z-index moves a cel by that many layers, and wins a tie with the layer that it reaches.
        cels.sort_by_key(|(at, cel)| (**at as i32 + i32::from(cel.z_index), cel.z_index));
        let flat = cels.into_iter().map(|(at, cel)| self.flat_cel(cel, &layers[*at]));
        flat.filter(|cel| !cel.as_ref().is_ok_and(|cel| cel.image.is_empty())).collect()
    }

    fn flat_cel(&mut self, cel: &Cel<'_>, layer: &Layer) -> Result<FlatCel> {
        let (data, depth) = match cel.content {
            Content::Tilemap(data) => return self.flat_tilemap(cel, layer, data),
            Content::Raw(data) | Content::Packed(data) => (data, self.bytes_per_pixel()),
        };
        let size = data.size(0)?;
        let pixels = if let Content::Packed(_) = cel.content {
            self.unpack(data.rest(4)?, area(size), depth)?
        } else {
            self.spend(area(size))?;
            data.part(4, area(size) * depth)?.0.to_vec()
        };
        Ok(self.draw(cel, layer, size, &pixels, |at| Some(index_in(size, at))))
    }

    fn flat_tilemap(&mut self, cel: &Cel<'_>, layer: &Layer, data: Fields<'_>) -> Result<FlatCel> {
        let found = layer.tileset.and_then(|id| self.file.tilesets.get_key_value(&id));
        let (&id, tileset) = found.ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let (grid, tile_size) = (data.size(0)?, tileset.tile_size);
        if !self.tiles.contains_key(&id) {
            let packed =
                tileset.packed_tiles.ok_or_else(|| damaged("a tileset is in another file"))?;
            let count = area(tile_size).saturating_mul(tileset.count as usize);
            let pixels = self.unpack(packed, count, self.bytes_per_pixel())?;
            self.tiles.insert(id, pixels);
        }
        require(data.u16(4)? == 32, "a tilemap's cells aren't of 32 bits")?;
        let (id_mask, flip_x, flip_y, diagonal) =
            (data.u32(6)?, data.u32(10)?, data.u32(14)?, data.u32(18)?);
        let cells = self.unpack(data.rest(32)?, area(grid), 4)?;
        self.spend(area((grid * tile_size).min(self.file.size)))?;
        let source = |at: UVec2| {
            let cell = u32::from_le_bytes(cells.as_chunks().0[index_in(grid, at / tile_size)]);
            let flips = glam::BVec2::new(cell & flip_x != 0, cell & flip_y != 0);
            let inside = UVec2::select(flips, tile_size - 1 - at % tile_size, at % tile_size);
            let inside = if cell & diagonal == 0 { inside } else { inside.yx() };
            let tile = cell & id_mask;
            (tile < tileset.count && inside.cmplt(tile_size).all())
                .then(|| tile as usize * area(tile_size) + index_in(tile_size, inside))
        };
        Ok(self.draw(cel, layer, grid * tile_size, &self.tiles[&id], source))
    }

    /// `source` says which of `pixels` shows at each place in a cel of that size.
    fn draw(
        &self,
        cel: &Cel<'_>,
        layer: &Layer,
        size: UVec2,
        pixels: &[u8],
        source: impl Fn(UVec2) -> Option<usize>,
    ) -> FlatCel {
        let corner = cel.corner.max(IVec2::ZERO);
        let skipped = (corner - cel.corner).as_uvec2();
        let shown =
            size.saturating_sub(skipped).min(self.file.size.saturating_sub(corner.as_uvec2()));
        let colour = |index: usize| match self.file.depth {
            Depth::Rgba => pixels.as_chunks().0[index],
            Depth::Grey => {
                let [grey, alpha] = pixels.as_chunks().0[index];
                [grey, grey, grey, alpha]
            }
            Depth::Indexed { transparent }
                if pixels[index] == transparent && !layer.is_background =>
            {
                [0; 4]
            }
            Depth::Indexed { .. } => self.palette.colours[usize::from(pixels[index])],
        };
        let image = RgbaImage::from_fn(shown.x, shown.y, |x, y| {
            Rgba(source(skipped + UVec2::new(x, y)).map_or([0; 4], colour))
        });
        let opacity = ((u32::from(cel.opacity) * u32::from(layer.opacity) + 127) / 255) as u8;
        FlatCel { image, corner, opacity, blend_mode: layer.blend_mode }
    }

    fn bytes_per_pixel(&self) -> usize {
        match self.file.depth {
            Depth::Rgba => 4,
            Depth::Grey => 2,
            Depth::Indexed { .. } => 1,
        }
    }

    fn spend(&mut self, pixels: usize) -> Result<()> {
        self.pixels_spent = self.pixels_spent.saturating_add(pixels);
        let cause = format!("its layers are past the limit of {MAX_WORK} pixels");
        require(self.pixels_spent <= MAX_WORK, &cause)
    }

    /// Inflates `count` items of `each` bytes.
    fn unpack(&mut self, packed: Fields<'_>, count: usize, each: usize) -> Result<Vec<u8>> {
        self.spend(count)?;
        let mut bytes = Vec::new();
        let mut reader = flate2::read::ZlibDecoder::new(packed.0).take((count * each) as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(damaged)?;
        require(bytes.len() == count * each, "its pixels don't match their size").map(|()| bytes)
    }
}

fn area(size: UVec2) -> usize {
    size.x as usize * size.y as usize
}

fn index_in(size: UVec2, at: UVec2) -> usize {
    at.y as usize * size.x as usize + at.x as usize
}
