//! The hash of a document.
//!
//! It is the sum of one hash for each node, map, chunk and tileset. So a running scene's follows from
//! its starting document's by what has changed, and costs nothing until someone asks.

use std::{collections::BTreeSet, sync::Arc};

use belfry_reflect::{Record, Reflect, Schema};
use belfry_scene::{
    AssetPath, Document, Node, NodeId, Scene, Settings,
    components::CharacterBody,
    tiles::{Grid, TileLayer, Tilemap, Tileset},
};
use glam::DVec2;

use super::Digest;

pub(crate) fn hash_whole(document: &Document) -> u64 {
    let nodes = document.scene.nodes().map(|(id, _)| of_node(&document.scene, id));
    total(nodes.chain([change_in_tiles(None, document), of_settings(&document.settings)]))
}

/// What to add to the hash of `old` to get that of `new`.
pub(crate) fn hash_change(old: &Document, new: &Document) -> u64 {
    let nodes = (new.scene.changed_since(&old.scene))
        .map(|id| of_node(&new.scene, id).wrapping_sub(of_node(&old.scene, id)));
    let settings = (!Arc::ptr_eq(&old.settings, &new.settings))
        .then(|| change(Some(&*old.settings), Some(&*new.settings), of_settings));
    total(nodes.chain([change_in_tiles(Some(old), new)]).chain(settings))
}

/// A step reads only the variables, and the names of the actions and of the layers.
fn of_settings(settings: &Settings) -> u64 {
    Digest::of(&(
        Vec::from_iter(settings.actions.iter().map(|it| &it.name)),
        &settings.layers,
        &settings.variables,
    ))
}

/// 0 for a missing node. A body's place and motion are left to the caller.
fn of_node(scene: &Scene, id: NodeId) -> u64 {
    let Some(mut node) = scene.node(id).cloned() else { return 0 };
    if let Some(body) = node.get_mut::<CharacterBody>() {
        (body.velocity, body.drift, body.grounded) = Default::default();
        node.position = DVec2::ZERO;
    }
    node.components.retain(|it| !it.builtin().is_some_and(|it| it.kind().only_shows()));
    let components = node.components.iter().map(|component| {
        let own = component.builtin().map(|it| fields(it.kind().schema(), it.record()));
        // A script's values are in the order in which they were first written, which means nothing.
        let values = component.extra_fields.iter();
        let values = total(values.map(|(name, value)| Digest::of(&(name, value.to_string()))));
        (component.owner().name().to_owned(), own, values)
    });
    let place = (id, scene.parent(id), scene.order(id));
    Digest::of(&(place, fields(Node::schema(), &node), Vec::from_iter(components)))
}

/// Fields that have their defaults are left out, so that a new field changes no hash.
fn fields(schema: &Schema, record: &dyn Reflect) -> String {
    schema.sparse(record.to_value()).to_string()
}

fn change_in_tiles(old: Option<&Document>, new: &Document) -> u64 {
    let both = || old.into_iter().chain([new]);
    let maps: BTreeSet<_> = both().flat_map(|it| it.tilemaps.keys()).collect();
    let tilesets: BTreeSet<_> = both().flat_map(|it| it.tilesets.keys()).collect();
    let maps = maps.into_iter().map(|path| {
        match (old.and_then(|old| old.tilemaps.get(path)), new.tilemaps.get(path)) {
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => 0,
            (old, new) => change_in_map(path, old.map(|it| &**it), new.map(|it| &**it)),
        }
    });
    let tilesets = tilesets.into_iter().map(|path| {
        match (old.and_then(|old| old.tilesets.get(path)), new.tilesets.get(path)) {
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => 0,
            (old, new) => change(old, new, |tileset| of_tileset(path, tileset)),
        }
    });
    total(maps.chain(tilesets))
}

fn of_tileset(path: &AssetPath, tileset: &Tileset) -> u64 {
    let tiles = tileset.tiles.iter().filter(|(_, tile)| **tile != Default::default());
    let tiles =
        tiles.map(|(number, tile)| (number, fields(belfry_scene::tiles::Tile::schema(), tile)));
    Digest::of(&(path, fields(Tileset::schema(), tileset), Vec::from_iter(tiles)))
}

fn change_in_map(path: &AssetPath, old: Option<&Tilemap>, new: Option<&Tilemap>) -> u64 {
    let settings = change(old, new, |map| {
        let layers = Vec::from_iter(map.layers.iter().map(|it| fields(TileLayer::schema(), it)));
        Digest::of(&(path, fields(Tilemap::schema(), map), &map.tilesets, layers))
    });
    let (empty, count) =
        (Grid::default(), |map: Option<&Tilemap>| map.map_or(0, |it| it.layers.len()));
    let layers = (0..count(old).max(count(new))).map(|index| {
        let [old, new] = [old, new]
            .map(|map| map.and_then(|it| it.layers.get(index)).map_or(&empty, |it| &it.cells));
        total(new.changed_chunks(old).map(|place| {
            change(old.chunk(place), new.chunk(place), |chunk| {
                Digest::of(&(path, index, place.x, place.y, chunk.cells()))
            })
        }))
    });
    total(layers.chain([settings]))
}

fn change<T>(old: Option<T>, new: Option<T>, digest: impl Fn(T) -> u64) -> u64 {
    new.map_or(0, &digest).wrapping_sub(old.map_or(0, &digest))
}

fn total(digests: impl Iterator<Item = u64>) -> u64 {
    digests.fold(0, u64::wrapping_add)
}
