//! The colours of an indexed file. Any frame may change them.

use super::{Result, fields::Fields};

#[derive(Clone, Copy)]
pub enum PaletteChunk<'a> {
    New(Fields<'a>),
    /// With the value of a full channel: 255 or 63.
    Old(Fields<'a>, u8),
}

impl<'a> PaletteChunk<'a> {
    /// `None` for any other kind of chunk.
    pub fn new(kind: u16, body: Fields<'a>) -> Option<Self> {
        match kind {
            0x2019 => Some(Self::New(body)),
            0x0004 => Some(Self::Old(body, 255)),
            0x0011 => Some(Self::Old(body, 63)),
            _ => None,
        }
    }
}

pub struct Palette {
    /// Those past the palette's end are clear, as Aseprite shows them.
    pub colours: [[u8; 4]; 256],
    /// Old chunks beside a new one are only for old programs.
    has_new_chunk: bool,
}

impl Palette {
    pub const EMPTY: Self = Self { colours: [[0; 4]; 256], has_new_chunk: false };

    pub fn apply(&mut self, chunk: PaletteChunk<'_>) -> Result<()> {
        match chunk {
            PaletteChunk::New(body) => self.apply_new(body),
            PaletteChunk::Old(..) if self.has_new_chunk => Ok(()),
            PaletteChunk::Old(body, full) => self.apply_old(body, full),
        }
    }

    fn apply_new(&mut self, body: Fields<'_>) -> Result<()> {
        const HAS_NAME: u16 = 1;
        self.has_new_chunk = true;
        self.colours.iter_mut().skip(body.u32(0)? as usize).for_each(|colour| *colour = [0; 4]);
        let mut rest = body.rest(20)?;
        for index in body.u32(4)?..=body.u32(8)?.min(255) {
            self.colours[index as usize] = rest.bytes(2)?;
            rest = if rest.u16(0)? & HAS_NAME == 0 { rest.rest(6)? } else { rest.text(6)?.1 };
        }
        Ok(())
    }

    fn apply_old(&mut self, body: Fields<'_>, full: u8) -> Result<()> {
        let (mut rest, mut index) = (body.rest(2)?, 0);
        for _ in 0..body.u16(0)? {
            index += usize::from(rest.u8(0)?);
            let count = Some(usize::from(rest.u8(1)?)).filter(|it| *it > 0).unwrap_or(256);
            let packet = rest.part(2, 3 * count)?.0.as_chunks::<3>().0;
            for (colour, rgb) in self.colours.iter_mut().skip(index).zip(packet) {
                let [r, g, b] =
                    rgb.map(|it| (u32::from(it.min(full)) * 255 / u32::from(full)) as u8);
                *colour = [r, g, b, 255];
            }
            (rest, index) = (rest.rest(2 + 3 * count)?, index + count);
        }
        Ok(())
    }
}
