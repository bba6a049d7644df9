//! What scripts do to a body's motion.
//!
//! Walking and jumping are apart: giving a body a Velocity.x ends its walk and leaves jump as it is, and pressing jump
//! leaves Velocity.x as it is.

use glam::DVec2;

use crate::limits::{MAX_SPEED, signed_vector};
use crate::mover::{JumpState, Mover};
use crate::{Controls, OwnerId, Space};

impl Space {
    /// Drives a Script-driven body as keys would. The controls stay until replaced, but a press lasts for one step.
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

    /// A changed x ends a Script-driven body's walk, and the body then keeps it.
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
