//! Pictures of a run, side by side.

use belfry_scene::Document;
use glam::UVec2;
use image::{RgbaImage, imageops};

use crate::{Frame, Gizmos, Offscreen, OffscreenError, View};

/// Rows of pictures of one size, with clear gaps between them.
pub struct Strip {
    pub image: RgbaImage,
    pitch: UVec2,
    columns: u32,
}

impl Strip {
    pub const GAP: u32 = 4;

    /// Room for `count` pictures of that size, `columns` to a row.
    pub fn new(picture: UVec2, count: usize, columns: usize) -> Result<Self, OffscreenError> {
        let [count, columns] = [count, columns].map(|it| it.max(1).try_into().unwrap_or(u32::MAX));
        let pitch = picture.saturating_add(UVec2::splat(Self::GAP));
        let size = pitch.saturating_mul(UVec2::new(columns, count.div_ceil(columns))) - Self::GAP;
        Offscreen::check_size(size)?;
        Ok(Self { image: RgbaImage::new(size.x, size.y), pitch, columns })
    }

    /// Places count from 0, in reading order.
    pub fn put(&mut self, place: u32, picture: &RgbaImage) {
        let corner = self.pitch * UVec2::new(place % self.columns, place / self.columns);
        imageops::replace(&mut self.image, picture, corner.x.into(), corner.y.into());
    }
}

impl Frame {
    /// One moment of a run, with every node's `gizmos` at full strength.
    pub fn still(document: Document, view: View, seconds: f64, gizmos: Gizmos) -> Self {
        let selected = document.scene.nodes().map(|(id, _)| id).collect();
        Self { seconds, gizmos, selected, ..Self::new(document, view) }
    }
}
