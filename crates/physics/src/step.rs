//! One step, and each body's turn in it.

use glam::DVec2;

use crate::crowd::{Load, Row};
use crate::drive::work_out_speeds;
use crate::limits::{DOWN, STEP_SECONDS, UP};
use crate::mover::{Ground, Hold, Mover, Tier, Turn};
use crate::nearby::{LEG, Nearby};
use crate::obstacle::SHALLOW;
use crate::order::OrderKey;
use crate::owner::Slot;
use crate::platform::PlatformBuffers;
use crate::report::Report;
use crate::sensing::Visit;
use crate::travel::Travel;
use crate::trip::Trip;
use crate::{Controls, DrivenBy, Event, OwnerId, Rect, Space};

/// Lists that are kept between steps only to save allocating them.
#[derive(Debug, Default)]
struct Buffers {
    near: Nearby,
    order: Vec<(OrderKey, Slot)>,
    /// Bodies whose turn has begun, each waiting for those after it.
    waiting: Vec<Slot>,
    row: Row,
    load: Load,
    platforms: PlatformBuffers,
    visits: Vec<Visit>,
}

/// A clone starts with no buffers.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Option<Box<Buffers>>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Space {
    /// Runs one step, in which `keys` drive every body that is driven by keys.
    pub fn step(&mut self, keys: Controls) {
        self.step_and_follow(keys, |_| {});
    }

    /// Like [`step`](Self::step). `follow` runs once the bodies have moved and before the Areas look, to bring along
    /// the owners that hang on bodies.
    pub fn step_and_follow(&mut self, keys: Controls, follow: impl FnOnce(&mut Self)) {
        let mut buffers = self.scratch.0.take().unwrap_or_default();
        let mut report = std::mem::take(&mut self.report);
        report.clear();

        let lifted = self.settle_bodies(&mut buffers.near);
        self.begin_step(keys);
        self.move_platforms(&mut buffers.platforms, &mut buffers.near, &mut report.events);
        self.swing_loose_ropes();
        self.take_turns(&mut buffers, &mut report);
        self.end_step(lifted, &mut report);
        self.report = report;
        follow(self);
        self.sense(&mut buffers.visits);
        self.scratch.0 = Some(buffers);
    }

    fn begin_step(&mut self, keys: Controls) {
        for mover in &mut self.movers {
            let body = self.owners[mover.slot as usize].body.as_ref();
            mover.tier = if body.is_some_and(|build| build.settings.driven_by == DrivenBy::Keys) {
                mover.controls = Some(keys);
                Tier::Keys
            } else {
                // A body that keys have just stopped driving mustn't go on with the last of them.
                mover.controls = mover
                    .controls
                    .map(|own| if mover.tier == Tier::Keys { Controls::default() } else { own });
                let walks = mover.velocity.x != 0.0
                    || mover.controls.is_some_and(|own| own.sideways() != 0.0);
                if walks { Tier::Walker } else { Tier::Passive }
            };
            mover.turn = Turn::Waiting;
            mover.started_at = self.places[mover.slot as usize].position;
        }
    }

    fn take_turns(&mut self, buffers: &mut Buffers, report: &mut Report) {
        // Bodies that can't meet each other, carry an Effector or race for a rope may go in any order.
        let is_ordered = self.solid_bodies + self.effector_bodies + self.swings.len() > 0;
        if is_ordered {
            self.put_in_order(&mut buffers.order);
        }
        for index in 0..self.movers.len() {
            let mut next =
                Some(if is_ordered { buffers.order[index].1 } else { self.movers[index].slot });
            while let Some(slot) = next {
                self.take_turn(slot, buffers, report);
                next = buffers.waiting.pop();
            }
        }
    }

    fn take_turn(&mut self, slot: Slot, buffers: &mut Buffers, report: &mut Report) {
        let Some(mover) = self.mover(slot).filter(|mover| mover.turn != Turn::Done) else { return };
        if mover.turn == Turn::Waiting && self.sleeps(mover) {
            return self.sleep_through_turn(slot, report);
        }
        let mut mover = *mover;
        if mover.turn == Turn::Waiting
            && mover.may_hold()
            && self.hold_on(&mut mover, &mut buffers.near, report)
        {
            return;
        }
        let Some(mut trip) = self.trip(slot, &mut buffers.near) else { return };
        trip.look_ahead(&mover);
        if mover.turn == Turn::Waiting {
            trip.get_clear(&mut mover);
            work_out_speeds(&mut trip, &mut mover, report);
            mover.turn = Turn::Ready;
            let waits =
                self.solid_bodies > 0 && trip.wait_for_those_ahead(&mover, &mut buffers.waiting);
            if waits {
                let at = trip.at;
                return self.store(&mover, at);
            }
        }
        let (at, headroom) = (trip.at, trip.headroom_wanted(&mover));
        if at != self.position_of(slot) {
            mover.asleep = false;
            self.put(slot, at);
        }
        self.move_body(&mut mover, headroom, buffers, report);
    }

    /// Whether a ladder or a rope took the body's whole turn.
    fn hold_on(&mut self, mover: &mut Mover, near: &mut Nearby, report: &mut Report) -> bool {
        let Some(mut trip) = self.trip(mover.slot, near) else { return false };
        if !mover.hold.is_on_ladder() {
            trip.get_clear(mover);
        }
        let mut travel = Travel { trip: &mut trip, mover, report };
        let on_ladder = travel.mover.hold.rope().is_none() && travel.climb();
        let swing = if on_ladder { None } else { travel.hang() };
        let (at, holds) = (trip.at, on_ladder || swing.is_some());
        if holds {
            mover.end_turn();
        }
        self.store(mover, at);
        if let Some(swing) = swing {
            self.store_swing(swing);
        }
        holds
    }

    /// Moves a body with its load, and passes on its shoves.
    fn move_body(
        &mut self,
        mover: &mut Mover,
        headroom: f64,
        buffers: &mut Buffers,
        report: &mut Report,
    ) {
        let Buffers { near, row, load, .. } = buffers;
        let (slot, from) = (mover.slot, self.position_of(mover.slot));
        let rests = mover.stood_on != Ground::None && mover.motion().x == 0.0 && headroom == 0.0;
        let mut carries = false;
        if mover.laden && !rests {
            carries = self.find_load(slot, self.riding_bounds(slot), load);
            mover.laden = carries;
            load.aim(|_| UP * headroom);
            self.raise_load(load, near);
        }
        let Some(mut trip) = self.resume_trip(slot, near) else { return };
        if carries && headroom > 0.0 {
            trip.look_again(mover);
        }
        let shoves = Travel { trip: &mut trip, mover, report }.run();
        let at = trip.at;
        mover.end_turn();
        self.store(mover, at);
        if carries {
            load.aim(|_| at - from);
            self.bring_load(load, near);
        }
        if !shoves.bodies.is_empty() {
            self.shove(slot, &shoves, row, near, report);
        }
    }

    /// Finds who touches hazards, and lists who moved.
    fn end_step(&mut self, lifted: Vec<OwnerId>, report: &mut Report) {
        let any_hazards = self.tile_layers.iter().any(|(_, layer)| layer.has_hazards);
        let has_moved = |space: &Self, it: &Mover| it.started_at != space.position_of(it.slot);
        for index in 0..self.movers.len() {
            let mover = &self.movers[index];
            let (body, touches) = (mover.id, any_hazards && self.is_on_hazard(mover.slot));
            if has_moved(self, mover) {
                report.moved.push(body);
            }
            if !std::mem::replace(&mut self.movers[index].on_hazard, touches) && touches {
                report.events.push(Event::TouchedHazard { body });
            }
        }
        report.events.sort_by_key(Event::subject);
        report.moved.extend(lifted.into_iter().filter(|&id| {
            !self.slot(id).and_then(|slot| self.mover(slot)).is_some_and(|it| has_moved(self, it))
        }));
    }

    fn is_on_hazard(&self, slot: Slot) -> bool {
        self.owner(slot).body.as_ref().is_some_and(|build| {
            let hull = build.hull.shifted(self.position_of(slot));
            let mut covered = self.fast_path(slot).into_iter().flatten().chain([hull]);
            covered.any(|part| self.touches_hazard(part, build.settings.mask))
        })
    }
}

impl Mover {
    fn may_hold(&self) -> bool {
        self.hold != Hold::None
            || self.left_rope.is_some()
            || self.controls.is_some_and(|controls| controls.upright() != 0.0)
    }

    fn end_turn(&mut self) {
        (self.turn, self.shoved) = (Turn::Done, false);
        if let Some(controls) = &mut self.controls {
            controls.jump_pressed = false;
        }
    }
}

impl Trip<'_> {
    /// Gathers, in one go, what a step like the last one would need.
    fn look_ahead(&mut self, mover: &Mover) {
        let body = &self.build.settings;
        let speed = mover.velocity + mover.drift + DOWN * (body.gravity * STEP_SECONDS);
        let ahead = (speed * STEP_SECONDS).clamp(DVec2::splat(-LEG), DVec2::splat(LEG));
        let below = if mover.grounded { body.floor_snap_length.min(LEG) } else { 0.0 };
        self.near
            .cover(self.space, Rect::around(&[DVec2::ZERO, ahead, DOWN * below]).shifted(self.at));
    }

    /// The most that its move can lift what stands on it.
    fn headroom_wanted(&mut self, mover: &Mover) -> f64 {
        if !mover.laden {
            return 0.0;
        }
        let motion = mover.motion();
        self.cover(DVec2::new(motion.x.clamp(-LEG, LEG), 0.0));
        let climb = if self.near.has_slopes() {
            libm::tan(self.build.settings.floor_max_angle)
        } else {
            0.0
        };
        let rise = (-motion.y).max(0.0) + motion.x.abs().min(LEG) * climb;
        // Ending the move right under its load would be meeting a ceiling.
        if rise > 0.0 { rise + SHALLOW } else { 0.0 }
    }
}

impl Event {
    fn subject(&self) -> OwnerId {
        match *self {
            Self::Jumped { body }
            | Self::Landed { body, .. }
            | Self::Bounced { body, .. }
            | Self::Crushed { body, .. }
            | Self::TouchedHazard { body } => body,
            Self::Exited { area, .. } | Self::Entered { area, .. } => area,
        }
    }
}
