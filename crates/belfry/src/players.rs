//! `belfry players`: builds the players, from the source that this program carries.

use std::process::{Command, ExitCode};

use anyhow::Context;
use belfry_players::{Players, Target, unpack_sources};

#[derive(clap::Args)]
pub struct Args {
    /// Of web, windows and linux [default: all that this system can build]
    targets: Vec<Target>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (workshop, into) = (Players::workshop().zip(Players::users_folder()))
        .context("there is no home folder to build the players in")?;
    let source = workshop.join("source");
    unpack_sources(&source).with_context(|| source.display().to_string())?;
    let mut cargo = Command::new("cargo");
    cargo.current_dir(source).args(["run", "-p", "belfry-make-players", "--target-dir"]);
    cargo.arg(workshop.join("builder")).args(["--", "--work"]).arg(&workshop);
    cargo.arg("--into").arg(std::path::absolute(into)?);
    let status = cargo.args(args.targets.iter().map(Target::to_string)).status().context(
        "building players needs Rust, from https://rustup.rs. Belfry's packages come with them built",
    )?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
