//! The moves that a body may have besides walking and jumping, and what it keeps track of for them.

use glam::DVec2;

use crate::Facing;
use crate::limits::{MAX_FACTOR, MAX_SPEED, STEP_SECONDS, positive, signed, signed_vector};

/// The default has none of them. Scene files leave these values out, so changing one needs a migration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moves {
    /// With a key held. 0 is at once.
    pub acceleration: f64,
    /// With none held. 0 is at once.
    pub deceleration: f64,
    /// Multiplies both in the air. At 0, keys do nothing there.
    pub air_control: f64,
    /// Multiplies gravity on a step that starts with the body falling.
    pub fall_gravity: f64,
    /// The fastest fall while pressing into a wall. 0 is off.
    pub wall_slide: f64,
    /// The speeds away from the wall, and up.
    pub wall_jump: DVec2,
    /// Seconds.
    pub wall_jump_time: f64,
    pub dash_speed: f64,
    /// Seconds.
    pub dash_time: f64,
    pub dash_directions: DashDirections,
    pub air_dashes: u32,
    pub corner_correction: f64,
    pub keeps_momentum: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DashDirections {
    #[default]
    Sideways,
    Eight,
}

impl Default for Moves {
    fn default() -> Self {
        Self {
            acceleration: 0.0,
            deceleration: 0.0,
            air_control: 1.0,
            fall_gravity: 1.0,
            wall_slide: 0.0,
            wall_jump: DVec2::ZERO,
            wall_jump_time: 0.15,
            dash_speed: 0.0,
            dash_time: 0.15,
            dash_directions: DashDirections::Sideways,
            air_dashes: 1,
            corner_correction: 0.0,
            keeps_momentum: false,
        }
    }
}

impl Moves {
    pub(crate) fn in_range(self) -> Self {
        Self {
            acceleration: positive(self.acceleration, MAX_FACTOR),
            deceleration: positive(self.deceleration, MAX_FACTOR),
            air_control: positive(self.air_control, MAX_FACTOR),
            fall_gravity: signed(self.fall_gravity, MAX_FACTOR),
            wall_slide: positive(self.wall_slide, MAX_SPEED),
            wall_jump: signed_vector(self.wall_jump, MAX_SPEED),
            wall_jump_time: positive(self.wall_jump_time, MAX_FACTOR),
            dash_speed: positive(self.dash_speed, MAX_SPEED),
            dash_time: positive(self.dash_time, MAX_FACTOR),
            corner_correction: positive(self.corner_correction, 1e5),
            ..self
        }
    }

    /// Whether it takes time to start or to stop.
    #[inline]
    pub(crate) fn has_inertia(&self) -> bool {
        self.acceleration > 0.0 || self.deceleration > 0.0
    }

    #[inline]
    pub(crate) fn has_wall_moves(&self) -> bool {
        self.wall_slide > 0.0 || self.wall_jump != DVec2::ZERO
    }
}

/// To the nearest whole step.
pub fn steps_in(seconds: f64) -> u32 {
    (seconds * (1.0 / STEP_SECONDS).round()).round() as u32
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MoveState {
    /// For how many more steps the keys leave Velocity.x alone.
    pub locked_steps: u32,
    pub dash: Option<Dash>,
    pub dashes_used: u32,
    /// The wall that it may still jump from.
    pub last_wall: Option<LastWall>,
    pub is_wall_sliding: bool,
    /// The speed at which a platform has carried it on this step.
    pub carried: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dash {
    pub velocity: DVec2,
    pub steps_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LastWall {
    pub side: Facing,
    pub steps_since: u32,
}

/// What a body has right beside it as its turn begins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walls {
    pub left: Option<Grip>,
    pub right: Option<Grip>,
}

/// Whether a wall allows slides and jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grip {
    Refused,
    Allowed,
}

impl Walls {
    /// On the side that has the sign of `sideways`.
    #[inline]
    pub fn toward(self, sideways: f64) -> Option<Grip> {
        if sideways < 0.0 { self.left } else { self.right.filter(|_| sideways > 0.0) }
    }
}
