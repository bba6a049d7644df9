//! `belfry [PATH]`: the editor.

use std::{path::PathBuf, process::ExitCode};

use belfry_scene::Project;

#[derive(clap::Args)]
pub struct Args {
    /// A project or scene to open in the editor [default: the project here, or else the start page]
    path: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let here = || Project::find(".".as_ref()).ok().map(|project| project.root().to_owned());
    belfry_editor::run(args.path.or_else(here).as_deref())?;
    Ok(ExitCode::SUCCESS)
}
