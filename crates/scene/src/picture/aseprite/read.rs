//! A file's structure. Pixels stay packed. Offsets are those of Aseprite's `ase-file-specs.md`.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};

use super::{Result, damaged, fields::Fields, palette::PaletteChunk, require};

pub const HEADER_BYTES: usize = 128;
pub const FRAME_HEADER_BYTES: usize = 16;
pub const LAYER: u16 = 0x2004;
pub const CEL: u16 = 0x2005;
pub const TAGS: u16 = 0x2018;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

const MAX_LAYERS: usize = 1024;

pub struct File<'a> {
    pub size: UVec2,
    pub depth: Depth,
    pub layers: Vec<Layer>,
    /// By id.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// There is at least one.
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    /// Each slice's chunk, and that of its user data.
    pub slices: Vec<(Fields<'a>, Option<Fields<'a>>)>,
}

#[derive(Clone, Copy)]
pub enum Depth {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

pub struct Layer {
    /// How many groups it is in.
    level: u16,
    /// It and its groups are visible, and it is no reference layer.
    pub is_shown: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub struct Tileset<'a> {
    pub tile_size: UVec2,
    pub count: u32,
    /// `None` if they are in another file.
    pub packed_tiles: Option<Fields<'a>>,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    pub palettes: Vec<PaletteChunk<'a>>,
}

impl Frame<'_> {
    pub fn seconds(&self) -> f64 {
        f64::from(self.milliseconds) / 1000.0
    }
}

pub struct Cel<'a> {
    pub corner: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
}

/// Each starts with its width and height.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    Raw(Fields<'a>),
    Packed(Fields<'a>),
    Tilemap(Fields<'a>),
}

pub struct Tag<'a> {
    pub name: &'a [u8],
    pub from: u16,
    pub to: u16,
    pub direction: u8,
    /// 0 is for ever.
    pub repeat: u16,
}

impl<'a> File<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let header = Fields(bytes).part(0, HEADER_BYTES)?;
        let depth = match header.u16(12)? {
            32 => Depth::Rgba,
            16 => Depth::Grey,
            8 => Depth::Indexed { transparent: header.u8(28)? },
            _ => return Err(damaged("its colour depth is unknown")),
        };
        let (size, count) = (header.size(8)?, header.u16(6)?);
        require(size.min_element() > 0 && count > 0, "it is empty")?;
        let (layers, tilesets, frames, tags, slices) = Default::default();
        let mut file = Self { size, depth, layers, tilesets, frames, tags, slices };
        let mut rest = Fields(bytes).rest(HEADER_BYTES)?;
        for _ in 0..count {
            file.add_frame(rest.take_block()?, header)?;
        }
        Ok(file)
    }

    fn add_frame(&mut self, fields: Fields<'a>, header: Fields<'_>) -> Result<()> {
        // Old files leave the newer fields 0.
        let milliseconds = Some(fields.u16(8)?).filter(|it| *it > 0).unwrap_or(header.u16(18)?);
        let count = Some(fields.u32(12)?).filter(|it| *it > 0).unwrap_or(fields.u16(6)?.into());
        let mut frame = Frame { milliseconds, ..Frame::default() };
        let mut rest = fields.rest(FRAME_HEADER_BYTES)?;
        let mut last_kind = 0;
        for _ in 0..count {
            let chunk = rest.take_block()?;
            let body = chunk.rest(6)?;
            let is_after_slice = std::mem::replace(&mut last_kind, chunk.u16(4)?) == SLICE;
            match last_kind {
                SLICE => self.slices.push((body, None)),
                USER_DATA if is_after_slice => {
                    self.slices.last_mut().into_iter().for_each(|it| it.1 = Some(body))
                }
                LAYER => self.add_layer(body, header.u32(14)? & 1 != 0)?,
                TILESET => self.add_tileset(body)?,
                CEL => _ = frame.cels.insert(body.u16(0)?.into(), self.cel(body)?),
                TAGS => self.add_tags(body)?,
                kind => frame.palettes.extend(PaletteChunk::new(kind, body)),
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, body: Fields<'_>, has_opacity: bool) -> Result<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILEMAP: u16 = 2;
        require(self.layers.len() < MAX_LAYERS, "it has too many layers")?;
        let (flags, level, (_name, after_name)) = (body.u16(0)?, body.u16(4)?, body.text(16)?);
        let group = self.layers.iter().rfind(|layer| layer.level < level);
        self.layers.push(Layer {
            level,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|it| it.is_shown),
            is_background: flags & BACKGROUND != 0,
            blend_mode: body.u16(10)?,
            opacity: if has_opacity { body.u8(12)? } else { u8::MAX },
            tileset: (body.u16(2)? == TILEMAP).then(|| after_name.u32(0)).transpose()?,
        });
        Ok(())
    }

    fn add_tileset(&mut self, body: Fields<'a>) -> Result<()> {
        const HAS_LINK: u32 = 1;
        const HAS_TILES: u32 = 2;
        let (flags, (_name, after_name)) = (body.u32(4)?, body.text(32)?);
        let tiles = || after_name.rest(if flags & HAS_LINK == 0 { 4 } else { 12 });
        let packed_tiles = (flags & HAS_TILES != 0).then(tiles).transpose()?;
        let tileset = Tileset { tile_size: body.size(12)?, count: body.u32(8)?, packed_tiles };
        require(self.tilesets.insert(body.u32(0)?, tileset).is_none(), "two tilesets have one id")
    }

    fn cel(&self, body: Fields<'a>) -> Result<Cel<'a>> {
        let (layer, data) = (usize::from(body.u16(0)?), body.rest(16)?);
        require(layer < self.layers.len(), "a cel is on a layer that isn't there")?;
        let content = match body.u16(7)? {
            0 => Content::Raw(data),
            1 => {
                let frame = self.frames.get(usize::from(data.u16(0)?));
                let linked = frame.and_then(|frame| frame.cels.get(&layer));
                linked.ok_or_else(|| damaged("a cel is linked to one that isn't there"))?.content
            }
            2 => Content::Packed(data),
            3 => Content::Tilemap(data),
            _ => return Err(damaged("a cel is of an unknown kind")),
        };
        let corner = IVec2::new(body.i16(2)?.into(), body.i16(4)?.into());
        Ok(Cel { corner, opacity: body.u8(6)?, z_index: body.i16(9)?, content })
    }

    fn add_tags(&mut self, body: Fields<'a>) -> Result<()> {
        let mut rest = body.rest(10)?;
        for _ in 0..body.u16(0)? {
            let (from, to, direction) = (rest.u16(0)?, rest.u16(2)?, rest.u8(4)?);
            let (repeat, (name, after)) = (rest.u16(5)?, rest.text(17)?);
            self.tags.push(Tag { name, from, to, direction, repeat });
            rest = after;
        }
        require(self.tags.len() <= u16::MAX.into(), "it has too many tags")
    }
}
