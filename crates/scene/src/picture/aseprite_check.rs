//! `asefile` trusts a file's sizes and numbers, and panics or fills the memory when they lie. It also
//! refuses some sound files over parts that change no pixel, such as a colour profile. So it is
//! given a copy that has only the chunks that it needs, each checked.

use std::{collections::BTreeMap, io::Read};

use glam::UVec2;

use super::{Picture, PictureTag};

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
/// The most pixels to unpack and draw, in all layers and frames.
const MAX_PIXELS: usize = 1 << 28;
const MAX_LAYERS: usize = 1024;
/// The most frames in all tags together.
const MAX_TAGGED_FRAMES: usize = 1 << 20;

const OLD_PALETTES: [usize; 2] = [0x0004, 0x0011];
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const TILESET: usize = 0x2023;

#[derive(Default)]
pub struct Checked {
    pub bytes: Vec<u8>,
    pub size: UVec2,
    pub frames: u32,
    pub tags: Vec<PictureTag>,
    bytes_per_pixel: usize,
    pixels: usize,
    /// Each layer's tileset, if it is a tilemap.
    layers: Vec<Option<usize>>,
    /// By id: how many tiles, and how many pixels in each.
    tilesets: BTreeMap<usize, (usize, usize)>,
    /// By layer and frame: the pixels that drawing the cel takes, and its chunk.
    cels: BTreeMap<(usize, usize), (usize, Vec<u8>)>,
}

/// Little-endian numbers, by their place.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn part(self, start: usize, length: usize) -> Result<Self, String> {
        let part = self.0.get(start..).and_then(|rest| rest.get(..length));
        part.map(Self).ok_or_else(|| "it is cut short".into())
    }

    fn rest(self, start: usize) -> Result<Self, String> {
        self.part(start, self.0.len().saturating_sub(start))
    }

    fn number(self, start: usize, length: usize) -> Result<usize, String> {
        let bytes = self.part(start, length)?.0;
        Ok(bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    /// A string, and what follows it.
    fn text(self, start: usize) -> Result<(&'a [u8], Self), String> {
        let length = self.number(start, 2)?;
        Ok((self.part(start + 2, length)?.0, self.rest(start + 2 + length)?))
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

pub fn check(bytes: &[u8]) -> Result<Checked, String> {
    let header = Fields(bytes).part(0, HEADER)?;
    let mut checked = Checked {
        bytes: header.0.into(),
        size: UVec2::new(header.number(8, 2)? as u32, header.number(10, 2)? as u32),
        frames: header.number(6, 2)? as u32,
        bytes_per_pixel: header.number(12, 2)? / 8,
        ..Checked::default()
    };
    require(checked.size.min_element() > 0 && checked.frames > 0, "it is empty")?;
    require(checked.bytes_per_pixel <= 4, "its colour depth is unknown")?;
    // Pixels that aren't square are drawn as if they were.
    checked.bytes[34..36].fill(1);
    let mut rest = Fields(bytes).rest(HEADER)?;
    for index in 0..checked.frames as usize {
        let length = rest.number(0, 4)?;
        checked.add_frame(index, rest.part(0, length)?)?;
        rest = rest.rest(length)?;
    }
    Ok(checked)
}

impl Checked {
    fn add_frame(&mut self, index: usize, frame: Fields<'_>) -> Result<(), String> {
        let start = self.bytes.len();
        self.bytes.extend(frame.part(0, FRAME_HEADER)?.0);
        let count = Some(frame.number(12, 4)?).filter(|it| *it > 0).unwrap_or(frame.number(6, 2)?);
        let (mut rest, mut kept) = (frame.rest(FRAME_HEADER)?, 0_u32);
        for _ in 0..count {
            let length = rest.number(0, 4)?;
            let chunk = rest.part(0, length)?;
            rest = rest.rest(length)?;
            let body = chunk.rest(CHUNK_HEADER)?;
            let copy = match chunk.number(4, 2)? {
                LAYER => self.add_layer(chunk)?,
                TILESET => self.add_tileset(body).map(|()| chunk.0.into())?,
                CEL => self.add_cel(index, chunk)?,
                // A later frame's palette lists only what changes, and would replace the whole.
                PALETTE if index == 0 => {
                    require(body.number(8, 4)? < 1 << 16, "its palette is too long")?;
                    chunk.0.into()
                }
                kind if OLD_PALETTES.contains(&kind) && index == 0 => chunk.0.into(),
                TAGS => {
                    self.add_tags(body)?;
                    continue;
                }
                _ => continue,
            };
            self.bytes.extend::<Vec<u8>>(copy);
            kept += 1;
        }
        let length = (self.bytes.len() - start) as u32;
        let header = &mut self.bytes[start..start + FRAME_HEADER];
        header[..4].copy_from_slice(&length.to_le_bytes());
        header[6..8].fill(0);
        header[12..].copy_from_slice(&kept.to_le_bytes());
        Ok(())
    }

    /// Gives the chunk to keep.
    fn add_layer(&mut self, chunk: Fields<'_>) -> Result<Vec<u8>, String> {
        const VISIBLE: u8 = 1;
        const REFERENCE: u8 = 64;
        let body = chunk.rest(CHUNK_HEADER)?;
        let (_name, after_name) = body.text(16)?;
        let cels = (self.layers.len() + 1) * self.frames as usize;
        require(self.layers.len() < MAX_LAYERS && cels < 1 << 20, "it has too many layers")?;
        require(
            !self.layers.is_empty() || body.number(4, 2)? == 0,
            "its first layer has no group",
        )?;
        let is_tilemap = body.number(2, 2)? == 2;
        let tileset = is_tilemap.then(|| after_name.number(0, 4)).transpose()?;
        self.layers.push(tileset);
        let mut kept = chunk.0.to_vec();
        // A reference layer is for tracing, and is no part of the picture.
        if kept[CHUNK_HEADER] & REFERENCE != 0 {
            kept[CHUNK_HEADER] &= !VISIBLE;
        }
        // Without this flag in the file's header, layers have no opacity, and the byte is 0.
        if self.bytes[14] & 1 == 0 {
            kept[CHUNK_HEADER + 12] = u8::MAX;
        }
        Ok(kept)
    }

    fn add_tileset(&mut self, body: Fields<'_>) -> Result<(), String> {
        let (flags, count) = (body.number(4, 4)?, body.number(8, 4)?);
        let (width, height) = (body.number(12, 2)?, body.number(14, 2)?);
        require(flags & 2 != 0, "a tileset is in another file")?;
        require(width.max(height) <= Picture::MAX_SIDE as usize, "its tiles are too large")?;
        let packed = body.text(32)?.1.rest(if flags & 1 == 0 { 4 } else { 12 })?;
        self.unpack(packed, count.saturating_mul(width * height), self.bytes_per_pixel)?;
        let is_new = self.tilesets.insert(body.number(0, 4)?, (count, width * height)).is_none();
        require(is_new, "two tilesets have one id")
    }

    /// Gives the chunk to keep.
    fn add_cel(&mut self, frame: usize, chunk: Fields<'_>) -> Result<Vec<u8>, String> {
        let body = chunk.rest(CHUNK_HEADER)?;
        let layer = body.number(0, 2)?;
        let tileset = *self.layers.get(layer).ok_or("a cel is on a layer that isn't there")?;
        let area = || Ok::<_, String>(body.number(16, 2)? * body.number(18, 2)?);
        let (pixels, kept) = match body.number(7, 2)? {
            0 => (body.part(20, area()? * self.bytes_per_pixel).and(area())?, chunk.0.to_vec()),
            // A link becomes a copy, since `asefile` follows none to a tilemap.
            1 => (self.cels.get(&(layer, body.number(16, 2)?)).cloned())
                .ok_or("a cel is linked to one that isn't there")?,
            2 => {
                self.unpack(body.rest(20)?, area()?, self.bytes_per_pixel)?;
                (area()?, chunk.0.to_vec())
            }
            3 => {
                let tileset = tileset.and_then(|id| self.tilesets.get(&id)).copied();
                let (count, pixels_each) = tileset.ok_or("a tilemap has no tileset")?;
                let (mask, tiles) = (body.number(22, 4)?, self.unpack(body.rest(48)?, area()?, 4)?);
                let mut ids = tiles.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id) as usize);
                require(ids.all(|id| id & mask < count), "a tilemap has a tile that isn't there")?;
                (area()?.saturating_add(count).saturating_mul(pixels_each), chunk.0.to_vec())
            }
            _ => return Err("a cel is of an unknown kind".into()),
        };
        self.spend(pixels.max(kept.len()))?;
        self.cels.insert((layer, frame), (pixels, kept.clone()));
        Ok(kept)
    }

    fn add_tags(&mut self, body: Fields<'_>) -> Result<(), String> {
        let mut rest = body.rest(10)?;
        let mut tagged: usize = self.tags.iter().map(|tag| tag.frames.len()).sum();
        for _ in 0..body.number(0, 2)? {
            let last = self.frames - 1;
            let (from, to) = (rest.number(0, 2)? as u32, rest.number(2, 2)? as u32);
            let mut frames: Vec<_> = (from.min(last)..=to.max(from).min(last)).collect();
            // 0 is forward, 1 reverse, 2 ping-pong and 3 ping-pong in reverse.
            let direction = rest.number(4, 1)?;
            if direction & 1 == 1 {
                frames.reverse();
            }
            if let (2.., [_, between @ .., _]) = (direction, frames.clone().as_slice()) {
                frames.extend(between.iter().rev());
            }
            tagged += frames.len();
            require(tagged <= MAX_TAGGED_FRAMES, "its tags have too many frames")?;
            let (name, after) = rest.text(17)?;
            self.tags.push(PictureTag { name: String::from_utf8_lossy(name).into(), frames });
            rest = after;
        }
        Ok(())
    }

    fn spend(&mut self, pixels: usize) -> Result<(), String> {
        self.pixels = self.pixels.saturating_add(pixels);
        require(self.pixels <= MAX_PIXELS, &format!("it is past the limit of {MAX_PIXELS} pixels"))
    }

    fn unpack(&mut self, packed: Fields<'_>, count: usize, each: usize) -> Result<Vec<u8>, String> {
        self.spend(count)?;
        let mut bytes = Vec::new();
        let mut reader = flate2::read::ZlibDecoder::new(packed.0).take((count * each) as u64 + 1);
        reader.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        require(bytes.len() == count * each, "its pixels don't match their size").map(|()| bytes)
    }
}
