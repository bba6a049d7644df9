//! Hashing what a step can change.

use std::hash::Hasher;

use glam::DVec2;

use crate::mover::{Hold, Mover};
use crate::{Controls, Space};

impl Space {
    /// Feeds `hasher` every owner's place, every body's and rope's motion and what every Area holds.
    ///
    /// It only calls [`Hasher::write`], with the same bytes on every platform. Settings and tiles are left out: only
    /// the caller changes them.
    pub fn hash_state(&self, hasher: &mut impl Hasher) {
        let mut feed = Feed(hasher);
        let mut owners: Vec<_> = self.slots.iter().collect();
        owners.sort_unstable();
        feed.word(owners.len() as u64);
        for (&id, &slot) in owners {
            feed.word(id);
            feed.vector(self.position_of(slot));
            feed.option(self.mover(slot), |feed, mover| self.feed_mover(feed, mover));
            feed.option(self.swing(slot), |feed, swing| {
                feed.vector(DVec2::new(swing.angle, swing.spin))
            });
            feed.option(self.platform_moves.get(&id), |feed, to| feed.vector(to.translation));
        }
        feed.word(self.overlaps.pairs().len() as u64);
        for &(area, visitor) in self.overlaps.pairs() {
            feed.word(area);
            feed.word(visitor);
        }
    }

    fn feed_mover(&self, feed: &mut Feed, mover: &Mover) {
        feed.vector(mover.velocity);
        feed.vector(mover.drift);
        let Controls { left, right, up, down, jump_pressed, jump_held } = mover.controls;
        feed.0.write(
            &[left, right, up, down, jump_pressed, jump_held, mover.is_steered].map(u8::from),
        );
        let Mover { grounded, on_ceiling, pushing, afloat, on_hazard, shoved, unsettled, .. } =
            *mover;
        feed.0.write(
            &[grounded, on_ceiling, pushing, afloat, on_hazard, shoved, unsettled].map(u8::from),
        );
        feed.0.write(&[mover.facing as u8, mover.leap as u8]);
        feed.option(mover.carrier, |feed, slot| feed.word(self.id_of(slot)));
        feed.option(mover.pinned, Feed::vector);
        feed.option(mover.dropping_from, Feed::vector);
        feed.option(mover.steps_in_air.map(u64::from), Feed::word);
        feed.option(mover.steps_since_press.map(u64::from), Feed::word);
        feed.word(mover.air_jumps_used.into());
        feed.option(mover.hold.rope(), |feed, slot| feed.word(self.id_of(slot)));
        feed.option(mover.left_rope, |feed, slot| feed.word(self.id_of(slot)));
        feed.vector(match mover.hold {
            Hold::None => DVec2::ZERO,
            Hold::Ladder => DVec2::X,
            Hold::PullUp { steps_left } => DVec2::new(2.0, steps_left.into()),
            Hold::Rope { reach, .. } => DVec2::new(3.0, reach),
        });
    }
}

struct Feed<'a>(&'a mut dyn Hasher);

impl Feed<'_> {
    fn word(&mut self, word: u64) {
        self.0.write(&word.to_le_bytes());
    }

    fn vector(&mut self, vector: DVec2) {
        // Adding 0 turns −0 into 0: `min` and `max` may give either.
        self.word((vector.x + 0.0).to_bits());
        self.word((vector.y + 0.0).to_bits());
    }

    fn option<T>(&mut self, option: Option<T>, feed: impl FnOnce(&mut Self, T)) {
        self.0.write(&[u8::from(option.is_some())]);
        if let Some(value) = option {
            feed(self, value);
        }
    }
}
