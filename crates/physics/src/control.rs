//! What scripts do to a body's motion.
//!
//! Walking and jumping are apart: giving a body a Velocity.x ends its walk and leaves jump as it is, and pressing jump
//! leaves Velocity.x as it is.

use glam::DVec2;

use crate::limits::{MAX_SPEED, signed_vector};
use crate::mover::{Hold, JumpState, Mover};
use crate::{Controls, OwnerId, Space};

impl Space {
    /// Drives a body that doesn't go by the step's own keys. The controls stay until replaced, but a press lasts for one step.
    pub fn set_controls(&mut self, body: OwnerId, controls: Controls) {
        self.control(body, |mover| (mover.controls, mover.is_steered) = (controls, true));
    }

    /// Has a Script-driven body walk to the left (below 0) or the right (above 0), or stop.
    pub fn walk(&mut self, body: OwnerId, direction: f64) {
        self.control(body, |mover| {
            (mover.controls.left, mover.controls.right) = (direction < 0.0, direction > 0.0);
            mover.is_steered = true;
        });
    }

    /// Presses jump for a Script-driven body, and holds it.
    pub fn press_jump(&mut self, body: OwnerId) {
        self.control(body, |mover| {
            (mover.controls.jump_pressed, mover.controls.jump_held) = (true, true)
        });
    }

    pub fn release_jump(&mut self, body: OwnerId) {
        self.control(body, |mover| mover.controls.jump_held = false);
    }

    pub fn press_dash(&mut self, body: OwnerId) {
        self.control(body, |mover| mover.controls.dash_pressed = true);
    }

    /// Gives any body a Velocity, whose x its controls leave alone for that many steps. It lets go of what it holds.
    pub fn launch(&mut self, body: OwnerId, velocity: DVec2, steps: u32) {
        let velocity = signed_vector(velocity, MAX_SPEED);
        // A sleeper must stand, so it wakes before it is taken off its floor.
        self.slot(body).into_iter().for_each(|slot| self.wake(slot));
        self.control(body, |mover| {
            if velocity.y < 0.0 || mover.hold != Hold::None {
                mover.let_go();
                mover.leave_floor();
                (mover.steps_in_air, mover.steps_since_press) = (None, None);
            }
            (mover.velocity, mover.jump_state) = (velocity, JumpState::None);
            (mover.moves.locked_steps, mover.moves.dash) = (steps, None);
            // Nothing else would ever stop a crate that has been knocked back.
            mover.is_steered |= steps > 0;
        });
    }

    /// Gives a body its air jumps and dashes again, as landing does.
    pub fn renew_air_moves(&mut self, body: OwnerId) {
        self.control(body, |mover| (mover.air_jumps_used, mover.moves.dashes_used) = (0, 0));
    }

    /// It ends a dash or a launch. A changed x ends a Script-driven body's walk, and the body then keeps it.
    pub fn set_velocity(&mut self, body: OwnerId, velocity: DVec2) {
        let velocity = signed_vector(velocity, MAX_SPEED);
        self.control(body, |mover| {
            if velocity.x != mover.velocity.x {
                (mover.is_steered, mover.controls.left, mover.controls.right) =
                    (false, false, false);
            }
            if velocity.y != mover.velocity.y {
                mover.jump_state = JumpState::None;
            }
            mover.velocity = velocity;
            (mover.moves.locked_steps, mover.moves.dash) = (0, None);
        });
    }

    pub fn set_drift(&mut self, body: OwnerId, drift: DVec2) {
        self.control(body, |mover| mover.drift = signed_vector(drift, MAX_SPEED));
    }

    fn control(&mut self, body: OwnerId, change: impl FnOnce(&mut Mover)) {
        let Some(mover) = self.slot(body).and_then(|slot| self.mover_mut(slot)) else { return };
        change(mover);
        if mover.asleep && !mover.is_idle() {
            let slot = mover.slot;
            self.wake(slot);
        }
    }
}
