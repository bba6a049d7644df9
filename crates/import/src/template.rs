//! New projects.

use std::{fmt, path::Path, str::FromStr};

use belfry_reflect::Unknown;
use belfry_scene::{AssetPath, FileError, Project, Settings};

use crate::{ImportOptions, import_text, new_files::NewFiles, tower};

/// What a new project starts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// A knight on a floor, with the tower's art.
    #[default]
    Empty,
    /// The whole sample game.
    Tower,
}

impl Template {
    pub const ALL: &[Self] = &[Self::Empty, Self::Tower];
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "empty",
            Self::Tower => "tower",
        })
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = || Self::ALL.iter().copied();
        all().find(|template| template.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Unknown::new("template", name, all().map(|template| template.to_string())).to_string()
        })
    }
}

/// The files of [`Template::Tower`], by their paths from the project's top.
pub fn tower_files() -> impl Iterator<Item = (String, &'static [u8])> {
    tower::files().into_iter().chain([(Settings::FILE.into(), tower::SETTINGS.as_bytes())])
}

/// Like [`new_project`], with these files, by their paths from the project's top.
pub fn new_project_of<'a>(
    dir: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Project, FileError> {
    let mut written = begin(dir)?;
    files.into_iter().try_for_each(|(path, bytes)| written.write(&dir.join(path), bytes))?;
    Project::find(dir).inspect(|_| written.keep())
}

/// What every project has.
fn begin(dir: &Path) -> Result<NewFiles, FileError> {
    if dir.join(Settings::FILE).exists() {
        return Err(FileError::new(dir.display(), "it is a project already; choose a new folder"));
    }
    let mut written = NewFiles::default();
    for folder in ["assets", "scenes", "scripts"] {
        written.make_folder(&dir.join(folder))?;
    }
    written.write(&dir.join(".gitignore"), b".belfry/\n/export/\n")?;
    Ok(written)
}

/// Makes a project in `dir`, which may exist already. If any of its files does, nothing is written.
pub fn new_project(dir: &Path, template: Template) -> Result<Project, FileError> {
    let mut written = begin(dir)?;
    for (path, bytes) in tower::files() {
        // Deeper folders, and `levels`, are the two small games' own.
        let folder = path.rsplit_once('/').map(|(folder, _)| folder);
        let is_art = matches!(folder, Some("assets/art" | "assets/sounds"))
            && !path.ends_with(".tilemap.ron");
        if is_art || template == Template::Tower {
            written.write(&dir.join(path), bytes)?;
        }
    }
    let settings = match template {
        Template::Empty => empty_settings(dir)?.to_text(),
        Template::Tower => tower::SETTINGS.into(),
    };
    written.write(&dir.join(Settings::FILE), settings.as_bytes())?;
    let project = Project::find(dir)?;
    if template == Template::Empty {
        import_text(&empty_room(), FIRST_SCENE, &project, &ImportOptions::default())?;
    }
    written.keep();
    Ok(project)
}

const FIRST_SCENE: &str = "main";

fn empty_settings(dir: &Path) -> Result<Settings, FileError> {
    let full = dir.canonicalize().map_err(|cause| FileError::new(dir.display(), cause))?;
    Ok(Settings {
        name: full.file_name().unwrap_or_default().to_string_lossy().into(),
        first_scene: AssetPath::new(&format!("scenes/{FIRST_SCENE}.ron")).ok(),
        ..Settings::from_text(tower::SETTINGS)?
    })
}

/// One screen, as a text level: two walls, a floor and the knight.
fn empty_room() -> String {
    let air = format!("#{}#\n", ".".repeat(38));
    let start = format!("#...S{}#\n", ".".repeat(34));
    let floor = "#".repeat(40) + "\n";
    air.repeat(19) + &start + &floor.repeat(3)
}
