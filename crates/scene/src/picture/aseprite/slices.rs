//! A file's slices: named boxes, with their pivots.

use glam::IVec2;

use super::{Result, fields::Fields, read::File};

const HAS_CENTRE: u32 = 1;
const HAS_PIVOT: u32 = 2;
const HAS_TEXT: u32 = 1;

/// A named box of an Aseprite picture.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureSlice {
    pub name: String,
    /// Its user data.
    pub text: String,
    /// In order of frame.
    pub keys: Vec<SliceKey>,
}

/// Where a slice is, from one frame on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceKey {
    pub frame: u32,
    pub corner: IVec2,
    pub size: IVec2,
    /// The corner and size of a nine-slice's middle, from `corner`.
    pub centre: Option<[IVec2; 2]>,
    /// From `corner`.
    pub pivot: Option<IVec2>,
}

pub fn decode_slices(bytes: &[u8]) -> Result<Vec<PictureSlice>> {
    File::read(bytes)?.slices.iter().map(|(body, data)| slice(*body, *data)).collect()
}

fn slice(body: Fields<'_>, user_data: Option<Fields<'_>>) -> Result<PictureSlice> {
    let (flags, (name, mut rest)) = (body.u32(4)?, body.text(12)?);
    let mut keys = Vec::new();
    for _ in 0..body.u32(0)? {
        let frame = rest.u32(0)?;
        rest = rest.rest(4)?;
        let mut pair = || {
            let pair = IVec2::new(rest.u32(0)?.cast_signed(), rest.u32(4)?.cast_signed());
            rest.rest(8).map(|after| rest = after).map(|()| pair)
        };
        let (corner, size) = (pair()?, pair()?);
        let centre = if flags & HAS_CENTRE == 0 { None } else { Some([pair()?, pair()?]) };
        let pivot = (flags & HAS_PIVOT != 0).then(pair).transpose()?;
        keys.push(SliceKey { frame, corner, size, centre, pivot });
    }
    let text = match user_data {
        Some(data) if data.u32(0)? & HAS_TEXT != 0 => data.text(4)?.0,
        _ => &[],
    };
    let [name, text] = [name, text].map(|it| String::from_utf8_lossy(it).into());
    Ok(PictureSlice { name, text, keys })
}
