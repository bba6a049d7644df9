//! `belfry play`: the game alone, in a window.

use std::{path::PathBuf, process::ExitCode};

use belfry_player::desktop::SaveFolder;
use belfry_scene::Project;

use crate::place::Place;

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("A project, or the scene to start in")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Keep saved games in this folder, and not in the user's own
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.place.path)?;
    let scene = project.scene_at(&args.place.path)?;
    belfry_player::desktop::play(project, &scene, args.saves.map(SaveFolder))?;
    Ok(ExitCode::SUCCESS)
}
