//! Writing plain RGBA files, with no names but those of tags.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use glam::{IVec2, UVec2};
use image::RgbaImage;

use super::{
    Result, damaged,
    read::{CEL, FRAME_HEADER_BYTES, HEADER_BYTES, LAYER, TAGS, Tag},
};

/// A cel that lies inside the canvas, with its layer's opacity and blend mode.
pub struct FlatCel {
    pub image: RgbaImage,
    pub corner: IVec2,
    pub opacity: u8,
    pub blend_mode: u16,
}

impl FlatCel {
    pub fn opaque(image: RgbaImage) -> Self {
        Self { image, corner: IVec2::ZERO, opacity: u8::MAX, blend_mode: 0 }
    }

    /// `kind` is 0 for raw pixels, and 2 for compressed ones.
    fn chunk(&self, layer: u16, kind: u16, pixels: &[u8]) -> Vec<u8> {
        let place = words(&[layer, self.corner.x as u16, self.corner.y as u16]);
        let size = words(&[self.image.width() as u16, self.image.height() as u16]);
        block(&[&words(&[CEL]), &place, &[self.opacity], &words(&[kind]), &[0; 7], &size, pixels])
    }
}

/// One frame, with a layer for each cel.
pub fn layers(size: UVec2, cels: &[FlatCel]) -> Vec<u8> {
    let layers = cels.iter().map(|cel| layer_chunk(cel.blend_mode));
    let cels = (0..).zip(cels).map(|(layer, cel)| cel.chunk(layer, 0, &cel.image));
    file(size, &[frame(1, &layers.chain(cels).collect::<Vec<_>>())])
}

/// One layer. Each frame comes with its milliseconds.
pub fn animation(
    size: UVec2,
    frames: impl Iterator<Item = (u16, FlatCel)>,
    tags: &[Tag<'_>],
) -> Result<Vec<u8>> {
    let mut chunks = vec![layer_chunk(0), tags_chunk(tags)];
    let frames = frames.map(|(milliseconds, cel)| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed =
            packer.write_all(&cel.image).and_then(|()| packer.finish()).map_err(damaged)?;
        chunks.push(cel.chunk(0, 2, &packed));
        Ok(frame(milliseconds, &std::mem::take(&mut chunks)))
    });
    Ok(file(size, &frames.collect::<Result<Vec<_>>>()?))
}

fn file(size: UVec2, frames: &[Vec<u8>]) -> Vec<u8> {
    let (magic, depth, has_layer_opacity) = (0xa5e0, 32, 1);
    let (count, size) = (frames.len() as u16, size.to_array().map(|side| side as u16));
    let mut header = words(&[magic, count, size[0], size[1], depth, has_layer_opacity]);
    header.resize(HEADER_BYTES - 4, 0);
    // The shape of a pixel is 1:1.
    header[30..32].fill(1);
    block(&[&header, &frames.concat()])
}

fn frame(milliseconds: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut header = words(&[0xf1fa, chunks.len() as u16, milliseconds]);
    header.resize(FRAME_HEADER_BYTES - 4, 0);
    block(&[&header, &chunks.concat()])
}

fn layer_chunk(blend_mode: u16) -> Vec<u8> {
    let (visible, opacity) = (1, 255);
    block(&[&words(&[LAYER, visible, 0, 0, 0, 0, blend_mode, opacity, 0, 0])])
}

fn tags_chunk(tags: &[Tag<'_>]) -> Vec<u8> {
    let mut body = words(&[TAGS, tags.len() as u16, 0, 0, 0, 0]);
    for tag in tags {
        body.extend(words(&[tag.from, tag.to]));
        body.push(tag.direction);
        body.extend(words(&[tag.repeat, 0, 0, 0, 0, 0, tag.name.len() as u16]));
        body.extend(tag.name);
    }
    block(&[&body])
}

/// The parts, after their length and its own.
fn block(parts: &[&[u8]]) -> Vec<u8> {
    let length = 4 + parts.iter().map(|part| part.len()).sum::<usize>();
    let mut block = (length as u32).to_le_bytes().to_vec();
    parts.iter().for_each(|part| block.extend_from_slice(part));
    block
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
