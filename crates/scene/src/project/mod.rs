//! A project's folder: finding it, and reading and writing inside it.

mod gamepad;
mod load;
mod settings;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use belfry_reflect::{AssetKind, AssetPath, ron_file::FileError};
pub use gamepad::GamepadInput;
pub use load::Loaded;
pub use settings::{Action, Settings};

use crate::Picture;

/// No file that Belfry reads may be larger.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// A folder with a `project.ron`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    root: PathBuf,
}

impl Project {
    /// The folders that an [`AssetPath`] names from the project's top. All others are in `assets/`.
    pub const TOP_FOLDERS: [&str; 3] = ["assets", "scenes", "scripts"];

    /// The project that `inside` is in, or is.
    pub fn find(inside: &Path) -> Result<Self, FileError> {
        let full =
            inside.canonicalize().map_err(|error| FileError::new(inside.display(), error))?;
        let root = full.ancestors().find(|folder| folder.join(Settings::FILE).is_file());
        let advice = "not in a Belfry project: no folder above it has a project.ron. `belfry new DIR` makes one";
        Ok(Self { root: root.ok_or_else(|| FileError::new(inside.display(), advice))?.into() })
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
        let found = Self::TOP_FOLDERS.iter().flat_map(walk);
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
        match file.ancestors().find_map(|existing| existing.canonicalize().ok()) {
            Some(real) if real.starts_with(&self.root) => Ok(file),
            _ => Err(error(path, "a link leads out of the project; copy the file in instead")),
        }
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

    /// Writes every file aside first, and puts them in place only once all are safely on the disk.
    pub fn write<B: AsRef<[u8]>>(&self, files: &[(AssetPath, B)]) -> Result<(), FileError> {
        let mut ready = Vec::new();
        for (path, bytes) in files {
            let file = self.file_inside(path)?;
            let aside = write_aside(&file, bytes.as_ref())
                .map_err(|cause| error(path, format!("not saved: {cause}")))?;
            ready.push((path, file, aside));
        }
        for (path, file, aside) in ready {
            aside
                .persist(file)
                .map_err(|cause| error(path, format!("not saved: {}", cause.error)))?;
        }
        Ok(())
    }
}

fn write_aside(file: &Path, bytes: &[u8]) -> std::io::Result<tempfile::TempPath> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    // Made by `File::create_new`, it has the permissions of any new file rather than a private one's.
    let mut aside = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(file) {
        if old.is_dir() {
            return Err(std::io::ErrorKind::IsADirectory.into());
        }
        aside.as_file().set_permissions(old.permissions())?;
    }
    aside.write_all(bytes)?;
    aside.as_file().sync_all()?;
    Ok(aside.into_temp_path())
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
        Ok(about) if about.len() > MAX_FILE_BYTES => {
            Err(format!("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20))
        }
        _ => fs::read(file).map_err(|error| error.to_string()),
    }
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
