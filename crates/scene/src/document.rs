//! One scene with everything that it refers to.

use std::{collections::BTreeSet, sync::Arc};

use belfry_reflect::{
    AssetPath, FieldError, Names, NodeId, Record, Value,
    ron_file::{Defaults, FileError},
};
use imbl::OrdMap;

use crate::{
    Address, Node, Origin, Owner, Scene, SceneError, ScriptTables, Settings, Show, Variables,
    components::{CharacterBody, ComponentKind, TilemapComponent},
    node::{visit_path, visit_record},
    prefab::{self, Prefabs},
    scene_file::FlatScene,
    tiles::{Tilemap, Tileset},
};

/// What the editor edits, undo snapshots, the renderer draws and a World starts from.
/// A file that is missing or broken is simply absent from its map.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The scene's own file.
    pub path: AssetPath,
    pub scene: Scene,
    pub settings: Arc<Settings>,
    /// The variables' values in a run. They are never saved with the scene; [`Document::variable`] reads one.
    pub variables: Variables,
    /// What a run shows besides its nodes. It is never saved.
    pub show: Show,
    pub tilemaps: OrdMap<AssetPath, Arc<Tilemap>>,
    pub tilesets: OrdMap<AssetPath, Arc<Tileset>>,
    pub(crate) prefabs: Prefabs,
}

impl Document {
    pub fn new(path: AssetPath, scene: Scene, settings: Arc<Settings>) -> Self {
        Self {
            path,
            scene,
            settings,
            variables: Variables::default(),
            show: Show::default(),
            tilemaps: OrdMap::new(),
            tilesets: OrdMap::new(),
            prefabs: OrdMap::new(),
        }
    }

    /// The map that a node shows.
    pub fn tilemap_of(&self, id: NodeId) -> Option<(&AssetPath, &Tilemap)> {
        let path = self.scene.node(id)?.get::<TilemapComponent>()?.map.as_ref()?;
        Some((path, self.tilemaps.get(path)?))
    }

    pub fn tilemap_mut(&mut self, path: &AssetPath) -> Option<&mut Tilemap> {
        self.tilemaps.get_mut(path).map(Arc::make_mut)
    }

    pub fn tileset_mut(&mut self, path: &AssetPath) -> Option<&mut Tileset> {
        self.tilesets.get_mut(path).map(Arc::make_mut)
    }

    /// The map's tilesets, as its cells number them.
    pub fn tilesets_of(&self, map: &Tilemap) -> Vec<Option<&Tileset>> {
        map.tilesets.iter().map(|path| self.tilesets.get(path).map(|tileset| &**tileset)).collect()
    }

    pub fn prefabs(&self) -> &OrdMap<AssetPath, Scene> {
        &self.prefabs
    }

    /// Adds or replaces a prefab. Its instances follow, here and in other prefabs, and keep their overrides.
    pub fn set_prefab(&mut self, path: AssetPath, prefab: Scene) -> Result<(), SceneError> {
        let mut waiting: Vec<(AssetPath, FlatScene)> =
            (self.prefabs.iter().filter(|(other, _)| **other != path))
                .map(|(other, scene)| (other.clone(), prefab::collapse(scene, &self.prefabs)))
                .collect();
        let mut rebuilt = OrdMap::unit(path, prefab);
        while !waiting.is_empty() {
            let is_waiting = |needed: &AssetPath| waiting.iter().any(|(other, _)| other == needed);
            let ready = waiting.iter().position(|(_, flat)| !flat.prefabs().any(is_waiting));
            let (other, flat) = waiting.swap_remove(ready.unwrap_or(0));
            let scene = prefab::expand(flat, &rebuilt)?;
            rebuilt.insert(other, scene);
        }
        self.scene = prefab::expand(prefab::collapse(&self.scene, &self.prefabs), &rebuilt)?;
        self.prefabs = rebuilt;
        Ok(())
    }

    /// For an instance or a part of one: the instance, its prefab, and the node's id in that prefab.
    pub fn source_of(&self, id: NodeId) -> Option<(NodeId, &AssetPath, NodeId)> {
        let (instance, source) = match self.scene.node(id)?.origin {
            Origin::Part { instance, source } => (instance, Some(source)),
            _ => (id, None),
        };
        let Origin::Instance { prefab, .. } = &self.scene.node(instance)?.origin else {
            return None;
        };
        Some((instance, prefab, source.unwrap_or(self.prefabs.get(prefab)?.root())))
    }

    /// What a node that comes from a prefab would be with no overrides.
    pub fn prefab_base(&self, id: NodeId) -> Option<Node> {
        let (instance, prefab, source) = self.source_of(id)?;
        let (node, base) =
            (self.scene.node(id)?, self.prefabs.get(prefab)?.node_in_instance(instance, source)?);
        let base = Node { origin: node.origin.clone(), comments: node.comments.clone(), ..base };
        Some(if id == instance {
            Node { name: node.name.clone(), position: node.position, ..base }
        } else {
            base
        })
    }

    /// The text of a scene that uses this document's prefabs: its own, or a prefab.
    pub fn scene_text(&self, scene: &Scene) -> String {
        prefab::collapse(scene, &self.prefabs).write(Defaults::LeftOut)
    }

    /// The reverse of [`Document::scene_text`].
    pub fn scene_from_text(&self, name: &str, text: &str) -> Result<Scene, FileError> {
        prefab::expand(FlatScene::read(name, text)?, &self.prefabs)
            .map_err(|cause| FileError::new(name, cause))
    }

    /// Every file that it holds.
    pub fn files(&self) -> BTreeSet<AssetPath> {
        let held = self.tilemaps.keys().chain(self.tilesets.keys()).chain(self.prefabs.keys());
        held.cloned().chain([self.path.clone()]).chain(Settings::path()).collect()
    }

    /// What saving would write to one of [`Document::files`].
    pub fn file_text(&self, path: &AssetPath) -> Option<String> {
        ((*path == self.path).then(|| self.scene_text(&self.scene)))
            .or_else(|| self.prefabs.get(path).map(|scene| self.scene_text(scene)))
            .or_else(|| self.tilemaps.get(path).map(|map| map.to_text()))
            .or_else(|| self.tilesets.get(path).map(|tileset| tileset.to_text()))
            .or_else(|| (Some(path) == Settings::path().as_ref()).then(|| self.settings.to_text()))
    }

    /// Those of its files that `saved` lacks, or has otherwise.
    pub fn changed_files(&self, saved: &Self) -> Vec<AssetPath> {
        let scenes_differ = |now: &Scene, was: Option<&Scene>| match was {
            Some(was) if self.prefabs != saved.prefabs => {
                self.scene_text(now) != saved.scene_text(was)
            }
            was => was != Some(now),
        };
        let differs = |path: &AssetPath| match self.prefabs.get(path) {
            _ if *path == self.path => {
                self.path != saved.path || scenes_differ(&self.scene, Some(&saved.scene))
            }
            Some(prefab) => scenes_differ(prefab, saved.prefabs.get(path)),
            None if Some(path) == Settings::path().as_ref() => self.settings != saved.settings,
            None => {
                self.tilemaps.get(path) != saved.tilemaps.get(path)
                    || self.tilesets.get(path) != saved.tilesets.get(path)
            }
        };
        self.files().into_iter().filter(differs).collect()
    }

    /// Makes every reference follow a file or folder that has moved.
    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        let moved = |path: &AssetPath| path.after_move(from, to).unwrap_or_else(|| path.clone());
        let visit = &mut |value: &mut Value| {
            if let Value::Asset(path) = value {
                *path = moved(path);
            }
        };
        self.path = moved(&self.path);
        self.scene.visit_references(visit);
        visit_record(Arc::<Settings>::make_mut(&mut self.settings), visit);
        self.prefabs = rekeyed(&self.prefabs, moved, |scene| scene.visit_references(visit));
        self.tilemaps = rekeyed(&self.tilemaps, moved, |map| {
            let Tilemap { tilesets, layers, .. } = Arc::make_mut(map);
            let of_rules =
                layers.iter_mut().filter_map(|layer| layer.rules.as_mut()?.tileset.as_mut());
            tilesets.iter_mut().chain(of_rules).for_each(|path| visit_path(path, visit));
        });
        self.tilesets = rekeyed(&self.tilesets, moved, |tileset| {
            Arc::make_mut(tileset).visit_references(visit)
        });
    }

    /// [`Scene::edit_nodes`] for the scene and its prefabs.
    pub fn edit_nodes(&mut self, edit: &mut dyn FnMut(&mut Node)) {
        self.scene.edit_nodes(edit);
        self.prefabs = rekeyed(&self.prefabs, AssetPath::clone, |scene| scene.edit_nodes(edit));
    }

    /// The field that the command line and takes call `knight.position` or `ice.collider.material.friction`.
    /// A body's `velocity`, `drift` and `grounded` need no component's name.
    pub fn locate(&self, target: &str) -> Result<(NodeId, Address), FieldError> {
        // A node's name may have dots in it, so each dot is tried as the end of the name.
        let (mut field_error, mut node_error) = (None, None);
        for (dot, _) in target.match_indices('.') {
            let address = |id: NodeId| {
                let rest = &target[dot + 1..];
                let (first, path) = rest.split_once('.').unwrap_or((rest, ""));
                match (Node::schema().field(first), self.scene.node(id)) {
                    (Err(_), Some(node))
                        if matches!(first, "velocity" | "drift" | "grounded")
                            && node.get::<CharacterBody>().is_some() =>
                    {
                        Ok((id, Address::new(ComponentKind::CharacterBody, rest)))
                    }
                    (Err(_), Some(node)) if !path.is_empty() => {
                        Ok((id, node.owner_named(first)?.at(path)))
                    }
                    (field, _) => {
                        field.map(|_| (id, Owner::Node.at(rest))).map_err(FieldError::from)
                    }
                }
            };
            match self.scene.find(&target[..dot]).map(address) {
                Ok(Ok(found)) => return Ok(found),
                Ok(Err(error)) => field_error = Some(error),
                Err(cause) => node_error = node_error.or_else(|| Some(cause.to_string())),
            }
        }
        let no_dot = || format!("`{target}` is not NODE.FIELD or NODE.COMPONENT.FIELD");
        Err(field_error.unwrap_or_else(|| FieldError::Invalid(node_error.unwrap_or_else(no_dot))))
    }

    /// Sets the field that [`Document::locate`] finds to a typed value, such as `102,1344`.
    pub fn set_typed(
        &mut self,
        target: &str,
        typed: &str,
        scripts: &ScriptTables,
    ) -> Result<(), FieldError> {
        let (id, address) = self.locate(target)?;
        let value = address.owner.schema(scripts)?.parse_at(&address.path, typed, self)?;
        self.scene.node_mut(id).map_or(Ok(()), |node| node.write(&address, value, scripts))
    }
}

impl Names for Document {
    fn layers(&self) -> &[String] {
        &self.settings.layers
    }

    fn node(&self, name: &str) -> Result<NodeId, FieldError> {
        self.scene.find(name).map_err(|error| FieldError::Invalid(error.to_string()))
    }
}

impl Scene {
    /// [`Node::visit_references`] for every node.
    pub fn visit_references(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        self.edit_nodes(&mut |node| node.visit_references(visit));
    }

    /// Lets `edit` change every node. Those that come out the same stay shared.
    pub fn edit_nodes(&mut self, edit: &mut dyn FnMut(&mut Node)) {
        for (id, before) in self.clone().nodes() {
            let mut node = before.clone();
            edit(&mut node);
            if node != *before
                && let Some(slot) = self.node_mut(id)
            {
                *slot = node;
            }
        }
    }
}

fn rekeyed<T: Clone>(
    files: &OrdMap<AssetPath, T>,
    moved: impl Fn(&AssetPath) -> AssetPath,
    mut change: impl FnMut(&mut T),
) -> OrdMap<AssetPath, T> {
    let rekey = |(path, file): (&AssetPath, &T)| {
        let mut file = file.clone();
        change(&mut file);
        (moved(path), file)
    };
    files.iter().map(rekey).collect()
}
