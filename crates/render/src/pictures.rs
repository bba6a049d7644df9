//! A project's pictures, fonts and translations, each read once.

use std::sync::{
    Arc, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use belfry_font::Font;
use belfry_scene::{AssetPath, FileError, Picture, Project, Translations};
use rustc_hash::FxHashMap;

type Known<T = Picture> = FxHashMap<AssetPath, Result<Arc<T>, FileError>>;

/// Once the pictures that are being drawn take this much memory, no more are read.
const MAX_MEBIBYTES: usize = 512;

/// A cache that its clones share.
#[derive(Clone, Debug)]
pub struct Pictures {
    project: Arc<Project>,
    known: Arc<Mutex<Known>>,
    fonts: Arc<Mutex<Known<Font>>>,
    tables: Arc<Mutex<Known<Translations>>>,
    reloads: Arc<AtomicU64>,
}

impl Pictures {
    pub fn new(project: Project) -> Self {
        Self {
            project: Arc::new(project),
            known: Arc::default(),
            fonts: Arc::default(),
            tables: Arc::default(),
            reloads: Arc::default(),
        }
    }

    /// Reads the file on first use. A failure is remembered too, until [`Pictures::reload`].
    pub fn get(&self, path: &AssetPath) -> Result<Arc<Picture>, FileError> {
        if let Some(known) = self.known().get(path) {
            return known.clone();
        }
        // Decoding is slow, so other threads aren't kept waiting for it.
        let read = self.make_room(path).and_then(|()| self.project.picture(path)).map(Arc::new);
        self.known().entry(path.clone()).or_insert(read).clone()
    }

    pub fn font(&self, path: &AssetPath) -> Result<Arc<Font>, FileError> {
        locked(&self.fonts)
            .entry(path.clone())
            .or_insert_with(|| Font::load(&self.project, path).map(Arc::new))
            .clone()
    }

    pub fn translations(&self, path: &AssetPath) -> Result<Arc<Translations>, FileError> {
        locked(&self.tables)
            .entry(path.clone())
            .or_insert_with(|| self.project.translations(path).map(Arc::new))
            .clone()
    }

    /// At the limit, forgets the pictures that nobody else holds.
    fn make_room(&self, path: &AssetPath) -> Result<(), FileError> {
        let is_full = |known: &Known| {
            known.values().flatten().map(|it| it.image.len()).sum::<usize>() >> 20 >= MAX_MEBIBYTES
        };
        let mut known = self.known();
        if is_full(&known) {
            known.retain(|_, it| !it.as_ref().is_ok_and(|picture| Arc::strong_count(picture) == 1));
        }
        if is_full(&known) {
            let cause = format!("the scene's pictures are past the limit of {MAX_MEBIBYTES} MiB");
            return Err(FileError::new(Project::name_from_top(path), cause));
        }
        Ok(())
    }

    /// Changes whenever a picture may have, so that what is made from one needn't hold on to it.
    pub fn edition(&self) -> u64 {
        self.reloads.load(Ordering::Relaxed)
    }

    /// Reads a file that has changed, or those in a folder that has. One that can't be read may be
    /// half written, so its last good picture stays; a deleted one becomes missing.
    pub fn reload(&self, changed: &AssetPath) {
        self.reloads.fetch_add(1, Ordering::Relaxed);
        locked(&self.fonts).retain(|path, _| !path.is_within(changed));
        locked(&self.tables).retain(|path, _| !path.is_within(changed));
        let paths: Vec<_> =
            self.known().keys().filter(|path| path.is_within(changed)).cloned().collect();
        for path in paths {
            let read = self.project.picture(&path).map(Arc::new);
            let is_broken = read.is_err() && self.project.has(&path);
            let mut known = self.known();
            if !(is_broken && known.get(&path).is_some_and(Result::is_ok)) {
                known.insert(path, read);
            }
        }
    }

    /// Why each file that was asked for and couldn't be read is missing, by file.
    pub fn errors(&self) -> Vec<FileError> {
        let mut errors =
            [failures(&self.known), failures(&self.fonts), failures(&self.tables)].concat();
        errors.sort_by(|a, b| a.file.cmp(&b.file));
        errors
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        locked(&self.known)
    }
}

fn locked<T>(known: &Mutex<T>) -> MutexGuard<'_, T> {
    known.lock().unwrap_or_else(PoisonError::into_inner)
}

fn failures<T>(known: &Mutex<Known<T>>) -> Vec<FileError> {
    locked(known).values().filter_map(|known| known.as_ref().err().cloned()).collect()
}
