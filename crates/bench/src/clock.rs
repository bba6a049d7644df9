//! Timing. Rivals take short turns, so that a busy machine slows them alike.

use rustix::time::{ClockId, clock_gettime};

/// The seconds of processor time that `work` takes on this thread.
pub fn timed(work: impl FnOnce()) -> f64 {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    let start = now();
    work();
    now() - start
}

/// The median of each of the figures that a round gives.
pub fn medians<const N: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> anyhow::Result<[f64; N]>,
) -> anyhow::Result<[f64; N]> {
    let mut all = (0..rounds).map(round).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|index| {
        all.sort_by(|a, b| a[index].total_cmp(&b[index]));
        all[rounds / 2][index]
    }))
}

/// The mean seconds of a step of each rival, over `steps` steps in turns of `turn`.
pub fn race<const N: usize>(
    steps: u64,
    turn: u64,
    mut rivals: [&mut dyn FnMut(u64); N],
) -> [f64; N] {
    let mut totals = [0.0; N];
    for first in (0..steps).step_by(turn as usize) {
        for (rival, total) in rivals.iter_mut().zip(&mut totals) {
            *total += timed(|| (first..steps.min(first + turn)).for_each(rival));
        }
    }
    totals.map(|total| total / steps as f64)
}

pub fn text(seconds: f64) -> String {
    match seconds {
        ..1e-4 => format!("{:.2} µs", seconds * 1e6),
        ..0.1 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
