//! New projects.

use std::{fmt, path::Path, str::FromStr};

use belfry_reflect::Unknown;
use belfry_scene::{AssetPath, FileError, MemoryFiles, Project, Settings};

use crate::{
    ImportOptions,
    built_in::{lantern_files, platformer_files},
    import_text,
    new_files::NewFiles,
    tower_files,
};

/// What a new project starts as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// A knight on a floor.
    #[default]
    Empty,
    /// The tutorial's game.
    Tower,
    /// A title, a level, a HUD and a pause menu.
    Platformer,
    /// A finished game.
    Lantern,
}

impl Template {
    pub const ALL: &[Self] = &[Self::Empty, Self::Platformer, Self::Tower, Self::Lantern];
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "empty",
            Self::Tower => "tower",
            Self::Platformer => "platformer",
            Self::Lantern => "lantern",
        })
    }
}

impl FromStr for Template {
    type Err = Unknown;

    fn from_str(name: &str) -> Result<Self, Unknown> {
        let all = || Self::ALL.iter().copied();
        all().find(|template| template.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Unknown::new("template", name, all().map(|template| template.to_string()))
        })
    }
}

/// Makes a project in `dir`, which may exist already. If any of its files does, nothing is written.
pub fn new_project(dir: &Path, template: Template) -> Result<Project, FileError> {
    match template {
        Template::Empty => new_room(dir),
        Template::Tower => new_project_of(dir, &tower_files()),
        Template::Platformer => new_project_of(dir, &platformer_files()),
        Template::Lantern => new_project_of(dir, &lantern_files()),
    }
}

fn new_room(dir: &Path) -> Result<Project, FileError> {
    let mut files = tower_files();
    let mut written = begin(dir)?;
    let settings = empty_settings(dir, Settings::from_text(&files.text(Settings::FILE)?)?)?;
    files.retain(|path| ROOM_FILES.contains(&path));
    files.insert(Settings::FILE, settings.to_text().into_bytes());
    let project = fill(dir, &files, &mut written)?;
    import_text(&empty_room(), FIRST_SCENE, &project, &ImportOptions::default())?;
    written.keep();
    Ok(project)
}

/// Like [`new_project`], with these files.
pub fn new_project_of(dir: &Path, files: &MemoryFiles) -> Result<Project, FileError> {
    let mut written = begin(dir)?;
    let mut files = files.clone();
    // Games that are made from one template mustn't share their players' saves.
    let settings = Settings {
        game_id: Settings::new_game_id(),
        ..Settings::from_text(&files.text(Settings::FILE)?)?
    };
    files.insert(Settings::FILE, settings.to_text().into_bytes());
    fill(dir, &files, &mut written).inspect(|_| written.keep())
}

/// What every project has.
fn begin(dir: &Path) -> Result<NewFiles, FileError> {
    if dir.join(Settings::FILE).exists() {
        return Err(FileError::new(dir.display(), "it is a project already; choose a new folder"));
    }
    let mut written = NewFiles::default();
    for folder in Project::TOP_FOLDERS {
        written.make_folder(&dir.join(folder))?;
    }
    written.write(&dir.join(".gitignore"), b".belfry/\n/export/\n")?;
    // A new repository often has one. Registering the merge driver adds to it.
    let attributes = dir.join(".gitattributes");
    if attributes.symlink_metadata().is_err() {
        written.write(&attributes, Project::GIT_ATTRIBUTES.as_bytes())?;
    }
    Ok(written)
}

fn fill(dir: &Path, files: &MemoryFiles, written: &mut NewFiles) -> Result<Project, FileError> {
    files.paths().try_for_each(|path| written.write(&dir.join(path), files.bytes(path)?))?;
    Project::find(dir)
}

/// What the room uses of the tower's. They keep their places, where the import would put copies beside its map.
const ROOM_FILES: [&str; 8] = [
    "assets/art/knight.png",
    "assets/art/old-dark-castle-interior-background.png",
    "assets/art/stone.png",
    "assets/art/stone.tileset.ron",
    "assets/sounds/drum.wav",
    "assets/sounds/hurt.wav",
    "assets/sounds/jump.wav",
    "assets/sounds/land.wav",
];

const FIRST_SCENE: &str = "main";

fn empty_settings(dir: &Path, towers: Settings) -> Result<Settings, FileError> {
    let full = dunce::canonicalize(dir).map_err(|cause| FileError::new(dir.display(), cause))?;
    Ok(Settings {
        name: full.file_name().unwrap_or_default().to_string_lossy().into(),
        first_scene: AssetPath::new(&format!("scenes/{FIRST_SCENE}.ron")).ok(),
        game_id: Settings::new_game_id(),
        ..towers
    })
}

/// One screen, as a text level: two walls, a floor and the knight.
fn empty_room() -> String {
    let air = format!("#{}#\n", ".".repeat(38));
    let start = format!("#...S{}#\n", ".".repeat(34));
    let floor = "#".repeat(40) + "\n";
    [air.repeat(19), start, floor.repeat(3)].concat()
}
