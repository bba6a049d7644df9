use glam::UVec2;

use super::Picture;

/// Why a picture can't be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error(
        "{} past the limit of {} pixels a side, and {} (8192×8192) in all",
        describe(*size, *frames), Picture::MAX_SIDE, Picture::MAX_PIXELS
    )]
    TooLarge { size: UVec2, frames: usize },
    #[error("not an Aseprite file that can be read: {0}")]
    Aseprite(String),
    #[error("not a picture that can be read: {0}")]
    Unreadable(String),
}

impl From<image::ImageError> for PictureError {
    fn from(error: image::ImageError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

fn describe(UVec2 { x, y }: UVec2, frames: usize) -> String {
    match frames {
        1 => format!("the picture, of {x}×{y}, is"),
        _ => format!("{frames} frames of {x}×{y} are"),
    }
}
