//! Upright boxes round things, for leaving out what isn't seen.

use glam::{DAffine2, DVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    /// Meets nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    pub const EVERYWHERE: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };
    pub const UNIT: Self = Self { min: DVec2::ZERO, max: DVec2::ONE };

    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn middle(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn corners_through(self, transform: DAffine2) -> [DVec2; 4] {
        self.corners().map(|corner| transform.transform_point2(corner))
    }

    pub fn through(self, transform: DAffine2) -> Self {
        Self::around(self.corners_through(transform))
    }

    /// Takes the unit square to this box.
    pub fn placement(self) -> DAffine2 {
        DAffine2::from_cols(self.size() * DVec2::X, self.size() * DVec2::Y, self.min)
    }
}
