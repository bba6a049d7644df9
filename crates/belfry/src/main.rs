//! Belfry, a 2D game editor with the game running inside it.

mod check;
mod edit;
mod import;
mod new;
mod run_options;
mod shot;
mod sim;
mod test;
mod text;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "belfry", version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    edit: edit::Args,
}

/// Each has a module with its `Args` and its `run`.
#[derive(Subcommand)]
enum Command {
    /// Load every file of a project, and report every problem
    Check(check::Args),
    /// Replay every take, and check what it expects
    Test(test::Args),
    /// Run a scene with no window, and print each step as a line of JSON
    Sim(sim::Args),
    /// Draw a scene to a picture, with no window
    Shot(shot::Args),
    /// Make a project
    New(new::Args),
    /// Turn a text level, a Tiled map or an LDtk project into scenes
    Import(import::Args),
    /// Print a scene's tilemap as a text level or a save code
    Text(text::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome: anyhow::Result<ExitCode> = match cli.command {
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Sim(args)) => sim::run(args),
        Some(Command::Shot(args)) => shot::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Text(args)) => text::run(args),
        Some(Command::Check(args)) => check::run(args),
        None => edit::run(cli.edit),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        if error.is::<run_options::WrongCall>() { ExitCode::from(2) } else { ExitCode::FAILURE }
    })
}
