//! A folder's files, in memory: inside the program, or read from a checkout.

use std::{borrow::Cow, collections::BTreeMap, path::Path, sync::Arc};

use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Node, Project, Scene, Settings,
    components::TilemapComponent,
    read_file,
    tiles::{Tilemap, Tileset},
};
use belfry_script::Scripts;
use include_dir::{Dir, include_dir};

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../docs/tutorial");

/// By their paths from the folder's top.
pub struct Files(BTreeMap<String, Cow<'static, [u8]>>);

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Files {
    pub fn built_in_tower() -> Self {
        Self(belfry_import::tower_files().map(|(path, bytes)| (path, bytes.into())).collect())
    }

    pub fn built_in_pages() -> Self {
        let files = PAGES.files().chain(PAGES.dirs().flat_map(Dir::files));
        Self(files.map(|file| (with_slashes(file.path()), file.contents().into())).collect())
    }

    /// Reads those files and folders of `top`.
    pub fn read(top: &Path, entries: &[&str]) -> Result<Self, FileError> {
        let mut files = BTreeMap::new();
        for entry in entries.iter().flat_map(|entry| walkdir::WalkDir::new(top.join(entry))) {
            let entry = entry.map_err(|error| FileError::new(top.display(), error))?;
            let path = with_slashes(entry.path().strip_prefix(top).unwrap_or(entry.path()));
            if entry.file_type().is_file() && !path.contains("/.") {
                files.insert(path, read_file(entry.path())?.into());
            }
        }
        Ok(Self(files))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| &**bytes)
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], FileError> {
        self.get(path).ok_or_else(|| FileError::new(path, "the file is missing"))
    }

    pub fn text(&self, path: &str) -> Result<Cow<'_, str>, FileError> {
        self.bytes(path).map(String::from_utf8_lossy)
    }

    /// A project's files of one kind, by their paths from its top.
    pub fn of_kind(&self, kind: AssetKind) -> impl Iterator<Item = AssetPath> {
        let paths = self.paths().filter_map(|path| AssetPath::new(path).ok());
        paths.filter(move |path| path.kind() == Some(kind))
    }

    pub fn scripts(&self) -> Result<Scripts, FileError> {
        self.of_kind(AssetKind::Script).try_fold(Scripts::default(), |scripts, path| {
            Ok(scripts.with_source(&path, &self.text(path.as_str())?))
        })
    }

    /// A project's first scene, with every prefab and the scene's tiles.
    pub fn first_scene(&self) -> Result<Document, FileError> {
        let text = |path: &AssetPath| self.text(&Project::name_from_top(path));
        let settings = Settings::from_text(&self.text(Settings::FILE)?)?;
        let path = (settings.first_scene.clone())
            .ok_or_else(|| FileError::new(Settings::FILE, "it names no first scene"))?;
        let mut document = Document::new(path, Scene::new(Node::default()), Arc::new(settings));
        let scenes = self.of_kind(AssetKind::Scene);
        for path in scenes.filter(|path| path.as_str().starts_with("scenes/prefabs/")) {
            let prefab = document.scene_from_text(path.as_str(), &text(&path)?)?;
            (document.set_prefab(path.clone(), prefab))
                .map_err(|cause| FileError::new(path, cause))?;
        }
        let path = &document.path;
        document.scene = document.scene_from_text(path.as_str(), &text(path)?)?;
        for path in document.scene.all::<TilemapComponent>().filter_map(|(_, it)| it.map.as_ref()) {
            let map = Tilemap::from_text(path.as_str(), &text(path)?)?;
            for path in &map.tilesets {
                let tileset = Tileset::from_text(path.as_str(), &text(path)?)?;
                document.tilesets.insert(path.clone(), Arc::new(tileset));
            }
            document.tilemaps.insert(path.clone(), Arc::new(map));
        }
        Ok(document)
    }
}
