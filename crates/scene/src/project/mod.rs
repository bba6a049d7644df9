//! A project's folder: finding it, and reading and writing inside it.

mod backups;
mod disk;
mod gamepad;
mod journal;
mod key_name;
mod load;
mod local;
mod nesting;
mod save;
mod settings;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use backups::Backup;
use belfry_reflect::{AssetKind, AssetPath, ron_file::FileError};
pub use disk::{Disk, DiskChange, RealDisk};
pub use gamepad::GamepadInput;
pub use key_name::{KeyName, UnknownKey};
pub use load::Loaded;
pub use save::{refuse_read_only, replace_file};
pub use settings::{Action, Settings};

use crate::Picture;

/// No file that Belfry reads may be larger.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A folder with a `project.ron`.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    disk: Arc<dyn Disk>,
    rolled_back: bool,
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root
    }
}

impl Eq for Project {}

impl Project {
    /// The folders that an [`AssetPath`] names from the project's top. All others are in `assets/`.
    pub const TOP_FOLDERS: [&str; 3] = ["assets", "scenes", "scripts"];

    /// The project that `inside` is in, or is. A save that was cut short is taken back first.
    pub fn find(inside: &Path) -> Result<Self, FileError> {
        let full =
            inside.canonicalize().map_err(|error| FileError::new(inside.display(), error))?;
        let root = full.ancestors().find(|folder| folder.join(Settings::FILE).is_file());
        let advice = "not in a Belfry project: no folder above it has a project.ron. `belfry new DIR` makes one";
        let root = root.ok_or_else(|| FileError::new(inside.display(), advice))?;
        let project = Self { root: root.into(), disk: Arc::new(RealDisk), rolled_back: false };
        let rolled_back = project.roll_back_interrupted_save().map_err(|cause| {
            FileError::new(
                root.display(),
                format!("a save was cut short, and can't be taken back: {cause}"),
            )
        })?;
        Ok(Self { rolled_back, ..project })
    }

    /// The same project, saved through another disk.
    pub fn on_disk(self, disk: Arc<dyn Disk>) -> Self {
        Self { disk, ..self }
    }

    /// What to tell the user, if finding the project changed its files.
    pub fn notice(&self) -> Option<&'static str> {
        self.rolled_back.then_some(
            "The last save was cut short, so its files are back as they were before it. \
             What it was saving is among the backups.",
        )
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a file is on the disk. It may not exist yet.
    pub fn file(&self, path: &AssetPath) -> PathBuf {
        self.root.join(Self::name_from_top(path))
    }

    /// `assets/art/ice.png` for `art/ice.png`: what messages call a file.
    pub fn name_from_top(path: &AssetPath) -> String {
        let first = path.as_str().split('/').next().unwrap_or_default();
        let from_top = Self::TOP_FOLDERS.contains(&first)
            || matches!(path.kind(), Some(AssetKind::Scene | AssetKind::Script));
        if from_top { path.to_string() } else { format!("assets/{path}") }
    }

    /// The reverse of [`Project::file`], for a full path with no links in it.
    pub fn asset_path(&self, file: &Path) -> Option<AssetPath> {
        let from_top = file.strip_prefix(&self.root).ok()?;
        let forms = [from_top.strip_prefix("assets").ok(), Some(from_top)];
        forms
            .into_iter()
            .filter_map(|form| AssetPath::new(form?.to_str()?).ok())
            .find(|path| self.file(path) == file)
    }

    /// The scene that a path on the command line means: that file, or a folder's first scene.
    pub fn scene_at(&self, path: &Path) -> Result<AssetPath, FileError> {
        let full = path.canonicalize().map_err(|error| FileError::new(path.display(), error))?;
        if full.is_file() && !full.ends_with(Settings::FILE) {
            let scene =
                self.asset_path(&full).filter(|scene| scene.kind() == Some(AssetKind::Scene));
            return scene.ok_or_else(|| {
                FileError::new(path.display(), "not a scene: scenes are .ron files in scenes/")
            });
        }
        let any = || self.files_of(AssetKind::Scene).into_iter().next();
        (self.settings()?.first_scene.filter(|scene| self.file(scene).is_file()).or_else(any))
            .ok_or_else(|| {
                FileError::new(self.root.display(), "the project has no scene in scenes/")
            })
    }

    /// Every file and folder in `assets/`, `scenes/` and `scripts/` but hidden ones, in order, and
    /// whether it is a folder.
    pub fn entries(&self) -> Vec<(AssetPath, bool)> {
        let walk = |top: &&str| {
            let walker =
                walkdir::WalkDir::new(self.root.join(top)).min_depth(usize::from(*top == "assets"));
            walker
                .into_iter()
                .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                .flatten()
        };
        let found = Self::TOP_FOLDERS
            .iter()
            .filter(|top| self.leads_inside(&self.root.join(top)))
            .flat_map(walk);
        let mut entries: Vec<_> = found
            .filter_map(|entry| Some((self.asset_path(entry.path())?, entry.file_type().is_dir())))
            .collect();
        entries.sort();
        entries
    }

    pub fn files_of(&self, kind: AssetKind) -> Vec<AssetPath> {
        let entries = self.entries().into_iter();
        entries
            .filter(|(path, is_folder)| !is_folder && path.kind() == Some(kind))
            .map(|(path, _)| path)
            .collect()
    }

    /// The file's place, unless a link on the way to it leads out of the project.
    pub fn file_inside(&self, path: &AssetPath) -> Result<PathBuf, FileError> {
        let file = self.file(path);
        if self.leads_inside(&file) {
            Ok(file)
        } else {
            Err(error(path, "a link leads out of the project; copy the file in instead"))
        }
    }

    /// Hidden folders, such as git's, are no part of the project for a link to lead to.
    pub fn leads_inside(&self, file: &Path) -> bool {
        let found = file.ancestors().find_map(|named| Some((named, named.canonicalize().ok()?)));
        let Some((named, real)) = found else { return false };
        let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
        real.strip_prefix(&self.root).is_ok_and(|rest| real == named || !rest.iter().any(is_hidden))
    }

    pub fn read(&self, path: &AssetPath) -> Result<Vec<u8>, FileError> {
        read_bytes(&self.file_inside(path)?).map_err(|cause| error(path, cause))
    }

    pub fn read_text(&self, path: &AssetPath) -> Result<String, FileError> {
        decode(&self.read(path)?).map_err(|cause| error(path, cause))
    }

    pub fn picture(&self, path: &AssetPath) -> Result<Picture, FileError> {
        Picture::decode(&self.read(path)?).map_err(|cause| error(path, cause))
    }
}

fn error(path: &AssetPath, cause: impl std::fmt::Display) -> FileError {
    FileError::new(Project::name_from_top(path), cause)
}

/// Reads a text file from anywhere: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(file: &Path) -> Result<String, FileError> {
    read_bytes(file)
        .and_then(|bytes| decode(&bytes))
        .map_err(|cause| FileError::new(file.display(), cause))
}

/// Reads a file from anywhere, unless it is past the limit on size.
pub fn read_file(file: &Path) -> Result<Vec<u8>, FileError> {
    read_bytes(file).map_err(|cause| FileError::new(file.display(), cause))
}

fn read_bytes(file: &Path) -> Result<Vec<u8>, String> {
    match fs::metadata(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            Err("the file is missing".into())
        }
        Ok(about) if !about.is_file() => Err("not a file".into()),
        about => check_size(about.map_or(0, |about| about.len()))
            .and_then(|()| fs::read(file).map_err(|error| error.to_string())),
    }
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MAX_FILE_BYTES {
        return Err(format!("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line =
                text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count()
                    + 1;
            Err(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
        }
    }
}
