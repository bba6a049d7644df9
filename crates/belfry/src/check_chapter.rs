//! `belfry check --chapter N`: the tutorial's Check it works.

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use belfry_scene::Project;
use belfry_tutorial::{ChapterNumber, Tutorial, Work};

pub fn run(path: &Path, chapter: ChapterNumber) -> anyhow::Result<ExitCode> {
    let project = Project::find(path)?;
    // Any file of the project but a scene stands for the project.
    let scene = project.scene_at(path).or_else(|_| project.scene_at(project.root()))?;
    let report = Tutorial::built_in()?.check(chapter, &Work::load(project, &scene)?)?;
    let mut stdout = io::stdout().lock();
    report.findings.iter().try_for_each(|finding| writeln!(stdout, "{}", finding.text))?;
    writeln!(stdout, "Chapter {chapter}: {}", report.verdict())?;
    Ok(if report.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
