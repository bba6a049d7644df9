//! Aseprite files: their visible layers flattened, and their frames side by side.

use asefile::AsepriteFile;
use glam::UVec2;
use image::{RgbaImage, imageops};

use super::{Picture, PictureFrame, aseprite_check::check};

/// The file's own mark, and its first frame's.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
        && bytes.get(132..134).is_none_or(|it| it == [0xfa, 0xf1])
}

/// Frames go left to right, and start a new row when the picture would be too wide.
pub fn decode(bytes: &[u8]) -> Result<Picture, String> {
    let checked = check(bytes)?;
    let (size, count) = (checked.size, checked.frames);
    let columns = count.min(Picture::MAX_SIDE / size.x);
    let whole = UVec2::new(columns, count.div_ceil(columns.max(1))) * size;
    if columns == 0 || whole.y > Picture::MAX_SIDE {
        let (width, height, most) = (size.x, size.y, Picture::MAX_SIDE);
        return Err(format!(
            "its {count} frames of {width}×{height} are past the limit of {most} pixels a side"
        ));
    }
    let file = AsepriteFile::read(checked.bytes.as_slice()).map_err(|error| error.to_string())?;
    let mut picture = Picture { tags: checked.tags, ..RgbaImage::new(whole.x, whole.y).into() };
    for index in 0..count {
        let (frame, corner) =
            (file.frame(index), UVec2::new(index % columns, index / columns) * size);
        let pixels = RgbaImage::from_raw(size.x, size.y, frame.image().into_raw());
        let pixels = pixels.ok_or("a frame is of the wrong size")?;
        imageops::replace(&mut picture.image, &pixels, corner.x.into(), corner.y.into());
        let seconds = f64::from(frame.duration()) / 1000.0;
        picture.frames.push(PictureFrame { corner, size, seconds });
    }
    Ok(picture)
}
