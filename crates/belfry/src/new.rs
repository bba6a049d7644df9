//! `belfry new`

use std::{path::PathBuf, process::ExitCode};

use belfry_import::{Template, new_project};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder. No file in it is replaced
    dir: PathBuf,
    /// What it starts as: `empty` (a knight on a floor) or `tower` (the sample game)
    #[arg(long, value_name = "NAME", default_value_t)]
    from: Template,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = new_project(&args.dir, args.from)?;
    println!("Made a project in {}", project.root().display());
    Ok(ExitCode::SUCCESS)
}
