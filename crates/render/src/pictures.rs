//! A project's pictures, each decoded once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use belfry_scene::{AssetPath, FileError, Picture, Project};
use rustc_hash::FxHashMap;

type Known = FxHashMap<AssetPath, Result<Arc<Picture>, FileError>>;

/// A cache that its clones share.
#[derive(Clone, Debug)]
pub struct Pictures {
    project: Arc<Project>,
    known: Arc<Mutex<Known>>,
}

impl Pictures {
    pub fn new(project: Project) -> Self {
        Self { project: Arc::new(project), known: Arc::default() }
    }

    /// Reads the file on first use. A failure is remembered too, until [`Pictures::reload`].
    pub fn get(&self, path: &AssetPath) -> Result<Arc<Picture>, FileError> {
        if let Some(known) = self.known().get(path) {
            return known.clone();
        }
        // Decoding is slow, so other threads aren't kept waiting for it.
        let read = self.project.picture(path).map(Arc::new);
        self.known().entry(path.clone()).or_insert(read).clone()
    }

    /// Reads a file that has changed, or those in a folder that has. One that can't be read may be
    /// half written, so its last good picture stays; a deleted one becomes missing.
    pub fn reload(&self, changed: &AssetPath) {
        let paths: Vec<_> =
            self.known().keys().filter(|path| path.is_within(changed)).cloned().collect();
        for path in paths {
            let read = self.project.picture(&path).map(Arc::new);
            let is_broken = read.is_err() && self.project.file(&path).exists();
            let mut known = self.known();
            if !(is_broken && known.get(&path).is_some_and(Result::is_ok)) {
                known.insert(path, read);
            }
        }
    }

    /// Why each picture that was asked for and couldn't be read is missing, by file.
    pub fn errors(&self) -> Vec<FileError> {
        let mut errors: Vec<_> =
            self.known().values().filter_map(|known| known.as_ref().err().cloned()).collect();
        errors.sort_by(|a, b| a.file.cmp(&b.file));
        errors
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
