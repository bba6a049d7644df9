//! `belfry play`, and the exported program: the game alone, in a window.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use belfry_runtime::World;
use belfry_scene::Project;
use belfry_script::Scripts;

use crate::run_options::require_scripts;

#[derive(clap::Args)]
pub struct Args {
    /// A project, or the scene to start in
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.path)?;
    let document = project.load(&project.scene_at(&args.path)?)?.whole()?;
    let scripts = Scripts::load(&project);
    require_scripts(&document, &scripts)?;
    let world = World::start(&project, document, scripts);
    belfry_player::play(project, world)?;
    Ok(ExitCode::SUCCESS)
}

/// All that this program does once it has been exported with the game in `folder`.
pub fn run_exported(folder: &Path) -> anyhow::Result<ExitCode> {
    clap::Command::new("Belfry")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A game made with Belfry. F11 or Alt+Enter fills the screen.")
        .get_matches();
    // Named by its file, a missing project is an error, and no other above it is found instead.
    run(Args { path: folder.join(belfry_scene::Settings::FILE) })
}
