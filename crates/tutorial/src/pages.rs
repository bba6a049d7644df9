//! Where the pages and the course's game come from: inside the program, or a checkout.

use std::path::Path;

use belfry_import::include_folder;
use belfry_scene::{FileError, MemoryFiles, read_file};
use include_dir::{Dir, include_dir};

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../docs/tutorial");
static COURSE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../samples/course");

pub fn built_in() -> MemoryFiles {
    files_in(&PAGES)
}

pub fn built_in_course() -> MemoryFiles {
    files_in(&COURSE)
}

fn files_in(folder: &'static Dir<'static>) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    include_folder(&mut files, "", folder);
    files
}

pub fn read(folder: &Path) -> Result<MemoryFiles, FileError> {
    let mut pages = MemoryFiles::default();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry.map_err(|error| FileError::new(folder.display(), error))?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            pages.insert_unless_hidden(path, read_file(entry.path())?);
        }
    }
    Ok(pages)
}
