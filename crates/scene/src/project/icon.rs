//! The game's icon.

use belfry_reflect::ron_file::FileError;
use image::{RgbaImage, imageops};

use super::Project;
use crate::Picture;

/// A picture that can be drawn as a square of any size.
pub struct GameIcon(RgbaImage);

impl Project {
    /// The first frame of the picture that the settings name, or else Belfry's own.
    pub fn icon(&self) -> Result<GameIcon, FileError> {
        let Some(path) = self.settings()?.icon else { return GameIcon::belfry() };
        let Picture { image, frames, .. } = self.picture(&path)?;
        Ok(GameIcon(match frames.first() {
            Some(it) => imageops::crop_imm(&image, it.corner.x, it.corner.y, it.size.x, it.size.y)
                .to_image(),
            None => image,
        }))
    }
}

impl GameIcon {
    pub fn belfry() -> Result<Self, FileError> {
        let picture = Picture::decode(include_bytes!("../../../../packaging/icon.png"));
        picture.map(|it| Self(it.image)).map_err(|cause| FileError::new("icon.png", cause))
    }

    /// In the middle of a clear square. It grows by whole pixels, so that pixel art stays crisp.
    pub fn square(&self, side: u32) -> RgbaImage {
        let (width, height) = self.0.dimensions();
        let longest = width.max(height).max(1);
        let fitted = if longest <= side {
            let times = side / longest;
            imageops::resize(&self.0, width * times, height * times, imageops::Nearest)
        } else {
            let shrunk = |length: u32| (length * side / longest).max(1);
            imageops::resize(&self.0, shrunk(width), shrunk(height), imageops::Triangle)
        };
        let mut square = RgbaImage::new(side, side);
        let margin = |length: u32| i64::from((side - length) / 2);
        imageops::replace(&mut square, &fitted, margin(fitted.width()), margin(fitted.height()));
        square
    }
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn any_picture_makes_a_square_without_being_stretched() {
        let red = Rgba([255, 0, 0, 255]);
        let opaque = |width, height| {
            let square = GameIcon(RgbaImage::from_pixel(width, height, red)).square(32);
            (square.dimensions(), square.pixels().filter(|it| **it == red).count())
        };
        assert_eq!(opaque(10, 5), ((32, 32), 30 * 15));
        assert_eq!(opaque(64, 16), ((32, 32), 32 * 8));
        assert_eq!(opaque(9000, 1), ((32, 32), 32));
    }
}
