//! Lending the tower's nodes and art to another project.

use std::{collections::BTreeMap, sync::LazyLock};

use belfry_reflect::Value;
use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Layers, Node, Origin, Project, Settings,
    tiles::Tileset,
};

use crate::{Files, batch::Batch};

pub struct Tower {
    files: Files,
    document: Document,
    /// Where each file that was lent is in the other project.
    lent: BTreeMap<AssetPath, AssetPath>,
}

impl Tower {
    pub fn load() -> Result<Self, FileError> {
        static SCENE: LazyLock<Result<Document, FileError>> =
            LazyLock::new(|| Files::tower().first_scene());
        Ok(Self { files: Files::tower(), document: SCENE.clone()?, lent: BTreeMap::new() })
    }

    /// The stone tileset, with its picture in the batch's project.
    pub fn stone(&mut self, batch: &mut Batch<'_>) -> Result<Tileset, FileError> {
        let path = AssetPath::new("art/stone.tileset.ron").map_err(lacks)?;
        let tileset =
            Tileset::clone(self.document.tilesets.get(&path).ok_or_else(|| lacks(&path))?);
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
        let bytes = self.files.bytes(&Project::name_from_top(path))?;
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
