//! Text levels, Tiled maps and LDtk projects, turned into scenes; and new projects.
//!
//! An import is put together in memory and written at the end, to new files only, so one that
//! fails leaves the project as it was.

mod batch;
mod budget;
mod built_in;
mod collision;
mod draft;
mod ldtk;
mod locate;
mod new_files;
mod parallax;
mod pictures;
mod template;
mod text;
mod text_file;
mod tiled;
mod tilemaps;

use std::path::Path;

use batch::Batch;
use belfry_scene::{
    AssetPath, FileError, Node, Picture, Project,
    components::{Animation, Sprite},
    read_file,
};
pub use built_in::{include_folder, tower_files};
pub use collision::{GivenRole, Guess, Reason, Role, Subject};
use draft::Draft;
pub use template::{Template, new_project, new_project_of};
pub use text::{LevelTextError, level_text, save_code};
use text_file::TextFile;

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
}

/// Whether the file's name says that it is a level, a map or an LDtk project.
pub fn can_import(file: &Path) -> bool {
    ["txt", "level", "tmx", "tmj", "json", "xml", "ldtk"].contains(&extension(file).as_str())
}

/// Turns a file into new scenes of the project, and copies its art in.
pub fn import(
    file: &Path,
    project: &Project,
    options: &ImportOptions,
    progress: &mut dyn FnMut(Progress),
) -> Result<Imported, FileError> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut batch = Batch::new(project, &file.display().to_string(), &name, progress)?;
    match extension(file).as_str() {
        "ldtk" => ldtk::import(&TextFile::read(file)?, &mut batch)?,
        "tmx" | "tmj" | "xml" => tiled::import(TextFile::read(file)?, &mut batch)?,
        "json" => match TextFile::read(file)? {
            source if source.text.contains("\"jsonVersion\"") => ldtk::import(&source, &mut batch)?,
            source => tiled::import(source, &mut batch)?,
        },
        kind @ ("ase" | "aseprite" | "png" | "jpg" | "jpeg" | "bmp" | "gif") => {
            import_picture(read_file(file)?, kind, &mut batch)?;
        }
        "tsx" | "tsj" | "tx" | "tj" | "world" | "tiled-project" => {
            return Err(batch.error("this Tiled file is not a map; import a .tmx or .tmj file"));
        }
        "ldtkl" => return Err(batch.error("this is one level's file; import its .ldtk project")),
        _ => text::import(&TextFile::read(file)?.text, options, &mut batch)?,
    }
    batch.commit()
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
    batch.commit()
}

/// Copies a picture in unchanged, with a scene that shows it.
fn import_picture(bytes: Vec<u8>, kind: &str, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let picture = Picture::decode(&bytes).map_err(|cause| batch.error(cause))?;
    let size = picture.size().as_dvec2();
    let texture = Some(batch.add_art(&batch.name.clone(), &format!(".{kind}"), bytes)?);
    let sprite = Sprite { texture, size, anchor: glam::DVec2::ZERO, ..Sprite::default() };
    let mut draft = Draft::new();
    let mut node = Node::new("picture").with(sprite);
    if picture.frames.len() > 1 {
        node.put(Animation::default());
    }
    draft.add(Draft::ROOT, node);
    batch.add_scene(draft, None)
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
