//! The seeds that random tests run.

use std::ops::Range;

/// From 0 up to `usual`, or to the number in `BELFRY_SEEDS` for a long run.
pub fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("BELFRY_SEEDS")
        .map_or(usual, |count| count.parse().expect("a number of seeds"))
}
