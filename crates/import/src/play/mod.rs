//! Making drafts of levels into a game: stand-ins, a player, a camera, and the world that they lie in.

mod ground;
mod kit;
mod player;
mod prefabs;

use std::collections::BTreeMap;

use belfry_reflect::Value;
use belfry_scene::{
    AssetPath, Document, FileError, Node, NodeId, Scene,
    components::{self, CharacterBody, Properties, Property, TilemapComponent},
};
use glam::DVec2;
use kit::Outfitter;
use player::Hero;
use prefabs::Prefabs;

use crate::{
    Kit, Offer, StandIn,
    batch::Batch,
    draft::{Draft, Thing},
    pictures::Pictures,
    properties::group,
};

/// One level, as its reader leaves it.
pub struct Level {
    pub draft: Draft,
    /// What its file calls it.
    pub name: String,
    /// Its scene's name, if the import is a folder of them.
    pub stem: Option<String>,
    /// Its top left and bottom right.
    pub corners: [DVec2; 2],
    pub cell_size: DVec2,
    /// The name of its world, and the place of its origin there.
    pub place: Option<(String, DVec2)>,
}

/// A level whose nodes have their names.
struct Stage {
    document: Document,
    earlier: Option<Scene>,
    name: String,
    things: Vec<(Thing, Option<StandIn>)>,
    corners: [DVec2; 2],
    world: Option<AssetPath>,
}

pub fn player_in(scene: &Scene) -> Option<NodeId> {
    let is_player =
        |id: &NodeId| scene.node(*id).and_then(Node::get).is_some_and(CharacterBody::is_player);
    scene.subtree(scene.root()).find(is_player)
}

pub fn add_levels(
    levels: Vec<Level>,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<(), FileError> {
    let usual_cell = levels.first().map_or(16.0, |it| it.cell_size.y);
    let worlds = add_worlds(&levels, batch)?;
    let stages =
        levels.into_iter().zip(worlds).map(|(level, world)| Stage::new(level, world, batch));
    let mut stages = stages.collect::<Result<Vec<_>, _>>()?;
    name_distant_nodes(&mut stages);
    // Where objects are the ground, the map's cells are only a grid to snap to.
    let unbound = || usual_cell.max((player::art_height(&stages) / 2.0).round());
    let cell = solid_cell(&stages).unwrap_or_else(unbound).max(8.0);
    let scenes =
        Vec::from_iter(stages.iter().map(|it| (it.name.clone(), it.document.path.clone())));
    let mut outfitter = Outfitter::new(cell, &scenes, pictures);
    batch.imported.offers = offers(&stages, &outfitter, batch);

    let mut prefabs = Prefabs::default();
    let hero = Hero::new(&stages, &mut prefabs, &mut outfitter, batch)?;
    for mut stage in stages {
        prefabs.place_all(&mut stage, &mut outfitter, batch)?;
        let player = hero.add_to(&mut stage, batch)?;
        if batch.imported.scenes.is_empty() {
            batch.imported.player = stage.document.scene.node(player).map(|it| it.name.clone());
        }
        batch.imported.scenes.push(stage.document.path.clone());
        batch.add_document(stage.document, stage.earlier.as_ref())?;
    }
    Ok(())
}

impl Stage {
    fn new(
        mut level: Level,
        world: Option<AssetPath>,
        batch: &mut Batch<'_>,
    ) -> Result<Self, FileError> {
        let path = batch.scene_path(level.stem.as_deref())?;
        let (earlier, things) = (batch.earlier(&path)?, std::mem::take(&mut level.draft.things));
        let scene = level
            .draft
            .finish(path.stem(), earlier.as_ref())
            .map_err(|cause| batch.error(cause))?;
        let mut document = batch.document(path, scene);
        for path in document.scene.all::<TilemapComponent>().filter_map(|(_, it)| it.map.as_ref()) {
            let Some(map) = batch.tilemaps.get(path) else { continue };
            document.tilemaps.insert(path.clone(), map.clone());
            document.tilesets.extend(
                map.tilesets
                    .iter()
                    .filter_map(|it| Some((it.clone(), batch.tilesets.get(it)?.clone()))),
            );
        }
        let with_choice = |thing: Thing| {
            let stand_in =
                batch.stand_in(thing.names.iter().chain([&thing.layer]).map(String::as_str));
            (thing, stand_in)
        };
        let things = things.into_iter().map(with_choice).collect();
        Ok(Self { document, earlier, name: level.name, things, corners: level.corners, world })
    }
}

/// The path of a scene that all the levels share.
fn shared_path(stem: &str, batch: &Batch<'_>) -> Result<AssetPath, FileError> {
    batch.scene_path(Some(&format!("shared/{}", crate::file_names::file_stem(stem))))
}

/// Adds a scene for each world, and gives each level's.
fn add_worlds(
    levels: &[Level],
    batch: &mut Batch<'_>,
) -> Result<Vec<Option<AssetPath>>, FileError> {
    let (mut drafts, mut worlds) = (BTreeMap::new(), Vec::new());
    for level in levels {
        let place = level.place.as_ref().filter(|_| levels.len() > 1);
        let world = place.map(|(name, _)| shared_path(name, batch)).transpose()?;
        if let Some(((_, place), world)) = place.zip(world.clone()) {
            let scene = batch.scene_path(level.stem.as_deref())?;
            let node = Node::new(scene.stem())
                .at(*place)
                .with(components::Level { scene: Some(scene.clone()) });
            drafts.entry(world).or_insert_with(Draft::new).add_as(scene.stem(), Draft::ROOT, node);
        }
        worlds.push(world);
    }
    for (path, draft) in drafts {
        let earlier = batch.earlier(&path)?;
        let scene =
            draft.finish(path.stem(), earlier.as_ref()).map_err(|cause| batch.error(cause))?;
        batch.imported.worlds.push(path.clone());
        batch.add_document(batch.document(path, scene), earlier.as_ref())?;
    }
    Ok(worlds)
}

/// A reference can't lead out of its scene, so one to another level becomes that scene and that node's name.
fn name_distant_nodes(stages: &mut [Stage]) {
    let mut homes = BTreeMap::new();
    for Stage { document, things, .. } in &*stages {
        let named = |(thing, _): &(Thing, _)| {
            Some((thing.id, (document.path.clone(), document.scene.node(thing.id)?.name.clone())))
        };
        homes.extend(things.iter().filter_map(named));
    }
    for Document { scene, path, .. } in stages.iter_mut().map(|it| &mut it.document) {
        let mut rename = |leaf: &mut Value| {
            if let Value::Node(id) = leaf
                && let Some((home, name)) = homes.get(id).filter(|it| it.0 != *path)
            {
                let texts = [("scene", home.as_str()), ("node", name)];
                *leaf =
                    group(texts.map(|(key, text)| Property::new(key, Value::Text(text.into()))));
            }
        };
        scene.edit_nodes(&mut |node| {
            let values = node.get_mut::<Properties>().into_iter().flat_map(|it| &mut it.values);
            values.for_each(|it| it.value.for_each_leaf(&mut rename));
        });
    }
}

/// The height of the cells that most of the ground is made of.
fn solid_cell(stages: &[Stage]) -> Option<f64> {
    let mut areas = BTreeMap::<u32, f64>::new();
    for map in stages.iter().flat_map(|it| it.document.tilemaps.values()) {
        let tiles: usize =
            map.layers.iter().filter(|it| it.solid).map(|it| it.cells.tile_count()).sum();
        *areas.entry(map.cell_size.y as u32).or_default() +=
            tiles as f64 * map.cell_size.element_product();
    }
    let largest =
        areas.into_iter().filter(|(_, area)| *area > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    largest.map(|(height, _)| height.into())
}

fn offers(
    stages: &[Stage],
    outfitter: &Outfitter<'_>,
    batch: &Batch<'_>,
) -> BTreeMap<String, Offer> {
    let offer = |name: String| {
        let kit = Kit::suggested_by(&name)?;
        let leads_somewhere = |stage: &Stage| {
            let mut doors =
                stage.things.iter().filter(|(it, _)| it.names.contains(&name) || it.layer == name);
            doors.any(|(it, _)| {
                outfitter.destination(&stage.document, it.id, batch.project).is_some()
            })
        };
        let is_likely = kit != Kit::Door || stages.iter().any(leads_somewhere);
        Some((name, Offer { kit, is_likely }))
    };
    batch.role_names().into_iter().filter_map(offer).collect()
}
