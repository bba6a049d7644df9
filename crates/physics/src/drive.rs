//! A body's speeds for a step: dashes, keys, jumps, fading Drift, Effectors and gravity, in that order.

use glam::DVec2;

use crate::effectors::ActiveEffectors;
use crate::limits::{MAX_SPEED, STEP_SECONDS, UP, signed_vector};
use crate::mover::{Ground, JumpState, Mover};
use crate::moves::{Grip, LastWall, Walls, steps_in};
use crate::report::Report;
use crate::sweeper::{Footing, Sweeper};
use crate::{Body, Cause, Controls, Event, Facing};

/// On a floor of friction 1, how many times its Speed a body could gain in a second.
const TRACTION: f64 = 10.0;
/// On a floor of friction 1, the rate at which Drift fades, each second.
const FADE_RATE: f64 = 12.0;
/// Slower Drift has faded away.
const MIN_DRIFT: f64 = 1.0;

#[derive(Clone, Copy)]
enum Jump {
    DropThrough,
    FromGround,
    Stroke,
    FromWall(Facing),
    InAir,
}

impl Sweeper<'_> {
    pub fn work_out_speeds(&mut self, mover: &mut Mover, report: &mut Report) {
        let footing = if mover.grounded { self.footing() } else { None };
        let effectors =
            ActiveEffectors::on(self.space, mover.slot, self.at, &mut self.near.budget.spent);
        let moves = &self.config.settings.moves;
        let walls = if moves.has_wall_moves() || moves.has_inertia() {
            self.walls()
        } else {
            Walls::default()
        };
        let dropping_from = mover.dropping_from;
        work_out_speeds(mover, &self.config.settings, self.at, footing, walls, &effectors, report);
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
    walls: Walls,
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
    count_steps(mover, body, footing.is_some(), walls);
    let may_dash = controls.dash_pressed || mover.moves.dash.is_some();
    let dash =
        if may_dash { mover.advance_dash(&body.moves, footing.is_some(), report) } else { None };
    let gravity = mover.gravity(body);

    if dash.is_some() {
        // The Jump Buffer may keep a press until the dash is over.
        mover.steps_since_press =
            if controls.jump_pressed { Some(0) } else { mover.steps_since_press };
    } else {
        if mover.moves.locked_steps > 0 {
            mover.moves.locked_steps -= 1;
        } else {
            if mover.wants_other_speed(body) {
                steer(mover, body, footing.map(|_| friction), walls);
            }
            mover.face(mover.heading());
        }
        match choose_jump(mover, body, controls, footing, effectors) {
            Some(jump) => make_jump(mover, body, feet, jump, report),
            None if controls.jump_pressed => mover.steps_since_press = Some(0),
            None => {}
        }
        cut_jump(mover, body, controls);
    }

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

    mover.moves.is_wall_sliding = false;
    if let Some(velocity) = dash {
        mover.velocity = velocity;
    } else {
        fall(mover, body, gravity, report);
        if body.moves.wall_slide > 0.0
            && footing.is_none()
            && walls.toward(mover.heading()) == Some(Grip::Allowed)
        {
            mover.moves.is_wall_sliding = mover.velocity.y > 0.0;
            mover.velocity.y = mover.velocity.y.min(body.moves.wall_slide);
        }
    }
    mover.velocity = signed_vector(mover.velocity, MAX_SPEED);
    mover.drift = signed_vector(mover.drift, MAX_SPEED);
}

/// What [`work_out_speeds`] comes to for a body that [is coasting](Mover::is_coasting), with no wall or Effector, on a
/// level floor or in the air.
#[inline(always)]
pub(crate) fn work_out_coasting_speeds(mover: &mut Mover, body: &Body, report: &mut Report) {
    mover.stood_on = if mover.grounded { Ground::Level } else { Ground::None };
    count_steps(mover, body, mover.grounded, Walls::default());
    let gravity = mover.gravity(body);
    mover.face(mover.heading());
    cut_jump(mover, body, mover.controls);
    (mover.afloat, mover.moves.is_wall_sliding) = (false, false);
    fall(mover, body, gravity, report);
}

#[inline(always)]
fn fall(mover: &mut Mover, body: &Body, gravity: f64, report: &mut Report) {
    let falling = mover.velocity.y + gravity * STEP_SECONDS;
    let limit = body.terminal_velocity;
    let is_past = if gravity < 0.0 { falling < -limit } else { falling > limit };
    mover.velocity.y = if is_past { limit.copysign(falling) } else { falling };
    report.note(mover.id, Cause::Gravity, DVec2::new(0.0, gravity));
}

impl Mover {
    /// Whether it is at the speed that it wants, with no Drift, and no jump or dash to begin or go on with.
    #[inline(always)]
    pub fn is_coasting(&self, body: &Body) -> bool {
        !(self.controls.jump_pressed | self.controls.dash_pressed | self.wants_other_speed(body))
            & self.steps_since_press.is_none()
            & self.moves.dash.is_none()
            & (self.moves.locked_steps == 0)
            & self.drift.cmpeq(DVec2::ZERO).all()
    }

    #[inline(always)]
    fn wants_other_speed(&self, body: &Body) -> bool {
        self.is_steered & (self.velocity.x != self.controls.sideways() * body.speed)
    }

    #[inline(always)]
    fn gravity(&self, body: &Body) -> f64 {
        body.gravity * if self.velocity.y > 0.0 { body.moves.fall_gravity } else { 1.0 }
    }

    pub fn launch(&mut self, speed: f64, jump_state: JumpState) {
        self.velocity.y = -speed;
        (self.jump_state, self.steps_in_air, self.steps_since_press) = (jump_state, None, None);
        self.moves.last_wall = None;
    }
}

fn make_jump(mover: &mut Mover, body: &Body, feet: DVec2, jump: Jump, report: &mut Report) {
    match jump {
        Jump::DropThrough => {
            (mover.steps_in_air, mover.steps_since_press, mover.stood_on) =
                (None, None, Ground::None);
            mover.dropping_from = Some(feet);
            return;
        }
        Jump::FromGround => mover.launch(body.jump_speed, JumpState::Held),
        Jump::Stroke => mover.launch(body.swim_stroke, JumpState::Free),
        Jump::FromWall(side) => {
            mover.launch(body.moves.wall_jump.y, JumpState::Held);
            mover.velocity.x = 0.0 - side.sign() * body.moves.wall_jump.x;
            mover.moves.locked_steps = steps_in(body.moves.wall_jump_time);
            mover.face(mover.velocity.x);
        }
        Jump::InAir => {
            mover.air_jumps_used += 1;
            mover.launch(body.jump_speed, JumpState::Held);
        }
    }
    report.events.push(Event::Jumped { body: mover.id });
    report
        .events
        .extend(matches!(jump, Jump::FromWall(_)).then_some(Event::WallJumped { body: mover.id }));
}

/// `friction` is the floor's, if it stands on one.
fn steer(mover: &mut Mover, body: &Body, friction: Option<f64>, walls: Walls) {
    let (moves, sideways) = (&body.moves, mover.controls.sideways());
    let (wanted, speed) = (sideways * body.speed, mover.velocity.x);
    // Speed that a wall has taken mustn't have to be lost again before it can leave that wall.
    if moves.has_inertia() && walls.toward(speed).is_some() && speed * wanted <= 0.0 {
        mover.velocity.x = 0.0;
    }
    let own = if sideways == 0.0 { moves.deceleration } else { moves.acceleration };
    let own = if own > 0.0 { own } else { f64::INFINITY };
    let rate = match friction {
        Some(friction) if friction < 1.0 => own.min(TRACTION * friction * body.speed.abs()),
        Some(_) => own,
        None if moves.air_control == 0.0 => 0.0,
        None => own * moves.air_control,
    };
    let (most, change) = (rate * STEP_SECONDS, wanted - mover.velocity.x);
    // The margin keeps the rounding of many small changes from costing one more step.
    let arrives = change.abs() <= most * (1.0 + 1e-9);
    mover.velocity.x = if arrives { wanted } else { mover.velocity.x + most.copysign(change) };
}

/// Ages the Coyote Times and the Jump Buffer by a step.
#[inline(always)]
fn count_steps(mover: &mut Mover, body: &Body, standing: bool, walls: Walls) {
    let aged = |steps: Option<u32>, seconds: f64| {
        steps
            .map(|steps| steps.saturating_add(1))
            .filter(|&steps| f64::from(steps) * STEP_SECONDS <= seconds + 1e-6)
    };
    mover.steps_since_press = aged(mover.steps_since_press, body.jump_buffer);
    if standing {
        (mover.steps_in_air, mover.air_jumps_used) = (Some(0), 0);
        mover.moves.last_wall = None;
        // A dash that leaves the floor has still been spent.
        if mover.moves.dash.is_none_or(|dash| dash.steps_left == 0) {
            mover.moves.dashes_used = 0;
        }
        return;
    }
    mover.steps_in_air = aged(mover.steps_in_air, body.coyote_time);
    if body.moves.wall_jump == DVec2::ZERO {
        mover.moves.last_wall = None;
        return;
    }
    // Between two walls, it jumps from the one that it faces.
    let sides = if mover.facing == Facing::Left {
        [Facing::Left, Facing::Right]
    } else {
        [Facing::Right, Facing::Left]
    };
    let touched = sides.into_iter().find(|side| walls.toward(side.sign()) == Some(Grip::Allowed));
    mover.moves.last_wall = touched.map(|side| LastWall { side, steps_since: 0 }).or_else(|| {
        let last = mover.moves.last_wall?;
        Some(LastWall { steps_since: aged(Some(last.steps_since), body.coyote_time)?, ..last })
    });
}

#[inline]
fn choose_jump(
    mover: &Mover,
    body: &Body,
    controls: Controls,
    footing: Option<Footing>,
    effectors: &ActiveEffectors,
) -> Option<Jump> {
    let from_wall = || mover.moves.last_wall.map(|wall| Jump::FromWall(wall.side));
    if !controls.jump_pressed {
        mover.steps_since_press?;
        footing.map(|_| Jump::FromGround).or_else(from_wall)
    } else if controls.down && footing.is_some_and(|footing| footing.only_one_way) {
        Some(Jump::DropThrough)
    } else if mover.steps_in_air.is_some() {
        Some(Jump::FromGround)
    } else if body.swim_stroke > 0.0 && effectors.is_under_water() {
        Some(Jump::Stroke)
    } else {
        from_wall().or((mover.air_jumps_used < body.air_jumps).then_some(Jump::InAir))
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
