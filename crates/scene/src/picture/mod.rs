//! Pictures, decoded.

mod aseprite;
mod aseprite_check;

use std::io::Cursor;

use glam::UVec2;
use image::{ImageReader, Limits, RgbaImage};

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

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureTag {
    pub name: String,
    /// In the order in which they play.
    pub frames: Vec<u32>,
}

impl From<RgbaImage> for Picture {
    fn from(image: RgbaImage) -> Self {
        Self { image, frames: Vec::new(), tags: Vec::new() }
    }
}

impl Picture {
    /// The widest and tallest picture, in pixels: what every graphics card can hold.
    pub const MAX_SIDE: u32 = 8192;

    /// Reads PNG, JPEG, BMP, GIF or Aseprite, going by what the bytes are.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::decode(bytes)
                .map_err(|cause| format!("not an Aseprite file that can be read: {cause}"));
        }
        let mut limits = Limits::default();
        limits.max_image_width = Some(Self::MAX_SIDE);
        limits.max_image_height = Some(Self::MAX_SIDE);
        let mut reader = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()
            .map_err(|error| error.to_string())?;
        reader.limits(limits);
        match reader.decode() {
            Ok(image) => Ok(image.into_rgba8().into()),
            Err(image::ImageError::Limits(_)) => {
                Err(format!("the picture is past the limit of {} pixels a side", Self::MAX_SIDE))
            }
            Err(error) => Err(format!("not a picture that can be read: {error}")),
        }
    }

    /// The size of the whole picture, or of one frame if it has frames.
    pub fn size(&self) -> UVec2 {
        self.frames.first().map_or(self.image.dimensions().into(), |frame| frame.size)
    }
}
