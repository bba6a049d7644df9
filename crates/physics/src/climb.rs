//! A body's step on a ladder.

use glam::DVec2;

use crate::body_move::BodyMove;
use crate::ladder::Ladder;
use crate::limits::{DOWN, STEP_SECONDS, TOLERANCE, UP};
use crate::mover::{Ground, Hold, JumpState, Mover};
use crate::obstacle::SHALLOW;
use crate::{Body, Controls, Event};

/// The share of its Speed at which a body climbs.
const CLIMB_SHARE: f64 = 0.6;
const PULL_UP_STEPS: u32 = 12;
/// The share of its height that a body has left to climb when it pulls itself up.
const PULL_UP_SHARE: f64 = 0.5;

impl Body {
    /// How far it climbs on a step.
    pub(crate) fn climb_length(&self) -> f64 {
        self.speed.abs() * CLIMB_SHARE * STEP_SECONDS
    }
}

impl Mover {
    pub fn take_hold(&mut self, hold: Hold) {
        self.leave_floor();
        *self = Mover {
            hold,
            jump_state: JumpState::None,
            on_ceiling: false,
            pushing: false,
            afloat: false,
            steps_in_air: None,
            steps_since_press: None,
            air_jumps_used: 0,
            met_wall: false,
            moves: Default::default(),
            dropping_from: None,
            stood_on: Ground::None,
            ..*self
        };
    }

    /// Jumps off a ladder or rope, which spends the press.
    pub fn jump_off(&mut self, speed: f64) {
        self.let_go();
        self.launch(speed, JumpState::Held);
        self.controls.jump_pressed = false;
    }

    pub fn let_go(&mut self) {
        (self.hold, self.carrier) = (Hold::None, None);
    }
}

impl BodyMove<'_, '_> {
    /// Whether a ladder took the body's step. If not, the body is free, and hasn't moved.
    pub fn climb(&mut self) -> bool {
        let controls = self.mover.controls;
        let (start, held) = (self.sweeper.at, self.mover.hold);
        let ladder = self.sweeper.find_ladder();
        let holds = ladder.as_ref().is_some_and(|ladder| match held {
            Hold::None => self.grab(ladder, controls),
            Hold::Ladder => self.keep_hold(ladder, controls),
            _ => true,
        });
        let Some(ladder) = ladder.filter(|_| holds) else {
            if self.mover.hold != Hold::None {
                self.mover.let_go();
                self.mover.velocity.y = 0.0;
            }
            return false;
        };

        self.mover.carrier = ladder.owner;
        if self.mover.hold == Hold::Ladder && controls.upright() < 0.0 && self.can_pull_up(&ladder)
        {
            self.mover.hold = Hold::PullUp { steps_left: PULL_UP_STEPS };
        }
        let arrived = match self.mover.hold {
            Hold::PullUp { steps_left } => self.pull_up(&ladder, steps_left),
            _ => self.move_along(&ladder, controls.upright()),
        };
        self.mover.drift = DVec2::ZERO;
        self.mover.velocity = DOWN * ((self.sweeper.at.y - start.y) / STEP_SECONDS);
        if arrived {
            self.mover.let_go();
            self.mover.velocity = DVec2::ZERO;
            self.sweeper.cover(DVec2::ZERO);
            self.stand();
        }
        true
    }

    fn grab(&mut self, ladder: &Ladder, controls: Controls) -> bool {
        let (start, upright) = (self.sweeper.at, controls.upright());
        let leads_on = if upright < 0.0 {
            start.y > ladder.top() + SHALLOW
        } else {
            // Down with jump is a drop.
            start.y < ladder.bottom() - SHALLOW && !controls.jump_pressed
        };
        // Grabbing on the way up would let jump after jump outrun the climb.
        let is_jumping = self.mover.jump_state != JumpState::None && self.mover.velocity.y < 0.0;
        if upright == 0.0 || !leads_on || is_jumping || self.sweeper.is_inside_something() {
            return false;
        }
        let across = ladder.line - start.x;
        self.sweeper.sweep(DVec2::new(across.signum(), 0.0), across.abs());
        self.sweeper.near.lead_through(Some(*ladder));
        let blocked = self.sweeper.cast(DOWN * upright, 0.0).is_some();
        self.sweeper.near.lead_through(None);
        if blocked {
            self.sweeper.at = start;
        } else {
            self.mover.take_hold(Hold::Ladder);
        }
        !blocked
    }

    fn keep_hold(&mut self, ladder: &Ladder, controls: Controls) -> bool {
        let at_top = self.sweeper.at.y <= ladder.top() + SHALLOW;
        let climbs = controls.upright() > 0.0 || (controls.upright() < 0.0 && !at_top);
        let steps_off = controls.sideways() != 0.0 && !climbs;
        let jumps =
            controls.jump_pressed && (controls.sideways() != 0.0 || controls.upright() == 0.0);
        // Half way through a floor, the only ways out are up and down.
        if !(jumps || steps_off) || self.sweeper.is_inside_something() {
            return true;
        }
        if jumps {
            self.mover.jump_off(self.sweeper.config.settings.jump_speed);
            self.report.events.push(Event::Jumped { body: self.mover.id });
        } else {
            self.mover.steps_in_air = Some(0);
        }
        false
    }

    fn can_pull_up(&mut self, ladder: &Ladder) -> bool {
        let rise = self.sweeper.at.y - ladder.top();
        let reach = (self.sweeper.config.hull.size().y * PULL_UP_SHARE)
            .max(self.sweeper.config.settings.climb_length());
        if rise > reach || !self.sweeper.has_landing(ladder) {
            return false;
        }
        self.sweeper.near.lead_through(Some(*ladder));
        let clear =
            self.sweeper.cast(UP, rise.max(0.0)).is_none_or(|hit| hit.distance >= rise - TOLERANCE);
        self.sweeper.near.lead_through(None);
        clear
    }

    /// Whether the body is now standing at the top.
    fn pull_up(&mut self, ladder: &Ladder, steps_left: u32) -> bool {
        let goal = ladder.top()
            + (self.sweeper.at.y - ladder.top()) * f64::from(steps_left - 1)
                / f64::from(steps_left);
        self.climb_to(ladder, goal);
        let on_course = self.sweeper.at.y <= goal + SHALLOW;
        self.mover.hold = if on_course && steps_left > 1 {
            Hold::PullUp { steps_left: steps_left - 1 }
        } else {
            Hold::Ladder
        };
        on_course && steps_left == 1
    }

    /// Whether the body is now standing at the foot.
    fn move_along(&mut self, ladder: &Ladder, upright: f64) -> bool {
        let goal = (self.sweeper.at.y + upright * self.sweeper.config.settings.climb_length())
            .max(ladder.top());
        upright != 0.0
            && self.climb_to(ladder, goal)
            && upright > 0.0
            && !self.sweeper.is_inside_something()
    }

    /// Whether something was in the way.
    fn climb_to(&mut self, ladder: &Ladder, y: f64) -> bool {
        let (at, dy) = (self.sweeper.at, y - self.sweeper.at.y);
        self.sweeper.near.lead_through(Some(*ladder));
        let hit = self.sweeper.cast(if dy > 0.0 { DOWN } else { UP }, dy.abs());
        self.sweeper.near.lead_through(None);
        self.sweeper.at = hit.map_or(at.with_y(y), |hit| hit.at);
        hit.is_some()
    }
}
