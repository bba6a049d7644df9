//! What a body touches, and what lies just ahead of its feet.

use glam::DVec2;

use crate::limits::{DOWN, TOLERANCE, UP};
use crate::mover::Ground;
use crate::moves::{Grip, Walls};
use crate::nearby::{Nearby, SweptBox};
use crate::obstacle::{Obstacle, SHALLOW};
use crate::sweeper::Sweeper;
use crate::{OwnerId, Rect, Space};

/// How far beyond its leading edge a body looks for a floor.
const LOOK_AHEAD: f64 = 0.5;

/// What is right against each side of a body. A tile stands for its tilemap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contacts {
    pub left: Option<OwnerId>,
    pub right: Option<OwnerId>,
    pub floor: Option<OwnerId>,
    pub ceiling: Option<OwnerId>,
}

impl Space {
    pub fn contacts(&self, body: OwnerId) -> Contacts {
        let mut near = Nearby::default();
        let Some(mut sweeper) = self.slot(body).and_then(|slot| self.sweeper(slot, &mut near))
        else {
            return Contacts::default();
        };
        sweeper.cover(DVec2::ZERO);
        let owner = |it: &Obstacle| self.id_of(it.surface.source.slot());
        let [left, right] = [-1.0, 1.0].map(|side| sweeper.walls_toward(side).map(owner).min());
        // The one that is most over the body's middle.
        let off_middle = |it: &Obstacle| (it.bounds.middle().x - sweeper.at.x).abs().to_bits();
        let above = sweeper.near.contacts(sweeper.at, UP, 0.0).map(|(it, _)| it);
        let ceiling = above.min_by_key(|it| (off_middle(it), owner(it))).map(owner);
        let stands = self.body(body).is_some_and(|it| it.grounded);
        Contacts { left, right, floor: self.carrier(body).filter(|_| stands), ceiling }
    }

    /// Whether a body that went on to the left (below 0) or the right would still have a floor under its leading edge.
    /// It changes nothing, but uses the step's buffers.
    pub fn has_floor_ahead(&mut self, body: OwnerId, direction: f64) -> bool {
        if self
            .slot(body)
            .is_some_and(|slot| self.is_well_on_floor(slot, direction.signum(), LOOK_AHEAD))
        {
            return true;
        }
        let mut buffers = self.take_buffers();
        let found = self.finds_floor_ahead(body, direction.signum(), &mut buffers.near);
        self.keep_buffers(buffers);
        found == Some(true)
    }

    fn finds_floor_ahead(&self, body: OwnerId, sign: f64, near: &mut Nearby) -> Option<bool> {
        let slot = self.slot(body)?;
        let (mover, config) = (self.mover(slot)?, self.owner(slot).body.as_ref()?);
        let (size, snap) = (config.hull.size(), config.settings.floor_snap_length.max(1.0));
        // A bare point would slip down the seam between two tiles.
        let hull = Rect { min: DVec2::splat(-3.0 * TOLERANCE), max: DVec2::ZERO };
        near.budget = Default::default();
        near.begin(SweptBox { hull, ..SweptBox::body(mover, config, self.owner(slot).filter) });
        let feet = self.position_of(slot);
        let from = feet + DVec2::new(sign * (size.x / 2.0 + LOOK_AHEAD), -size.y / 2.0);
        if near.cast(self, from, DOWN, size.y / 2.0 + snap).is_some() {
            return Some(true);
        }
        // Going down a slope, a box rests on its trailing corner.
        let drop = (size.x + LOOK_AHEAD) * libm::tan(config.settings.floor_max_angle) + snap;
        let hit = near.cast(self, from.with_y(feet.y), DOWN, drop)?;
        Some(config.is_floor(hit.normal) && (hit.normal != UP || mover.stood_on == Ground::Slope))
    }

    /// The upright box round an owner's Area, in the world.
    pub fn area_bounds(&self, owner: OwnerId) -> Option<Rect> {
        let slot = self.slot(owner)?;
        Some(self.owner(slot).area.as_ref()?.bounds()?.shifted(self.position_of(slot)))
    }
}

impl Sweeper<'_> {
    pub fn walls(&mut self) -> Walls {
        self.cover(DVec2::ZERO);
        let grip = |it: &Obstacle| {
            if it.surface.material.no_wall_moves { Grip::Refused } else { Grip::Allowed }
        };
        let [left, right] = [-1.0, 1.0].map(|side| self.walls_toward(side).map(grip).max());
        Walls { left, right }
    }

    /// The faces against one side that are too steep to be floor or ceiling.
    fn walls_toward(&self, side: f64) -> impl Iterator<Item = &Obstacle> {
        let contacts = self.near.contacts(self.at, DVec2::X * side, 0.0);
        contacts.filter(|(_, it)| it.normal.y.abs() < self.config.floor_cos).map(|(it, _)| it)
    }

    /// Moves sideways round the corner of a ceiling that a `rise` would catch, if that is near enough.
    #[cold]
    pub fn round_corner(&mut self, rise: f64) {
        let (start, most) = (self.at, self.config.settings.moves.corner_correction);
        let Some(hit) = self.cast(UP, rise).filter(|hit| hit.normal == DOWN) else { return };
        let caught = self.near.contacts(hit.at, UP, 0.0).map(|(it, _)| it.bounds);
        let Some(caught) = caught.reduce(Rect::union) else { return };
        let mut ways = [caught.min.x, caught.max.x];
        ways.sort_by(|a, b| (a - start.x).abs().total_cmp(&(b - start.x).abs()));
        for x in ways.into_iter().filter(|x| (x - start.x).abs() <= most + TOLERANCE) {
            self.sweep(DVec2::X * (x - start.x).signum(), (x - start.x).abs());
            if (self.at.x - x).abs() <= TOLERANCE
                && self.cast(UP, rise).is_none_or(|next| next.distance > hit.distance + SHALLOW)
            {
                return;
            }
            self.at = start;
        }
    }
}
