//! `belfry check`: loads every file, and reports every problem.

use std::{io::Write, path::PathBuf, process::ExitCode};

use belfry_scene::Project;

#[derive(clap::Args)]
pub struct Args {
    /// The project, or any path inside it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Instead, compare the scene with this chapter of the tutorial, and play the chapter's takes
    #[arg(long, value_name = "N")]
    chapter: Option<belfry_tutorial::ChapterNumber>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(chapter) = args.chapter {
        return crate::check_chapter::run(&args.path, chapter);
    }
    let project = Project::find(&args.path)?;
    let found = belfry_ship::check(&project);
    let mut stderr = std::io::stderr().lock();
    found.errors.iter().try_for_each(|error| writeln!(stderr, "error: {error}"))?;
    found.warnings.iter().try_for_each(|warning| writeln!(stderr, "warning: {warning}"))?;
    writeln!(
        std::io::stdout(),
        "{} files checked: {} errors, {} warnings",
        found.files,
        found.errors.len(),
        found.warnings.len()
    )?;
    Ok(if found.errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
