//! A project in a folder, and reading files from anywhere else.

use std::{
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use belfry_reflect::ron_file::FileError;

use super::storage::{EntryKind, ReadError, Storage, check_size, decode};

/// By its full path, with no links in it.
#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>, ReadError> {
        let file = self.0.join(name);
        if leads_inside(&self.0, &file) { read_bytes(&file) } else { Err(ReadError::LeadsOutside) }
    }

    fn kind(&self, name: &str) -> Option<EntryKind> {
        let about = self.0.join(name).metadata().ok()?;
        Some(if about.is_dir() { EntryKind::Folder } else { EntryKind::File })
    }

    fn list(&self, top: &str) -> Vec<(String, EntryKind)> {
        let top = self.0.join(top);
        if !top.exists() || !leads_inside(&self.0, &top) {
            return Vec::new();
        }
        let walk = walkdir::WalkDir::new(top).into_iter();
        let named = |entry: walkdir::Result<walkdir::DirEntry>| {
            let entry = entry.inspect_err(|error| tracing::warn!("not listed: {error}")).ok()?;
            let kind = if entry.file_type().is_dir() { EntryKind::Folder } else { EntryKind::File };
            Some((name_inside(&self.0, entry.path())?, kind))
        };
        walk.filter_entry(|entry| !is_hidden(entry.file_name())).filter_map(named).collect()
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// The file's path from `root`, with `/` between its parts.
pub(super) fn name_inside(root: &Path, file: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = file.strip_prefix(root).ok()?.iter().map(OsStr::to_str).collect();
    Some(parts?.join("/"))
}

/// Hidden folders, such as git's, are no part of the project for a link to lead to.
pub(super) fn leads_inside(root: &Path, file: &Path) -> bool {
    let found = file.ancestors().find_map(|named| Some((named, dunce::canonicalize(named).ok()?)));
    let Some((named, real)) = found else { return false };
    real.strip_prefix(root).is_ok_and(|rest| real == named || !rest.iter().any(is_hidden))
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Reads a text file from anywhere: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(file: &Path) -> Result<String, FileError> {
    decode(&read_file(file)?).map_err(|cause| FileError::new(file.display(), cause))
}

/// Reads a file from anywhere, unless it is past the limit on size.
pub fn read_file(file: &Path) -> Result<Vec<u8>, FileError> {
    read_bytes(file).map_err(|cause| FileError::new(file.display(), cause))
}

pub(super) fn read_bytes(file: &Path) -> Result<Vec<u8>, ReadError> {
    match fs::metadata(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing),
        Ok(about) if !about.is_file() => Err(ReadError::NotAFile),
        about => {
            check_size(about?.len())?;
            Ok(fs::read(file)?)
        }
    }
}
