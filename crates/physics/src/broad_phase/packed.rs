//! Boxes in four `f32`s, so that one comparison tests all their sides.
//!
//! Rounding keeps numbers in their order, so boxes that meet still do when they are packed. Only candidates come of it:
//! no result depends on an `f32`.

use glam::{Vec4, Vec4Swizzles};

use crate::Rect;

/// Left, top, −right and −bottom.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PackedBox(pub(super) Vec4);

impl PackedBox {
    #[inline(always)]
    pub fn new(Rect { min, max }: Rect) -> Self {
        Self(Vec4::from((min.as_vec2(), (-max).as_vec2())))
    }

    #[inline(always)]
    pub fn meets(self, probe: Probe) -> bool {
        self.0.cmple(probe.0).all()
    }
}

/// Visits those of up to 64 `items` that pass `test`. Testing them all first saves the processor from guessing each answer.
#[inline(always)]
pub(super) fn for_each_passing<T>(
    items: &[T],
    test: impl Fn(&T) -> bool,
    mut visit: impl FnMut(&T),
) {
    debug_assert!(items.len() <= 64);
    let mut passed = items.iter().rfold(0_u64, |passed, item| passed << 1 | u64::from(test(item)));
    while passed != 0 {
        visit(&items[passed.trailing_zeros() as usize]);
        passed &= passed - 1;
    }
}

/// A query's region: right, bottom, −left and −top.
#[derive(Clone, Copy)]
pub(crate) struct Probe(Vec4);

impl Probe {
    #[inline(always)]
    pub fn new(Rect { min, max }: Rect) -> Self {
        Self(Vec4::from((max.as_vec2(), (-min).as_vec2())))
    }

    #[inline(always)]
    pub fn region(self) -> PackedBox {
        PackedBox(-self.0.zwxy())
    }
}
