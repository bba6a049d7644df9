//! Loading every file of a project, to find every problem.

use belfry_edit::{portable, problems};
use belfry_player::check_sound;
use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, FileError, Project, Settings};
use belfry_script::Scripts;

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// How many files were read.
    pub files: usize,
    /// What can't be read or run, in order of file and line.
    pub errors: Vec<FileError>,
    /// What will do nothing.
    pub warnings: Vec<String>,
}

pub fn check(project: &Project) -> Findings {
    let scripts = Scripts::load(project);
    let mut found = Findings { errors: scripts.errors(), ..Findings::default() };
    let settings = project.settings().map_err(|error| found.errors.push(error)).unwrap_or_default();
    if let Some(first) =
        settings.first_scene.as_ref().filter(|first| !project.file(first).is_file())
    {
        found.warnings.push(format!("{}: the first scene, {first}, is missing", Settings::FILE));
    }
    found.warnings.extend(project.notice().map(String::from));
    found.warnings.extend(portable::find(project).iter().map(FileError::to_string));
    let tops = Project::TOP_FOLDERS.into_iter().filter_map(|top| AssetPath::new(top).ok());
    found.errors.extend(tops.filter_map(|top| project.file_inside(&top).err()));
    let files: Vec<_> = project
        .entries()
        .into_iter()
        .filter(|(_, is_folder)| !is_folder)
        .filter_map(|(path, _)| Some((path.kind()?, path)))
        .collect();
    for (kind, path) in &files {
        let read = match kind {
            AssetKind::Picture => project.picture(path).map(drop),
            AssetKind::Tilemap => project.tilemap(path).map(drop),
            AssetKind::Tileset => project.tileset(path).map(drop),
            AssetKind::Script => project
                .read_text(path)
                .map(|text| found.errors.extend(scripts.check(path, &text, &settings))),
            AssetKind::Scene => check_scene(project, path, &scripts, &mut found),
            AssetKind::Take => check_take(project, path, &scripts),
            AssetKind::Sound => check_sound(project, path),
        };
        found.errors.extend(read.err());
    }

    // A broken tilemap is met once by itself, and again by each scene that shows it.
    found
        .errors
        .sort_by(|a, b| (&a.file, a.position, &a.cause).cmp(&(&b.file, b.position, &b.cause)));
    found.errors.dedup();
    Findings { files: files.len() + 1, ..found }
}

/// Whether it can start. What it expects is for `belfry test`.
fn check_take(project: &Project, path: &AssetPath, scripts: &Scripts) -> Result<(), FileError> {
    let take = Take::load(project, path)?;
    if !project.file(&take.scene).is_file() {
        return Err(FileError::new(path, format!("its scene, {}, is missing", take.scene)));
    }
    take.prepare(project, &mut project.load(&take.scene)?.document, scripts).map(drop)
}

fn check_scene(
    project: &Project,
    path: &AssetPath,
    scripts: &Scripts,
    found: &mut Findings,
) -> Result<(), FileError> {
    let loaded = project.load(path)?;
    let document = &loaded.document;
    let problems = problems::find(document, scripts.tables(), &|file| project.file(file).is_file());
    found.warnings.extend(
        problems.iter().map(|problem| {
            format!("{path}: {}: {}", document.scene.path(problem.node), problem.text)
        }),
    );
    found.errors.extend(loaded.errors);
    Ok(())
}
