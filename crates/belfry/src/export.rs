//! `belfry export`: the game as a folder that runs by itself.

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Context;
use belfry_scene::Project;
use belfry_ship::ExportError;

use crate::place::Place;

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("A project, or the scene that the game should start in")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// The folder to write: a new or empty one, or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.place.path)?;
    let scene = project.scene_at(&args.place.path)?;
    let belfry = std::env::current_exe().context("this program can't find its own file")?;
    let exported = belfry_ship::export(&project, &scene, &belfry, &args.output);
    if let Err(ExportError::Faulty(errors)) = &exported {
        errors.iter().try_for_each(|error| writeln!(std::io::stderr(), "error: {error}"))?;
    }
    let exported = exported?;
    exported.warnings.iter().try_for_each(|it| writeln!(std::io::stderr(), "warning: {it}"))?;
    writeln!(std::io::stdout(), "{}", exported.program.display())?;
    Ok(ExitCode::SUCCESS)
}
