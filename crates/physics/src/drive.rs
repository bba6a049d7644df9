//! A body's speeds for a step: keys, jumps, fading Drift, Effectors and gravity, in that order.

use glam::DVec2;

use crate::effectors::ActiveEffectors;
use crate::limits::{MAX_SPEED, STEP_SECONDS, UP, signed_vector};
use crate::mover::{Ground, JumpState, Mover};
use crate::report::Report;
use crate::sweeper::{Footing, Sweeper};
use crate::{Body, Cause, Controls, Event};

/// On a floor of friction 1, how many times its Speed a body could gain in a second.
const TRACTION: f64 = 10.0;
/// On a floor of friction 1, the rate at which Drift fades, each second.
const FADE_RATE: f64 = 12.0;
/// Slower Drift has faded away.
const MIN_DRIFT: f64 = 1.0;

enum Jump {
    DropThrough,
    FromGround,
    Stroke,
    InAir,
}

impl Sweeper<'_> {
    pub fn work_out_speeds(&mut self, mover: &mut Mover, report: &mut Report) {
        let footing = if mover.grounded { self.footing() } else { None };
        let mut effectors = ActiveEffectors::default();
        self.near.budget.spent +=
            effectors.find(self.space, mover.slot, self.hull(), self.config.settings.layer);
        let dropping_from = mover.dropping_from;
        work_out_speeds(mover, &self.config.settings, self.at, footing, &effectors, report);
        if mover.dropping_from != dropping_from {
            self.look_again(mover);
        }
    }
}

#[inline(always)]
pub(crate) fn work_out_speeds(
    mover: &mut Mover,
    body: &Body,
    feet: DVec2,
    footing: Option<Footing>,
    effectors: &ActiveEffectors,
    report: &mut Report,
) {
    let (id, friction) = (mover.id, footing.map_or(1.0, |footing| footing.friction));
    mover.stood_on = match footing {
        None => Ground::None,
        Some(footing) if footing.normal == UP => Ground::Level,
        Some(_) => Ground::Slope,
    };

    let controls = mover.controls;
    if mover.is_steered {
        steer(mover, body, controls, friction);
    }
    mover.face(mover.heading());

    count_steps(mover, body, footing.is_some());
    match choose_jump(mover, body, controls, footing, effectors) {
        Some(Jump::DropThrough) => {
            (mover.steps_in_air, mover.steps_since_press, mover.stood_on) =
                (None, None, Ground::None);
            mover.dropping_from = Some(feet);
        }
        Some(jump) => {
            mover.air_jumps_used += u32::from(matches!(jump, Jump::InAir));
            let (speed, jump_state) = if matches!(jump, Jump::Stroke) {
                (body.swim_stroke, JumpState::Free)
            } else {
                (body.jump_speed, JumpState::Held)
            };
            mover.launch(speed, jump_state);
            report.events.push(Event::Jumped { body: id });
        }
        None if controls.jump_pressed => mover.steps_since_press = Some(0),
        None => {}
    }
    cut_jump(mover, body, controls);

    if (footing.is_some() || mover.on_ceiling)
        && !mover.shoved
        && mover.drift != DVec2::ZERO
        && !effectors.has_belt()
    {
        let faded = mover.drift * libm::exp(-FADE_RATE * friction * STEP_SECONDS);
        let faded = if faded.length() < MIN_DRIFT { DVec2::ZERO } else { faded };
        report.note(id, Cause::Friction, (faded - mover.drift) / STEP_SECONDS);
        mover.drift = faded;
    }

    mover.afloat = false;
    if !effectors.is_empty() {
        effectors.act(mover, body, report);
        mover.steps_at_rest = 0;
    }

    let falling = mover.velocity.y + body.gravity * STEP_SECONDS;
    mover.velocity.y = if body.gravity < 0.0 {
        falling.max(-body.terminal_velocity)
    } else {
        falling.min(body.terminal_velocity)
    };
    report.note(id, Cause::Gravity, DVec2::new(0.0, body.gravity));

    mover.velocity = signed_vector(mover.velocity, MAX_SPEED);
    mover.drift = signed_vector(mover.drift, MAX_SPEED);
}

impl Mover {
    pub fn launch(&mut self, speed: f64, jump_state: JumpState) {
        self.velocity.y = -speed;
        (self.jump_state, self.steps_in_air, self.steps_since_press) = (jump_state, None, None);
    }
}

#[inline]
fn steer(mover: &mut Mover, body: &Body, controls: Controls, friction: f64) {
    let wanted = controls.sideways() * body.speed;
    let most = TRACTION * friction * body.speed.abs() * STEP_SECONDS;
    let change = wanted - mover.velocity.x;
    // The margin keeps the rounding of many small changes from costing one more step.
    let arrives = friction >= 1.0 || change.abs() <= most * (1.0 + 1e-9);
    mover.velocity.x = if arrives { wanted } else { mover.velocity.x + most.copysign(change) };
}

/// Ages the Coyote Time and the Jump Buffer by a step.
#[inline]
fn count_steps(mover: &mut Mover, body: &Body, standing: bool) {
    let aged = |steps: Option<u32>, seconds: f64| {
        steps
            .map(|steps| steps.saturating_add(1))
            .filter(|&steps| f64::from(steps) * STEP_SECONDS <= seconds + 1e-6)
    };
    mover.steps_since_press = aged(mover.steps_since_press, body.jump_buffer);
    mover.steps_in_air =
        if standing { Some(0) } else { aged(mover.steps_in_air, body.coyote_time) };
    if standing {
        mover.air_jumps_used = 0;
    }
}

#[inline]
fn choose_jump(
    mover: &Mover,
    body: &Body,
    controls: Controls,
    footing: Option<Footing>,
    effectors: &ActiveEffectors,
) -> Option<Jump> {
    if !controls.jump_pressed {
        (footing.is_some() && mover.steps_since_press.is_some()).then_some(Jump::FromGround)
    } else if controls.down && footing.is_some_and(|footing| footing.only_one_way) {
        Some(Jump::DropThrough)
    } else if mover.steps_in_air.is_some() {
        Some(Jump::FromGround)
    } else if body.swim_stroke > 0.0 && effectors.is_under_water() {
        Some(Jump::Stroke)
    } else {
        (mover.air_jumps_used < body.air_jumps).then_some(Jump::InAir)
    }
}

#[inline]
fn cut_jump(mover: &mut Mover, body: &Body, controls: Controls) {
    if mover.velocity.y >= 0.0 {
        mover.jump_state = JumpState::None;
    } else if mover.jump_state == JumpState::Held && !controls.jump_held {
        mover.velocity.y *= body.jump_cut;
        mover.jump_state = JumpState::Free;
    }
}
