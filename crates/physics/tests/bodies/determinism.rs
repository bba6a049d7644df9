//! The same input gives the same bits.

use std::hash::{DefaultHasher, Hasher};

use belfry_physics::*;
use fastrand::Rng;
use glam::{DVec2, dvec2};

use crate::level::*;
use crate::random::{between, next_keys, random_rows};
use crate::seeds::seeds;

pub fn hash(space: &Space) -> u64 {
    let mut hasher = DefaultHasher::new();
    space.hash_state(&mut hasher);
    hasher.finish()
}

/// A crowded room whose crates get `ids`, and are added by rising id. Returns its lift too.
fn crowded(seed: u64, ids: &[OwnerId]) -> (Level, OwnerId) {
    let mut random = Rng::with_seed(seed);
    let rows = random_rows(&mut random, r"#/\=H~<>>i");
    let mut level = Level::new(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let mut anywhere =
        || dvec2(between(&mut random, 30.0, 170.0), between(&mut random, 50.0, 260.0));
    level.set_position(KNIGHT, anywhere());
    level.set_body(KNIGHT, Some(knight()));
    let mut crates: Vec<(OwnerId, DVec2)> = ids.iter().map(|&id| (id, anywhere())).collect();
    crates.sort_by_key(|&(id, _)| id);
    crates.into_iter().for_each(|(id, feet)| level.add_crate(id, feet));
    let lift = level.add(60.0, 260.0, plank(48.0));
    level.set_rope(lift, Some(Rope { length: 100.0 }));
    (level, lift)
}

#[test]
fn results_depend_on_neither_ids_nor_the_order_of_adding() {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let ids: Vec<OwnerId> = (CRATE..CRATE + 10).collect();
        let others: Vec<OwnerId> = ids.iter().map(|_| random.u64(5000..)).collect();
        let ((mut first, lift), (mut second, _)) = (crowded(seed, &ids), crowded(seed, &others));
        let mut keys = IDLE;
        for step in 0..200 {
            keys = next_keys(&mut random, keys);
            for level in [&mut first, &mut second] {
                level.drive(lift, dvec2(0.3, -1.0));
                level.step(keys);
            }
            assert_eq!(first.knight(), second.knight(), "seed {seed}, step {step}");
            for (&id, &other) in ids.iter().zip(&others) {
                assert_eq!(first.body(id), second.body(other), "seed {seed}, step {step}");
            }
        }
    }
}

#[test]
fn a_clone_steps_as_its_original_does_and_leaves_it_alone() {
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let (mut level, lift) = crowded(seed, &[101, 102, 103, 104, 105, 106]);
        let mut keys = IDLE;
        for _ in 0..200 {
            keys = next_keys(&mut random, keys);
            level.drive(lift, dvec2(0.3, -1.0));
            let (before, mut clone) = (hash(&level), level.clone());
            clone.watch(Some(KNIGHT));
            clone.step(keys);
            assert_eq!(hash(&level), before);
            level.step(keys);
            assert_ne!(hash(&level), before);
            assert_eq!((hash(&level), level.events()), (hash(&clone), clone.events()));
        }
    }
}

#[test]
fn a_space_can_be_stepped_on_another_thread() {
    let level = Level::new(&["S", "##"]);
    let stepped =
        std::thread::scope(|scope| scope.spawn(|| level.clone().jump_top(40)).join().unwrap());
    assert_eq!(stepped, level.clone().jump_top(40));
}

#[test]
fn an_edit_that_changes_nothing_changes_nothing() {
    for seed in seeds(80) {
        let mut random = Rng::with_seed(seed);
        let (mut level, _) = crowded(seed, &(CRATE..CRATE + 14).collect::<Vec<_>>());
        let (mut edited, mut keys) = (level.clone(), IDLE);
        for step in 0..200 {
            keys = next_keys(&mut random, keys);
            let tiles = edited.tile_layer(TILES).cloned();
            edited.set_tile_layer(TILES, tiles);
            edited.step(keys);
            level.step(keys);
            assert_eq!(hash(&level), hash(&edited), "seed {seed}, step {step}");
        }
    }
}
