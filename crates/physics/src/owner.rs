//! An owner's settings, and what is worked out from them once.

use glam::{DMat2, DVec2};

use crate::figure::Figure;
use crate::grid::Grid;
use crate::limits::usable_size;
use crate::{Area, Body, Collider, OwnerId, Rect, Shape};

/// An owner's index in the space's arrays. It depends on the order of edits, so no result may depend on it.
pub(crate) type Slot = u32;

#[derive(Clone, Debug)]
pub(crate) struct Shaped<T> {
    pub settings: T,
    pub figure: Figure,
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Debug)]
pub(crate) struct Owner {
    pub id: OwnerId,
    /// Its turn and scale.
    pub basis: DMat2,
    pub body: Option<Build>,
    pub collider: Option<Shaped<Collider>>,
    pub area: Option<Shaped<Area>>,
    pub ladder: Option<Shaped<Shape>>,
}

impl Owner {
    pub fn new(id: OwnerId) -> Self {
        Self { id, basis: DMat2::IDENTITY, body: None, collider: None, area: None, ladder: None }
    }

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

    /// The box that it has in each grid, in the order of [`Grids::all`].
    pub fn extents(&self) -> [Option<Rect>; GRIDS] {
        let solid = self.solid_bounds();
        let area = self.area.as_ref();
        [
            solid.filter(|_| self.body.is_none()),
            solid.filter(|_| self.body.is_some()),
            area.map(|area| area.figure.bounds),
            area.filter(|area| area.settings.mask != 0).map(|area| area.figure.bounds),
            self.ladder.as_ref().map(|ladder| ladder.figure.bounds),
        ]
    }
}

const GRIDS: usize = 5;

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
    pub fn all(&mut self) -> [&mut Grid; GRIDS] {
        [
            &mut self.colliders,
            &mut self.bodies,
            &mut self.areas,
            &mut self.sensors,
            &mut self.ladders,
        ]
    }
}
