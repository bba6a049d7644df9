//! Writing a game out, as a folder or a zip.

use std::path::{Path, PathBuf};

use belfry_players::{MissingPlayer, Players};
use belfry_scene::{FileError, Project};

use crate::{Bundle, ExportError, ExportOptions, Progress, archive, folder};

/// Where an export goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Folder(PathBuf),
    /// The zip lies beside the folder, under its name.
    FolderAndZip(PathBuf),
    Zip(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Exported {
    /// The program or page that starts the game, and the size of all the files with it.
    pub entry: Option<(PathBuf, u64)>,
    /// With its size.
    pub zip: Option<(PathBuf, u64)>,
    pub files: usize,
    /// What is wrong with files that went only because a script's name for a file can't be known.
    pub warnings: Vec<FileError>,
    /// Why the program is a copy of `belfry`, if it is.
    pub stand_in: Option<MissingPlayer>,
}

impl Output {
    /// A zip that is asked for by a name ending in `.zip` comes with no folder.
    pub fn new(path: PathBuf, wants_zip: bool) -> Self {
        let is_zip = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        match (wants_zip, is_zip) {
            (false, _) => Self::Folder(path),
            (true, false) => Self::FolderAndZip(path),
            (true, true) => Self::Zip(path),
        }
    }

    fn folder_and_zip(&self) -> Result<(Option<&Path>, Option<PathBuf>), FileError> {
        Ok(match self {
            Self::Folder(dir) => (Some(dir), None),
            Self::FolderAndZip(dir) => {
                // `.` has no name to give the zip, and `out/` has a slash after its own.
                let named = if dir.file_name().is_some() {
                    dir.components().collect()
                } else {
                    real_path(dir)?
                };
                (Some(dir), Some(named.with_added_extension("zip")))
            }
            Self::Zip(file) => (None, Some(file.clone())),
        })
    }
}

pub fn export(
    project: &Project,
    options: &ExportOptions,
    players: &Players,
    output: &Output,
    report: &mut dyn FnMut(Progress),
) -> Result<Exported, ExportError> {
    let (dir, zip) = output.folder_and_zip()?;
    for place in dir.into_iter().chain(zip.as_deref()) {
        refuse_project_folders(project, place)?;
    }
    zip.as_deref().map(archive::refuse_stranger).transpose()?;
    let Bundle { files, entry, warnings, stand_in } =
        Bundle::make(project, options, players, report)?;

    report(Progress { share: 0.7, doing: "Writing".into() });
    let entry = dir.map(|dir| folder::replace(dir, &files).map(|size| (dir.join(entry), size)));
    let entry = entry.transpose()?;
    report(Progress { share: 0.8, doing: "Compressing".into() });
    let zip = zip.map(|file| archive::replace(&file, &files).map(|size| (file, size)));
    Ok(Exported { entry, zip: zip.transpose()?, files: files.len() + 1, warnings, stand_in })
}

/// Whether `program` is a copy of `belfry` that stands in for a player.
pub fn is_exported_program(program: &Path) -> bool {
    let has_project = |dir: &Path| {
        dir.join(Project::EXPORTED_FOLDER).join(belfry_scene::Settings::FILE).is_file()
    };
    program.parent().is_some_and(|dir| folder::is_export(dir) && has_project(dir))
}

/// With no links in it. It needn't exist.
fn real_path(path: &Path) -> Result<PathBuf, FileError> {
    let full = std::path::absolute(path).map_err(|error| FileError::new(path.display(), error))?;
    let resolve = |above: &Path| {
        let below = full.strip_prefix(above).ok()?;
        Some(dunce::canonicalize(above).ok()?.components().chain(below.components()).collect())
    };
    Ok(full.ancestors().find_map(resolve).unwrap_or_default())
}

/// In one of those, the export would be taken for part of the project.
fn refuse_project_folders(project: &Project, place: &Path) -> Result<(), FileError> {
    let real = real_path(place)?;
    if Project::TOP_FOLDERS.iter().any(|top| real.starts_with(project.root().join(top))) {
        let cause = "that is among the project's own files; choose a folder outside assets/, scenes/ and scripts/";
        return Err(FileError::new(place.display(), cause));
    }
    Ok(())
}
