//! Upright boxes.

use glam::DVec2;

/// An upright box. `min` is its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    /// Holds nothing, and changes nothing in a union.
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub(crate) fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: &[DVec2]) -> Self {
        points
            .iter()
            .fold(Self::EMPTY, |bounds, &point| bounds.union(Self { min: point, max: point }))
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn middle(self) -> DVec2 {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// All that `other` covers when it is shifted to any point of this box.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    /// Turned half way round the origin.
    pub(crate) fn negated(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub(crate) fn holds(self, point: DVec2) -> bool {
        self.contains(Self { min: point, max: point })
    }

    /// Whether they overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The least that a point of the box reaches along `direction`.
    pub(crate) fn least_along(self, direction: DVec2) -> f64 {
        (self.min * direction).min(self.max * direction).element_sum()
    }

    pub(crate) fn nearest_to(self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }

    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }
}
