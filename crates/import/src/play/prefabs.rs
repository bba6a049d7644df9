//! Putting prefabs and ready nodes in the place of a map's objects, and setting their fields.

use std::collections::BTreeMap;

use belfry_reflect::{Value, same_name};
use belfry_scene::{
    Address, AssetPath, Document, FileError, Node, NodeId, Origin, Scene, ScriptTables,
    components::{Area, CharacterBody, Collider, ComponentKind, Properties, Property, Sprite},
};
use belfry_script::Scripts;
use glam::DVec2;

use super::{Stage, kit::Outfitter};
use crate::{StandIn, batch::Batch, draft::Thing, properties::inherit};

#[derive(Default)]
pub struct Prefabs {
    /// `None` for one that can't be read.
    loaded: BTreeMap<AssetPath, Option<Scene>>,
    scripts: Option<Scripts>,
}

pub fn instance_of(prefab: &AssetPath, name: &str) -> Node {
    Node {
        origin: Origin::Instance { prefab: prefab.clone(), unused: [].into() },
        ..Node::new(name)
    }
}

impl Prefabs {
    /// One that can't be read makes a warning, and its objects stay as they are.
    pub fn get(&mut self, path: &AssetPath, batch: &mut Batch<'_>) -> Option<&Scene> {
        let load = || {
            let loaded = batch.project.load(path).and_then(|it| it.whole());
            let loaded =
                loaded.map_err(|error| batch.warn(format!("left out the prefab {path}: {error}")));
            loaded.ok().map(|it| it.scene)
        };
        self.loaded.entry(path.clone()).or_insert_with(load).as_ref()
    }

    pub fn place_all(
        &mut self,
        stage: &mut Stage,
        outfitter: &mut Outfitter<'_>,
        batch: &mut Batch<'_>,
    ) -> Result<(), FileError> {
        let (document, mut placed) = (&mut stage.document, Vec::new());
        for (thing, stand_in) in &stage.things {
            let Some(old) = document.scene.node(thing.id) else { continue };
            let new = match stand_in {
                Some(StandIn::Kit(kit)) => outfitter.dress(*kit, thing, document, batch)?,
                Some(StandIn::Prefab(path)) => self.get(path, batch).map(|prefab| {
                    let position =
                        old.parent_from_node().transform_point2(anchor_of(prefab, thing));
                    Node {
                        position,
                        rotation: old.rotation,
                        visible: old.visible,
                        ..instance_of(path, &old.name)
                    }
                }),
                Some(StandIn::Nothing) | None => None,
            };
            let Some(new) = new else { continue };
            placed.push((thing.id, old.get::<Properties>().cloned(), stand_in));
            for part in Vec::from_iter(document.scene.children(thing.id)) {
                document.scene.remove(part).map_err(|cause| batch.error(cause))?;
            }
            document.scene.node_mut(thing.id).into_iter().for_each(|node| node.clone_from(&new));
        }
        for (.., stand_in) in &placed {
            if let Some(StandIn::Prefab(path)) = stand_in {
                batch.project.load_prefab(document, path)?;
                self.scripts.get_or_insert_with(|| Scripts::load(batch.project));
            }
        }
        let none = ScriptTables::new();
        let tables = self.scripts.as_ref().map_or(&none, Scripts::tables);
        for (id, mut properties) in placed.into_iter().filter_map(|(id, it, _)| Some((id, it?))) {
            properties.values.iter().for_each(|it| set_field(document, id, it, tables, batch));
            if let Some(node) = document.scene.node_mut(id) {
                node.get::<Properties>()
                    .into_iter()
                    .for_each(|it| inherit(&mut properties.values, &it.values));
                node.put(properties);
            }
        }
        Ok(())
    }
}

/// The point of a thing's box that the prefab's root goes on, so that the two lie alike.
fn anchor_of(prefab: &Scene, thing: &Thing) -> DVec2 {
    let Some(root) = prefab.node(prefab.root()) else { return DVec2::ZERO };
    let shape = root
        .get::<Collider>()
        .map(Collider::shape)
        .or(root.get::<Area>().map(|it| it.shape.clone()));
    let share = (root.get::<CharacterBody>().map(|_| DVec2::new(0.5, 1.0)))
        .or(root.get::<Sprite>().map(|it| it.anchor))
        .or(shape.map(|it| 0.5 - it.offset / it.size.max(DVec2::ONE)));
    share.map_or(DVec2::ZERO, |it| {
        thing.extent[0] + it.clamp(DVec2::ZERO, DVec2::ONE) * thing.size()
    })
}

/// Sets the first field at or below `top` that the property's name fits: a script's before any other.
fn set_field(
    document: &mut Document,
    top: NodeId,
    Property { name, value }: &Property,
    tables: &ScriptTables,
    batch: &mut Batch<'_>,
) {
    let mut fitting = Vec::new();
    for (id, node) in
        document.scene.subtree(top).filter_map(|id| Some((id, document.scene.node(id)?)))
    {
        for owner in node
            .components
            .iter()
            .map(|it| it.owner())
            .filter(|it| *it != ComponentKind::Properties.into())
        {
            let paths = owner.schema(tables).map(|it| it.paths()).unwrap_or_default();
            let is_named = |path: &str| {
                same_name(path, name) || same_name(&format!("{}.{path}", owner.label()), name)
            };
            let paths = paths.into_iter().filter(|(path, field)| !field.readonly && is_named(path));
            fitting.extend(paths.map(|(path, _)| (id, owner.at(path))));
        }
    }
    let first = fitting
        .into_iter()
        .min_by_key(|(_, it)| matches!(it.owner, belfry_scene::Owner::Builtin(_)));
    let Some((id, address)) = first.filter(|_| *value != Value::None) else { return };
    let mut value = value.clone();
    if address == Address::new(ComponentKind::MovingPlatform, "path") {
        let origin = document.scene.world_position(id);
        value.for_each_leaf(&mut |it| {
            if let Value::Vec2(point) = it {
                *point -= origin
            }
        });
    }
    let Ok(schema) = address.owner.schema(tables) else { return };
    // Older maps have every value as text.
    let typed = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let accepted = schema
        .accept_at(&address.path, value)
        .or_else(|_| schema.parse_at(&address.path, &typed, document));
    let written = accepted.and_then(|it| {
        document.scene.node_mut(id).map_or(Ok(()), |node| node.write(&address, it, tables))
    });
    if let Err(cause) = written {
        batch.warn(format!(
            "the property `{name}` sets no field of {}: {cause}",
            address.owner.label()
        ));
    }
}
