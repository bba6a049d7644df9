//! Files in memory.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use belfry_reflect::ron_file::FileError;

use super::storage::{EntryKind, ReadError, Storage, check_size, decode};

/// By their paths from a folder's top, with `/` between the parts.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct MemoryFiles(BTreeMap<String, Cow<'static, [u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// For a file that was found in a folder, where editors and systems leave their own.
    pub fn insert_unless_hidden(&mut self, path: &Path, bytes: impl Into<Cow<'static, [u8]>>) {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        if parts.iter().all(|part| !part.starts_with('.')) {
            self.insert(parts.join("/"), bytes);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| keep(path));
    }

    /// In order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], FileError> {
        Ok(self.0.get(path).ok_or_else(|| FileError::new(path, ReadError::Missing))?)
    }

    pub fn text(&self, path: &str) -> Result<String, FileError> {
        decode(self.bytes(path)?).map_err(|cause| FileError::new(path, cause))
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = format!("{folder}/");
        let later = self.0.range(start.clone()..).map(|(path, _)| path.as_str());
        later.take_while(move |path| path.starts_with(&start))
    }
}

/// A folder is there as long as a file is in it.
impl Storage for MemoryFiles {
    fn read(&self, name: &str) -> Result<Vec<u8>, ReadError> {
        match self.0.get(name) {
            Some(bytes) => check_size(bytes.len() as u64).map(|()| bytes.to_vec()),
            None if self.kind(name).is_some() => Err(ReadError::NotAFile),
            None => Err(ReadError::Missing),
        }
    }

    fn kind(&self, name: &str) -> Option<EntryKind> {
        let file = self.0.contains_key(name).then_some(EntryKind::File);
        file.or_else(|| self.below(name).next().map(|_| EntryKind::Folder))
    }

    fn list(&self, top: &str) -> Vec<(String, EntryKind)> {
        let mut entries = BTreeSet::new();
        for path in self.below(top).filter(|path| !path.contains("/.")) {
            entries
                .extend(path.match_indices('/').map(|(end, _)| (&path[..end], EntryKind::Folder)));
            entries.insert((path, EntryKind::File));
        }
        entries.into_iter().map(|(name, kind)| (name.into(), kind)).collect()
    }

    fn folder(&self) -> Option<&Path> {
        None
    }
}

/// Its paths, since a picture's bytes would fill the screen.
impl std::fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.paths()).finish()
    }
}
