//! A body's own move on a step, and what the things that it meets do to its speeds.

use glam::DVec2;
use smallvec::SmallVec;

use crate::Event;
use crate::limits::{DOWN, MAX_SPEED, STEP_SECONDS, TOLERANCE, UP, signed_vector};
use crate::mover::{Ground, JumpState, Mover, Turn};
use crate::nearby::Hit;
use crate::owner::Slot;
use crate::report::Report;
use crate::sweeper::{Sweeper, Wall};

/// A slower rebound is none.
const MIN_REBOUND: f64 = 40.0;
/// A body that has dropped this far is through the surface that it stood on.
const DROP_DEPTH: f64 = 1.0;

/// The Pushable bodies that a walker met, and which way it was going.
#[derive(Default)]
pub(crate) struct Shoves {
    pub bodies: SmallVec<[Slot; 4]>,
    pub velocity: f64,
}

impl Mover {
    /// Whether a move keeps to the floor that the body stands on.
    #[inline]
    pub fn follows_floor(&self, motion: DVec2) -> bool {
        self.stood_on != Ground::None && motion.y >= 0.0 && self.dropping_from.is_none()
    }

    /// Ends a move up or down: in the air, or `against` a face with that normal. It leaves the body on no floor.
    #[inline]
    pub fn end_vertical_move(&mut self, against: Option<DVec2>, direction: DVec2) {
        self.leave_floor();
        self.on_ceiling = against.is_some() && direction == UP;
        if let Some(normal) = against {
            self.velocity.y = 0.0;
            if normal == -direction && self.drift.dot(direction) > 0.0 {
                self.drift.y = 0.0;
            }
        }
    }

    /// Whether nothing but gravity would move it on this step.
    pub fn is_standing_still(&self) -> bool {
        self.velocity.x == 0.0 && self.velocity.y >= 0.0 && self.drift == DVec2::ZERO
    }

    /// How far it means to go on this step.
    pub fn motion(&self) -> DVec2 {
        // On a slope the ground gives the rise, so a tilted belt doesn't throw its load.
        let follows_slope = self.velocity.y >= 0.0 && self.stood_on == Ground::Slope;
        let drift = if follows_slope { self.drift.with_y(0.0) } else { self.drift };
        (self.velocity + drift) * STEP_SECONDS
    }
}

pub(crate) struct BodyMove<'a, 'b> {
    pub sweeper: &'a mut Sweeper<'b>,
    pub mover: &'a mut Mover,
    pub report: &'a mut Report,
}

impl BodyMove<'_, '_> {
    /// Moves x first, then y.
    pub fn run(mut self) -> Shoves {
        let motion = self.mover.motion();
        let floored = self.mover.follows_floor(motion);
        let shoves = if (!self.sweeper.near.sweeps_only
            && self.sweeper.move_without_sweep(motion, floored))
            || (floored && self.stays_put())
        {
            (self.mover.pushing, self.mover.met_wall) = (false, false);
            self.arrive(floored.then_some(UP), DOWN);
            Shoves::default()
        } else {
            self.sweep(motion, floored)
        };

        let mover = self.mover;
        let through = |from: DVec2| {
            mover.grounded || motion.y < 0.0 || self.sweeper.at.y > from.y + DROP_DEPTH
        };
        mover.dropping_from = mover.dropping_from.filter(|&from| !through(from));
        mover.velocity = signed_vector(mover.velocity, MAX_SPEED);
        mover.drift = signed_vector(mover.drift, MAX_SPEED);
        shoves
    }

    /// A body at rest keeps its place to the bit, however its floor's height has been rounded since it came to rest.
    fn stays_put(&mut self) -> bool {
        self.mover.is_standing_still()
            && self.sweeper.at == self.mover.started_at
            && self.sweeper.footing().is_some_and(|it| self.sweeper.config.is_floor(it.normal))
    }

    fn sweep(&mut self, motion: DVec2, floored: bool) -> Shoves {
        let wall = self.sweeper.walk(motion.x, floored);
        self.mover.met_wall = wall.is_some();
        let shoves =
            wall.map(|wall| self.meet_wall(&wall.hit, motion.x.signum())).unwrap_or_default();
        self.mover.pushing = !shoves.bodies.is_empty();

        self.move_vertically(motion.y, floored);
        if let Some(Wall { rest, .. }) =
            wall.filter(|_| !floored && self.mover.grounded && !self.mover.pushing)
            && self.sweeper.step_up(motion.x.signum(), rest)
        {
            self.stand();
            self.mover.met_wall = false;
        }
        shoves
    }

    fn meet_wall(&mut self, hit: &Hit, sign: f64) -> Shoves {
        let space = self.sweeper.space;
        let mut shoves = Shoves { velocity: self.mover.velocity.x, ..Shoves::default() };
        let (mut bounce, mut gives_way) = (0.0_f64, None::<f64>);
        for (obstacle, _) in self.sweeper.near.contacts(self.sweeper.at, hit.heading, 0.0) {
            let source = obstacle.surface.source;
            if source.is_tile() || Some(source.slot()) != self.mover.carrier {
                bounce = bounce.max(obstacle.surface.material.bounce);
            }
            let other = source.body().and_then(|slot| space.mover(slot));
            let speed = other.filter(|other| other.turn == Turn::Done).map_or(0.0, |other| {
                ((space.position_of(other.slot).x - other.started_at.x) * sign / STEP_SECONDS)
                    .max(0.0)
            });
            gives_way = Some(gives_way.map_or(speed, |least| least.min(speed)));
            let pushable = |slot: &Slot| {
                space.owner(*slot).body.is_some_and(|config| config.settings.pushable)
            };
            shoves.bodies.extend(
                source.body().filter(|slot| shoves.velocity * sign > 0.0 && pushable(slot)),
            );
        }
        if !self.bounce_off(hit.normal, bounce) {
            // Behind a body that is going the same way, it only slows to that one's speed.
            let limit = gives_way.unwrap_or(0.0);
            if self.mover.drift.x * sign > limit {
                self.mover.drift.x = if limit > 0.0 { limit * sign } else { 0.0 };
            }
        }
        shoves
    }

    fn move_vertically(&mut self, dy: f64, floored: bool) {
        if dy < 0.0 && self.sweeper.config.settings.moves.corner_correction > 0.0 {
            self.sweeper.round_corner(-dy);
        }
        let speed = self.mover.velocity + self.mover.drift;
        let snap_length = self.sweeper.config.settings.floor_snap_length;
        let snapped =
            if floored && dy <= snap_length { self.sweeper.snap(snap_length) } else { None };
        let rebounds = |hit: &Hit| {
            !floored && -speed.dot(hit.normal) * hit.surface.material.bounce >= MIN_REBOUND
        };
        let hit = snapped.or_else(|| self.sweeper.fall(dy, rebounds));

        let direction = if dy < 0.0 { UP } else { DOWN };
        let stop = hit.filter(|hit| {
            floored || {
                let met = self.sweeper.near.contacts(self.sweeper.at, direction, 0.0);
                let bounces = met.map(|(it, _)| it.surface.material.bounce);
                let bounce = bounces.fold(hit.surface.material.bounce, f64::max);
                !self.bounce_off(hit.normal, bounce)
            }
        });
        self.arrive(stop.map(|hit| hit.normal), direction);
    }

    /// Ends a move up or down, standing if it ended on a floor.
    #[inline]
    fn arrive(&mut self, against: Option<DVec2>, direction: DVec2) {
        let (stood, carrier) = (self.mover.stood_on != Ground::None, self.mover.carrier);
        let speed = self.mover.velocity + self.mover.drift;
        self.mover.end_vertical_move(against, direction);
        if against.is_none() || direction == UP {
            return;
        }
        // A body that keeps still isn't taken over by whatever slides under it.
        let is_still = stood && speed.x == 0.0;
        self.stand_favouring(|other| is_still && other == carrier);
        if !stood {
            self.report.events.push(Event::Landed { body: self.mover.id, speed: speed.y });
        }
    }

    pub fn stand(&mut self) {
        self.stand_favouring(|_| false);
    }

    fn stand_favouring(&mut self, favoured: impl Fn(Option<Slot>) -> bool) {
        self.mover.grounded = true;
        self.mover.carrier = self.sweeper.carrier(favoured);
    }

    /// Whether the rebound was fast enough to be one.
    fn bounce_off(&mut self, normal: DVec2, bounce: f64) -> bool {
        let mover = &mut *self.mover;
        let speed = mover.velocity + mover.drift;
        let arriving = -speed.dot(normal);
        let rebound = arriving * bounce;
        if rebound < MIN_REBOUND {
            return false;
        }
        let leaving = (speed + normal * arriving) + normal * rebound;
        if normal.x.abs() > TOLERANCE {
            (mover.velocity.x, mover.drift.x) = (0.0, leaving.x);
        }
        if normal.y.abs() > TOLERANCE {
            (mover.velocity.y, mover.drift.y) = (leaving.y, 0.0);
            mover.jump_state = JumpState::None;
        }
        mover.moves.dash = None;
        mover.met_wall &= normal.x.abs() <= TOLERANCE;
        self.report.events.push(Event::Bounced { body: self.mover.id, speed: rebound });
        true
    }
}
