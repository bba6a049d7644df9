//! The repository's own project, inside the program.

use std::{collections::BTreeMap, sync::Arc};

use belfry_reflect::Value;
use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Layers, Node, Origin, Project, Scene, Settings,
    tiles::Tileset,
};
use include_dir::{Dir, DirEntry, include_dir};

use crate::batch::Batch;

pub const SETTINGS: &str = include_str!("../../../project.ron");
static FOLDERS: [(&str, Dir<'_>); 3] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/../../assets")),
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/../../scenes")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/../../scripts")),
];

/// Every file but the settings and hidden ones, by its path from the project's top.
pub fn files() -> BTreeMap<String, &'static [u8]> {
    let mut files = BTreeMap::new();
    for (top, folder) in &FOLDERS {
        let mut waiting: Vec<_> = folder.entries().iter().collect();
        while let Some(entry) = waiting.pop() {
            let path = format!("{top}/{}", entry.path().display()).replace('\\', "/");
            match entry {
                _ if path.contains("/.") => {}
                DirEntry::Dir(folder) => waiting.extend(folder.entries()),
                DirEntry::File(file) => drop(files.insert(path, file.contents())),
            }
        }
    }
    files
}

/// Lends the tower's nodes and art to another project.
pub struct Tower {
    files: BTreeMap<String, &'static [u8]>,
    document: Document,
    /// Where each file that was lent is in the other project.
    lent: BTreeMap<AssetPath, AssetPath>,
}

impl Tower {
    pub fn load() -> Result<Self, FileError> {
        let settings = Settings::from_text(SETTINGS)?;
        let path = settings.first_scene.clone().ok_or_else(|| lacks("a first scene"))?;
        let document = Document::new(path, Scene::new(Node::default()), Arc::new(settings));
        let mut tower = Self { files: files(), document, lent: BTreeMap::new() };
        let prefabs = tower.files.keys().filter(|path| path.starts_with("scenes/prefabs/"));
        for path in prefabs.filter_map(|path| AssetPath::new(path).ok()).collect::<Vec<_>>() {
            let prefab = tower.scene(&path)?;
            tower.document.set_prefab(path, prefab).map_err(lacks)?;
        }
        tower.document.scene = tower.scene(&tower.document.path)?;
        Ok(tower)
    }

    fn bytes(&self, path: &AssetPath) -> Result<&'static [u8], FileError> {
        self.files.get(&Project::name_from_top(path)).copied().ok_or_else(|| lacks(path))
    }

    fn scene(&self, path: &AssetPath) -> Result<Scene, FileError> {
        self.document.scene_from_text(path.as_str(), &String::from_utf8_lossy(self.bytes(path)?))
    }

    /// The stone tileset, with its picture in the batch's project.
    pub fn stone(&mut self, batch: &mut Batch<'_>) -> Result<Tileset, FileError> {
        let path = AssetPath::new("art/stone.tileset.ron").map_err(lacks)?;
        let text = String::from_utf8_lossy(self.bytes(&path)?);
        let tileset = Tileset::from_text(path.as_str(), &text)?;
        let picture = tileset.picture.as_ref().map(|path| self.lend(path, batch)).transpose()?;
        Ok(Tileset { picture, ..tileset })
    }

    /// A copy of a node for the batch's project, with that project's layers and files. It has no
    /// scripts, and refers to no other node.
    pub fn node(&mut self, name: &str, batch: &mut Batch<'_>) -> Result<Node, FileError> {
        let scene = &self.document.scene;
        let node = scene.find(name).ok().and_then(|id| scene.node(id));
        let mut node = Node { origin: Origin::Own, ..node.ok_or_else(|| lacks(name))?.clone() };
        node.components.retain(|component| component.builtin().is_some());
        for builtin in node.components.iter_mut().filter_map(|component| component.builtin_mut()) {
            let (mut fields, mut outcome) = (builtin.record().to_value(), Ok(()));
            fields.for_each_leaf(&mut |leaf| match self.translate(leaf, batch) {
                Ok(translated) => *leaf = translated,
                Err(error) => outcome = Err(error),
            });
            outcome?;
            builtin.record_mut().assign(&fields);
        }
        Ok(node)
    }

    fn translate(&mut self, leaf: &Value, batch: &mut Batch<'_>) -> Result<Value, FileError> {
        Ok(match leaf {
            Value::Node(_) => Value::None,
            Value::Asset(path) => Value::Asset(self.lend(path, batch)?),
            Value::Layers(layers) if *layers != Layers::EVERYTHING => {
                let mut translated = layers.0 & Layers::WORLD.0;
                let names = &self.document.settings.layers;
                for name in layers.indices().filter(|n| *n > 0).filter_map(|n| names.get(n)) {
                    translated |= layer_named(name, &mut batch.settings)?.0;
                }
                Value::Layers(Layers(translated))
            }
            other => other.clone(),
        })
    }

    /// The project's own copy of the file if it has the very same one, and otherwise a new copy.
    fn lend(&mut self, path: &AssetPath, batch: &mut Batch<'_>) -> Result<AssetPath, FileError> {
        if let Some(lent) = self.lent.get(path) {
            return Ok(lent.clone());
        }
        let bytes = self.bytes(path)?;
        let lent = match batch.project.read(path) {
            Ok(theirs) if theirs == bytes => path.clone(),
            _ if matches!(path.kind(), Some(AssetKind::Picture | AssetKind::Sound)) => {
                batch.add_art(path.stem(), path.ending(), bytes.into())?
            }
            _ => return Err(lacks(format!("a way to copy `{path}`"))),
        };
        self.lent.insert(path.clone(), lent.clone());
        Ok(lent)
    }
}

/// Adds the layer if it is absent. The first layer is the world's, whatever it is called.
fn layer_named(name: &str, settings: &mut Settings) -> Result<Layers, FileError> {
    let layers = &mut settings.layers;
    if layers.is_empty() {
        *layers = Settings::default().layers;
    }
    let found = layers.iter().position(|layer| layer.eq_ignore_ascii_case(name));
    let index = found.unwrap_or_else(|| {
        layers.push(name.into());
        layers.len() - 1
    });
    Layers::only(index).ok_or_else(|| {
        let cause = format!("a level needs a layer called {name}, and all layers are in use");
        FileError::new(Settings::FILE, cause)
    })
}

fn lacks(what: impl std::fmt::Display) -> FileError {
    FileError::new("the built-in tower", format!("it lacks {what}"))
}
