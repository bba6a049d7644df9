//! `belfry export`: the game as a folder or a zip that runs by itself.

use std::{
    io::{Write, stderr, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use belfry_player::desktop::this_program;
use belfry_scene::Project;
use belfry_ship::{ExportError, ExportOptions, Output, Players, Target};

use crate::place::Place;

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("A project, or the scene that the game should start in")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// The folder to write: a new or empty one, or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// What the game is for: web, windows or linux
    #[arg(long, default_value_t = Target::THIS_SYSTEM)]
    target: Target,
    /// Write DIR.zip too. If DIR ends in .zip, write only that
    #[arg(long)]
    zip: bool,
    /// Export the takes too, so that the game can replay them
    #[arg(long)]
    with_takes: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.place.path)?;
    let first_scene = project.scene_at(&args.place.path)?;
    let options = ExportOptions { target: args.target, first_scene, with_takes: args.with_takes };
    let players = Players::of(this_program().context("this program can't find its own file")?);
    let output = Output::new(args.output, args.zip);
    let exported = belfry_ship::export(&project, &options, &players, &output, &mut drop);
    if let Err(ExportError::Faulty(errors)) = &exported {
        errors.iter().try_for_each(|error| writeln!(stderr(), "error: {error}"))?;
    }
    let exported = exported?;
    exported.warnings.iter().try_for_each(|it| writeln!(stderr(), "warning: {it}"))?;
    if let Some(missing) = exported.stand_in {
        writeln!(
            stderr(),
            "note: the program is a copy of `belfry`, which is larger, since {missing}"
        )?;
    }
    if let Some((file, _)) = exported.zip.or(exported.entry) {
        writeln!(stdout(), "{}", file.display())?;
    }
    Ok(ExitCode::SUCCESS)
}
