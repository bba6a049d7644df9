//! One jump or fall, from leaving the ground to the landing.

use belfry_runtime::{Actions, BodyState};
use belfry_scene::components::DrivenBy;
use fastrand::Rng;
use glam::DVec2;

use crate::{
    effort::{chance, one_of},
    pad::{NOTHING, Pad},
    pilot::Pilot,
    run::{Run, Stance},
    steering::{Target, way_to},
};

/// A flight that lasts longer is steered afresh.
pub(crate) const MAX_FLIGHT_STEPS: u32 = 70;

/// A plan for the time off the ground.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    /// For how many steps jump is held.
    pub jump_steps: u32,
    pub course: Course,
    /// Whether it reaches for ladders and ropes.
    pub grabs: bool,
    /// How many steps after the top of each rise it jumps again, or dashes. Below 0 is before the top.
    pub air_jump: Option<i32>,
    pub dash: Option<(i32, Actions)>,
    /// After a jump off a wall, whether it makes for that wall again.
    pub wall_jump: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Course {
    /// One way for so many steps, and then another.
    Blind { first: f64, steps: u32, then: f64 },
    /// Straight up for so many steps, and then for the target.
    To { target: Target, after: u32 },
}

impl Flight {
    pub fn random(pilot: &mut Pilot, way: f64) -> Self {
        let pad = pilot.pad();
        // What a script lets its body do can only be found out by trying.
        let can = pilot.run.body_settings().map_or([false; 3], |it| {
            let is_scripted = it.driven_by == DrivenBy::Script;
            [it.air_jumps > 0, it.dash_speed > 0.0, it.wall_jump != DVec2::ZERO]
                .map(|has| has || is_scripted)
        });
        let rng = pilot.rng();
        let steps = rng.u32(2..=34);
        let (first, then) = match rng.u32(..100) {
            0..45 => (way, way),
            45..53 => (0.0, 0.0),
            53..73 => (way, 0.0),
            73..90 => (0.0, way),
            _ => (way, -way),
        };
        let delay = |rng: &mut Rng| if rng.bool() { rng.i32(-2..=3) } else { rng.i32(-6..=24) };
        let upright = one_of(rng, &[NOTHING, NOTHING, pad.up]).unwrap_or_default();
        let dash = if pad.dash.is_empty() { one_of(rng, &pad.others) } else { Some(pad.dash) };
        Self {
            jump_steps: if chance(rng, 80) { MAX_FLIGHT_STEPS } else { rng.u32(1..=14) },
            course: Course::Blind { first, steps, then },
            grabs: chance(rng, 30),
            air_jump: chance(rng, if can[0] { 60 } else { 4 }).then(|| delay(rng)),
            dash: dash
                .filter(|_| chance(rng, if can[1] { 50 } else { 3 }))
                .map(|it| (delay(rng), it | upright)),
            wall_jump: chance(rng, if can[2] { 75 } else { 3 }).then(|| rng.bool()),
        }
    }

    /// One held jump.
    pub fn plain(course: Course, grabs: bool) -> Self {
        Self {
            jump_steps: MAX_FLIGHT_STEPS,
            course,
            grabs,
            air_jump: None,
            dash: None,
            wall_jump: None,
        }
    }

    /// Until he lands or takes hold.
    pub fn fly(mut self, pilot: &mut Pilot, pad: &Pad) -> Option<()> {
        let (mut body, mut rise) = (pilot.run.body()?, Rise::default());
        let mut step = 0;
        while step < MAX_FLIGHT_STEPS {
            let way = self.course.way(step, &body, pilot.run);
            let mut held = pad.toward(way) | if self.grabs && step > 3 { pad.up } else { NOTHING };
            let is_due = |delay: i32| step > 0 && rise.is_past_top_by(delay);
            let at_wall = step > 2 && body.met_wall && (is_due(0) || chance(pilot.rng(), 10));
            if let Some((_, dash)) = self.dash.take_if(|(delay, _)| {
                is_due(*delay) && self.air_jump.is_none_or(|_| rise.is_second)
            }) {
                held = held | dash;
            } else if let Some(returns) = self.wall_jump.filter(|_| at_wall) {
                pilot.let_go_of(pad.jump, held)?;
                let next = if returns { way } else { -way };
                self.course = Course::Blind { first: next, steps: 0, then: next };
                (self.jump_steps, step, rise) = (MAX_FLIGHT_STEPS, 0, Rise::default());
                // Pressing in vain at one wall mustn't go on for ever.
                self.wall_jump.take_if(|_| chance(pilot.rng(), 15));
            } else if self.air_jump.is_some_and(is_due) {
                pilot.let_go_of(pad.jump, held)?;
                (self.jump_steps, rise) =
                    (MAX_FLIGHT_STEPS, Rise { is_second: true, ..Rise::default() });
                self.air_jump.take_if(|_| chance(pilot.rng(), 70));
            }
            // Letting go once the rise is over leaves jump ready for the landing.
            if step < self.jump_steps && !rise.is_past_top_by(1) {
                held = held | pad.jump;
            }
            body = pilot.play(held)?;
            rise.follow(&body);
            step += 1;
            if matches!(pilot.run.stance(&body), Stance::Standing | Stance::Climbing) && step > 1 {
                break;
            }
        }
        Some(())
    }
}

impl Course {
    fn way(self, step: u32, body: &BodyState, run: &Run) -> f64 {
        match self {
            Self::Blind { first, steps, then } => {
                if step < steps {
                    first
                } else {
                    then
                }
            }
            Self::To { after, .. } if step < after => 0.0,
            Self::To { target, .. } => way_to(target.now(run).x, body),
        }
    }
}

/// Where a body is in one rise and fall.
#[derive(Clone, Copy, Default)]
struct Rise {
    /// Steps since the top or, below 0, until it. `None` until that can be told.
    since_top: Option<i32>,
    last_speed: Option<f64>,
    is_second: bool,
}

impl Rise {
    fn follow(&mut self, body: &BodyState) {
        let speed = body.moved.y;
        self.since_top = match self.last_speed.replace(speed) {
            _ if speed >= 0.0 => Some(self.since_top.map_or(0, |steps| (steps + 1).max(0))),
            Some(last) if speed > last => Some((speed / (speed - last)).floor() as i32),
            _ => None,
        };
    }

    fn is_past_top_by(&self, steps: i32) -> bool {
        self.since_top.is_some_and(|since| since >= steps)
    }
}
