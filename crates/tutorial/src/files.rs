//! Where the pages and the tower come from: inside the program, or a checkout.

use std::path::Path;

use belfry_import::Files;
use belfry_scene::{AssetKind, FileError, read_file};
use belfry_script::Scripts;
use include_dir::{Dir, include_dir};

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../docs/tutorial");

pub fn built_in_pages() -> Files {
    let mut pages = Files::default();
    pages.include("", &PAGES);
    pages
}

/// Reads those files and folders of `top`.
pub fn read(top: &Path, entries: &[&str]) -> Result<Files, FileError> {
    let mut files = Files::default();
    for entry in entries.iter().flat_map(|entry| walkdir::WalkDir::new(top.join(entry))) {
        let entry = entry.map_err(|error| FileError::new(top.display(), error))?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(top).unwrap_or(entry.path());
            files.insert_unless_hidden(path, read_file(entry.path())?);
        }
    }
    Ok(files)
}

pub fn scripts(project: &Files) -> Result<Scripts, FileError> {
    project.of_kind(AssetKind::Script).try_fold(Scripts::default(), |scripts, path| {
        Ok(scripts.with_source(&path, &project.text(path.as_str())?))
    })
}
