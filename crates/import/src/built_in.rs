//! The projects that are inside the program.

use std::path::Path;

use belfry_scene::{MemoryFiles, Settings};
use include_dir::{Dir, DirEntry, include_dir};

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
static SCENES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../scenes");
static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../scripts");
static LANTERN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../samples/lantern");
static PLATFORMER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../samples/platformer");
static TEXT_LEVEL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/text_level");

/// The repository's own project.
pub fn tower_files() -> MemoryFiles {
    let mut files = MemoryFiles::default();
    files.insert(Settings::FILE, include_bytes!("../../../project.ron"));
    for (top, folder) in [("assets", &ASSETS), ("scenes", &SCENES), ("scripts", &SCRIPTS)] {
        include_folder(&mut files, top, folder);
    }
    files
}

pub(crate) fn lantern_files() -> MemoryFiles {
    files_in(&LANTERN)
}

pub(crate) fn platformer_files() -> MemoryFiles {
    files_in(&PLATFORMER)
}

fn files_in(folder: &'static Dir<'static>) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    include_folder(&mut files, "", folder);
    files
}

/// The prefabs that text levels are made of, with the repository's art.
pub(crate) fn text_level_files() -> MemoryFiles {
    let mut files = files_in(&TEXT_LEVEL);
    include_folder(&mut files, "assets", &ASSETS);
    files
}

/// Adds all that `folder` holds, below `top`.
pub fn include_folder(files: &mut MemoryFiles, top: &str, folder: &'static Dir<'static>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => include_folder(files, top, inner),
            DirEntry::File(file) => {
                files.insert_unless_hidden(&Path::new(top).join(file.path()), file.contents());
            }
        }
    }
}
