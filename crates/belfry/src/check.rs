//! `belfry check`: loads every file, and reports every problem.

use std::{io::Write, process::ExitCode};

use belfry_scene::Project;

use crate::place::Place;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Instead, compare the scene with this chapter of the tutorial, and play the chapter's takes
    #[arg(long, value_name = "N")]
    chapter: Option<belfry_tutorial::ChapterNumber>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(chapter) = args.chapter {
        return crate::check_chapter::run(&args.place.path, chapter);
    }
    let project = Project::find(&args.place.path)?;
    let found = belfry_ship::check(&project);
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut stderr = std::io::stderr().lock();
    found.errors.iter().try_for_each(|error| writeln!(stderr, "error: {error}"))?;
    found.warnings.iter().try_for_each(|warning| writeln!(stderr, "warning: {warning}"))?;
    writeln!(
        std::io::stdout(),
        "{} checked: {}, {}",
        counted(found.files, "file"),
        counted(found.errors.len(), "error"),
        counted(found.warnings.len(), "warning")
    )?;
    Ok(if found.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
