//! Named sets of a body's fields to start from, and a jump as height and time.

use belfry_physics::STEP_SECONDS as STEP;
use belfry_scene::components::{CharacterBody, DashDirections};
use glam::DVec2;

/// A held jump from level ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub height: f64,
    /// To the top, in seconds.
    pub time: f64,
}

impl Jump {
    /// The shortest that rises at all: Gravity acts before the first move.
    pub const SHORTEST: f64 = 2.0 * STEP;

    /// `None` if the body never comes down, or never goes up.
    pub fn of(body: &CharacterBody) -> Option<Self> {
        let time = body.jump_speed / body.gravity;
        (body.gravity > 0.0 && time > STEP)
            .then(|| Self { height: body.jump_speed * (time - STEP) / 2.0, time })
    }

    /// Sets Gravity and Jump Speed. The height is exact where the time is a whole number of steps.
    pub fn give_to(self, body: &mut CharacterBody) {
        let time = self.time.max(Self::SHORTEST);
        let gravity = (2.0 * self.height / (time * (time - STEP))).clamp(1e-3, 1e9);
        let tidy = |number: f64| (number * 1e6).round() / 1e6;
        (body.gravity, body.jump_speed) = (tidy(gravity), tidy((gravity * time).min(1e9)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feel {
    Plain,
    Tight,
    Weighty,
    Floaty,
    Acrobat,
}

impl Feel {
    pub const ALL: [Self; 5] =
        [Self::Plain, Self::Tight, Self::Weighty, Self::Floaty, Self::Acrobat];

    /// Its name, and what it is like.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("Plain", "Starts and stops at once, with one high jump."),
            Self::Tight => ("Tight", "Quick to start and stop, with a fast fall."),
            Self::Weighty => ("Weighty", "Takes a run-up, skids, and steers less in the air."),
            Self::Floaty => ("Floaty", "A slow, long jump, and a second in the air."),
            Self::Acrobat => ("Acrobat", "Tight, with wall slides, wall jumps and a dash."),
        }
    }

    /// Sets the fields of running, jumping, walls and dashes, in proportion to the body's height.
    pub fn give_to(self, body: &mut CharacterBody) {
        let usual = CharacterBody::default();
        let scale = if body.size.y > 0.0 { body.size.y / usual.size.y } else { 1.0 };
        let scaled = |length: f64| (length * scale).round().min(1e9);
        // Speed, the seconds to reach it and to stop, Air Control, the jump, and Fall Gravity.
        let (speed, start, stop, air_control, (height, time), fall_gravity) = match self {
            Self::Plain => (usual.speed, 0.0, 0.0, 1.0, (120.0, 22.0 * STEP), 1.0),
            Self::Tight | Self::Acrobat => (180.0, 0.08, 0.06, 0.8, (88.0, 20.0 * STEP), 1.5),
            Self::Weighty => (210.0, 0.4, 0.3, 0.5, (104.0, 24.0 * STEP), 1.8),
            Self::Floaty => (140.0, 0.2, 0.25, 0.7, (96.0, 36.0 * STEP), 0.8),
        };
        let rate = |seconds: f64| if seconds > 0.0 { scaled(speed / seconds) } else { 0.0 };
        let if_acrobat = |length: f64| if self == Self::Acrobat { scaled(length) } else { 0.0 };
        *body = CharacterBody {
            speed: scaled(speed),
            acceleration: rate(start),
            deceleration: rate(stop),
            air_control,
            fall_gravity,
            air_jumps: u32::from(self == Self::Floaty),
            corner_correction: if self == Self::Plain { 0.0 } else { scaled(5.0) },
            keeps_momentum: self != Self::Plain,
            wall_slide: if_acrobat(90.0),
            wall_jump: DVec2::new(if_acrobat(220.0), if_acrobat(500.0)),
            wall_jump_time: usual.wall_jump_time,
            dash_speed: if_acrobat(480.0),
            dash_time: usual.dash_time,
            dash_directions: DashDirections::Sideways,
            air_dashes: usual.air_dashes,
            ..body.clone()
        };
        Jump { height: scaled(height), time }.give_to(body);
    }
}
