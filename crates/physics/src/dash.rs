//! Dashes: a fixed Velocity for a number of steps, with no gravity.

use glam::DVec2;

use crate::mover::{JumpState, Mover};
use crate::moves::{Dash, steps_in};
use crate::report::Report;
use crate::{DashDirections, Event, Moves};

impl Mover {
    /// Whether a dash begins on this step.
    #[inline]
    pub fn starts_dash(&self, moves: &Moves, has_support: bool) -> bool {
        self.controls.dash_pressed
            && moves.dash_speed > 0.0
            && steps_in(moves.dash_time) > 0
            && self.moves.dash.is_none_or(|dash| dash.steps_left == 0)
            && (has_support || self.moves.dashes_used < moves.air_dashes)
    }

    /// Ends a dash that has run its time, and begins one if that is asked for. Gives this step's Velocity.
    #[cold]
    pub fn advance_dash(
        &mut self,
        moves: &Moves,
        is_standing: bool,
        report: &mut Report,
    ) -> Option<DVec2> {
        if self.moves.dash.take_if(|dash| dash.steps_left == 0).is_some() {
            self.velocity = DVec2::new(if self.is_steered { self.velocity.x } else { 0.0 }, 0.0);
        }
        if self.starts_dash(moves, is_standing) {
            self.face(self.heading());
            let keys = DVec2::new(self.controls.sideways(), self.controls.upright());
            let ahead = DVec2::X * self.facing.sign();
            let direction = match moves.dash_directions {
                DashDirections::Sideways => ahead,
                DashDirections::Eight => keys.normalize_or(ahead),
            };
            let velocity = direction * moves.dash_speed + 0.0;
            self.moves.dash = Some(Dash { velocity, steps_left: steps_in(moves.dash_time) });
            self.moves.dashes_used = self.moves.dashes_used.saturating_add(1);
            (self.moves.locked_steps, self.jump_state) = (0, JumpState::None);
            if velocity.y < 0.0 {
                self.steps_in_air = None;
            }
            report.events.push(Event::Dashed { body: self.id });
        }
        let dash = self.moves.dash.as_mut()?;
        dash.steps_left -= 1;
        Some(dash.velocity)
    }
}
