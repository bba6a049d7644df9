//! Writing an export over the last one, and over nothing else.
//!
//! Each export lists its files. Only those on that list are ever replaced or removed.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Component, Path},
};

use belfry_scene::FileError;

use crate::bundle::{Content, Files};

pub const LIST_FILE: &str = "game/export.json";

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct List {
    /// The version that wrote it.
    belfry: String,
    files: BTreeSet<String>,
}

pub fn is_export(dir: &Path) -> bool {
    dir.join(LIST_FILE).is_file()
}

/// Makes `dir` hold `files`, and gives their size.
pub fn replace(dir: &Path, files: &Files) -> Result<u64, FileError> {
    let old = earlier_files(dir)?;
    let new: BTreeSet<_> = files.keys().cloned().collect();
    for name in old.union(&new).map(String::as_str).chain([LIST_FILE]) {
        let is_ours = old.contains(name) || name == LIST_FILE;
        refuse_strangers(dir, name, is_ours)?;
    }
    write(dir, files, &old, &new)
        .map_err(|error| FileError::new(dir.display(), format!("not exported: {error}")))
}

fn earlier_files(dir: &Path) -> Result<BTreeSet<String>, FileError> {
    let refuse = |cause: String| FileError::new(dir.display(), cause);
    if is_export(dir) {
        let list = serde_json::from_str::<List>(&belfry_scene::read_text(&dir.join(LIST_FILE))?);
        return list.map(|list| list.files).map_err(|error| {
            refuse(format!("its {LIST_FILE} is damaged ({error}); choose a new folder"))
        });
    }
    match fs::read_dir(dir).map(|mut entries| entries.next().is_none()) {
        Ok(false) => Err(refuse(
            "it holds files that aren't an earlier export; choose a new or empty folder".into(),
        )),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(refuse(error.to_string())),
        _ => Ok(BTreeSet::new()),
    }
}

/// The list may have been edited, and links put in, since it was written.
fn refuse_strangers(dir: &Path, name: &str, is_ours: bool) -> Result<(), FileError> {
    let (name, file) = (Path::new(name), dir.join(name));
    let stays_inside = name.components().all(|part| matches!(part, Component::Normal(_)))
        && !inner_folders(name).any(|folder| dir.join(folder).is_symlink());
    let cause = match file.symlink_metadata() {
        _ if !stays_inside => "the way to it leads out of the export's folder",
        Ok(about) if !is_ours || about.is_dir() => "it is in the way, and no export put it there",
        _ => return Ok(()),
    };
    Err(FileError::new(file.display(), format!("{cause}; move it, or choose another folder")))
}

/// From the innermost.
fn inner_folders(name: &Path) -> impl Iterator<Item = &Path> {
    name.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}

fn write(
    dir: &Path,
    files: &Files,
    old: &BTreeSet<String>,
    new: &BTreeSet<String>,
) -> io::Result<u64> {
    // All is written aside first, so that a full disk leaves the last export whole.
    fs::create_dir_all(dir)?;
    let aside = tempfile::Builder::new().prefix(".exporting-").tempdir_in(dir)?;
    let waiting = |number: usize| aside.path().join(number.to_string());
    let mut size = 0;
    for (number, content) in files.values().enumerate() {
        match content {
            Content::Bytes(_) | Content::Copy(_) => fs::write(waiting(number), content.read()?)?,
            Content::Program(file) => {
                fs::copy(file, waiting(number))?;
                make_executable(&waiting(number))?;
            }
        }
        size += fs::metadata(waiting(number))?.len();
    }
    let place = |from: &Path, name: &str| {
        let file = dir.join(name);
        fs::create_dir_all(file.parent().unwrap_or(dir))?;
        fs::rename(from, file)
    };
    let list = |files: BTreeSet<String>| {
        let draft = aside.path().join("list");
        fs::write(&draft, list_text(files)?)?;
        place(&draft, LIST_FILE)
    };

    // If it is cut short from here on, the next export still knows every file for its own.
    list(old | new)?;
    for stale in old.difference(new) {
        match fs::remove_file(dir.join(stale)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            // Only empty folders will go.
            _ => inner_folders(stale.as_ref()).for_each(|it| drop(fs::remove_dir(dir.join(it)))),
        }
    }
    for (number, name) in files.keys().enumerate() {
        place(&waiting(number), name)?;
    }
    list(new.clone()).map(|()| size)
}

pub fn list_text(files: BTreeSet<String>) -> io::Result<String> {
    let list = List { belfry: env!("CARGO_PKG_VERSION").into(), files };
    Ok(serde_json::to_string_pretty(&list)? + "\n")
}

/// A player that came out of a zip may have lost its mode.
#[cfg(unix)]
fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
