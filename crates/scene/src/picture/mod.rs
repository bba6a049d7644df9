//! Pictures, decoded.

mod aseprite;
mod error;
mod publish;
mod raster;
mod tag;

pub use aseprite::{PictureSlice, SliceKey};
use belfry_reflect::{AssetPath, ron_file::FileError};
pub use error::PictureError;
use glam::UVec2;
use image::{RgbaImage, imageops};
pub use tag::PictureTag;

use crate::Project;

/// Frames start a new row at this width. Tilesets number their tiles by it, so it can't change.
const SHEET_WIDTH: u32 = 8192;

/// A picture's pixels. One with several frames has them all in `image`.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub image: RgbaImage,
    /// Empty for a plain picture.
    pub frames: Vec<PictureFrame>,
    pub tags: Vec<PictureTag>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureFrame {
    pub corner: UVec2,
    pub size: UVec2,
    pub seconds: f64,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { image, frames: Vec::new(), tags: Vec::new() }
    }
}

impl Picture {
    /// The widest and tallest picture, in pixels.
    pub const MAX_SIDE: u32 = 65_535;
    /// The most pixels in a picture, counting all its frames: what one texture holds on every graphics card.
    pub const MAX_PIXELS: u64 = 8192 * 8192;

    /// Reads PNG, JPEG, BMP, GIF or Aseprite, going by what the bytes are.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        if aseprite::is_aseprite(bytes) { aseprite::decode(bytes) } else { raster::decode(bytes) }
    }

    /// The tags that [`Picture::decode`] would give, without the cost of the pixels.
    pub fn decode_tags(bytes: &[u8]) -> Result<Vec<PictureTag>, PictureError> {
        if aseprite::is_aseprite(bytes) { aseprite::decode_tags(bytes) } else { Ok(Vec::new()) }
    }

    /// An Aseprite file's slices. Other pictures have none.
    pub fn decode_slices(bytes: &[u8]) -> Result<Vec<PictureSlice>, PictureError> {
        if aseprite::is_aseprite(bytes) { aseprite::decode_slices(bytes) } else { Ok(Vec::new()) }
    }

    /// Whether a file is named as an Aseprite file, the one kind that has tags.
    pub fn may_have_tags(path: &AssetPath) -> bool {
        let name = path.file_name().to_lowercase();
        name.ends_with(".ase") || name.ends_with(".aseprite")
    }

    /// The size of the whole picture, or of one frame if it has frames.
    pub fn size(&self) -> UVec2 {
        self.frames.first().map_or(self.image.dimensions().into(), |frame| frame.size)
    }

    /// Lays frames of one size out from left to right, in rows. Each comes with its seconds.
    fn from_frames(
        size: UVec2,
        frames: impl ExactSizeIterator<Item = Result<(RgbaImage, f64), PictureError>>,
    ) -> Result<Self, PictureError> {
        let grid = frame_grid(size, frames.len())?;
        let mut picture = Self::from(RgbaImage::new(grid.x * size.x, grid.y * size.y));
        for (index, frame) in (0..).zip(frames) {
            let (image, seconds) = frame?;
            let corner = UVec2::new(index % grid.x, index / grid.x) * size;
            imageops::replace(&mut picture.image, &image, corner.x.into(), corner.y.into());
            picture.frames.push(PictureFrame { corner, size, seconds });
        }
        Ok(picture)
    }
}

impl Project {
    pub fn picture_tags(&self, path: &AssetPath) -> Result<Vec<PictureTag>, FileError> {
        Picture::decode_tags(&self.read(path)?)
            .map_err(|cause| FileError::new(Self::name_from_top(path), cause))
    }
}

/// The columns and rows that `count` frames are laid out in, unless they are past the limits.
fn frame_grid(size: UVec2, count: usize) -> Result<UVec2, PictureError> {
    let (width, height, frames) = (u64::from(size.x), u64::from(size.y), count as u64);
    let columns = (u64::from(SHEET_WIDTH) / width.max(1)).min(frames).max(1);
    let rows = frames.div_ceil(columns);
    let (width, height) = (width * columns, height * rows);
    if width.max(height) > Picture::MAX_SIDE.into() || width * height > Picture::MAX_PIXELS {
        return Err(PictureError::TooLarge { size, frames: count });
    }
    Ok(UVec2::new(columns as u32, rows as u32))
}
