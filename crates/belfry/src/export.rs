//! `belfry export`: the game as a folder that runs by itself.

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Context;
use belfry_scene::Project;
use belfry_ship::ExportError;

#[derive(clap::Args)]
pub struct Args {
    /// A project, or the scene that the game should start in
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The folder to write: a new or empty one, or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.path)?;
    let scene = project.scene_at(&args.path)?;
    let belfry = std::env::current_exe().context("this program can't find its own file")?;
    let exported = belfry_ship::export(&project, &scene, &belfry, &args.output);
    if let Err(ExportError::Faulty(errors)) = &exported {
        errors.iter().try_for_each(|error| writeln!(std::io::stderr(), "error: {error}"))?;
    }
    writeln!(std::io::stdout(), "{}", exported?.program.display())?;
    Ok(ExitCode::SUCCESS)
}
