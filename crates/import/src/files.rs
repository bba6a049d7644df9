//! A folder's files, in memory.

use std::{borrow::Cow, collections::BTreeMap, path::Path, sync::Arc};

use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Node, Project, Scene, Settings,
    components::TilemapComponent,
    tiles::{Tilemap, Tileset},
};
use include_dir::{Dir, DirEntry, include_dir};

static TOWER_SETTINGS: &[u8] = include_bytes!("../../../project.ron");
static TOWER_FOLDERS: [(&str, Dir<'_>); 3] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/../../assets")),
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/../../scenes")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/../../scripts")),
];

/// By their paths from the folder's top, with `/` between the parts.
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<String, Cow<'static, [u8]>>);

impl Files {
    /// The repository's own project, which is inside the program.
    pub fn tower() -> Self {
        let mut files = Self::default();
        files.insert(Settings::FILE, TOWER_SETTINGS);
        TOWER_FOLDERS.iter().for_each(|(top, folder)| files.include(top, folder));
        files
    }

    /// Adds all that `folder` holds, below `top`.
    pub fn include(&mut self, top: &str, folder: &'static Dir<'static>) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.include(top, inner),
                DirEntry::File(file) => {
                    self.insert_unless_hidden(&Path::new(top).join(file.path()), file.contents());
                }
            }
        }
    }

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

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn bytes(&self, path: &str) -> Result<&[u8], FileError> {
        let bytes = self.0.get(path).ok_or_else(|| FileError::new(path, "the file is missing"))?;
        Ok(bytes)
    }

    pub fn text(&self, path: &str) -> Result<Cow<'_, str>, FileError> {
        self.bytes(path).map(String::from_utf8_lossy)
    }

    /// A project's files of one kind, by their paths from its top.
    pub fn of_kind(&self, kind: AssetKind) -> impl Iterator<Item = AssetPath> {
        let paths = self.paths().filter_map(|path| AssetPath::new(path).ok());
        paths.filter(move |path| path.kind() == Some(kind))
    }

    pub(crate) fn settings(&self) -> Result<Settings, FileError> {
        Settings::from_text(&self.text(Settings::FILE)?)
    }

    /// A project's first scene, with every prefab and the scene's tiles.
    pub fn first_scene(&self) -> Result<Document, FileError> {
        let text = |path: &AssetPath| self.text(&Project::name_from_top(path));
        let settings = self.settings()?;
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
