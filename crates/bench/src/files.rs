//! Loading and checking big scenes.

use anyhow::{Result, ensure};
use belfry_tests::{TOWER, asset};

use crate::{Verdict, clock, many_nodes::crowded};

const TAKES: usize = 37;

pub fn run() -> Result<Vec<Verdict>> {
    let big = crowded(50_000)?;
    let [load] = clock::medians(7, |_| {
        let mut loaded = None;
        let seconds = clock::timed(|| loaded = Some(big.load(TOWER)));
        ensure!(loaded.is_some_and(|it| it.scene.node_count() == 50_000), "nodes were lost");
        Ok([seconds])
    })?;

    let projects = [crowded(5000)?, crowded(5000)?];
    for scratch in &projects {
        std::fs::remove_dir_all(scratch.file("scenes/takes"))?;
    }
    let take = format!(
        r#"(version: 1, scene: "{TOWER}", steps: 10, set: {{"knight.position": "149, 448"}})"#
    );
    let takes = (0..TAKES).map(|number| (asset(&format!("scenes/takes/t{number}.ron")), &take));
    projects[1].project.write(&takes.collect::<Vec<_>>())?;
    let checks = clock::medians(7, |_| {
        let mut found = Vec::new();
        let seconds = projects
            .each_ref()
            .map(|it| clock::timed(|| found.push(belfry_ship::check(&it.project))));
        ensure!(found.iter().all(|it| it.errors.is_empty()), "{found:?}");
        ensure!(found[1].files == found[0].files + TAKES, "the takes weren't checked");
        Ok(seconds)
    })?;
    Ok(vec![
        Verdict::of_time("50,000 nodes: loading", load, 0.4),
        Verdict::of_ratio("Checking with 37 takes, against none", checks, 2.0),
    ])
}
