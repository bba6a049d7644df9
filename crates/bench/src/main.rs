//! Measures Belfry against its targets, and fails if it misses one. Name some groups to run only those.

mod big_map;
mod clock;
mod crates;
mod effects;
mod files;
mod headless;
mod kit;
mod launch;
mod level;
mod many_nodes;
mod peer;
mod reach;
mod scaling;
mod sprites;
mod tower;
mod walking;

use anyhow::{Result, ensure};

/// How one target came out.
pub struct Verdict {
    work: String,
    figure: String,
    met: bool,
}

impl Verdict {
    pub fn new(work: impl Into<String>, figure: String, met: bool) -> Self {
        Self { work: work.into(), figure, met }
    }

    /// For a target that `seconds` be at most `limit` times `base`.
    pub fn of_ratio(work: impl Into<String>, [base, seconds]: [f64; 2], limit: f64) -> Self {
        let (ratio, ours, theirs) = (seconds / base, clock::text(seconds), clock::text(base));
        let figure = format!("{ours} against {theirs}: {ratio:.2}× (at most {limit}×)");
        Self::new(work, figure, ratio <= limit)
    }

    /// For a target of at most `limit` seconds.
    pub fn of_time(work: impl Into<String>, seconds: f64, limit: f64) -> Self {
        let figure = format!("{} (at most {})", clock::text(seconds), clock::text(limit));
        Self::new(work, figure, seconds <= limit)
    }
}

type Group = fn() -> Result<Vec<Verdict>>;

const GROUPS: [(&str, Group); 12] = [
    ("walking", walking::run),
    ("crates", crates::run),
    ("tower", tower::run),
    ("scaling", scaling::run),
    ("kit", kit::run),
    ("reach", reach::run),
    ("files", files::run),
    ("map", big_map::run),
    ("nodes", many_nodes::run),
    ("sprites", sprites::run),
    ("effects", effects::run),
    ("launch", launch::run),
];

fn main() -> Result<()> {
    let (wanted, names): (Vec<_>, _) = (std::env::args().skip(1).collect(), GROUPS.map(|it| it.0));
    for name in &wanted {
        ensure!(names.contains(&name.as_str()), "`{name}` is not one of {}", names.join(", "));
    }
    let mut verdicts = Vec::new();
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            eprintln!("Measuring {name}…");
            verdicts.extend(run().map_err(|error| error.context(format!("measuring {name}")))?);
        }
    }
    for Verdict { work, figure, met } in &verdicts {
        println!("{work:<44} {figure:<64} {}", if *met { "met" } else { "MISSED" });
    }
    let missed = verdicts.iter().filter(|verdict| !verdict.met).count();
    ensure!(missed == 0, "{missed} of {} targets were missed", verdicts.len());
    Ok(())
}
