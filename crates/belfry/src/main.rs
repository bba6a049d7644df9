//! Belfry, a 2D game editor with the game running inside it.

mod backups;
mod check;
mod check_chapter;
mod completions;
mod edit;
mod export;
mod format;
mod import;
mod merge;
mod new;
mod place;
mod play;
mod players;
mod reach;
mod run_options;
mod shot;
mod sim;
mod test;
mod text;

use std::{io::Write, process::ExitCode};

use belfry_player::desktop;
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
    /// Play the game with no editor
    Play(play::Args),
    /// List the errors and warnings in a project's files
    Check(check::Args),
    /// Save every scene, map, tileset and take again, in the form that Belfry writes
    Format(format::Args),
    /// Merge two versions of a file by node, field and cell, as git's merge driver
    Merge(merge::Args),
    /// List the earlier versions of a file, or put one back
    Backups(backups::Args),
    /// Run the project's takes as tests
    Test(test::Args),
    /// Run a scene with no window, and print each step as a line of JSON
    Sim(sim::Args),
    /// Search for keys that take the player to the goal, and print what was found as JSON
    Reach(reach::Args),
    /// Draw a scene to a picture, with no window
    Shot(shot::Args),
    /// Make a project
    New(new::Args),
    /// Make scenes from Tiled, LDtk or a level drawn in text
    Import(import::Args),
    /// Print a scene's tilemap as a text level or a save code
    Text(text::Args),
    /// Write the game for the web, Windows or Linux, to be played without Belfry
    Export(export::Args),
    /// Build the players that exports are made with
    Players(players::Args),
    /// Print completions for a shell
    Completions(completions::Args),
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    match cli.command {
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Players(args)) => players::run(args),
        Some(Command::Completions(args)) => completions::run(args),
        Some(Command::Format(args)) => format::run(args),
        Some(Command::Merge(args)) => merge::run(args),
        Some(Command::Backups(args)) => backups::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Sim(args)) => sim::run(args),
        Some(Command::Reach(args)) => reach::run(args),
        Some(Command::Shot(args)) => shot::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Text(args)) => text::run(args),
        Some(Command::Check(args)) => check::run(args),
        None => edit::run(cli.edit),
    }
}

fn main() -> ExitCode {
    if desktop::this_program().is_ok_and(|program| belfry_ship::is_exported_program(&program)) {
        return desktop::run_exported();
    }
    run(Cli::parse()).unwrap_or_else(|error| {
        // `eprintln!` would panic on a closed pipe.
        writeln!(std::io::stderr(), "error: {error:#}").ok();
        if error.is::<run_options::WrongCall>() { ExitCode::from(2) } else { ExitCode::FAILURE }
    })
}
