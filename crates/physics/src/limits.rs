//! The step's length, the tolerance, and the ranges inside which the sums stay exact enough.

use glam::{DVec2, IVec2};

/// The length of one step.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;

/// Faces closer than this, in world units, touch; shapes overlap only when they are deeper than this in each other.
pub const TOLERANCE: f64 = 1e-4;

/// Rounding here is still a thousandth of the tolerance.
pub(crate) const MAX_COORDINATE: f64 = 1e9;
/// For sizes and offsets.
pub(crate) const MAX_LENGTH: f64 = 1e8;
/// A body or cell must be well over the tolerance, or it would slip into seams.
pub(crate) const MIN_LENGTH: f64 = 0.01;
/// Bounds the work of one sweep.
pub(crate) const MAX_SPEED: f64 = 1e7;
/// For accelerations and plain factors: products of a few of them stay finite.
pub(crate) const MAX_FACTOR: f64 = 1e12;

pub(crate) const UP: DVec2 = DVec2::NEG_Y;
pub(crate) const DOWN: DVec2 = DVec2::Y;

/// `value` within `0..=limit`.
pub(crate) fn positive(value: f64, limit: f64) -> f64 {
    if value > 0.0 { value.min(limit) } else { 0.0 }
}

/// `value` within `-limit..=limit`.
pub(crate) fn signed(value: f64, limit: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) }
}

#[inline(always)]
pub(crate) fn signed_vector(value: DVec2, limit: f64) -> DVec2 {
    if value.abs().cmple(DVec2::splat(limit)).all() {
        return value;
    }
    std::hint::cold_path();
    DVec2::new(signed(value.x, limit), signed(value.y, limit))
}

/// The nearest whole numbers, within `MAX_COORDINATE`. On plain x86-64 `round` is a library call, and a cast is slow.
pub(crate) fn rounded(value: DVec2) -> IVec2 {
    /// A sum this large has no bits for a fraction, so its lowest bits count ones.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let limit = DVec2::splat(MAX_COORDINATE);
    let sum = value.max(-limit).min(limit) + ROUNDER;
    IVec2::new(sum.x.to_bits() as i32, sum.y.to_bits() as i32)
}

/// A size that is neither negative, tiny nor huge.
pub(crate) fn usable_size(size: DVec2) -> DVec2 {
    signed_vector(size, MAX_LENGTH).abs().max(DVec2::splat(MIN_LENGTH))
}
