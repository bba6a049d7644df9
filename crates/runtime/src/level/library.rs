//! The scenes and maps that scripts, Exits, Spawners and saved games may name, loaded ahead because a step reads no file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Loaded, Project,
    components::{Button, Edges, Exit, Spawner},
};
use belfry_script::{CallError, FileIndex, Pattern, Scripts};

use super::clip_tags::ClipTags;
use crate::Opening;

#[derive(Clone, Debug)]
pub(crate) struct Library {
    project: Option<Project>,
    files: FileIndex,
    pub clip_tags: ClipTags,
    scenes: BTreeMap<AssetPath, Result<Document, FileError>>,
    /// Each in a document of its own, with its tilesets.
    maps: BTreeMap<AssetPath, Result<Document, FileError>>,
}

impl Library {
    /// The first scene and its prefabs are taken as they are in memory, saved or not.
    pub fn new(
        project: Option<Project>,
        first: &Document,
        scripts: &Scripts,
        opening: &Opening,
    ) -> Arc<Self> {
        let prefabs = first.prefabs().iter().map(|(path, scene)| {
            let mut prefab = first.clone();
            (prefab.path, prefab.scene) = (path.clone(), scene.clone());
            prefab
        });
        let held = prefabs.chain([first.clone()]);
        let scenes: BTreeMap<_, _> = held.map(|it| (it.path.clone(), Ok(it))).collect();
        let files = scenes.keys().cloned().collect();
        let clip_tags = project.as_ref().map(ClipTags::load).unwrap_or_default();
        let mut library =
            Arc::new(Self { project, files, clip_tags, scenes, maps: BTreeMap::new() });
        Self::load_named(
            &mut library,
            first,
            scripts,
            opening.slots.values().map(|save| save.scene.clone()),
        );
        library
    }

    /// Loads the scenes in `more` and what `document` names, and what those scenes name in turn.
    pub fn load_named(
        this: &mut Arc<Self>,
        document: &Document,
        scripts: &Scripts,
        more: impl IntoIterator<Item = AssetPath>,
    ) {
        let Some(project) = this.project.clone() else { return };
        let held = this.scenes.values().flatten();
        let mut names: BTreeSet<_> =
            held.chain([document]).flat_map(|it| names_in(it, scripts)).collect();
        names.extend(more.into_iter().map(|scene| (AssetKind::Scene, scene.as_str().into())));
        if names.is_empty() {
            return;
        }
        let Self { files, scenes, maps, .. } = Arc::make_mut(this);
        *files = (project.entries().into_iter())
            .filter_map(|(path, is_folder)| (!is_folder).then_some(path))
            .chain(scenes.keys().cloned())
            .collect();
        while let Some((kind, pattern)) = names.pop_first() {
            for path in files.fitting(kind, &pattern) {
                if kind == AssetKind::Tilemap {
                    maps.entry(path.clone()).or_insert_with(|| load_map(&project, document, path));
                } else if !scenes.contains_key(path) {
                    let loaded = project.load(path).and_then(Loaded::whole);
                    names.extend(loaded.iter().flat_map(|it| names_in(it, scripts)));
                    scenes.insert(path.clone(), loaded);
                }
            }
        }
    }

    /// Takes newer versions of scenes.
    pub fn replace(&mut self, scenes: &[Document]) {
        self.scenes.extend(scenes.iter().map(|it| (it.path.clone(), Ok(it.clone()))));
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Document> {
        self.scenes.values().flatten()
    }

    pub fn has_project(&self) -> bool {
        self.project.is_some()
    }

    /// By its path, or by its file's stem if no other has that.
    pub fn scene(&self, name: &str) -> Result<&Document, CallError> {
        let path = self.files.find(AssetKind::Scene, name)?;
        let loaded = self.scenes.get(path).ok_or_else(|| CallError::NotLoaded(path.clone()))?;
        Ok(loaded.as_ref().map_err(FileError::clone)?)
    }

    /// A document that holds a map which a script names, and that map's tilesets.
    pub fn map(&self, path: &AssetPath) -> Option<Result<&Document, &FileError>> {
        self.maps.get(path).map(Result::as_ref)
    }
}

fn load_map(project: &Project, like: &Document, path: &AssetPath) -> Result<Document, FileError> {
    let mut document = Document::new(like.path.clone(), like.scene.clone(), like.settings.clone());
    let map = project.tilemap(path)?;
    for tileset in &map.tilesets {
        document.tilesets.insert(tileset.clone(), Arc::new(project.tileset(tileset)?));
    }
    document.tilemaps.insert(path.clone(), Arc::new(map));
    Ok(document)
}

fn names_in(document: &Document, scripts: &Scripts) -> Vec<(AssetKind, Pattern)> {
    let exits = document.scene.all::<Exit>().filter_map(|(_, exit)| exit.scene.as_ref());
    let prefabs = document.scene.all::<Spawner>().filter_map(|(_, it)| it.prefab.as_ref());
    let buttons = document.scene.all::<Button>().filter_map(|(_, it)| it.scene.as_ref());
    let worlds = document.scene.all::<Edges>().filter_map(|(_, it)| it.world.as_ref());
    let levels = document.scene.levels().map(|(_, scene, _)| scene);
    let named = scripts.named_in(&document.scene).into_iter().map(|it| (it.name.kind, it.pattern));
    named
        .filter(|(kind, _)| matches!(kind, AssetKind::Scene | AssetKind::Tilemap))
        .chain(
            exits
                .chain(prefabs)
                .chain(buttons)
                .chain(worlds)
                .chain(levels)
                .chain(&document.settings.overlay)
                .map(|scene| (AssetKind::Scene, scene.as_str().into())),
        )
        .collect()
}
