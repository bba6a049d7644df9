//! What a space tells about its bodies and its last step.

use glam::DVec2;

use crate::OwnerId;

/// Something that happened on a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A jump of any kind, or a swim stroke.
    Jumped {
        body: OwnerId,
    },
    /// It comes right after that jump's [`Event::Jumped`].
    WallJumped {
        body: OwnerId,
    },
    Dashed {
        body: OwnerId,
    },
    /// `speed` is how fast it was falling.
    Landed {
        body: OwnerId,
        speed: f64,
    },
    /// `speed` is how fast it leaves.
    Bounced {
        body: OwnerId,
        speed: f64,
    },
    /// A platform left it no room. Told once for each squeeze.
    Crushed {
        body: OwnerId,
        by: OwnerId,
    },
    /// It began to touch hazard tiles.
    TouchedHazard {
        body: OwnerId,
    },
    /// Either owner may have been removed since.
    Exited {
        area: OwnerId,
        visitor: OwnerId,
    },
    Entered {
        area: OwnerId,
        visitor: OwnerId,
    },
}

/// What a body is doing, for choosing its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Run,
    Jump,
    /// Also afloat.
    Fall,
    /// On a ladder or a rope, moving or not.
    Climb,
    Push,
    PullUp,
    WallSlide,
    Dash,
}

/// The way that a body was last driven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    /// −1 or 1.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyState {
    /// The middle of its feet.
    pub position: DVec2,
    pub velocity: DVec2,
    pub drift: DVec2,
    pub grounded: bool,
    pub activity: Activity,
    pub facing: Facing,
    /// How far it has come since the last step began.
    pub moved: DVec2,
    /// Whether something stopped its last move sideways.
    pub met_wall: bool,
    pub on_ceiling: bool,
    /// Whether it touches hazard tiles.
    pub on_hazard: bool,
    /// Air jumps and dashes since it last stood.
    pub air_moves_used: u32,
    /// Whether a dash, a wall jump or a launch rules Velocity.x, and not its controls.
    pub is_launched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Gravity,
    Effector(OwnerId),
    /// Drift fading against a floor or ceiling.
    Friction,
    /// By this walker.
    Shove(OwnerId),
}

/// One thing that acted on the watched body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    pub cause: Cause,
    /// Units a second, each second: comparable with Gravity.
    pub acceleration: DVec2,
}

/// The record of one step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub events: Vec<Event>,
    pub moved: Vec<OwnerId>,
    /// Sorted pairs of Area and body.
    pub crossings: Vec<(OwnerId, OwnerId)>,
    pub overload: Option<OwnerId>,
    pub watched: Option<OwnerId>,
    pub influences: Vec<Influence>,
}

impl Report {
    pub fn clear(&mut self) {
        self.events.clear();
        self.moved.clear();
        self.crossings.clear();
        self.influences.clear();
    }

    pub fn note(&mut self, body: OwnerId, cause: Cause, acceleration: DVec2) {
        if self.watched == Some(body) {
            self.influences.push(Influence { cause, acceleration });
        }
    }
}
