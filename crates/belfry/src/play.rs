//! `belfry play`, and the exported program: the game alone, in a window.

use std::{path::Path, process::ExitCode};

use belfry_runtime::World;
use belfry_script::Scripts;

use crate::{
    place::{Place, open_scene},
    run_options::require_scripts,
};

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("A project, or the scene to start in")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (project, document) = open_scene(&args.place.path)?;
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
    run(Args { place: Place { path: folder.join(belfry_scene::Settings::FILE) } })
}
