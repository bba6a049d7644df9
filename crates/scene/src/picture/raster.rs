//! PNG, JPEG, BMP and GIF.

use std::{io::Cursor, time::Duration};

use glam::UVec2;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader,
    codecs::gif::GifDecoder, metadata::Orientation,
};

use super::{Picture, PictureError, frame_grid};

/// Browsers show a GIF's frame for a tenth of a second if it asks for less than this, and GIFs count on it.
const SHORTEST_GIF_FRAME: Duration = Duration::from_millis(20);
const DEFAULT_GIF_FRAME: Duration = Duration::from_millis(100);

pub fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
    let format = image::guess_format(bytes)?;
    if format == ImageFormat::Gif {
        return decode_gif(bytes);
    }
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    frame_grid(decoder.dimensions().into(), 1)?;
    let orientation = match format {
        ImageFormat::Jpeg => decoder.orientation()?,
        _ => Orientation::NoTransforms,
    };
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8().into())
}

fn decode_gif(bytes: &[u8]) -> Result<Picture, PictureError> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    let size = UVec2::from(decoder.dimensions());
    frame_grid(size, 1)?;
    decoder.set_limits(image::Limits::default())?;
    let mut frames = Vec::new();
    for frame in decoder.into_frames() {
        frame_grid(size, frames.len() + 1)?;
        match frame {
            Ok(frame) => frames.push(frame),
            // Many GIFs lack their last bytes, and browsers show the frames that are whole.
            Err(error) if !frames.is_empty() => {
                tracing::warn!("a GIF ends after {} whole frames: {error}", frames.len());
                break;
            }
            Err(error) => return Err(error.into()),
        }
    }
    if frames.len() < 2 {
        let only = frames.pop().ok_or(PictureError::Unreadable("the GIF has no frame".into()))?;
        return Ok(only.into_buffer().into());
    }
    let timed = frames.into_iter().map(|frame| {
        let delay = Duration::from(frame.delay());
        let delay = if delay < SHORTEST_GIF_FRAME { DEFAULT_GIF_FRAME } else { delay };
        Ok((frame.into_buffer(), delay.as_secs_f64()))
    });
    Picture::from_frames(size, timed)
}
