//! Who stops whom and who notices whom, by layers alone.

use crate::Collider;

/// Layers as Areas see them: the 32 that have names, and one that all players are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SensedLayers(u64);

impl SensedLayers {
    #[inline]
    pub fn new(layers: u32, players: bool) -> Self {
        Self(u64::from(layers) | u64::from(players) << u32::BITS)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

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
    pub is_player: bool,
    /// It is in a pile of bodies with no way out, and no other body meets it.
    pub is_buried: bool,
}

impl BodyFilter {
    #[inline]
    pub fn sensed_layers(&self) -> SensedLayers {
        SensedLayers::new(self.layer, self.is_player)
    }

    /// Whether this body is in the way of `other`, by either one's Collider.
    #[inline]
    pub fn stops(&self, other: &Self) -> bool {
        !self.is_buried && (self.collider.stops(other) || other.collider.stops(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AreaFilter {
    pub layers: SensedLayers,
    pub noticed: SensedLayers,
    pub has_effector: bool,
}

impl AreaFilter {
    #[inline]
    pub fn acts_on(&self, layers: SensedLayers) -> bool {
        self.has_effector && self.noticed.meets(layers)
    }
}

/// What any of an owner's tile layers has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileFilter {
    pub layers: u32,
    pub has_hazards: bool,
    pub has_ladders: bool,
}
