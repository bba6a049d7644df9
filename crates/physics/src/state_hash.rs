//! Hashing what a step can change.
//!
//! Every struct is taken apart field by field, so a new field doesn't compile until it is hashed or its reason for being
//! left out is given here. Slots depend on the order of edits, so they are hashed as their owners' ids.

use std::hash::Hasher;

use glam::{DAffine2, DVec2};

use crate::mover::{Hold, MovePriority, Mover};
use crate::moves::MoveState;
use crate::owner::Slot;
use crate::rope::Swing;
use crate::space::Place;
use crate::{Controls, Space};

impl Space {
    /// Feeds `hasher` every owner's place, every body's and rope's motion and what every Area holds.
    ///
    /// It only calls [`Hasher::write`], with the same bytes on every platform and pointer width. Settings and tiles are
    /// left out: only the caller changes them.
    pub fn hash_state(&self, hasher: &mut impl Hasher) {
        let Self {
            slots,
            places,
            movers,
            platform_moves,
            overlaps,
            // Hashed with their owners.
            swings: _,
            // The caller's settings, and what follows from them and the places.
            owners: _,
            unheld: _,
            free_slots: _,
            solid_bodies: _,
            bodies_with_fixtures: _,
            has_unsettled: _,
            broad_phase: _,
            // These only save work.
            clearances: _,
            disturbed: _,
            awake: _,
            steps: _,
            dirty: _,
            removed: _,
            recent_owners: _,
            scratch: _,
            takes_no_shortcuts: _,
            // No later step reads these.
            order_reached: _,
            report: _,
        } = self;
        let mut feed = Feed { space: self, hasher };
        let mut owners: Vec<_> = slots.iter().collect();
        owners.sort_unstable();
        feed.word(owners.len() as u64);
        for (_, &slot) in owners {
            let Place {
                id,
                position,
                mover,
                platform_move,
                // These only save work, or last for one step.
                dirty: _,
                passing: _,
                was_ridden: _,
            } = places[slot as usize];
            feed.word(id);
            feed.vector(position);
            feed.option(mover.map(|index| &movers[index as usize]), Feed::mover);
            feed.option(self.swing(slot), Feed::swing);
            feed.option(
                platform_move.and_then(|index| platform_moves[index as usize]),
                |feed, (_, to)| feed.pose(to),
            );
        }
        feed.word(overlaps.pairs().len() as u64);
        for &(area, visitor) in overlaps.pairs() {
            feed.word(area);
            feed.word(visitor);
        }
    }
}

struct Feed<'a> {
    space: &'a Space,
    hasher: &'a mut dyn Hasher,
}

impl Feed<'_> {
    fn mover(&mut self, mover: &Mover) {
        let Mover {
            velocity,
            drift,
            controls,
            is_steered,
            facing,
            grounded,
            on_ceiling,
            pushing,
            met_wall,
            moves,
            afloat,
            on_hazard,
            carrier,
            shoved,
            unsettled,
            pinned,
            steps_in_air,
            steps_since_press,
            air_jumps_used,
            jump_state,
            dropping_from,
            hold,
            left_rope,
            has_riders,
            priority,
            slot,
            // Hashed with its place.
            id: _,
            // These only save work.
            asleep: _,
            steps_at_rest: _,
            awaited_on: _,
            // Each step sets these before it reads them.
            turn: _,
            rank: _,
            started_at: _,
            stood_on: _,
        } = *mover;
        let Controls { left, right, up, down, jump_pressed, jump_held, dash_pressed } = controls;
        self.flags([
            left,
            right,
            up,
            down,
            jump_pressed,
            jump_held,
            is_steered,
            priority == MovePriority::Keys,
        ]);
        self.flags([
            grounded, on_ceiling, pushing, afloat, on_hazard, shoved, unsettled, has_riders,
        ]);
        self.flags([self.space.owner(slot).filter.is_buried, dash_pressed, met_wall]);
        self.moves(moves);
        self.hasher.write(&[facing as u8, jump_state as u8]);
        self.vector(velocity);
        self.vector(drift);
        self.option(carrier, Self::owner);
        self.option(left_rope, Self::owner);
        self.option(pinned, Self::vector);
        self.option(dropping_from, Self::vector);
        self.option(steps_in_air.map(u64::from), Self::word);
        self.option(steps_since_press.map(u64::from), Self::word);
        self.word(air_jumps_used.into());
        match hold {
            Hold::None => self.word(0),
            Hold::Ladder => self.word(1),
            Hold::PullUp { steps_left } => {
                [2, steps_left.into()].into_iter().for_each(|it| self.word(it))
            }
            Hold::Rope { slot, reach } => {
                self.word(3);
                self.owner(slot);
                self.number(reach);
            }
        }
    }

    fn moves(&mut self, moves: MoveState) {
        let MoveState { locked_steps, dash, dashes_used, last_wall, is_wall_sliding, carried } =
            moves;
        self.word(u64::from(locked_steps) << u32::BITS | u64::from(dashes_used));
        self.flags([is_wall_sliding]);
        self.vector(carried);
        self.option(dash, |feed, dash| {
            feed.vector(dash.velocity);
            feed.word(dash.steps_left.into());
        });
        self.option(last_wall, |feed, wall| {
            feed.word(u64::from(wall.steps_since) << 1 | wall.side as u64)
        });
    }

    fn swing(&mut self, swing: &Swing) {
        // The holder counts only while that body's `hold` names this rope.
        let Swing { angle, spin, length, slot: _, holder: _ } = *swing;
        [angle, spin, length].into_iter().for_each(|it| self.number(it));
    }

    fn pose(&mut self, pose: DAffine2) {
        pose.to_cols_array().into_iter().for_each(|it| self.number(it));
    }

    fn owner(&mut self, slot: Slot) {
        self.word(self.space.id_of(slot));
    }

    fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.hasher.write(&flags.map(u8::from));
    }

    fn word(&mut self, word: u64) {
        self.hasher.write(&word.to_le_bytes());
    }

    fn number(&mut self, number: f64) {
        // Adding 0 turns −0 into 0: `min` and `max` may give either. The bits of NaN differ between platforms.
        self.word(if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() });
    }

    fn vector(&mut self, vector: DVec2) {
        self.number(vector.x);
        self.number(vector.y);
    }

    fn option<T>(&mut self, option: Option<T>, feed: impl FnOnce(&mut Self, T)) {
        self.flags([option.is_some()]);
        if let Some(value) = option {
            feed(self, value);
        }
    }
}
