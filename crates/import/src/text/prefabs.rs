//! The prefabs that a text level is made of, copied for another project.
//!
//! They are scenes of a small project in `text_level/`. A copy gets the other project's numbers for
//! its layers, and that project gets the pictures and sounds that it lacks.

use std::collections::BTreeMap;

use belfry_reflect::Value;
use belfry_scene::{AssetPath, FileError, Layers, Node, Project, Settings, tiles::Tileset};

use crate::{batch::Batch, built_in::text_level_files};

const STONE: &str = "art/stone.tileset.ron";

#[derive(Clone, Copy)]
pub enum Prefab {
    Backdrop,
    Belt,
    Camera,
    Crate,
    Knight,
    Water,
    WaterDepth,
}

pub struct Prefabs {
    project: Project,
    layers: Vec<String>,
    /// Where each file that was copied is in the other project.
    copied: BTreeMap<AssetPath, AssetPath>,
}

impl Prefab {
    fn file(self) -> &'static str {
        match self {
            Self::Backdrop => "scenes/backdrop.ron",
            Self::Belt => "scenes/belt.ron",
            Self::Camera => "scenes/camera.ron",
            Self::Crate => "scenes/crate.ron",
            Self::Knight => "scenes/knight.ron",
            Self::Water => "scenes/water.ron",
            Self::WaterDepth => "scenes/water_depth.ron",
        }
    }
}

impl Prefabs {
    pub fn load() -> Result<Self, FileError> {
        let project = Project::in_memory(text_level_files());
        Ok(Self { layers: project.settings()?.layers, project, copied: BTreeMap::new() })
    }

    /// The stone tileset, with its picture in the batch's project.
    pub fn stone(&mut self, batch: &mut Batch<'_>) -> Result<Tileset, FileError> {
        let tileset = self.project.tileset(&path(STONE)?)?;
        let picture = tileset.picture.as_ref().map(|path| self.copy(path, batch)).transpose()?;
        Ok(Tileset { picture, ..tileset })
    }

    /// The prefab's one node, with the layers and files of the batch's project.
    pub fn node(&mut self, prefab: Prefab, batch: &mut Batch<'_>) -> Result<Node, FileError> {
        let scene = self.project.load(&path(prefab.file())?)?.whole()?.scene;
        let mut node = scene.node(scene.root()).cloned().unwrap_or_default();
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
            Value::Asset(path) => Value::Asset(self.copy(path, batch)?),
            Value::Layers(layers) if *layers != Layers::EVERYTHING => {
                let mut translated = layers.0 & Layers::WORLD.0;
                let names = &self.layers;
                for name in layers.indices().filter(|n| *n > 0).filter_map(|n| names.get(n)) {
                    translated |= layer_named(name, &mut batch.settings)?.0;
                }
                Value::Layers(Layers(translated))
            }
            other => other.clone(),
        })
    }

    /// The project's own copy of the file if it has the very same one, and otherwise a new copy.
    fn copy(&mut self, path: &AssetPath, batch: &mut Batch<'_>) -> Result<AssetPath, FileError> {
        if let Some(copied) = self.copied.get(path) {
            return Ok(copied.clone());
        }
        let bytes = self.project.read(path)?;
        let copied = match batch.project.read(path) {
            Ok(theirs) if theirs == bytes => path.clone(),
            _ => batch.add_art(path.stem(), path.ending(), bytes)?,
        };
        self.copied.insert(path.clone(), copied.clone());
        Ok(copied)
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

fn path(name: &str) -> Result<AssetPath, FileError> {
    AssetPath::new(name).map_err(|cause| FileError::new(name, cause))
}
