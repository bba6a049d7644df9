//! What changes about a body from step to step.

use glam::DVec2;

use crate::moves::MoveState;
use crate::owner::Slot;
use crate::{Activity, Controls, Facing, OwnerId};

/// How a body came to be rising.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum JumpState {
    /// Not by its own effort.
    #[default]
    None,
    /// By a jump that letting go will cut.
    Held,
    /// By a stroke, or a jump that has been cut.
    Free,
}

/// What a body hangs on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Hold {
    #[default]
    None,
    Ladder,
    PullUp {
        steps_left: u32,
    },
    /// `reach` is from the anchor to its hands.
    Rope {
        slot: Slot,
        reach: f64,
    },
}

impl Hold {
    pub fn is_on_ladder(self) -> bool {
        matches!(self, Self::Ladder | Self::PullUp { .. })
    }

    pub fn rope(self) -> Option<Slot> {
        if let Self::Rope { slot, .. } = self { Some(slot) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ground {
    #[default]
    None,
    Level,
    Slope,
}

/// How far a body has got in the current step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Turn {
    #[default]
    Waiting,
    /// Its speeds are worked out, and it hasn't moved yet.
    Ready,
    Done,
}

/// Who moves before whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MovePriority {
    Keys,
    /// Driven by a script just now, so it may shove.
    Walker,
    #[default]
    Passive,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mover {
    pub id: OwnerId,
    pub slot: Slot,
    pub velocity: DVec2,
    pub drift: DVec2,
    pub controls: Controls,
    /// Whether left and right set Velocity.x. If not, it stays as a script gave it.
    pub is_steered: bool,
    pub facing: Facing,

    pub grounded: bool,
    pub on_ceiling: bool,
    pub pushing: bool,
    pub met_wall: bool,
    pub afloat: bool,
    pub on_hazard: bool,
    /// The owner that it rides with.
    pub carrier: Option<Slot>,
    /// Shoved since it last moved.
    pub shoved: bool,
    /// Placed or resized since it last looked for a floor.
    pub unsettled: bool,
    /// It is inside something with no way out, and can't move against this direction until it is free.
    pub pinned: Option<DVec2>,

    /// Steps since it last stood, while it may still use its Coyote Time.
    pub steps_in_air: Option<u32>,
    /// Steps since a press of jump that did nothing.
    pub steps_since_press: Option<u32>,
    pub air_jumps_used: u32,
    pub jump_state: JumpState,
    pub moves: MoveState,
    /// Where it stood when it began to drop through One Way surfaces.
    pub dropping_from: Option<DVec2>,
    pub hold: Hold,
    /// The rope that it jumped from, until it is clear of it or lets go of up.
    pub left_rope: Option<Slot>,

    /// Its turns would change nothing, and are skipped.
    pub asleep: bool,
    /// How many steps in a row it has stood still, outside every Effector.
    pub steps_at_rest: u8,
    /// While it sleeps, the last step on which another body waited for it.
    pub awaited_on: u64,
    /// Something may be riding on it.
    pub has_riders: bool,
    pub turn: Turn,
    pub priority: MovePriority,
    /// Its place within its priority, in this step's order.
    pub rank: (i64, i64),
    pub started_at: DVec2,
    /// Before it moved.
    pub stood_on: Ground,
}

impl Mover {
    pub fn activity(&self) -> Activity {
        match self.hold {
            Hold::None => {}
            Hold::PullUp { .. } => return Activity::PullUp,
            Hold::Ladder | Hold::Rope { .. } => return Activity::Climb,
        }
        if self.moves.dash.is_some() {
            return Activity::Dash;
        }
        if !self.grounded {
            if self.moves.is_wall_sliding {
                return Activity::WallSlide;
            }
            let rises =
                self.velocity.y < 0.0 && (!self.afloat || self.jump_state != JumpState::None);
            return if rises { Activity::Jump } else { Activity::Fall };
        }
        // A body that slides over ice with no key held isn't running.
        let driven = self.heading() != 0.0;
        match (driven, self.pushing) {
            (false, _) => Activity::Idle,
            (true, false) => Activity::Run,
            (true, true) => Activity::Push,
        }
    }

    /// Its sign is the way that the body is driven.
    pub fn heading(&self) -> f64 {
        if self.is_steered { self.controls.sideways() } else { self.velocity.x }
    }

    pub fn face(&mut self, sideways: f64) {
        if sideways != 0.0 {
            self.facing = if sideways < 0.0 { Facing::Left } else { Facing::Right };
        }
    }

    pub fn leave_floor(&mut self) {
        self.grounded = false;
        self.carrier = None;
    }
}
