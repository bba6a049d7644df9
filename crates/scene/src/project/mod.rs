//! A project: finding it, and reading and writing its files.

mod backups;
mod disk;
mod folder;
mod gamepad;
mod icon;
mod journal;
mod key_name;
mod load;
mod local;
mod memory;
mod nesting;
mod save;
mod settings;
mod storage;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use backups::Backup;
use belfry_reflect::{AssetKind, AssetPath, ron_file::FileError};
pub use disk::{Disk, DiskChange, RealDisk};
use folder::{Folder, read_bytes};
pub use folder::{read_file, read_text};
pub use gamepad::GamepadInput;
pub use icon::GameIcon;
pub use key_name::{KeyName, UnknownKey};
pub use load::Loaded;
pub use memory::MemoryFiles;
pub use save::{refuse_read_only, replace_file};
pub use settings::{Action, Settings};
use storage::{EntryKind, ReadError, Storage, check_size, decode};

use crate::Picture;

/// A `project.ron` with the files round it, in a folder or in memory. Only a folder is saved to.
#[derive(Clone, Debug)]
pub struct Project {
    storage: Arc<dyn Storage>,
    disk: Arc<dyn Disk>,
    rolled_back: bool,
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        match self.storage.folder() {
            Some(folder) => Some(folder) == other.storage.folder(),
            None => Arc::ptr_eq(&self.storage, &other.storage),
        }
    }
}

impl Eq for Project {}

impl Project {
    /// The folders that an [`AssetPath`] names from the project's top. All others are in `assets/`.
    pub const TOP_FOLDERS: [&str; 3] = ["assets", "scenes", "scripts"];

    /// The folder beside an exported program that holds its project.
    pub const EXPORTED_FOLDER: &str = "game";

    /// The project that `inside` is in, or is. A save that was cut short is taken back first.
    pub fn find(inside: &Path) -> Result<Self, FileError> {
        let full =
            dunce::canonicalize(inside).map_err(|error| FileError::new(inside.display(), error))?;
        let root = full.ancestors().find(|folder| folder.join(Settings::FILE).is_file());
        let advice = "not in a Belfry project: no folder above it has a project.ron. `belfry new DIR` makes one";
        let root = root.ok_or_else(|| FileError::new(inside.display(), advice))?;
        let project = Self::of(Folder(root.into()));
        let rolled_back = project.roll_back_interrupted_save().map_err(|cause| {
            FileError::new(
                root.display(),
                format!("a save was cut short, and can't be taken back: {cause}"),
            )
        })?;
        Ok(Self { rolled_back, ..project })
    }

    /// A project that reads nothing from any file system.
    pub fn in_memory(files: MemoryFiles) -> Self {
        Self::of(files)
    }

    fn of(storage: impl Storage + 'static) -> Self {
        Self { storage: Arc::new(storage), disk: Arc::new(RealDisk), rolled_back: false }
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

    /// Its folder. A project in memory has an empty path.
    pub fn root(&self) -> &Path {
        self.storage.folder().unwrap_or(Path::new(""))
    }

    /// All that writes starts from here.
    fn folder(&self) -> io::Result<&Path> {
        let cause = "the project is in memory, and has no folder";
        self.storage.folder().ok_or_else(|| io::Error::other(cause))
    }

    /// Where a file is on the disk, for changing it. It may not exist yet.
    pub fn file(&self, path: &AssetPath) -> PathBuf {
        self.root().join(Self::name_from_top(path))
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
        Self::path_named(&folder::name_inside(self.storage.folder()?, file)?)
    }

    /// The reverse of [`Project::name_from_top`].
    fn path_named(name: &str) -> Option<AssetPath> {
        let forms = [name.strip_prefix("assets/"), Some(name)].into_iter();
        let mut paths = forms.filter_map(|form| AssetPath::new(form?).ok());
        paths.find(|path| Self::name_from_top(path) == name)
    }

    /// The scene that a path on the command line means: that file, or a folder's first scene.
    pub fn scene_at(&self, path: &Path) -> Result<AssetPath, FileError> {
        let full =
            dunce::canonicalize(path).map_err(|error| FileError::new(path.display(), error))?;
        if full.is_file() && !full.ends_with(Settings::FILE) {
            let scene =
                self.asset_path(&full).filter(|scene| scene.kind() == Some(AssetKind::Scene));
            return scene.ok_or_else(|| {
                FileError::new(path.display(), "not a scene: scenes are .ron files in scenes/")
            });
        }
        self.first_scene()
    }

    /// The one that the settings name or, if that is not there, any.
    pub fn first_scene(&self) -> Result<AssetPath, FileError> {
        let named = self.settings()?.first_scene.filter(|scene| self.has_file(scene));
        named.or_else(|| self.files_of(AssetKind::Scene).into_iter().next()).ok_or_else(|| {
            let place = self.storage.folder().unwrap_or(Path::new(Settings::FILE));
            FileError::new(place.display(), "the project has no scene in scenes/")
        })
    }

    /// Whether there is a file or a folder at `path`.
    pub fn has(&self, path: &AssetPath) -> bool {
        self.storage.kind(&Self::name_from_top(path)).is_some()
    }

    pub fn has_file(&self, path: &AssetPath) -> bool {
        self.storage.kind(&Self::name_from_top(path)) == Some(EntryKind::File)
    }

    /// Every file and folder in `assets/`, `scenes/` and `scripts/` but hidden ones, in order, and
    /// whether it is a folder.
    pub fn entries(&self) -> Vec<(AssetPath, bool)> {
        let found = Self::TOP_FOLDERS.iter().flat_map(|top| self.storage.list(top));
        // Paths count from inside `assets`, so it is no entry itself.
        let mut entries: Vec<_> = (found.filter(|(name, _)| name != "assets"))
            .filter_map(|(name, kind)| Some((Self::path_named(&name)?, kind == EntryKind::Folder)))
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

    /// A copy of the settings and of every file among [`Project::entries`].
    pub fn to_memory(&self) -> Result<MemoryFiles, FileError> {
        let listed = self.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        let mut files = MemoryFiles::default();
        for path in listed.map(|(path, _)| path).chain(Settings::path()) {
            files.insert(Self::name_from_top(&path), self.read(&path)?);
        }
        Ok(files)
    }

    /// The file's place on the disk, unless a link on the way to it leads out of the project.
    pub fn file_inside(&self, path: &AssetPath) -> Result<PathBuf, FileError> {
        let file =
            self.folder().map_err(|cause| error(path, cause))?.join(Self::name_from_top(path));
        if self.leads_inside(&file) { Ok(file) } else { Err(error(path, ReadError::LeadsOutside)) }
    }

    pub fn leads_inside(&self, file: &Path) -> bool {
        self.storage.folder().is_some_and(|root| folder::leads_inside(root, file))
    }

    pub fn read(&self, path: &AssetPath) -> Result<Vec<u8>, FileError> {
        self.storage.read(&Self::name_from_top(path)).map_err(|cause| error(path, cause))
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
