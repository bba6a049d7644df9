//! Aseprite files: their visible layers flattened, and their frames side by side.
//!
//! `read` lists a file's layers, cels and tags, and trusts no size in it. `cels` turns a frame's
//! visible cels into RGBA images, in drawing order. `write` makes a plain file of such images: for
//! `asefile`, which has Aseprite's blend modes, and for exports.
//!
//! No crate reads these files whole. `asefile` 0.3 ignores z-index and tile flips, and panics on
//! sizes that lie. `aseprite-loader` 0.4 draws no tilemap layer and ignores a cel's opacity.

mod cels;
mod fields;
mod palette;
mod read;
mod slices;
mod write;

use glam::IVec2;
use image::{Rgba, RgbaImage, imageops};

pub use self::slices::{PictureSlice, SliceKey, decode_slices};
use self::{cels::CelDecoder, read::File, write::FlatCel};
use super::{Picture, PictureError, PictureTag};

/// The most frames in all tags together.
const MAX_TAGGED_FRAMES: usize = 1 << 20;

type Result<T> = std::result::Result<T, PictureError>;

fn damaged(cause: impl ToString) -> PictureError {
    PictureError::Aseprite(cause.to_string())
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// The file's magic number, and its first frame's.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
        && bytes.get(132..134).is_none_or(|it| it == [0xfa, 0xf1])
}

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    picture_of(&File::read(bytes)?)
}

pub fn decode_tags(bytes: &[u8]) -> Result<Vec<PictureTag>> {
    tags_of(&File::read(bytes)?)
}

/// A file of one unnamed layer, with the same frames and tags.
pub fn flatten(bytes: &[u8]) -> Result<Vec<u8>> {
    let file = File::read(bytes)?;
    let Picture { image, frames, .. } = picture_of(&file)?;
    let frames = frames.iter().zip(&file.frames).map(|(place, frame)| {
        let (corner, size) = (place.corner, place.size);
        let mut image = imageops::crop_imm(&image, corner.x, corner.y, size.x, size.y).to_image();
        // An erased pixel can still hold its colour.
        image.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = Rgba([0; 4]));
        (frame.milliseconds, FlatCel::opaque(image))
    });
    write::animation(file.size, frames, &file.tags)
}

fn picture_of(file: &File<'_>) -> Result<Picture> {
    let tags = tags_of(file)?;
    let mut decoder = CelDecoder::new(file);
    let frames = (file.frames.iter())
        .map(|frame| Ok((blend(file, decoder.next_frame(frame)?)?, frame.seconds())));
    Ok(Picture { tags, ..Picture::from_frames(file.size, frames)? })
}

fn blend(file: &File<'_>, cels: Vec<FlatCel>) -> Result<RgbaImage> {
    let (width, height) = file.size.into();
    if let [] | [FlatCel { opacity: u8::MAX, .. }] = cels[..] {
        let mut image = RgbaImage::new(width, height);
        for FlatCel { image: cel, corner: IVec2 { x, y }, .. } in cels {
            imageops::replace(&mut image, &cel, x.into(), y.into());
        }
        return Ok(image);
    }
    let layers = write::layers(file.size, &cels);
    let blended = asefile::AsepriteFile::read(&layers[..]).map_err(damaged)?.frame(0).image();
    RgbaImage::from_raw(width, height, blended.into_raw())
        .ok_or_else(|| damaged("a frame is of the wrong size"))
}

fn tags_of(file: &File<'_>) -> Result<Vec<PictureTag>> {
    let (last, mut tagged) = (file.frames.len() as u32 - 1, 0);
    let tags = file.tags.iter().map(|tag| {
        let (from, to) = (u32::from(tag.from), u32::from(tag.to));
        let mut frames: Vec<_> = (from.min(last)..=to.max(from).min(last)).collect();
        let (count, repeat) = (frames.len(), usize::from(tag.repeat));
        // 0 is forward, 1 reverse, 2 ping-pong and 3 ping-pong in reverse.
        if tag.direction & 1 == 1 {
            frames.reverse();
        }
        let mut shown = repeat * count;
        if let (2.., [_, between @ .., _]) = (tag.direction, frames.clone().as_slice()) {
            frames.extend(between.iter().rev());
            // Each way counts as a repeat, and the frame that it turns on shows once.
            shown = repeat * (count - 1) + 1;
        }
        tagged += frames.len();
        require(tagged <= MAX_TAGGED_FRAMES, "its tags have too many frames")?;
        let name = String::from_utf8_lossy(tag.name).into();
        let seconds_of = |frame: u32| file.frames[frame as usize].seconds();
        Ok(PictureTag::new(name, frames, (repeat > 0).then_some(shown), seconds_of))
    });
    tags.collect()
}
