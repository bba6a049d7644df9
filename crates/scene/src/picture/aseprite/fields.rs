//! Little-endian fields, read by their offsets.

use super::{Result, damaged};

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn part(self, start: usize, length: usize) -> Result<Self> {
        let part = self.0.get(start..).and_then(|rest| rest.get(..length));
        part.map(Self).ok_or_else(|| damaged("it is cut short"))
    }

    pub fn rest(self, start: usize) -> Result<Self> {
        self.part(start, self.0.len().saturating_sub(start))
    }

    pub fn bytes<const N: usize>(self, start: usize) -> Result<[u8; N]> {
        self.rest(start)?.0.first_chunk().copied().ok_or_else(|| damaged("it is cut short"))
    }

    pub fn u8(self, start: usize) -> Result<u8> {
        self.bytes(start).map(u8::from_le_bytes)
    }

    pub fn u16(self, start: usize) -> Result<u16> {
        self.bytes(start).map(u16::from_le_bytes)
    }

    pub fn i16(self, start: usize) -> Result<i16> {
        self.bytes(start).map(i16::from_le_bytes)
    }

    pub fn u32(self, start: usize) -> Result<u32> {
        self.bytes(start).map(u32::from_le_bytes)
    }

    /// A width and a height.
    pub fn size(self, start: usize) -> Result<glam::UVec2> {
        Ok(glam::UVec2::new(self.u16(start)?.into(), self.u16(start + 2)?.into()))
    }

    /// A string, and what follows it.
    pub fn text(self, start: usize) -> Result<(&'a [u8], Self)> {
        let length = usize::from(self.u16(start)?);
        Ok((self.part(start + 2, length)?.0, self.rest(start + 2 + length)?))
    }

    /// Takes off the front a frame or a chunk, each of which starts with its own length.
    pub fn take_block(&mut self) -> Result<Self> {
        let block = self.part(0, self.u32(0)? as usize)?;
        *self = self.rest(block.0.len())?;
        Ok(block)
    }
}
