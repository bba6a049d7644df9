//! The hash of a game's state.
//!
//! Each part of the state derives [`Hash`], so a new field counts unless it is wrapped in
//! [`Unhashed`]. [`Digest`] makes the result the same on every platform.

mod document;

use std::{
    hash::{Hash, Hasher},
    ops::{Deref, DerefMut},
};

pub(crate) use document::{hash_change, hash_whole};
use glam::DVec2;

/// Unlike the standard hashers, it depends on neither the platform nor its pointer width.
#[derive(Default)]
pub(crate) struct Digest(u64);

/// Floating-point numbers, hashed by their bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bits<T>(pub T);

/// Something that follows from the rest of the state, or that no later step reads.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unhashed<T>(pub T);

/// SplitMix64's last step: each bit in changes about half of the bits out.
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Digest {
    pub fn of(value: &(impl Hash + ?Sized)) -> u64 {
        let mut digest = Self::default();
        value.hash(&mut digest);
        digest.0
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(8) {
            self.write_u64(part.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        // The added one keeps a run of zeros from hashing to zero.
        self.0 = scramble(self.0.wrapping_add(1) ^ word);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_isize(&mut self, word: isize) {
        self.write_u64((word as i64).cast_unsigned());
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Hash for Bits<f64> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Adding 0 turns −0 into 0.
        hasher.write_u64((self.0 + 0.0).to_bits());
    }
}

impl Hash for Bits<DVec2> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (Bits(self.0.x), Bits(self.0.y)).hash(hasher);
    }
}

impl<T> Hash for Unhashed<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<T> Deref for Unhashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Unhashed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
