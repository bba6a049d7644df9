//! Records ten minutes of random keys in the tower, and prints what rewinding it costs.

#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use belfry_runtime::{Actions, Input, Recording, Tape, World};
use belfry_script::Scripts;
use belfry_tests::{Scratch, TOWER};

const STEPS: u64 = 36_000;

/// Linux only.
fn resident_mib() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

fn main() {
    let scratch = Scratch::tower();
    let (document, scripts) = (scratch.load(TOWER), Scripts::load(&scratch.project));
    let mut recording =
        Recording::new(World::start(&scratch.project, document, scripts), Tape::default());
    let (mut random, mut input, before) =
        (fastrand::Rng::with_seed(1), Input::default(), resident_mib());
    for _ in 0..STEPS {
        if random.u8(..15) == 0 {
            input.held = Actions(random.u64(..64));
        }
        input.pointer.x = random.f64();
        recording.step(input);
    }
    println!("{STEPS} steps take {:.1} MiB", resident_mib() - before);
    let seek = |_| {
        let started = Instant::now();
        recording.seek(random.u64(..=STEPS));
        started.elapsed()
    };
    let mut times: Vec<Duration> = (0..500).map(seek).collect();
    times.sort();
    println!(
        "a seek runs at most {} steps: median {:?}, slowest {:?}",
        recording.seek_cost(),
        times[250],
        times[499]
    );
}
