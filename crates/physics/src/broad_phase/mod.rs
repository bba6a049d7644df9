//! The broad phase: which owners may be in a region.
//!
//! Each part of an owner has a *proxy*, its bounding box, in the [`Index`] for that kind of part. An index sorts its
//! proxies into groups by their layers and masks, and a query skips the groups that its filter rules out. So things that
//! ignore each other cost each other nothing, however many share a place. A small group is a list, and a large one a
//! grid.

mod grid;
mod groups;
mod packed;

use glam::DVec2;
use grid::CellSize;
use groups::{GroupId, Groups};
use packed::Probe;

use crate::Rect;
use crate::filter::{AreaFilter, BodyFilter, ColliderFilter, TileFilter};
use crate::memory::bytes_of;
use crate::owner::Slot;

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// Colliders whose owner has no body.
    pub colliders: Index<ColliderFilter>,
    /// Each body's box together with its Collider.
    pub bodies: Index<BodyFilter>,
    pub areas: Index<AreaFilter>,
    pub ladders: Index<()>,
    /// All of an owner's tile layers together.
    pub tiles: Index<TileFilter>,
    /// The sleeping bodies again, so that waking needn't look through those that are awake.
    pub sleepers: Index<BodyFilter>,
}

/// Names the index that a [`Proxy`] is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProxyKind {
    Collider,
    Body,
    Area,
    Ladder,
    Tiles,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Proxy {
    pub kind: ProxyKind,
    pub group: GroupId,
    /// Relative to its owner's position.
    pub bounds: Rect,
}

impl BroadPhase {
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let Self { colliders, bodies, areas, ladders, tiles, sleepers } = self;
        colliders.bytes_beyond(&earlier.colliders)
            + bodies.bytes_beyond(&earlier.bodies)
            + areas.bytes_beyond(&earlier.areas)
            + ladders.bytes_beyond(&earlier.ladders)
            + tiles.bytes_beyond(&earlier.tiles)
            + sleepers.bytes_beyond(&earlier.sleepers)
    }

    pub fn remove(&mut self, slot: Slot, proxy: &Proxy) {
        self.groups_of(proxy.kind).remove(proxy.group, slot);
    }

    /// Keeps a proxy from queries, or shows it again. It mustn't move meanwhile.
    pub fn set_hidden(&mut self, slot: Slot, proxy: &Proxy, position: DVec2, is_hidden: bool) {
        let (groups, bounds) = (self.groups_of(proxy.kind), proxy.bounds.shifted(position));
        if is_hidden {
            groups.hide(proxy.group, slot)
        } else {
            groups.show(proxy.group, slot, bounds)
        }
    }

    #[inline(always)]
    pub fn move_proxies(&mut self, slot: Slot, proxies: &[Proxy], to: DVec2) {
        for &Proxy { kind, group, bounds } in proxies {
            self.groups_of(kind).update(group, slot, bounds.shifted(to));
        }
    }

    #[inline(always)]
    fn groups_of(&mut self, kind: ProxyKind) -> &mut Groups {
        match kind {
            ProxyKind::Collider => &mut self.colliders.groups,
            ProxyKind::Body => &mut self.bodies.groups,
            ProxyKind::Area => &mut self.areas.groups,
            ProxyKind::Ladder => &mut self.ladders.groups,
            ProxyKind::Tiles => &mut self.tiles.groups,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Index<Filter> {
    /// One for each group.
    filters: Vec<Filter>,
    groups: Groups,
}

impl<Filter> Default for Index<Filter> {
    fn default() -> Self {
        Self { filters: Vec::new(), groups: Groups::default() }
    }
}

/// What sorts an index's proxies into groups.
pub(crate) trait GroupKey: Copy + PartialEq {
    fn cell_size(&self) -> CellSize {
        CellSize::Fine
    }
}

impl GroupKey for () {}
impl GroupKey for ColliderFilter {}

impl GroupKey for AreaFilter {
    fn cell_size(&self) -> CellSize {
        CellSize::Coarse
    }
}

impl GroupKey for TileFilter {
    fn cell_size(&self) -> CellSize {
        CellSize::Coarse
    }
}

impl GroupKey for BodyFilter {
    /// Bodies mostly look for those that have a Collider.
    fn cell_size(&self) -> CellSize {
        if self.collider == ColliderFilter::default() { CellSize::Coarse } else { CellSize::Fine }
    }
}

impl<Filter: GroupKey> Index<Filter> {
    pub fn add(&mut self, filter: Filter, slot: Slot, bounds: Rect) -> GroupId {
        let known = self.filters.iter().position(|other| *other == filter);
        let index = known.or_else(|| self.groups.first_unused()).unwrap_or_else(|| {
            self.filters.push(filter);
            self.filters.len() - 1
        });
        self.filters[index] = filter;
        self.groups.add(GroupId(index as u32), filter.cell_size(), slot, bounds);
        GroupId(index as u32)
    }

    /// `filter` must be the one that it was added with.
    pub fn remove(&mut self, filter: &Filter, slot: Slot) {
        if let Some(index) = self.filters.iter().position(|other| other == filter) {
            self.groups.remove(GroupId(index as u32), slot);
        }
    }

    fn bytes_beyond(&self, earlier: &Self) -> usize {
        bytes_of(&self.filters) + self.groups.bytes_beyond(&earlier.groups)
    }

    pub fn len(&self) -> usize {
        self.groups.members
    }

    /// Whether it has any proxy whose filter is `wanted`.
    #[inline(always)]
    pub fn has(&self, wanted: impl Fn(&Filter) -> bool) -> bool {
        self.filters
            .iter()
            .zip(&self.groups.all)
            .any(|(filter, group)| wanted(filter) && group.is_used())
    }

    /// Visits once, in no useful order, every `wanted` slot whose proxy meets `region`, and any that misses it only by the
    /// rounding of an `f32`. Returns the work that it took.
    #[inline(always)]
    pub fn visit(
        &self,
        region: Rect,
        wanted: impl Fn(&Filter) -> bool,
        mut visit: impl FnMut(Slot),
    ) -> u64 {
        if self.groups.members == 0 {
            return 0;
        }
        let (mut work, probe) = (self.filters.len() as u64, Probe::new(region));
        for (filter, group) in self.filters.iter().zip(&self.groups.all) {
            if wanted(filter) {
                work += self.groups.visit(group, probe, &mut visit);
            }
        }
        work
    }
}
