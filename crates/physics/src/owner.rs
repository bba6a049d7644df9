//! An owner's settings, and what is worked out from them once.

use std::sync::Arc;

use glam::{DMat2, DVec2};
use smallvec::SmallVec;

use crate::figure::Figure;
use crate::grid::Grid;
use crate::limits::usable_size;
use crate::{Area, Body, Collider, Rect, Shape};

/// An owner's index in the space's arrays. It depends on the order of edits, so no result may depend on it.
pub(crate) type Slot = u32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shaped<T> {
    pub settings: T,
    pub figure: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Build {
    pub settings: Body,
    /// The body's box, relative to its feet.
    pub hull: Rect,
    /// A face is a floor if its normal points up by at least this much.
    pub floor_cos: f64,
}

impl Build {
    pub fn new(settings: Body, basis: DMat2) -> Self {
        let settings = settings.in_range();
        let size =
            usable_size(settings.size * DVec2::new(basis.x_axis.length(), basis.y_axis.length()));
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
    pub body: Option<Build>,
    pub collider: Option<Shaped<Collider>>,
    pub area: Option<Shaped<Area>>,
    pub ladder: Option<Box<Shaped<Shape>>>,
    /// The grids that it is in, each with its box there, relative to its position.
    pub extents: SmallVec<[(Index, Rect); 2]>,
}

impl Owner {
    pub fn set_basis(&mut self, basis: DMat2) {
        self.basis = basis;
        self.body = self.body.map(|build| Build::new(build.settings, basis));
        if let Some(collider) = &mut self.collider {
            collider.figure = Figure::new(&collider.settings.shape, basis);
        }
        if let Some(area) = &mut self.area {
            area.figure = Figure::new(&area.settings.shape, basis);
        }
        if let Some(ladder) = &mut self.ladder {
            ladder.figure = Figure::new(&ladder.settings, basis);
        }
    }

    /// What its body and Collider cover together.
    pub fn solid_bounds(&self) -> Option<Rect> {
        let collider = self.collider.as_ref().map(|collider| collider.figure.bounds);
        match self.body {
            Some(build) => Some(collider.map_or(build.hull, |collider| collider.union(build.hull))),
            None => collider,
        }
    }

    pub fn has_solid_body(&self) -> bool {
        self.body.is_some() && self.collider.is_some()
    }

    pub fn has_effector_body(&self) -> bool {
        self.body.is_some()
            && self.area.as_ref().is_some_and(|area| area.settings.effector.is_some())
    }

    /// Must follow every change.
    pub fn refresh_extents(&mut self) {
        let (solid, area) = (self.solid_bounds(), self.area.as_ref());
        let extents = [
            (if self.body.is_some() { Index::Bodies } else { Index::Colliders }, solid),
            (Index::Areas, area.map(|area| area.figure.bounds)),
            (
                Index::Sensors,
                area.filter(|area| area.settings.mask != 0).map(|area| area.figure.bounds),
            ),
            (Index::Ladders, self.ladder.as_ref().map(|ladder| ladder.figure.bounds)),
        ];
        self.extents =
            extents.into_iter().filter_map(|(index, extent)| Some((index, extent?))).collect();
    }
}

/// The latest outcomes of edits. Owners that are alike share one, so a crowd's settings stay in the processor's cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecentOwners(Arc<Vec<Arc<Owner>>>);

impl RecentOwners {
    const KEPT: usize = 32;

    pub fn share(&mut self, owner: Owner) -> Arc<Owner> {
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

/// Names one of the [`Grids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Index {
    Colliders,
    Bodies,
    Areas,
    Sensors,
    Ladders,
}

impl Index {
    pub const ALL: [Self; 5] =
        [Self::Colliders, Self::Bodies, Self::Areas, Self::Sensors, Self::Ladders];
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grids {
    /// Colliders whose owner has no body.
    pub colliders: Grid,
    pub bodies: Grid,
    pub areas: Grid,
    /// Areas that can notice something.
    pub sensors: Grid,
    pub ladders: Grid,
}

impl Grids {
    pub fn get_mut(&mut self, index: Index) -> &mut Grid {
        match index {
            Index::Colliders => &mut self.colliders,
            Index::Bodies => &mut self.bodies,
            Index::Areas => &mut self.areas,
            Index::Sensors => &mut self.sensors,
            Index::Ladders => &mut self.ladders,
        }
    }
}
