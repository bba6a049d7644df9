//! Shapes as the world sees them: turned, scaled and split into convex parts.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2};
use smallvec::{SmallVec, smallvec};

use crate::limits::{MAX_LENGTH, TOLERANCE, signed_vector};
use crate::memory::bytes_of;
use crate::outline::{convex_parts, edges};
use crate::{Rect, Shape, ShapeKind};

const ELLIPSE_SIDES: u32 = 64;
/// Far below the tolerance, and far above what a quarter turn leaves behind.
const ROUNDING: f64 = TOLERANCE * 1e-3;

/// A line with an outward unit normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: DVec2,
    pub offset: f64,
}

impl Plane {
    /// Negative behind the line.
    pub fn gap(self, point: DVec2) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ConvexShape {
    Box,
    Circle {
        radius: f64,
    },
    /// `slants` are the sides that the bounds don't already give.
    Polygon {
        points: Vec<DVec2>,
        slants: Vec<Plane>,
    },
}

/// A convex piece.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub bounds: Rect,
    pub form: ConvexShape,
}

impl Part {
    pub fn upright(bounds: Rect) -> Self {
        Self { bounds, form: ConvexShape::Box }
    }

    fn polygon(points: Vec<DVec2>) -> Self {
        let bounds = Rect::around(&points);
        let slanted = edges(&points).filter(|&(a, b)| (b - a).abs().min_element() > ROUNDING);
        let slants: Vec<Plane> = slanted
            .map(|(a, b)| {
                let normal = -(b - a).normalize().perp();
                Plane { normal, offset: normal.dot(a) }
            })
            .collect();
        Self {
            bounds,
            form: if slants.is_empty() {
                ConvexShape::Box
            } else {
                ConvexShape::Polygon { points, slants }
            },
        }
    }

    /// Whether `other`, shifted by `shift`, is deeper than the tolerance in this part.
    fn overlaps(&self, other: &Self, shift: DVec2) -> bool {
        self.bounds.grown(-TOLERANCE).meets(other.bounds.shifted(shift))
            && !self.keeps_out(other, shift)
            && !other.keeps_out(self, -shift)
    }

    /// Whether a side of this part, other than its bounds, has `other` wholly outside it.
    fn keeps_out(&self, other: &Self, shift: DVec2) -> bool {
        match &self.form {
            ConvexShape::Box => false,
            ConvexShape::Circle { radius } => {
                other.distance_to(self.bounds.middle() - shift) >= radius - TOLERANCE
            }
            ConvexShape::Polygon { slants, .. } => slants
                .iter()
                .any(|side| other.least_along(side.normal) + side.gap(shift) >= -TOLERANCE),
        }
    }

    fn least_along(&self, direction: DVec2) -> f64 {
        match &self.form {
            ConvexShape::Box => self.bounds.least_along(direction),
            ConvexShape::Circle { radius } => self.bounds.middle().dot(direction) - radius,
            ConvexShape::Polygon { points, .. } => {
                points.iter().map(|point| point.dot(direction)).fold(f64::MAX, f64::min)
            }
        }
    }

    fn distance_to(&self, point: DVec2) -> f64 {
        let to_bounds = self.bounds.nearest_to(point).distance(point);
        match &self.form {
            ConvexShape::Box => to_bounds,
            ConvexShape::Circle { radius } => self.bounds.middle().distance(point) - radius,
            ConvexShape::Polygon { slants, .. }
                if to_bounds == 0.0 && slants.iter().all(|side| side.gap(point) <= 0.0) =>
            {
                0.0
            }
            ConvexShape::Polygon { points, .. } => edges(points)
                .map(|(a, b)| nearest_on_segment(a, b, point).distance(point))
                .fold(f64::MAX, f64::min),
        }
    }
}

pub(crate) fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    let share = (point - a).dot(b - a) / (b - a).length_squared();
    if share > 0.0 { a + (b - a) * share.min(1.0) } else { a }
}

/// Whether a turn and scale squashes everything to a line or a point, as a Scale of 0 does.
pub fn is_flattening(basis: DMat2) -> bool {
    // Turning what has been squashed leaves a rounding error in the determinant.
    basis.determinant().abs() <= 1e-12 * basis.x_axis.length() * basis.y_axis.length()
}

/// A whole shape, relative to its owner's position. One that encloses nothing has no parts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Geometry {
    pub bounds: Rect,
    pub parts: SmallVec<[Part; 1]>,
}

impl Geometry {
    pub fn new(shape: &Shape, basis: DMat2) -> Self {
        let offset = signed_vector(shape.offset, MAX_LENGTH);
        let half = signed_vector(shape.size, MAX_LENGTH).abs() * 0.5;
        let placed = |point: DVec2| {
            signed_vector(basis * (signed_vector(point, MAX_LENGTH) + offset), MAX_LENGTH)
        };
        if is_flattening(basis) || (shape.outline.is_empty() && half.min_element() == 0.0) {
            return Self::of_parts([]);
        }
        if !shape.outline.is_empty() {
            return Self::enclosed_by(shape.outline.iter().copied().map(placed));
        }
        let (across, down) = (basis.x_axis * half.x, basis.y_axis * half.y);
        let radius = across.length();
        let is_round = (radius - down.length()).abs() < ROUNDING
            && across.dot(down).abs() <= ROUNDING * radius;
        match shape.kind {
            ShapeKind::Rectangle => {
                let corners = Rect { min: -half, max: half }.corners().map(placed);
                if edges(&corners).all(|(a, b)| (b - a).abs().min_element() <= ROUNDING) {
                    Self::upright(Rect::around(&corners))
                } else {
                    Self::enclosed_by(corners.into_iter())
                }
            }
            ShapeKind::Circle if is_round => {
                let radius = radius.min(MAX_LENGTH);
                let bounds = Rect::around(&[placed(DVec2::ZERO)]).grown(radius);
                Self {
                    bounds,
                    parts: smallvec![Part { bounds, form: ConvexShape::Circle { radius } }],
                }
            }
            ShapeKind::Circle => Self::enclosed_by((0..ELLIPSE_SIDES).map(|side| {
                let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES));
                placed(half * DVec2::new(cos, sin))
            })),
        }
    }

    pub fn upright(bounds: Rect) -> Self {
        Self { bounds, parts: smallvec![Part::upright(bounds)] }
    }

    fn enclosed_by(outline: impl Iterator<Item = DVec2>) -> Self {
        Self::of_parts(convex_parts(&outline.collect::<Vec<_>>()))
    }

    pub fn of_parts(convex: impl IntoIterator<Item = Vec<DVec2>>) -> Self {
        let parts: SmallVec<_> = convex.into_iter().map(Part::polygon).collect();
        let bounds =
            parts.iter().map(|part: &Part| part.bounds).reduce(Rect::union).unwrap_or_default();
        Self { bounds, parts }
    }

    /// Its size with what it holds on the heap, counting its shape's outline too.
    pub fn bytes(&self) -> usize {
        let of_part = |part: &Part| match &part.form {
            ConvexShape::Box | ConvexShape::Circle { .. } => 0,
            ConvexShape::Polygon { points, slants } => {
                size_of::<Part>() + 2 * bytes_of(points) + bytes_of(slants)
            }
        };
        size_of::<Self>() + self.parts.iter().map(of_part).sum::<usize>()
    }

    pub fn overlaps_box(&self, other: Rect) -> bool {
        self.bounds.meets(other)
            && self.parts.iter().any(|part| part.overlaps(&Part::upright(other), DVec2::ZERO))
    }

    /// Whether `other`, shifted by `shift`, overlaps this figure.
    pub fn overlaps(&self, other: &Self, shift: DVec2) -> bool {
        self.bounds.meets(other.bounds.shifted(shift))
            && self
                .parts
                .iter()
                .any(|part| other.parts.iter().any(|theirs| part.overlaps(theirs, shift)))
    }
}
