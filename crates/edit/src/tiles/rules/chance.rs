//! Chance that depends only on a cell's place.

use glam::{DVec2, IVec2};

/// A number from 0 up to `count`. It is LDtk's, rounding and all, so that imported rules go on
/// choosing as they did there.
pub fn roll(seed: i64, at: IVec2, count: usize) -> usize {
    let bits = (seed + i64::from(at.x) * 374_761_393 + i64::from(at.y) * 668_265_263) as i32;
    let bits = (f64::from(bits ^ (bits >> 13)) * 1_274_126_177.0) as i64 as i32;
    (bits ^ (bits >> 16)).unsigned_abs() as usize % count.max(1)
}

/// Whether a cell is in the half of the map that patches of that size cover.
pub fn is_in_patch(seed: i64, at: IVec2, size: f64) -> bool {
    const LEVELS: usize = 1001;
    let point = (at.as_dvec2() + 0.5) / size.max(1.0);
    let (corner, share) = (point.floor().as_ivec2(), point - point.floor());
    let eased = share * share * (DVec2::splat(3.0) - 2.0 * share);
    let height = |x, y| roll(seed, corner + IVec2::new(x, y), LEVELS) as f64;
    let along = |y| height(0, y) + (height(1, y) - height(0, y)) * eased.x;
    along(0) + (along(1) - along(0)) * eased.y >= (LEVELS / 2) as f64
}
