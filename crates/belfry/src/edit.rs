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
    let scene = match args.path.or_else(here) {
        Some(path) => {
            let project = Project::find(&path)?;
            let scene = project.scene_at(&path)?;
            Some((project, scene))
        }
        None => None,
    };
    belfry_editor::run(scene)?;
    Ok(ExitCode::SUCCESS)
}
