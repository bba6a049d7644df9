//! `belfry format`: saves files again, in the form that Belfry writes.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, FileError, Project, Settings, refuse_read_only};

use crate::place::Place;

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.help("The project, or one of its files or folders")))]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.place.path)?;
    let place = dunce::canonicalize(&args.place.path)?;
    let files = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
    let files = Settings::path().into_iter().chain(files.map(|(path, _)| path));
    let (mut changed, mut failed) = (Vec::new(), false);
    let too_large = project.large_prefabs_of_refused_scenes();
    for path in files.filter(|path| project.file(path).starts_with(&place)) {
        let name = Project::name_from_top(&path);
        // Asked for by itself, it is worth the wait.
        if too_large.contains(&path) && project.file(&path) != place {
            writeln!(io::stderr(), "error: {name}: skipped: a scene past a limit holds it")?;
            failed = true;
            continue;
        }
        match saved_form(&project, &path) {
            Ok(Some(text)) if project.read(&path)? != text.as_bytes() => {
                match refuse_read_only(&project.file(&path)) {
                    Err(cause) if !args.check => {
                        writeln!(io::stderr(), "error: {name}: not saved: {cause}")?;
                        failed = true;
                    }
                    _ => changed.push((path, text)),
                }
            }
            Ok(_) => {}
            Err(error) => {
                writeln!(io::stderr(), "error: {error}")?;
                failed = true;
            }
        }
    }
    if !args.check {
        project.write(&changed)?;
    }
    for (path, _) in &changed {
        writeln!(io::stdout(), "{}", Project::name_from_top(path))?;
    }
    let stale = args.check && !changed.is_empty();
    Ok(if failed || stale { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// `None` for a file that Belfry doesn't lay out.
fn saved_form(project: &Project, path: &AssetPath) -> Result<Option<String>, FileError> {
    Ok(match path.kind() {
        _ if path.as_str() == Settings::FILE => Some(project.settings()?.to_text()),
        Some(AssetKind::Scene) => project.load(path)?.document.file_text(path),
        Some(AssetKind::Tilemap) => Some(project.tilemap(path)?.to_text()),
        Some(AssetKind::Tileset) => Some(project.tileset(path)?.to_text()),
        Some(AssetKind::Take) => Some(Take::load(project, path)?.to_text()),
        Some(
            AssetKind::Picture
            | AssetKind::Sound
            | AssetKind::Font
            | AssetKind::Table
            | AssetKind::Script,
        )
        | None => None,
    })
}
