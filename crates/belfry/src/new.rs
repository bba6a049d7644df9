//! `belfry new`

use std::{io::Write, path::PathBuf, process::ExitCode};

use belfry_import::{Template, new_project};
use belfry_tutorial::{ChapterNumber, Tutorial};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder. No file in it is replaced
    dir: PathBuf,
    /// What it starts as: `empty` (a knight on a floor), `platformer` (with a title, a HUD and a pause menu),
    /// `tower` or `lantern` (the sample games), or `chapter-N` (as that chapter of the tutorial begins)
    #[arg(long, value_name = "NAME", default_value = "empty", value_parser = origin)]
    from: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Template(Template),
    Chapter(ChapterNumber),
}

fn origin(name: &str) -> Result<Origin, String> {
    match name.to_lowercase().strip_prefix("chapter-") {
        Some(number) => number.parse().map(Origin::Chapter).map_err(|error| error.to_string()),
        None => (name.parse().map(Origin::Template)).map_err(|error| {
            format!("{error}\nThe tutorial's are `chapter-1` to `chapter-{}`", ChapterNumber::LAST)
        }),
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = match args.from {
        Origin::Template(template) => new_project(&args.dir, template)?,
        Origin::Chapter(chapter) => Tutorial::built_in()?.new_project(&args.dir, chapter)?,
    };
    writeln!(std::io::stdout(), "Made a project in {}", project.root().display())?;
    Ok(ExitCode::SUCCESS)
}
