//! Unit vectors all round the circle, so that no particle or ray needs a sine.

use std::{f64::consts::TAU, sync::LazyLock};

use glam::DVec2;

pub(crate) const COUNT: usize = 1024;

/// Clockwise from the right. Each is in the middle of its share of the circle.
pub(crate) static DIRECTIONS: LazyLock<[DVec2; COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| DVec2::from_angle((index as f64 + 0.5) * TAU / COUNT as f64))
});
