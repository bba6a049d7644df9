//! An export as one zip, which replaces an earlier export's and nothing else.

use std::{
    fs::{self, File},
    io::{self, Cursor, Write},
    path::Path,
};

use belfry_scene::FileError;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    bundle::{Content, Files},
    folder::{LIST_FILE, list_text},
};

pub fn refuse_stranger(file: &Path) -> Result<(), FileError> {
    let is_export = || {
        let archive = File::open(file).ok().and_then(|it| ZipArchive::new(it).ok());
        archive.is_some_and(|it| it.index_for_name(LIST_FILE).is_some())
    };
    match file.symlink_metadata() {
        Ok(about) if !(about.is_file() && is_export()) => Err(FileError::new(
            file.display(),
            "it is in the way, and no export put it there; move it, or choose another name",
        )),
        _ => Ok(()),
    }
}

/// Gives its size.
pub fn replace(file: &Path, files: &Files) -> Result<u64, FileError> {
    write(file, files)
        .map_err(|error| FileError::new(file.display(), format!("not exported: {error}")))
}

fn write(file: &Path, files: &Files) -> io::Result<u64> {
    let list = Content::Bytes(list_text(files.keys().cloned().collect())?.into());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in
        files.iter().map(|(name, it)| (name.as_str(), it)).chain([(LIST_FILE, &list)])
    {
        let mode = if let Content::Program(_) = content { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&content.read()?)?;
    }
    let bytes = zip.finish()?.into_inner();

    // Written aside first, so that a full disk leaves the last one whole.
    let full = std::path::absolute(file)?;
    let folder = full.parent().unwrap_or(&full);
    fs::create_dir_all(folder)?;
    let aside = tempfile::Builder::new().prefix(".exporting-").tempdir_in(folder)?;
    fs::write(aside.path().join("zip"), &bytes)?;
    fs::rename(aside.path().join("zip"), file)?;
    Ok(bytes.len() as u64)
}
