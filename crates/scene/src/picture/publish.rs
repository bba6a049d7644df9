//! A picture's file with only what a player is shown.
//!
//! An Aseprite file is flattened. A PNG or a JPEG keeps its compressed pixels as they are, and loses
//! the parts that hold text, dates, places, thumbnails and editors' own data.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat, codecs::jpeg::JpegDecoder, metadata::Orientation};

use super::{Picture, PictureError, aseprite};

impl Picture {
    /// The file to give to players in place of `bytes`. It decodes to the same frames and tags.
    pub fn published(bytes: &[u8]) -> Result<Vec<u8>, PictureError> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::flatten(bytes);
        }
        match image::guess_format(bytes)? {
            ImageFormat::Png => Ok(strip_png(bytes)),
            ImageFormat::Jpeg => {
                Ok(strip_jpeg(bytes, JpegDecoder::new(Cursor::new(bytes))?.orientation()?))
            }
            _ => Ok(bytes.to_vec()),
        }
    }
}

fn strip_png(bytes: &[u8]) -> Vec<u8> {
    const SIGNATURE_BYTES: usize = 8;
    const KEPT: [&[u8]; 5] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"];
    let (signature, mut rest) = bytes.split_at(SIGNATURE_BYTES.min(bytes.len()));
    let mut kept = signature.to_vec();
    // A chunk is its length, its type, its data and a checksum.
    while let Some(&[a, b, c, d, ref kind @ ..]) = rest.first_chunk::<8>() {
        let length = (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12);
        let (chunk, after) = rest.split_at(length.min(rest.len()));
        if KEPT.contains(&&kind[..]) {
            kept.extend(chunk);
        }
        rest = if kind == b"IEND" { &[] } else { after };
    }
    kept
}

fn strip_jpeg(bytes: &[u8], orientation: Orientation) -> Vec<u8> {
    const END: u8 = 0xd9;
    let (start, mut rest) = bytes.split_at(2.min(bytes.len()));
    let mut kept = start.to_vec();
    if orientation != Orientation::NoTransforms {
        // An Exif segment with one entry: tag 0x0112, a single 16-bit number.
        kept.extend(b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0");
        kept.extend([orientation.to_exif(), 0, 0, 0, 0, 0, 0]);
    }
    while !rest.is_empty() {
        let (length, is_private) = match *rest {
            [0xff, END, ..] => return [&kept[..], &[0xff, END]].concat(),
            // Markers with a length. APP0 and APP14 say how colours are coded; the other APPs and comments go.
            [0xff, marker @ (0xc0..=0xcf | 0xda..=0xfe), high, low, ..] => (
                2 + usize::from(u16::from_be_bytes([high, low])),
                matches!(marker, 0xe1..=0xed | 0xef | 0xfe),
            ),
            // Compressed pixels.
            _ => (1, false),
        };
        let (segment, after) = rest.split_at(length.min(rest.len()));
        if !is_private {
            kept.extend(segment);
        }
        rest = after;
    }
    kept
}
