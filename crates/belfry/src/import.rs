//! `belfry import`

use std::{
    io::{IsTerminal, Write, stderr, stdout},
    path::PathBuf,
    process::ExitCode,
};

use belfry_import::{ImportOptions, Progress, import};
use belfry_scene::{AssetPath, Project};
use clap::value_parser;

#[derive(clap::Args)]
pub struct Args {
    /// A text level, a Tiled map (.tmx, .tmj, .json), an LDtk project or an Aseprite file
    file: PathBuf,
    /// The project that gets the scenes and the art
    #[arg(long, value_name = "PROJECT", default_value = ".")]
    into: PathBuf,
    /// The side of a text level's cells, in units
    #[arg(long, value_name = "N", default_value_t = ImportOptions::default().cell)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(ImportOptions::MAX_CELL)))]
    cell: u32,
    /// The length of a save code's rows
    #[arg(long, value_name = "N", default_value_t = ImportOptions::default().columns)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    columns: u32,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.into)?;
    let options = ImportOptions { cell: args.cell, columns: args.columns };
    let outcome = import(&args.file, &project, &options, &mut |Progress { done, total, what }| {
        show_status(&format!("{done}/{total} {}", what.replace(char::is_control, " ")));
    });
    show_status("");
    let imported = outcome?;
    let scenes: Vec<_> = imported.scenes.iter().map(AssetPath::as_str).collect();
    writeln!(stdout(), "{}", serde_json::json!({"scenes": scenes, "warnings": imported.warnings}))?;
    Ok(ExitCode::SUCCESS)
}

/// Rewrites the terminal's last line.
fn show_status(status: &str) {
    if stderr().is_terminal() {
        eprint!("\r{status:70.70}\r");
    }
}
