//! `belfry play`: the game alone, in a window.

use std::process::ExitCode;

use belfry_scene::Project;

use crate::place::Place;

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("A project, or the scene to start in")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.place.path)?;
    let scene = project.scene_at(&args.place.path)?;
    belfry_player::desktop::play(project, &scene)?;
    Ok(ExitCode::SUCCESS)
}
