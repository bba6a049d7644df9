//! Skipping the turns of bodies at rest, which most crates are.
//!
//! Sleep changes no result. A body falls asleep only when its turn is sure to change nothing: it is idle, outside every
//! Effector, inside nothing, and has a floor on a carrier that is fixed or asleep. It wakes before any of that can change:
//! when it is given a speed or moved, when something that acts on it is edited or moved nearby, or when its carrier wakes.
//! One that wakes in the middle of a step takes its turn if the order hasn't yet passed it.

use glam::DVec2;
use smallvec::SmallVec;

use crate::broad_phase::ProxyKind;
use crate::effectors::BELT_REACH;
use crate::mover::{MovePriority, Mover, Turn};
use crate::moves::MoveState;
use crate::nearby::Nearby;
use crate::owner::Slot;
use crate::{Controls, Rect, Space};

/// Falling asleep costs more than a turn does, so a body that is often disturbed had better stay awake.
const STEPS_BEFORE_SLEEP: u8 = 4;

/// A move up to this long disturbs its whole way, which takes one query instead of two.
const SHORT_MOVE: f64 = 16.0;

impl Mover {
    /// Whether it stands, with no speed and no control that would give it any.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.velocity == DVec2::ZERO
            && self.drift == DVec2::ZERO
            && self.grounded
            && !self.shoved
            && !self.met_wall
            && self.moves == MoveState::default()
            && Controls { jump_held: false, ..self.controls } == Controls::default()
    }
}

impl Space {
    /// How far a body has got in this step, or would have if it were awake.
    pub(crate) fn turn_of(&self, mover: &Mover) -> Turn {
        if !mover.asleep {
            return mover.turn;
        }
        let is_past = |reached| mover.awaited_on == self.steps || mover.order_key() < reached;
        if self.order_reached.is_some_and(is_past) { Turn::Done } else { Turn::Waiting }
    }

    /// Counts a step on which an awake body was idle and didn't move. Returns whether it has now fallen asleep.
    pub(crate) fn rest(&mut self, slot: Slot, near: &mut Nearby) -> bool {
        let Some(mover) = self.mover_mut(slot) else { return false };
        mover.steps_at_rest = mover.steps_at_rest.saturating_add(1);
        if mover.steps_at_rest < STEPS_BEFORE_SLEEP
            || near.sweeps_only
            || !self.can_sleep(slot, near)
        {
            return false;
        }
        let (filter, bounds) = (self.owner(slot).filter, self.solid_bounds(slot));
        self.broad_phase.sleepers.add(filter, slot, bounds);
        self.forget_clearance(slot);
        let position = self.position_of(slot);
        if let Some(mover) = self.mover_mut(slot) {
            mover.asleep = true;
            mover.rank_at(position);
        }
        true
    }

    fn can_sleep(&self, slot: Slot, near: &mut Nearby) -> bool {
        let Some(mover) = self.mover(slot) else { return false };
        let carrier = mover.carrier.and_then(|carrier| self.mover(carrier));
        let is_calm = mover.priority == MovePriority::Passive
            && mover.pinned.is_none()
            && mover.left_rope.is_none()
            && carrier.is_none_or(|carrier| carrier.asleep);
        is_calm
            && self.sweeper(slot, near).is_some_and(|mut sweeper| {
                !sweeper.is_inside_something()
                    && sweeper.config.settings.gravity >= 0.0
                    && !self.is_in_effector(slot, &mut sweeper.near.budget.spent)
                    && sweeper.has_floor_on(mover.carrier)
            })
    }

    /// Wakes a body, and all that rides on it.
    #[inline]
    pub(crate) fn wake(&mut self, slot: Slot) {
        if self.mover(slot).is_some_and(|mover| mover.asleep) {
            self.wake_stack(slot);
        }
    }

    fn wake_stack(&mut self, foot: Slot) {
        let mut unwoken: SmallVec<[Slot; 8]> = SmallVec::from_slice(&[foot]);
        while let Some(slot) = unwoken.pop() {
            let Some(&mover) = self.mover(slot).filter(|mover| mover.asleep) else { continue };
            let turn = self.turn_of(&mover);
            if let Some(stored) = self.mover_mut(slot) {
                *stored = Mover { asleep: false, steps_at_rest: 0, turn, ..mover };
            }
            let filter = self.owner(slot).filter;
            self.broad_phase.sleepers.remove(&filter, slot);
            self.awake.push(slot);
            if mover.has_riders {
                let known = unwoken.len();
                let (owner, reach) = (self.owner(slot), self.solid_bounds(slot).grown(BELT_REACH));
                self.broad_phase.sleepers.visit(
                    reach,
                    |body| owner.stops(body),
                    |other| {
                        if self.mover(other).is_some_and(|it| it.carrier == Some(slot)) {
                            unwoken.push(other);
                        }
                    },
                );
                unwoken[known..].sort_unstable();
            }
        }
    }

    /// For an owner that has gone from one place to another.
    #[inline]
    pub(crate) fn disturb_along(&mut self, slot: Slot, from: DVec2, to: DVec2) {
        if (to - from).abs().max_element() <= SHORT_MOVE {
            self.disturb(slot, Rect::spanning(from, to));
        } else {
            [from, to].into_iter().for_each(|end| self.disturb(slot, Rect::spanning(end, end)));
        }
    }

    /// Wakes the bodies that an owner would touch or hold at any of `positions`, and has bodies there look round afresh.
    pub(crate) fn disturb(&mut self, slot: Slot, positions: Rect) {
        let (owner, mut touched) = (&*self.owners[slot as usize], SmallVec::<[Slot; 8]>::new());
        for proxy in &owner.proxies {
            let reach = proxy.bounds.plus(positions).grown(2.0 * BELT_REACH);
            if !matches!(proxy.kind, ProxyKind::Body | ProxyKind::Area) {
                self.disturbed.add(reach);
            }
            self.broad_phase.sleepers.visit(
                reach,
                |body| owner.acts_on(proxy.kind, body),
                |body| touched.push(body),
            );
        }
        if touched.is_empty() {
            return;
        }
        // The broad phase's order differs between platforms, and that of `awake` decides where a step is cut short.
        touched.sort_unstable();
        touched.into_iter().for_each(|body| self.wake(body));
    }
}
