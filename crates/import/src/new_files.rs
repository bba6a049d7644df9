//! Writing that replaces nothing, and is taken back unless all of it succeeds.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use belfry_scene::FileError;

/// Files and folders made so far. Dropping it removes them.
#[derive(Default)]
pub struct NewFiles {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl NewFiles {
    pub fn write(&mut self, file: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.make_folder(file.parent().unwrap_or(file))?;
        let failed = |error| not_written(file, error);
        let mut made = fs::File::create_new(file).map_err(failed)?;
        self.files.push(file.into());
        made.write_all(bytes).map_err(failed)
    }

    pub fn make_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.is_dir();
        let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            // `new/..` is there as soon as `new` is.
            if !folder.is_dir() {
                fs::create_dir(folder).map_err(|error| not_written(folder, error))?;
                self.folders.push(folder.into());
            }
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        let files = self.files.iter().map(|file| (file, fs::remove_file(file)));
        let folders = self.folders.iter().rev().map(|folder| (folder, fs::remove_dir(folder)));
        for (path, outcome) in files.chain(folders) {
            // The failure that led here is the one to show, so this one is only logged.
            if let Err(error) = outcome {
                tracing::warn!("{} was not taken back: {error}", path.display());
            }
        }
    }
}

fn not_written(path: &Path, error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::AlreadyExists => {
            FileError::new(path.display(), "it exists already, so nothing was written")
        }
        _ => FileError::new(path.display(), format!("not written: {error}")),
    }
}
