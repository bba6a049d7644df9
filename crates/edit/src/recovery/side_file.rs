//! One editor's recovery file.

use std::{
    fs::{self, File},
    io,
};

use belfry_scene::{AssetPath, Disk, DiskChange, FileError, NodeId, Project, RealDisk};
use serde::{Deserialize, Serialize};

use crate::open_scene::Stamp;

pub(super) const FOLDER: &str = "recovery";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts {
    pub scenes: Vec<SceneDrafts>,
    /// Files that were being edited as text.
    pub texts: Vec<Draft>,
}

/// The edited files of one open scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneDrafts {
    #[serde(with = "path_text")]
    pub scene: AssetPath,
    pub files: Vec<Draft>,
}

/// What saving would have written to a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(with = "path_text")]
    pub path: AssetPath,
    /// The version that the edits were made to.
    pub(crate) base: Stamp,
    pub text: String,
}

pub(super) struct SideFile {
    project: Project,
    name: String,
    /// Held while the file is there.
    lock: Option<File>,
}

impl SideFile {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), name: NodeId::random().to_string(), lock: None }
    }

    /// Another editor's, unless that editor is still running or a third has taken it.
    pub fn claim(project: &Project, name: &str) -> Option<Self> {
        let mut file = Self { project: project.clone(), name: name.into(), lock: None };
        file.hold().ok().map(|()| file)
    }

    fn named(&self, ending: &str) -> String {
        format!("{FOLDER}/{}.{ending}", self.name)
    }

    fn hold(&mut self) -> io::Result<()> {
        let lock = self.project.local_lock(&self.named("lock"))?;
        // On a drive with no locks, keeping the edits matters more than keeping editors apart.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        self.lock = Some(lock);
        Ok(())
    }

    pub fn read(&self) -> Result<Drafts, FileError> {
        let name = self.named("json");
        let file = self.project.local_file(&name).map_err(|error| FileError::new(&name, error))?;
        let bytes = belfry_scene::read_file(&file)?;
        serde_json::from_slice(&bytes).map_err(|error| FileError::new(file.display(), error))
    }

    pub fn write(&mut self, drafts: &Drafts) -> io::Result<()> {
        if *drafts == Drafts::default() {
            self.remove();
            return Ok(());
        }
        let file = self.project.make_room_for_local(&self.named("json"))?;
        // `git clean` may have taken the lock away.
        if self.lock.is_none() || !file.with_extension("lock").exists() {
            self.hold()?;
        }
        let (aside, bytes) = (file.with_extension("part"), serde_json::to_vec(drafts)?);
        remove_if_there(&aside)?;
        [
            DiskChange::Write { file: &aside, bytes: &bytes, permissions: None },
            DiskChange::Rename { from: &aside, to: &file },
            DiskChange::SyncFolder(file.parent().unwrap_or(&file)),
        ]
        .into_iter()
        .try_for_each(|change| RealDisk.apply(change))
    }

    pub fn remove(&mut self) {
        if let Some(_lock) = self.lock.take() {
            for ending in ["json", "part", "lock"] {
                let file = self.project.local_file(&self.named(ending));
                if let Err(error) = file.and_then(|file| remove_if_there(&file)) {
                    tracing::warn!("can't remove a recovery file: {error}");
                }
            }
        }
    }
}

fn remove_if_there(file: &std::path::Path) -> io::Result<()> {
    fs::remove_file(file)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

mod path_text {
    use belfry_scene::AssetPath;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(path: &AssetPath, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(path.as_str())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<AssetPath, D::Error> {
        let path = AssetPath::new(&String::deserialize(input)?).map_err(Error::custom)?;
        let is_hidden = path.as_str().split('/').any(|part| part.starts_with('.'));
        if is_hidden || path.kind().is_none() {
            return Err(Error::custom(format!("`{path}` is not a file that Belfry edits")));
        }
        Ok(path)
    }
}
