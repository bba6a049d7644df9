//! The broad phase: which owners may be in a region.
//!
//! Each part of an owner has a *proxy*, its bounding box, in the [`Index`] for that kind of part. An index sorts its
//! proxies into groups by their layers and masks, and a query skips the groups that its filter rules out. So things that
//! ignore each other cost each other nothing, however many share a place. A small group is a list, and a large one a
//! [`Grid`].

use glam::DVec2;

use crate::Rect;
use crate::filter::{AreaFilter, BodyFilter, ColliderFilter, TileFilter};
use crate::grid::Grid;
use crate::memory::bytes_of;
use crate::owner::Slot;

/// Up to this many boxes are quicker to look through than a grid is.
const MAX_LISTED: usize = 12;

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

    #[inline(always)]
    pub fn group_of(&mut self, proxy: &Proxy) -> &mut Group {
        match proxy.kind {
            ProxyKind::Collider => self.colliders.group(proxy.group),
            ProxyKind::Body => self.bodies.group(proxy.group),
            ProxyKind::Area => self.areas.group(proxy.group),
            ProxyKind::Ladder => self.ladders.group(proxy.group),
            ProxyKind::Tiles => self.tiles.group(proxy.group),
        }
    }

    /// Moves the proxies of an owner that goes from one position to another.
    #[inline(always)]
    pub fn move_proxies(&mut self, slot: Slot, proxies: &[Proxy], from: DVec2, to: DVec2) {
        for proxy in proxies {
            self.group_of(proxy).update(slot, proxy.bounds.shifted(from), proxy.bounds.shifted(to));
        }
    }
}

/// A group's place in its index. It holds for as long as the group has a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GroupId(u32);

#[derive(Clone, Debug)]
pub(crate) struct Index<Filter> {
    groups: Vec<(Filter, Group)>,
}

impl<Filter> Default for Index<Filter> {
    fn default() -> Self {
        Self { groups: Vec::new() }
    }
}

impl<Filter: PartialEq> Index<Filter> {
    pub fn add(&mut self, filter: Filter, slot: Slot, bounds: Rect) -> GroupId {
        let known = self.groups.iter().position(|(other, _)| *other == filter);
        let index = known.unwrap_or_else(|| {
            let unused = self.groups.iter().position(|(_, group)| group.members == 0);
            let index = unused.unwrap_or(self.groups.len());
            self.groups
                .splice(index..index + usize::from(unused.is_some()), [(filter, Group::default())]);
            index
        });
        self.groups[index].1.add(slot, bounds);
        GroupId(index as u32)
    }

    /// `filter` and `bounds` must be those that it was added with.
    pub fn remove(&mut self, filter: &Filter, slot: Slot, bounds: Rect) {
        if let Some((_, group)) = self.groups.iter_mut().find(|(other, _)| other == filter) {
            group.remove(slot, bounds);
        }
    }

    #[inline(always)]
    fn group(&mut self, id: GroupId) -> &mut Group {
        &mut self.groups[id.0 as usize].1
    }

    fn bytes_beyond(&self, earlier: &Self) -> usize {
        let each = self.groups.iter().enumerate().map(|(index, (_, group))| {
            let old = earlier.groups.get(index).and_then(|(_, old)| old.grid.as_ref());
            bytes_of(&group.list) + group.grid.as_ref().map_or(0, |grid| grid.bytes_beyond(old))
        });
        bytes_of(&self.groups) + each.sum::<usize>()
    }

    /// Whether it has any proxy whose filter is `wanted`.
    #[inline]
    pub fn has(&self, wanted: impl Fn(&Filter) -> bool) -> bool {
        self.groups.iter().any(|(filter, group)| group.members > 0 && wanted(filter))
    }

    /// Visits once, in no useful order, every `wanted` slot whose proxy meets `region`, and some that are only near it.
    /// Returns how many groups and slots it looked at.
    #[inline(always)]
    pub fn visit(
        &self,
        region: Rect,
        wanted: impl Fn(&Filter) -> bool,
        mut visit: impl FnMut(Slot),
    ) -> u64 {
        let mut looked_at = self.groups.len() as u64;
        for (filter, group) in &self.groups {
            if wanted(filter) {
                group.visit(region, &mut |slot| {
                    looked_at += 1;
                    visit(slot);
                });
            }
        }
        looked_at
    }
}

/// The proxies that have one filter. They are all in the list, or all in the grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// Counts those that are hidden too.
    members: u32,
    list: Vec<(Rect, Slot)>,
    grid: Option<Grid>,
}

impl Group {
    fn add(&mut self, slot: Slot, bounds: Rect) {
        self.members += 1;
        self.show(slot, bounds);
    }

    pub fn remove(&mut self, slot: Slot, bounds: Rect) {
        self.hide(slot, bounds);
        self.members -= 1;
        if self.members == 0 {
            self.grid = None;
        }
    }

    /// Keeps a member from queries, until it is shown again. It mustn't move meanwhile.
    pub fn hide(&mut self, slot: Slot, bounds: Rect) {
        match &mut self.grid {
            Some(grid) => grid.update(slot, Some(bounds), None),
            None => self.list.retain(|&(_, other)| other != slot),
        }
    }

    pub fn show(&mut self, slot: Slot, bounds: Rect) {
        self.list.push((bounds, slot));
        if self.grid.is_some() || self.list.len() > MAX_LISTED {
            let grid = self.grid.get_or_insert_default();
            self.list.drain(..).for_each(|(bounds, slot)| grid.update(slot, None, Some(bounds)));
        }
    }

    #[inline(always)]
    fn update(&mut self, slot: Slot, old: Rect, new: Rect) {
        if let Some(grid) = &mut self.grid {
            grid.update(slot, Some(old), Some(new));
        } else if let Some(listed) = self.list.iter_mut().find(|(_, other)| *other == slot) {
            listed.0 = new;
        }
    }

    #[inline(always)]
    fn visit(&self, region: Rect, visit: &mut impl FnMut(Slot)) {
        match &self.grid {
            Some(grid) => grid.visit(region, visit),
            None => self.list.iter().filter(|it| it.0.meets(region)).for_each(|it| visit(it.1)),
        }
    }
}
