//! One step: new bodies settle, platforms and ropes move, the bodies that are awake take their turns, and Areas look.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use crate::budget::Budget;
use crate::crowd::{PushChain, Riders};
use crate::mover::{MovePriority, Turn};
use crate::nearby::Nearby;
use crate::order::{Order, OrderKey};
use crate::owner::Slot;
use crate::platform::PlatformBuffers;
use crate::report::Report;
use crate::sensing::OverlapChanges;
use crate::{Cause, Controls, DrivenBy, Event, OwnerId, Space};

/// Lists that are kept between steps only to save allocating them.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub near: Nearby,
    order: Order,
    /// Bodies that woke while others took their turns.
    woken: BinaryHeap<Reverse<(OrderKey, Slot)>>,
    /// Bodies whose turn has begun, each waiting for those after it.
    pub waiting: Vec<Slot>,
    pub row: PushChain,
    pub load: Riders,
    platforms: PlatformBuffers,
    /// Bodies that went further than their own size.
    fast: Vec<Slot>,
    overlaps: OverlapChanges,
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
        self.move_everything(keys);
        follow(self);
        self.update_areas();
    }

    /// Has later steps hold still the ropes and all bodies but these, which are sorted. `None` lets all move again.
    pub fn hold_all_but(&mut self, bodies: Option<Vec<OwnerId>>) {
        self.unheld = bodies;
    }

    pub(crate) fn take_buffers(&mut self) -> Box<Buffers> {
        self.scratch.0.take().unwrap_or_default()
    }

    pub(crate) fn keep_buffers(&mut self, buffers: Box<Buffers>) {
        self.scratch.0 = Some(buffers);
    }

    fn move_everything(&mut self, keys: Controls) {
        let mut buffers = self.take_buffers();
        let mut report = std::mem::take(&mut self.report);
        report.clear();
        (buffers.near.budget, buffers.near.sweeps_only) =
            (Budget::default(), self.takes_no_shortcuts);

        let lifted = self.settle_bodies(&mut buffers.near);
        self.begin_step(keys);
        self.move_platforms(&mut buffers.platforms, &mut buffers.near, &mut report.events);
        if self.unheld.is_none() {
            self.swing_loose_ropes();
        }
        self.forget_disturbed_clearances();
        self.take_turns(&mut buffers, &mut report);
        self.end_step(lifted, &mut buffers, &mut report);
        self.report = report;
        self.keep_buffers(buffers);
    }

    fn update_areas(&mut self) {
        let mut buffers = self.take_buffers();
        let budget = &mut buffers.near.budget;
        self.sense(&mut buffers.overlaps, budget);
        if !buffers.fast.is_empty() && !budget.is_spent() {
            self.find_crossings(&buffers.fast, budget);
        }
        self.note_overload(budget);
        self.keep_buffers(buffers);
        if cfg!(debug_assertions) {
            self.check_invariants();
        }
    }

    fn begin_step(&mut self, keys: Controls) {
        self.steps += 1;
        for &slot in &self.awake {
            let (place, owner) = (&self.places[slot as usize], &self.owners[slot as usize]);
            let Some(mover) = place.mover.map(|index| &mut self.movers[index as usize]) else {
                continue;
            };
            mover.started_at = place.position;
            if self.unheld.as_ref().is_some_and(|it| it.binary_search(&mover.id).is_err()) {
                mover.turn = Turn::Done;
                continue;
            }
            mover.turn = Turn::Waiting;
            mover.priority = match owner.body.as_ref().map(|it| it.settings.driven_by) {
                Some(DrivenBy::Keys) => {
                    (mover.controls, mover.is_steered) = (keys, true);
                    MovePriority::Keys
                }
                Some(DrivenBy::OwnKeys) => MovePriority::Keys,
                Some(DrivenBy::Script) | None => {
                    // A body that keys have just stopped driving mustn't go on with the last of them.
                    if mover.priority == MovePriority::Keys {
                        mover.controls = Controls::default();
                    }
                    let walks = mover.velocity.x != 0.0 || mover.controls.sideways() != 0.0;
                    if walks { MovePriority::Walker } else { MovePriority::Passive }
                }
            };
        }
    }

    #[inline(never)]
    fn take_turns(&mut self, buffers: &mut Buffers, report: &mut Report) {
        // Bodies that can't meet each other, act on each other or race for a rope may go in any order.
        if self.solid_bodies + self.bodies_with_fixtures + self.swings.len() == 0 {
            for index in 0..self.awake.len() {
                self.take_turn_after_those_ahead(self.awake[index], buffers, report);
            }
            return;
        }
        self.put_in_order(&mut buffers.order);
        let (mut taken, mut known) = (0, self.awake.len());
        loop {
            let (sorted, woken) = (buffers.order.get(taken), buffers.woken.peek());
            let next = if woken.is_some_and(|woken| sorted.is_none_or(|sorted| woken.0 < sorted)) {
                buffers.woken.pop().map(|Reverse(woken)| woken)
            } else {
                self.preload_turns(&buffers.order, taken);
                taken += 1;
                sorted
            };
            let Some((key, slot)) = next else { break };
            self.order_reached = Some(key);
            self.take_turn_after_those_ahead(slot, buffers, report);
            if self.awake.len() == known {
                continue;
            }
            let woken = self.awake[known..].iter().filter_map(|&slot| self.mover(slot));
            let due = woken.filter(|mover| mover.turn == Turn::Waiting);
            buffers.woken.extend(due.map(|mover| Reverse((mover.order_key(), mover.slot))));
            known = self.awake.len();
        }
        self.order_reached = None;
    }

    #[inline(always)]
    fn take_turn_after_those_ahead(
        &mut self,
        slot: Slot,
        buffers: &mut Buffers,
        report: &mut Report,
    ) {
        let mut next = Some(slot);
        while let Some(slot) = next {
            if buffers.near.budget.is_spent() {
                return buffers.waiting.clear();
            }
            self.take_turn(slot, buffers, report);
            buffers.near.budget.charge(slot);
            next = buffers.waiting.pop();
        }
    }

    /// Lists who moved, finds who touches hazards, and puts to sleep what is at rest.
    fn end_step(&mut self, lifted: Vec<OwnerId>, buffers: &mut Buffers, report: &mut Report) {
        let Buffers { near, fast, .. } = buffers;
        let any_hazards = self.broad_phase.tiles.has(|tiles| tiles.has_hazards);
        let any_areas = self.broad_phase.areas.has(|area| !area.noticed.is_empty());
        self.note_watched_sleeper(report);
        fast.clear();
        let may_sleep = self.unheld.is_none();
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&slot| {
            let is_whole = !near.budget.is_spent();
            let on_hazard =
                is_whole.then(|| any_hazards && self.is_on_hazard(slot, &mut near.budget));
            let position = self.position_of(slot);
            let Some(mover) = self.mover_mut(slot) else { return false };
            if let Some(touches) = on_hazard
                && !std::mem::replace(&mut mover.on_hazard, touches)
                && touches
            {
                report.events.push(Event::TouchedHazard { body: mover.id });
            }
            if mover.started_at != position {
                report.moved.push(mover.id);
                mover.steps_at_rest = 0;
                fast.extend((any_areas && self.fast_path(slot).is_some()).then_some(slot));
            } else if is_whole && may_sleep && mover.is_idle() {
                return !self.rest(slot, near);
            } else {
                mover.steps_at_rest = 0;
            }
            true
        });
        self.awake = awake;
        if report.events.len() > 1 {
            report.events.sort_by_key(Event::subject);
        }
        report.moved.extend(lifted.into_iter().filter(|&id| {
            let mover = self.slot(id).and_then(|slot| self.mover(slot));
            mover.is_none_or(|it| it.started_at == self.position_of(it.slot))
        }));
    }

    /// Gravity acts on a body that sleeps too.
    fn note_watched_sleeper(&self, report: &mut Report) {
        if let Some(mover) = report.watched.and_then(|id| self.mover(self.slot(id)?))
            && let Some(config) = self.owner(mover.slot).body.as_ref().filter(|_| mover.asleep)
        {
            report.note(mover.id, Cause::Gravity, DVec2::new(0.0, config.settings.gravity));
        }
    }

    fn is_on_hazard(&self, slot: Slot, budget: &mut Budget) -> bool {
        let is_hurt = self.owner(slot).body.as_ref().is_some_and(|config| {
            let hull = config.hull.shifted(self.position_of(slot));
            let mut covered = self.fast_path(slot).into_iter().flatten().chain([hull]);
            covered.any(|part| self.touches_hazard(slot, part, &mut budget.spent))
        });
        budget.charge(slot);
        is_hurt
    }
}

impl Event {
    fn subject(&self) -> OwnerId {
        match *self {
            Self::Jumped { body }
            | Self::WallJumped { body }
            | Self::Dashed { body }
            | Self::Landed { body, .. }
            | Self::Bounced { body, .. }
            | Self::Crushed { body, .. }
            | Self::TouchedHazard { body } => body,
            Self::Exited { area, .. } | Self::Entered { area, .. } => area,
        }
    }
}
