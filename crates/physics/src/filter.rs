//! Who stops whom and who notices whom, by layers alone.

use crate::Collider;

/// The default stops nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColliderFilter {
    layer: u32,
    include_layers: u32,
    exclude_layers: u32,
}

impl ColliderFilter {
    pub fn of(collider: &Collider) -> Self {
        let Collider { layer, include_layers, exclude_layers, .. } = *collider;
        Self { layer, include_layers, exclude_layers }
    }

    #[inline]
    pub fn stops(&self, body: &BodyFilter) -> bool {
        (body.mask & self.layer != 0 || body.layer & self.include_layers != 0)
            && body.layer & self.exclude_layers == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BodyFilter {
    pub layer: u32,
    pub mask: u32,
    pub collider: ColliderFilter,
    /// It is in a pile of bodies with no way out, and no other body meets it.
    pub is_buried: bool,
}

impl BodyFilter {
    /// Whether this body is in the way of `other`, by either one's Collider.
    #[inline]
    pub fn stops(&self, other: &Self) -> bool {
        !self.is_buried && (self.collider.stops(other) || other.collider.stops(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AreaFilter {
    pub layer: u32,
    pub mask: u32,
    pub has_effector: bool,
}

impl AreaFilter {
    #[inline]
    pub fn acts_on(&self, layer: u32) -> bool {
        self.has_effector && self.mask & layer != 0
    }
}

/// What any of an owner's tile layers has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileFilter {
    pub layers: u32,
    pub has_hazards: bool,
    pub has_ladders: bool,
}
