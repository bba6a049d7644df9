//! `belfry merge`: git's merge driver for a project's files.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use belfry_merge::{Input, Merge, Outcome, git};
use belfry_scene::{FileError, Project, read_text, replace_file};

#[derive(clap::Args)]
#[command(override_usage = "belfry merge [--name <NAME>] <BASE> <OURS> <THEIRS>\n       \
                            belfry merge --register [<PATH>]")]
pub struct Args {
    /// The version that both came from. It is empty if both added the file
    #[arg(required_unless_present = "register")]
    base: Option<PathBuf>,
    /// Our version, which the merged one replaces
    #[arg(required_unless_present = "register")]
    ours: Option<PathBuf>,
    /// Their version
    #[arg(required_unless_present = "register")]
    theirs: Option<PathBuf>,
    /// What messages call the file
    #[arg(long)]
    name: Option<String>,
    /// Instead, have git call this command for the project at PATH, or in the current folder
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = ".")]
    #[arg(conflicts_with_all = ["base", "name"])]
    register: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (Some(base), Some(ours), Some(theirs)) = (&args.base, &args.ours, &args.theirs) else {
        let project = Project::find(&args.register.unwrap_or_default())?;
        git::register_driver(&project, &belfry_player::desktop::this_program()?)?;
        writeln!(io::stdout(), "Git now merges this project's files with `belfry merge`")?;
        return Ok(ExitCode::SUCCESS);
    };
    let name = args.name.clone().unwrap_or_else(|| ours.display().to_string());
    let outcome = merged([base, ours, theirs], args.name.as_deref())
        .with_context(|| format!("{name} is not merged, and has only our version"))?;
    replace_file(ours, outcome.text.as_bytes())?;
    if outcome.conflicts.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut stderr = io::stderr().lock();
    for conflict in &outcome.conflicts {
        let (subject, ours, theirs) = (&conflict.id.subject, &conflict.ours, &conflict.theirs);
        writeln!(stderr, "conflict: {name}: {subject}: ours: {ours}; theirs: {theirs}")?;
    }
    writeln!(
        stderr,
        "The rest of {name} is merged. Open the project in the editor to choose, or keep one side \
         between each `<<<<<<<` and `>>>>>>>` and remove the marks."
    )?;
    Ok(ExitCode::FAILURE)
}

fn merged(files: [&Path; 3], name: Option<&str>) -> Result<Outcome, FileError> {
    let mut versions = Vec::new();
    for (file, side) in files.into_iter().zip(["base", "ours", "theirs"]) {
        let name = name.map_or_else(|| file.display().to_string(), |it| format!("{it} ({side})"));
        let text = read_text(file).map_err(|error| FileError { file: name.clone(), ..error })?;
        versions.push((name, text));
    }
    let [base, ours, theirs] =
        [0, 1, 2].map(|it| Input { name: &versions[it].0, text: &versions[it].1 });
    Merge::new(base, ours, theirs)?.with_marks()
}
