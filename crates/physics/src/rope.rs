//! Ropes: taut pendulums that one body at a time can hang on.

use glam::DVec2;

use crate::body_move::BodyMove;
use crate::figure::nearest_on_segment;
use crate::limits::{
    DOWN, MAX_LENGTH, MAX_SPEED, STEP_SECONDS, TOLERANCE, UP, positive, signed, signed_vector,
};
use crate::mover::Hold;
use crate::owner::Slot;
use crate::{Controls, Event, OwnerId, Space};

/// Radians from straight down. Any higher, a real rope would go slack.
const MAX_ANGLE: f64 = 1.4;
/// Radians a second.
const MAX_SPIN: f64 = 30.0;
/// The push of left and right, as a multiple of the body's Speed each second.
const PUMP: f64 = 2.0;
/// The share of its swing that a rope loses each second, with a body on it and without.
const HELD_DAMPING: f64 = 0.7;
const LOOSE_DAMPING: f64 = 1.5;
/// A loose rope swings as a rod does under the default Gravity.
const LOOSE_GRAVITY: f64 = 1800.0 * 1.5;
/// A swing smaller than this, in radians, has died away.
const STILL: f64 = 1e-3;
/// Where a body's hands are, as a share of its height.
const HAND_HEIGHT: f64 = 0.75;
/// The shortest rope, and the nearest that hands get to the anchor.
const MIN_REACH: f64 = 8.0;
/// Hands that are dragged this far beyond the rope's end lose it.
const SLIP: f64 = 32.0;

/// A rope that hangs from its owner's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    pub length: f64,
}

/// A rope and its motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    pub slot: Slot,
    pub length: f64,
    /// Positive to the right.
    pub angle: f64,
    pub spin: f64,
    /// The last body to take hold, which may have let go since.
    pub holder: Option<Slot>,
}

impl Swing {
    fn direction(&self) -> DVec2 {
        DVec2::from(libm::sincos(self.angle))
    }

    fn point_at(&mut self, from_anchor: DVec2) {
        self.angle = signed(libm::atan2(from_anchor.x, from_anchor.y), MAX_ANGLE);
    }

    /// One step, for a weight `reach` from the anchor.
    fn advance(&mut self, reach: f64, acceleration: DVec2, damping: f64) {
        let along = acceleration.perp_dot(self.direction());
        self.spin = signed(
            (self.spin + along / reach * STEP_SECONDS) * (1.0 - damping * STEP_SECONDS),
            MAX_SPIN,
        );
        self.angle += self.spin * STEP_SECONDS;
        if self.angle.abs() > MAX_ANGLE {
            (self.angle, self.spin) = (signed(self.angle, MAX_ANGLE), 0.0);
        }
    }
}

impl Space {
    /// Adds, replaces or removes an owner's rope. Replacing it keeps its swing.
    pub fn set_rope(&mut self, owner: OwnerId, rope: Option<Rope>) {
        let Some(slot) = self.slot_for(owner, rope.is_some()) else { return };
        let Some(rope) = rope else {
            let Ok(index) = self.find_swing(slot) else { return };
            if self.swings.remove(index).holder.is_none() {
                return;
            }
            for mover in &mut self.movers {
                mover.left_rope = mover.left_rope.filter(|&left| left != slot);
                if mover.hold.rope() == Some(slot) {
                    mover.let_go();
                }
            }
            return;
        };
        let length = positive(rope.length, MAX_LENGTH).max(MIN_REACH);
        match self.find_swing(slot) {
            Ok(index) => self.swings[index].length = length,
            Err(index) => self
                .swings
                .insert(index, Swing { slot, length, angle: 0.0, spin: 0.0, holder: None }),
        }
    }

    fn find_swing(&self, slot: Slot) -> Result<usize, usize> {
        self.swings.binary_search_by_key(&slot, |swing| swing.slot)
    }

    /// The line to draw for an owner's rope, from its anchor to its end. Empty if it has none.
    pub fn rope_points(&self, owner: OwnerId) -> Vec<DVec2> {
        let swing = self.slot(owner).and_then(|slot| self.swing(slot));
        swing.map(|swing| self.rope_ends(swing).to_vec()).unwrap_or_default()
    }

    pub(crate) fn swing(&self, slot: Slot) -> Option<&Swing> {
        self.swings.get(self.find_swing(slot).ok()?)
    }

    pub(crate) fn store_swing(&mut self, swing: Swing) {
        if let Ok(index) = self.find_swing(swing.slot) {
            self.swings[index] = swing;
        }
    }

    pub(crate) fn swing_loose_ropes(&mut self) {
        for index in 0..self.swings.len() {
            if self.is_held(&self.swings[index]) {
                continue;
            }
            let swing = &mut self.swings[index];
            if swing.angle.abs() < STILL && swing.spin.abs() < STILL {
                (swing.angle, swing.spin) = (0.0, 0.0);
            } else {
                swing.advance(swing.length, DOWN * LOOSE_GRAVITY, LOOSE_DAMPING);
            }
        }
    }

    fn rope_ends(&self, swing: &Swing) -> [DVec2; 2] {
        let anchor = self.position_of(swing.slot);
        [anchor, anchor + swing.direction() * swing.length]
    }

    fn is_held(&self, swing: &Swing) -> bool {
        swing
            .holder
            .and_then(|slot| self.mover(slot))
            .is_some_and(|mover| mover.hold.rope() == Some(swing.slot))
    }
}

impl BodyMove<'_, '_> {
    /// If a rope took the body's step, that rope's new motion. If not, the body is free, and hasn't moved.
    pub fn hang(&mut self) -> Option<Swing> {
        let controls = self.mover.controls;
        let Some(rope) = self.mover.hold.rope() else {
            let swing = self.grab_rope(controls)?;
            return Some(self.swing_on(swing, controls));
        };
        let swing = *self.sweeper.space.swing(rope)?;
        if controls.jump_pressed {
            self.mover.jump_off(self.sweeper.config.settings.rope_jump);
            self.report.events.push(Event::Jumped { body: self.mover.id });
        } else if self.hands_from_anchor(&swing).length()
            > swing.length + SLIP + self.sweeper.config.hull.size().y
        {
            self.mover.let_go();
        } else {
            return Some(self.swing_on(swing, controls));
        }
        self.mover.left_rope = Some(rope);
        None
    }

    fn hands(&self) -> DVec2 {
        self.sweeper.at + UP * (self.sweeper.config.hull.size().y * HAND_HEIGHT)
    }

    fn hands_from_anchor(&self, swing: &Swing) -> DVec2 {
        self.hands() - self.sweeper.space.position_of(swing.slot)
    }

    fn grab_rope(&mut self, controls: Controls) -> Option<Swing> {
        let (space, hands, hull) = (self.sweeper.space, self.hands(), self.sweeper.hull());
        // Half a step's travel each way, so that a fast body can't skip a rope.
        let reach =
            ((self.mover.velocity.x + self.mover.drift.x).abs() * STEP_SECONDS * 0.5).min(SLIP);
        let grip = |swing: &Swing| {
            let [anchor, end] = space.rope_ends(swing);
            let point = nearest_on_segment(anchor, end, hands);
            let within =
                hull.nearest_to(point).distance(point) <= reach + TOLERANCE && hands.y > anchor.y;
            within.then(|| (point.distance(hands), anchor.x, anchor.y, space.id_of(swing.slot)))
        };
        let still_on =
            |&left: &Slot| controls.upright() < 0.0 && space.swing(left).and_then(grip).is_some();
        self.mover.left_rope = self.mover.left_rope.filter(still_on);
        if controls.upright() >= 0.0 || self.mover.pinned.is_some() {
            return None;
        }
        self.sweeper.near.budget.spent += space.swings.len() as u64;
        let is_free = |it: &&Swing| {
            ![self.mover.left_rope, Some(self.mover.slot)].contains(&Some(it.slot))
                && !space.is_held(it)
        };
        let grips =
            space.swings.iter().filter(is_free).filter_map(|swing| Some((grip(swing)?, *swing)));
        let (_, mut swing) = grips.reduce(|a, b| if b.0 < a.0 { b } else { a })?;

        let from_anchor = self.hands_from_anchor(&swing);
        swing.point_at(from_anchor);
        let reach = from_anchor.length().clamp(MIN_REACH, swing.length);
        swing.spin = signed(
            (self.mover.velocity + self.mover.drift).perp_dot(swing.direction()) / reach,
            MAX_SPIN,
        );
        swing.holder = Some(self.mover.slot);
        self.mover.take_hold(Hold::Rope { slot: swing.slot, reach });
        Some(swing)
    }

    fn swing_on(&mut self, mut swing: Swing, controls: Controls) -> Swing {
        let Hold::Rope { slot, reach } = self.mover.hold else { return swing };
        let (body, start) = (&self.sweeper.config.settings, self.sweeper.at);
        let mut reach =
            (reach + controls.upright() * body.climb_length()).clamp(MIN_REACH, swing.length);
        swing.advance(
            reach,
            DVec2::new(controls.sideways() * body.speed * PUMP, body.gravity),
            HELD_DAMPING,
        );

        let wanted = signed_vector(
            swing.direction() * reach - self.hands_from_anchor(&swing),
            MAX_SPEED * STEP_SECONDS,
        );
        let wall = self.sweeper.walk(wanted.x, false);
        let floor_or_ceiling =
            self.sweeper.sweep(if wanted.y < 0.0 { UP } else { DOWN }, wanted.y.abs());
        if !self.sweeper.at.abs_diff_eq(start + wanted, TOLERANCE) {
            let from_anchor = self.hands_from_anchor(&swing);
            swing.point_at(from_anchor);
            swing.spin = if wall.is_some() || wanted.y < 0.0 { 0.0 } else { swing.spin };
            reach = from_anchor.length().clamp(MIN_REACH, swing.length);
        }

        let speed = (self.sweeper.at - start) / STEP_SECONDS;
        (self.mover.velocity, self.mover.drift) = (speed.with_x(0.0), speed.with_y(0.0));
        self.mover.hold = Hold::Rope { slot, reach };
        self.mover.face(controls.sideways());
        if controls.upright() > 0.0
            && floor_or_ceiling.is_some_and(|hit| self.sweeper.config.is_floor(hit.normal))
        {
            self.mover.let_go();
            self.mover.velocity.y = 0.0;
            self.stand();
        }
        swing
    }
}
