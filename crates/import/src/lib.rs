//! Text levels, Tiled maps and LDtk projects, turned into scenes; and new projects.
//!
//! An import is put together in memory, as a [`Plan`], and written at the end, so one that fails
//! leaves the project as it was. The readers make a draft of each level, and `play` makes the drafts
//! playable. A [`Link`] remembers what was written, so that an [`Update`] can tell whose change is whose.

mod batch;
mod budget;
mod built_in;
mod choices;
mod collision;
mod draft;
mod file_names;
mod ldtk;
mod link;
mod locate;
mod new_files;
mod parallax;
mod picture_scene;
mod pictures;
mod plan;
mod play;
mod properties;
mod stood_in;
mod template;
mod text;
mod text_file;
mod tiled;
mod tilemaps;
mod update;

use std::{collections::BTreeMap, path::Path};

use batch::Batch;
use belfry_scene::{AssetPath, FileError, Project};
pub use built_in::{include_folder, tower_files};
pub use choices::{Choices, Kit, Offer, StandIn};
pub use collision::{GivenRole, Guess, Reason, Role, Subject};
pub use link::Link;
pub use plan::Plan;
pub use template::{Template, new_project, new_project_of};
pub use text::{LevelTextError, level_text, save_code};
use text_file::TextFile;
pub use update::{Conflict, Update, Updated};

/// How a text level is read. Other formats say these things themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportOptions {
    /// The side of one cell, in units.
    pub cell: u32,
    /// The length of a save code's rows.
    pub columns: u32,
}

impl ImportOptions {
    pub const MAX_CELL: u32 = 8192;
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { cell: 16, columns: 16 }
    }
}

/// How far an import has come. `total` may grow as it finds more to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    /// What it is doing now.
    pub what: String,
}

/// What an import added to the project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub scenes: Vec<AssetPath>,
    /// What was left out or couldn't be found, and the doubtful ones of `roles`.
    pub warnings: Vec<String>,
    /// What each layer, value, class and object was taken for, and why.
    pub roles: Vec<GivenRole>,
    /// The name of the first scene's player.
    pub player: Option<String>,
    /// The scene that has the map's start, if any has.
    pub start: Option<AssetPath>,
    /// The scenes that give the levels their places.
    pub worlds: Vec<AssetPath>,
    /// The ready nodes that suit some of `roles`, by their names.
    pub offers: BTreeMap<String, Offer>,
}

/// Whether the file's name says that it is a level, a map or an LDtk project.
pub fn can_import(file: &Path) -> bool {
    ["txt", "level", "tmx", "tmj", "json", "xml", "ldtk", "world"]
        .contains(&extension(file).as_str())
}

/// Turns a file into new scenes of the project, with the choices that it has saved, and copies its art in.
pub fn import(
    file: &Path,
    project: &Project,
    options: &ImportOptions,
    progress: &mut dyn FnMut(Progress),
) -> Result<Imported, FileError> {
    Plan::new(file, project, options, Choices::load(project)?, progress)?.write(project)
}

/// Has the reader for the file's kind fill the batch.
fn read(file: &Path, options: &ImportOptions, batch: &mut Batch<'_>) -> Result<(), FileError> {
    batch.note_source(file);
    match extension(file).as_str() {
        "ldtk" => ldtk::import(&TextFile::read(file)?, batch),
        "tmx" | "tmj" | "xml" => tiled::import(TextFile::read(file)?, batch),
        "world" => tiled::import_world(&TextFile::read(file)?, batch),
        "json" => match TextFile::read(file)? {
            source if source.text.contains("\"jsonVersion\"") => ldtk::import(&source, batch),
            source => tiled::import(source, batch),
        },
        kind @ ("ase" | "aseprite" | "png" | "jpg" | "jpeg" | "bmp" | "gif") => {
            picture_scene::import(belfry_scene::read_file(file)?, kind, batch)
        }
        "tsx" | "tsj" | "tx" | "tj" | "tiled-project" => {
            Err(batch.error("this Tiled file is not a map; import a .tmx, .tmj or .world file"))
        }
        "ldtkl" => Err(batch.error("this is one level's file; import its .ldtk project")),
        _ => {
            // Nothing in a text level has an identity for an update to go by.
            batch.sources.clear();
            text::import(&TextFile::read(file)?.text, options, batch)
        }
    }
}

/// Turns a text level or a save code into a new scene called `name`.
pub fn import_text(
    text: &str,
    name: &str,
    project: &Project,
    options: &ImportOptions,
) -> Result<Imported, FileError> {
    let unwatched = &mut drop;
    let mut batch = Batch::new(project, name, name, unwatched)?;
    text::import(text, options, &mut batch)?;
    batch.finish()?.write(project)
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
