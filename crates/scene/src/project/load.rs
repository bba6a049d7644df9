//! Loading a scene with all that it refers to.

use std::{collections::BTreeSet, sync::Arc};

use belfry_reflect::{AssetPath, ron_file::FileError};

use super::error;
use crate::{
    Document, Node, Project, Scene, Settings,
    tiles::{Tilemap, Tileset},
};

/// A document, and what it had to do without.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub document: Document,
    /// Prefabs, tilemaps and tilesets that are missing or broken. References to them are kept.
    pub errors: Vec<FileError>,
}

impl Loaded {
    /// The document if it is whole, as it must be to run with nobody watching.
    pub fn whole(self) -> Result<Document, FileError> {
        self.errors.into_iter().next().map_or(Ok(self.document), Err)
    }
}

impl Project {
    pub fn settings(&self) -> Result<Settings, FileError> {
        let path = Settings::path().ok_or_else(|| FileError::new(Settings::FILE, "not a path"))?;
        Settings::from_text(&self.read_text(&path)?)
    }

    pub fn tilemap(&self, path: &AssetPath) -> Result<Tilemap, FileError> {
        Tilemap::from_text(&Self::name_from_top(path), &self.read_text(path)?)
    }

    pub fn tileset(&self, path: &AssetPath) -> Result<Tileset, FileError> {
        Tileset::from_text(&Self::name_from_top(path), &self.read_text(path)?)
    }

    /// Fails only if the scene's own file or the settings can't be read, or if it is past a limit.
    pub fn load(&self, path: &AssetPath) -> Result<Loaded, FileError> {
        let mut document =
            Document::new(path.clone(), Scene::new(Node::default()), Arc::new(self.settings()?));
        let mut errors = Vec::new();
        document.scene = self.scene_with_prefabs(path, &mut document, &mut errors)?;
        document.scene.lay_out_stacks(None);
        errors.extend(self.load_tiles(&mut document));
        Ok(Loaded { document, errors })
    }

    /// Loads a prefab, and those inside it, unless the document has it. Its instances fill in.
    pub fn load_prefab(&self, document: &mut Document, path: &AssetPath) -> Result<(), FileError> {
        if *path == document.path {
            return Err(error(path, "a scene can't be placed inside itself"));
        }
        if document.prefabs.contains_key(path) {
            return Ok(());
        }
        let (mut with_inner, mut errors) = (document.clone(), Vec::new());
        let prefab = self.scene_with_prefabs(path, &mut with_inner, &mut errors)?;
        errors.into_iter().next().map_or(Ok(()), Err)?;
        let inner =
            with_inner.prefabs.into_iter().filter(|(path, _)| !document.prefabs.contains_key(path));
        for (path, prefab) in inner.chain([(path.clone(), prefab)]).collect::<Vec<_>>() {
            document.set_prefab(path.clone(), prefab).map_err(|cause| error(&path, cause))?;
        }
        Ok(())
    }

    /// Loads the tilemaps and tilesets that the document names but doesn't hold.
    pub fn load_tiles(&self, document: &mut Document) -> Vec<FileError> {
        let mut errors = Vec::new();
        let shown = document.scene.maps_shown();
        for path in shown.keys() {
            if document.tilemaps.contains_key(path) {
                continue;
            }
            let mut with_map = document.clone();
            let loaded = self.tilemap(path).and_then(|map| {
                with_map.tilemaps.insert(path.clone(), Arc::new(map));
                with_map.check_maps(&shown).map_err(|cause| error(path, cause))
            });
            errors.extend(loaded.map(|()| *document = with_map).err());
        }
        let tilesets: BTreeSet<_> =
            document.tilemaps.values().flat_map(|map| map.tilesets.clone()).collect();
        for path in tilesets {
            if !document.tilesets.contains_key(&path) {
                errors.extend(
                    self.tileset(&path)
                        .map(|tileset| document.tilesets.insert(path, Arc::new(tileset)))
                        .err(),
                );
            }
        }
        errors
    }

    /// Writes the files in which `document` differs from `saved`; with no `saved`, all but the settings.
    pub fn save(
        &self,
        document: &Document,
        saved: Option<&Document>,
    ) -> Result<Vec<AssetPath>, FileError> {
        let paths = match saved {
            Some(saved) => document.changed_files(saved),
            None => document
                .files()
                .into_iter()
                .filter(|path| path.as_str() != Settings::FILE)
                .collect(),
        };
        let files: Vec<_> = paths
            .iter()
            .filter_map(|path| Some((path.clone(), document.file_text(path)?)))
            .collect();
        self.write(&files).map(|()| paths)
    }
}
