//! `belfry test`: replays takes, and checks what they expect.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Project};
use belfry_script::Scripts;

use crate::{place::Place, run_options::with_ending};

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("The project or any path inside it, for every take; or one take, or a folder of them")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
}

/// Each scene is loaded once.
type Scenes = BTreeMap<AssetPath, Result<Document, FileError>>;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let path = with_ending(&args.place.path).unwrap_or(args.place.path);
    let project = Project::find(&path)?;
    let (scripts, mut scenes) = (Scripts::load(&project), Scenes::new());
    let (mut passed, mut failed) = (0, 0);
    for file in takes_at(&project, &path) {
        let errors = replay(&project, &file, &scripts, &mut scenes)
            .unwrap_or_else(|error| vec![error.to_string()]);
        *if errors.is_empty() { &mut passed } else { &mut failed } += 1;
        writeln!(io::stdout(), "{} {file}", if errors.is_empty() { "ok    " } else { "FAILED" })?;
        errors.iter().try_for_each(|error| writeln!(io::stderr(), "error: {error}"))?;
    }
    writeln!(io::stdout(), "{passed} passed, {failed} failed")?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The takes that `path` is or holds; if there are none, all the project's.
fn takes_at(project: &Project, path: &Path) -> Vec<AssetPath> {
    let all = project.files_of(AssetKind::Take);
    let place = dunce::canonicalize(path).ok().and_then(|full| project.asset_path(&full));
    let is_there = |take: &&AssetPath| place.as_ref().is_some_and(|place| take.is_within(place));
    let chosen: Vec<_> = all.iter().filter(is_there).cloned().collect();
    if chosen.is_empty() { all } else { chosen }
}

fn replay(
    project: &Project,
    file: &AssetPath,
    scripts: &Scripts,
    scenes: &mut Scenes,
) -> anyhow::Result<Vec<String>> {
    let take = Take::load(project, file)?;
    let load = || project.load(&take.scene)?.whole();
    let document = scenes.entry(take.scene.clone()).or_insert_with(load).clone()?;
    scripts.require_for(&document)?;
    let failures = take.replay(project, document, scripts, || true).unwrap_or_default();
    Ok(failures.iter().map(|failure| failure.error.to_string()).collect())
}
