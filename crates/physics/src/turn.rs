//! One body's turn: getting clear, working out its speeds, waiting for those ahead, and moving with its riders.

use glam::DVec2;

use crate::body_move::BodyMove;
use crate::clearance::Shortcut;
use crate::limits::{DOWN, STEP_SECONDS, UP};
use crate::mover::{Ground, Hold, Mover, Turn};
use crate::nearby::{LEG, Nearby};
use crate::obstacle::SHALLOW;
use crate::owner::Slot;
use crate::report::Report;
use crate::step::Buffers;
use crate::sweeper::Sweeper;
use crate::{Body, Rect, Space};

impl Space {
    /// Takes a body's turn, or the first half of it if the body must wait for others. Those are then in `waiting`.
    #[inline(always)]
    pub(crate) fn take_turn(&mut self, slot: Slot, buffers: &mut Buffers, report: &mut Report) {
        let foreseen = match self.take_shortcut(slot, &mut buffers.near, report) {
            Shortcut::WholeTurn => return,
            Shortcut::SpeedsOnly(region) => Some(region),
            Shortcut::NotTaken if self.stay_on_carrier(slot, &mut buffers.near, report) => return,
            Shortcut::NotTaken => None,
        };
        self.take_swept_turn(slot, foreseen, buffers, report);
    }

    /// `foreseen` is where to gather, for a body whose speeds the shortcut has just worked out.
    #[inline(never)]
    fn take_swept_turn(
        &mut self,
        slot: Slot,
        foreseen: Option<Rect>,
        buffers: &mut Buffers,
        report: &mut Report,
    ) {
        let Some(&(mut mover)) = self.mover(slot).filter(|it| it.asleep || it.turn != Turn::Done)
        else {
            return;
        };
        if mover.asleep {
            return self.pass_over_sleepers(slot, &mut buffers.near);
        }
        let is_new = mover.turn == Turn::Waiting;
        if is_new && mover.may_hold() && self.hold_on(&mut mover, &mut buffers.near, report) {
            return;
        }
        let Some(mut sweeper) = self.sweeper(slot, &mut buffers.near) else { return };
        let ahead = |sweeper: &Sweeper, mover: &Mover| {
            mover.look_ahead(&sweeper.config.settings).shifted(sweeper.at)
        };
        // Beginning to drop through a floor leaves nothing gathered, with the shortcut as without.
        if foreseen.is_none() || mover.dropping_from.is_none() {
            sweeper.near.cover(self, foreseen.unwrap_or_else(|| ahead(&sweeper, &mover)));
        }
        if is_new {
            if sweeper.get_clear(&mut mover) {
                let at = sweeper.at;
                self.store(&mover, at);
                self.finish_getting_clear(slot, &mut buffers.near);
                let Some(again) = self.sweeper(slot, &mut buffers.near) else { return };
                sweeper = again;
                sweeper.near.cover(self, ahead(&sweeper, &mover));
            }
            sweeper.work_out_speeds(&mut mover, report);
            mover.turn = Turn::Ready;
        }
        let may_wait = self.solid_bodies > 0 && (is_new || foreseen.is_some());
        if may_wait && sweeper.wait_for_those_ahead(&mover, &mut buffers.waiting) {
            let at = sweeper.at;
            return self.store(&mover, at);
        }
        let headroom = sweeper.headroom_wanted(&mover);
        self.move_body(&mut mover, headroom, buffers, report);
        if !buffers.near.sweeps_only {
            self.renew_clearance(slot, &mut buffers.near);
        }
    }

    /// For a sleeper that another body waits for. Awake, it would take its turn now, after those under it.
    fn pass_over_sleepers(&mut self, top: Slot, near: &mut Nearby) {
        let (mut next, step) = (Some(top), self.steps);
        while let Some(mover) = next.and_then(|slot| self.mover(slot))
            && self.turn_of(mover) == Turn::Waiting
        {
            let slot = mover.slot;
            next = mover.carrier;
            self.mover_mut(slot).into_iter().for_each(|mover| mover.awaited_on = step);
            near.budget.spent += 1;
        }
    }

    /// Whether a ladder or a rope took the body's whole turn.
    fn hold_on(&mut self, mover: &mut Mover, near: &mut Nearby, report: &mut Report) -> bool {
        let Some(mut sweeper) = self.sweeper(mover.slot, near) else { return false };
        if mover.starts_dash(&sweeper.config.settings.moves, mover.grounded)
            && !sweeper.is_inside_something()
        {
            mover.hold = Hold::None;
            mover.carrier.take_if(|_| !mover.grounded);
            return false;
        }
        let was_inside = !mover.hold.is_on_ladder() && sweeper.get_clear(mover);
        let mut body_move = BodyMove { sweeper: &mut sweeper, mover, report };
        let on_ladder = body_move.mover.hold.rope().is_none() && body_move.climb();
        let swing = if on_ladder { None } else { body_move.hang() };
        let (at, holds) = (sweeper.at, on_ladder || swing.is_some());
        if holds {
            mover.end_turn();
        }
        self.store(mover, at);
        if was_inside {
            self.finish_getting_clear(mover.slot, near);
        }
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
        let rests = mover.stood_on != Ground::None && mover.motion().x == 0.0;
        // A load that needs no lifting is looked for only once the body has got anywhere.
        let lifts = headroom > 0.0;
        if lifts {
            mover.has_riders = self.find_load(slot, self.solid_bounds(slot), load, near);
            load.aim(|_| UP * headroom);
            self.raise_load(load, near);
        }
        let Some(mut sweeper) = self.resume_sweeper(slot, near) else { return };
        if lifts && mover.has_riders {
            sweeper.look_again(mover);
        }
        let shoves = BodyMove { sweeper: &mut sweeper, mover, report }.run();
        // Platforms pass through a pinned body, and the next ones move before its next turn.
        if mover.pinned.is_some() && !sweeper.is_inside_something() {
            mover.pinned = None;
        }
        let at = sweeper.at;
        let slides = !(lifts || rests || at == from);
        if slides && mover.has_riders {
            mover.has_riders = self.find_load(slot, self.solid_bounds(slot), load, near);
        }
        mover.end_turn();
        self.store(mover, at);
        if (lifts || slides) && mover.has_riders {
            load.aim(|_| at - from);
            self.bring_load(load, near);
        }
        if !shoves.bodies.is_empty() {
            self.shove(slot, &shoves, row, near, report);
        }
    }
}

impl Mover {
    #[inline]
    pub fn may_hold(&self) -> bool {
        (self.hold != Hold::None
            || self.left_rope.is_some()
            || self.controls.up != self.controls.down)
            && self.moves.dash.is_none()
    }

    /// Whether nothing pins it or may hold it, and it isn't dropping through a floor.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.pinned.is_none() && self.dropping_from.is_none() && !self.may_hold()
    }

    /// Ends a turn that met nothing, or only a level floor of this carrier's.
    #[inline(always)]
    pub fn end_free_move(&mut self, carrier: Option<Slot>) {
        self.end_vertical_move(carrier.map(|_| UP), DOWN);
        (self.grounded, self.carrier) = (carrier.is_some(), carrier);
        (self.pushing, self.met_wall) = (false, false);
        self.end_turn();
    }

    #[inline]
    pub fn end_turn(&mut self) {
        (self.turn, self.shoved) = (Turn::Done, false);
        (self.controls.jump_pressed, self.controls.dash_pressed) = (false, false);
        if self.moves.carried != DVec2::ZERO {
            self.keep_momentum();
        }
    }

    /// If it has left the platform that carried it on this step, it goes on at that speed.
    #[cold]
    fn keep_momentum(&mut self) {
        let carried = std::mem::take(&mut self.moves.carried);
        if !self.grounded && self.hold == Hold::None {
            self.drift.x += carried.x;
            if self.dropping_from.is_none() {
                self.velocity.y += carried.y.min(0.0);
            }
        }
    }

    /// Where its feet would go and look on a step like the last one, relative to where they are.
    #[inline(always)]
    pub fn look_ahead(&self, body: &Body) -> Rect {
        let speed = self.velocity + self.drift + DOWN * (body.gravity * STEP_SECONDS);
        let ahead = (speed * STEP_SECONDS).clamp(DVec2::splat(-LEG), DVec2::splat(LEG));
        let below = if self.grounded { body.floor_snap_length.min(LEG) } else { 0.0 };
        Rect { min: ahead.min(DVec2::ZERO), max: ahead.max(DVec2::new(0.0, below)) }
    }
}

impl Sweeper<'_> {
    /// The most that its move can lift what stands on it.
    fn headroom_wanted(&mut self, mover: &Mover) -> f64 {
        if !mover.has_riders {
            return 0.0;
        }
        let motion = mover.motion();
        self.cover(DVec2::new(motion.x.clamp(-LEG, LEG), 0.0));
        let climb = if self.near.has_slopes() {
            libm::tan(self.config.settings.floor_max_angle)
        } else {
            0.0
        };
        let rise = (-motion.y).max(0.0) + motion.x.abs().min(LEG) * climb;
        // Ending the move right under its load would be meeting a ceiling.
        if rise > 0.0 { rise + SHALLOW } else { 0.0 }
    }
}
