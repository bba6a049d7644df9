//! An owner's settings, and what is worked out from them once.

use std::sync::Arc;

use glam::{DMat2, DVec2};
use smallvec::SmallVec;

use crate::broad_phase::{BroadPhase, Proxy, ProxyKind};
use crate::figure::Geometry;
use crate::filter::{AreaFilter, BodyFilter, ColliderFilter};
use crate::limits::usable_size;
use crate::tiles::TileLayers;
use crate::{Area, Body, Collider, Rect, Shape};

/// An owner's index in the space's arrays. It depends on the order of edits, so no result may depend on it.
pub(crate) type Slot = u32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shaped<T> {
    pub settings: T,
    pub figure: Geometry,
}

impl<T> Shaped<T> {
    /// `None` for a shape that encloses nothing.
    pub fn bounds(&self) -> Option<Rect> {
        (!self.figure.parts.is_empty()).then_some(self.figure.bounds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyConfig {
    pub settings: Body,
    /// The body's box, relative to its feet.
    pub hull: Rect,
    /// A face is a floor if its normal points up by at least this much.
    pub floor_cos: f64,
}

impl BodyConfig {
    pub fn new(settings: Body) -> Self {
        let settings = settings.in_range();
        let size = usable_size(settings.size);
        let hull =
            Rect { min: DVec2::new(-size.x * 0.5, -size.y), max: DVec2::new(size.x * 0.5, 0.0) };
        Self { settings, hull, floor_cos: libm::cos(settings.floor_max_angle) - 1e-9 }
    }

    pub fn is_floor(&self, normal: DVec2) -> bool {
        -normal.y >= self.floor_cos
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Owner {
    /// Its turn and scale.
    pub basis: DMat2,
    pub body: Option<BodyConfig>,
    pub collider: Option<Box<Shaped<Collider>>>,
    pub area: Option<Box<Shaped<Area>>>,
    pub ladder: Option<Box<Shaped<Shape>>>,
    pub tiles: Option<Box<TileLayers>>,
    /// Its body's and its Collider's layers. Without a body, only the Collider's mean anything.
    pub filter: BodyFilter,
    pub proxies: SmallVec<[Proxy; 2]>,
    /// What all but its Area covers, relative to its position.
    pub solid_extent: Rect,
}

impl Owner {
    pub fn set_basis(&mut self, basis: DMat2) {
        self.basis = basis;
        if let Some(collider) = &mut self.collider {
            collider.figure = Geometry::new(&collider.settings.shape, basis);
        }
        if let Some(area) = &mut self.area {
            area.figure = Geometry::new(&area.settings.shape, basis);
        }
        if let Some(ladder) = &mut self.ladder {
            ladder.figure = Geometry::new(&ladder.settings, basis);
        }
    }

    fn body_and_collider_bounds(&self) -> Option<Rect> {
        let collider = self.collider.as_deref().and_then(Shaped::bounds);
        self.body.iter().map(|config| config.hull).chain(collider).reduce(Rect::union)
    }

    pub fn has_solid_body(&self) -> bool {
        self.body.is_some() && self.collider.is_some()
    }

    /// Whether it has a body that carries an Effector, a ladder or tiles, which act on other bodies wherever it goes.
    #[inline]
    pub fn has_body_with_fixtures(&self) -> bool {
        self.body.is_some()
            && (self.ladder.is_some()
                || self.tiles.is_some()
                || self.area.as_ref().is_some_and(|area| area.settings.effector.is_some()))
    }

    fn area_filter(&self) -> Option<AreaFilter> {
        let area = &self.area.as_ref()?.settings;
        let (layers, noticed) = (area.sensed_layers(), area.noticed());
        Some(AreaFilter { layers, noticed, has_effector: area.effector.is_some() })
    }

    /// Whether its part of that `kind` can stop, hold or hurt a body.
    #[inline]
    pub fn acts_on(&self, kind: ProxyKind, body: &BodyFilter) -> bool {
        match kind {
            ProxyKind::Collider => self.filter.collider.stops(body),
            ProxyKind::Body => self.filter.stops(body),
            ProxyKind::Area => {
                self.area_filter().is_some_and(|area| area.acts_on(body.sensed_layers()))
            }
            ProxyKind::Ladder => true,
            ProxyKind::Tiles => {
                self.tiles.as_ref().is_some_and(|it| it.filter.layers & body.mask != 0)
            }
        }
    }

    /// The proxies of its parts that a body can stand on.
    pub fn solid_proxies(&self) -> impl Iterator<Item = &Proxy> {
        self.proxies.iter().filter(|proxy| proxy.kind != ProxyKind::Area)
    }

    /// Whether any part of it can stop a body.
    pub fn stops(&self, body: &BodyFilter) -> bool {
        self.solid_proxies().any(|proxy| self.acts_on(proxy.kind, body))
    }

    /// Must come before every change.
    pub fn remove_proxies(&mut self, slot: Slot, broad_phase: &mut BroadPhase) {
        for proxy in self.proxies.drain(..) {
            broad_phase.remove(slot, &proxy);
        }
    }

    /// Must follow every change.
    pub fn add_proxies(&mut self, slot: Slot, position: DVec2, broad_phase: &mut BroadPhase) {
        let (layer, mask) = self.body.map_or((0, 0), |it| (it.settings.layer, it.settings.mask));
        let collider = self.collider.as_ref().filter(|it| it.bounds().is_some());
        let collider = collider.map(|it| ColliderFilter::of(&it.settings)).unwrap_or_default();
        let is_buried = self.filter.is_buried && self.body.is_some();
        let is_player = self.body.is_some_and(|it| it.settings.is_player);
        self.filter = BodyFilter { layer, mask, collider, is_player, is_buried };

        let BroadPhase { colliders, bodies, areas, ladders, tiles, sleepers: _ } = broad_phase;
        if let Some(bounds) = self.body_and_collider_bounds() {
            let (kind, group) = match self.body {
                Some(_) => {
                    (ProxyKind::Body, bodies.add(self.filter, slot, bounds.shifted(position)))
                }
                None => {
                    (ProxyKind::Collider, colliders.add(collider, slot, bounds.shifted(position)))
                }
            };
            self.proxies.push(Proxy { kind, group, bounds });
        }
        if let Some((filter, bounds)) =
            self.area_filter().zip(self.area.as_deref().and_then(Shaped::bounds))
        {
            let group = areas.add(filter, slot, bounds.shifted(position));
            self.proxies.push(Proxy { kind: ProxyKind::Area, group, bounds });
        }
        if let Some(bounds) = self.ladder.as_deref().and_then(Shaped::bounds) {
            let group = ladders.add((), slot, bounds.shifted(position));
            self.proxies.push(Proxy { kind: ProxyKind::Ladder, group, bounds });
        }
        if let Some(&TileLayers { filter, bounds: Some(bounds), .. }) = self.tiles.as_deref() {
            let group = tiles.add(filter, slot, bounds.shifted(position));
            self.proxies.push(Proxy { kind: ProxyKind::Tiles, group, bounds });
        }
        self.solid_extent =
            self.solid_proxies().map(|it| it.bounds).reduce(Rect::union).unwrap_or_default();
    }
}

/// The latest outcomes of edits. Owners that are alike share one, so a crowd's settings stay in the processor's cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecentOwners(Arc<Vec<Arc<Owner>>>);

impl RecentOwners {
    const KEPT: usize = 32;

    pub fn share(&mut self, owner: Owner) -> Arc<Owner> {
        // Tiles are slow to compare, and painting those of a shared owner would copy them.
        if owner.tiles.is_some() {
            return Arc::new(owner);
        }
        let recent = Arc::make_mut(&mut self.0);
        let known = recent.iter().rposition(|it| **it == owner);
        let shared = known.map_or_else(|| Arc::new(owner), |index| recent.remove(index));
        if recent.len() == Self::KEPT {
            recent.remove(0);
        }
        recent.push(shared.clone());
        shared
    }
}
