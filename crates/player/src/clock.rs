//! When steps are due.

use belfry_runtime::STEPS_PER_SECOND;

const RATE: f64 = STEPS_PER_SECOND as f64;

/// After a stall, the game catches up by at most this many seconds, and skips the rest.
const MAX_CATCH_UP: f64 = 0.5;

/// Turns frames of any length into steps of one length. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct StepClock {
    /// The time up to which steps have been given out.
    spent: f64,
    /// Steps a second.
    rate: f64,
}

impl StepClock {
    pub fn starting(now: f64) -> Self {
        Self { spent: now, rate: RATE }
    }

    /// At 0.5, steps come half as often.
    pub fn set_speed(&mut self, speed: f64) {
        self.rate = RATE * speed;
    }

    /// How many steps to take now.
    pub fn take_due(&mut self, now: f64) -> u32 {
        let spent = self.spent.max(now - MAX_CATCH_UP);
        // The small addition keeps frames of exactly one step from giving none and then two.
        let due = ((now - spent) * self.rate + 1e-3).floor().max(0.0);
        self.spent = spent + due / self.rate;
        due as u32
    }

    /// How far `now` is from the last step to the next, from 0 to 1.
    pub fn step_fraction(self, now: f64) -> f64 {
        ((now - self.spent) * self.rate).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_steps_on_any_display() {
        for hertz in [12, 30, 60, 75, 144, 240] {
            let mut clock = StepClock::starting(3.0);
            let at = |frame| 3.0 + f64::from(frame) / f64::from(hertz);
            let steps: u32 = (1..=10 * hertz).map(|frame| clock.take_due(at(frame))).sum();
            assert_eq!(steps, 600, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_long_stall_is_skipped() {
        let mut clock = StepClock::starting(0.0);
        assert_eq!([clock.take_due(3600.0), clock.take_due(3600.0)], [30, 0]);
    }
}
