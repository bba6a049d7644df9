//! Reading and laying tiles.

use belfry_reflect::Unknown;
use belfry_scene::{
    Document, NodeId,
    tiles::{Cell, TileLayer, Tilemap},
};
use glam::DVec2;
use rhai::{Dynamic, Engine};

use crate::{CallError, Host, convert::pair};

pub(super) fn register(engine: &mut Engine) {
    function!(engine, "tile_at", |host, _, x: Dynamic, y: Dynamic| {
        tile_at(host, &host.tilemaps(), pair(&x, &y)?)
    });
    function!(engine, "tile_at", |host, _, point: DVec2| tile_at(host, &host.tilemaps(), point));
    function!(engine, "tile_at", |host, _, map: NodeId, x: Dynamic, y: Dynamic| {
        tile_at(host, &[map], pair(&x, &y)?)
    });

    function!(engine, "set_tile", |host, me, x: Dynamic, y: Dynamic, tile: Dynamic| {
        usual_map(host, me).and_then(|map| set_tile(host, map, pair(&x, &y)?, &tile, None))
    });
    function!(engine, "set_tile", |host, me, a: Dynamic, b: Dynamic, c: Dynamic, d: Dynamic| {
        match a.clone().try_cast::<NodeId>() {
            Some(map) => set_tile(host, map, pair(&b, &c)?, &d, None),
            None => usual_map(host, me)
                .and_then(|map| set_tile(host, map, pair(&a, &b)?, &c, Some(&d.to_string()))),
        }
    });
    function!(engine, "set_tile", |host,
                                   _,
                                   map: NodeId,
                                   x: Dynamic,
                                   y: Dynamic,
                                   tile: Dynamic,
                                   layer: &str| {
        set_tile(host, map, pair(&x, &y)?, &tile, Some(layer))
    });

    function!(engine, "cell_at", |host, me, point: DVec2| cell_at(
        host,
        usual_map(host, me)?,
        point
    ));
    function!(engine, "cell_at", |host, _, map: NodeId, point: DVec2| cell_at(host, map, point));
    function!(engine, "cell_center", |host, me, cell: DVec2| center(
        host,
        usual_map(host, me)?,
        cell
    ));
    function!(engine, "cell_center", |host, _, map: NodeId, cell: DVec2| center(host, map, cell));
}

/// The script's own tilemap, or else the scene's first.
fn usual_map(host: &dyn Host, me: NodeId) -> Result<NodeId, CallError> {
    let maps = host.tilemaps();
    let own = maps.iter().find(|map| **map == me);
    own.or(maps.first()).copied().ok_or_else(|| "the scene has no tilemap".into())
}

pub(super) fn map_of(host: &dyn Host, id: NodeId) -> Result<&Tilemap, CallError> {
    match host.document().tilemap_of(id) {
        Some((_, map)) => Ok(map),
        None => Err(format!("`{}` shows no tilemap", host.node(id)?.name).into()),
    }
}

/// A point of the world in the map's own space.
pub(super) fn in_map(host: &dyn Host, id: NodeId, point: DVec2) -> Result<DVec2, CallError> {
    Some(host.world_from_node(id)?.inverse().transform_point2(point))
        .filter(|local| local.is_finite())
        .ok_or_else(|| format!("{}, {} is no point of the tilemap", point.x, point.y).into())
}

/// Of the layers with a tile at that point, the one that is drawn last.
fn front_tile(map: &Tilemap, local: DVec2) -> Option<(usize, &TileLayer, Cell)> {
    let tiles = (map.layers.iter().enumerate())
        .map(|(index, layer)| (index, layer, layer.cells.get(map.cell_at(layer, local))));
    tiles.filter(|(.., cell)| !cell.is_empty()).max_by_key(|(_, layer, _)| layer.sort_layer)
}

/// The first solid layer, or else the first.
fn main_layer(map: &Tilemap) -> Result<(usize, &TileLayer), CallError> {
    let layers = map.layers.iter().enumerate();
    layers.min_by_key(|(_, layer)| !layer.solid).ok_or_else(|| "the tilemap has no layers".into())
}

fn tile_at(host: &dyn Host, maps: &[NodeId], point: DVec2) -> Result<String, CallError> {
    let mut tiles = Vec::new();
    for &id in maps {
        let map = map_of(host, id)?;
        let front = front_tile(map, in_map(host, id, point)?);
        tiles.extend(front.map(|(_, layer, cell)| (layer.sort_layer, map, cell)));
    }
    let front = tiles.into_iter().max_by_key(|(sort_layer, ..)| *sort_layer);
    Ok(front.and_then(|(_, map, cell)| tile_name(host.document(), map, cell)).unwrap_or_default())
}

fn tile_name(document: &Document, map: &Tilemap, cell: Cell) -> Option<String> {
    let (tileset, number) = cell.tile()?;
    let tileset = map.tilesets.get(tileset).and_then(|path| document.tilesets.get(path));
    let name = tileset.map(|it| it.tile(number).name.clone()).filter(|name| !name.is_empty());
    Some(name.unwrap_or_else(|| cell.with_flips(Default::default()).to_string()))
}

/// The reverse of [`tile_name`].
fn tile_named(document: &Document, map: &Tilemap, name: &str) -> Result<Cell, CallError> {
    if name.is_empty() {
        return Ok(Cell::EMPTY);
    }
    let tilesets = document.tilesets_of(map);
    let named = || {
        tilesets.iter().enumerate().flat_map(|(index, tileset)| {
            let tiles = tileset.iter().flat_map(|tileset| &tileset.tiles);
            tiles.map(move |(number, tile)| (&tile.name, Cell::new(index, *number)))
        })
    };
    let is_known = |cell: &Cell| cell.tile().is_some_and(|(tileset, _)| tileset < tilesets.len());
    (named().find(|(known, _)| *known == name).and_then(|(_, cell)| cell))
        .or_else(|| name.parse().ok().filter(is_known))
        .ok_or_else(|| Unknown::new("tile", name, named().map(|(name, _)| name)).into())
}

fn set_tile(
    host: &mut dyn Host,
    id: NodeId,
    point: DVec2,
    tile: &Dynamic,
    layer: Option<&str>,
) -> Result<(), CallError> {
    let (map, local) = (map_of(host, id)?, in_map(host, id, point)?);
    let cell = tile_named(host.document(), map, &tile.to_string())?;
    let names = || map.layers.iter().map(|layer| &layer.name);
    let (index, layer) = match (layer, front_tile(map, local)) {
        (Some(name), _) => (map.layers.iter().enumerate().find(|(_, layer)| layer.name == name))
            .ok_or_else(|| Unknown::new("layer", name, names()))?,
        (None, Some((index, layer, _))) if cell.is_empty() => (index, layer),
        (None, _) => main_layer(map)?,
    };
    let at = map.cell_at(layer, local);
    host.set_cell(id, index, at, cell)
}

fn cell_at(host: &dyn Host, id: NodeId, point: DVec2) -> Result<DVec2, CallError> {
    let map = map_of(host, id)?;
    Ok(map.cell_at(main_layer(map)?.1, in_map(host, id, point)?).as_dvec2())
}

fn center(host: &dyn Host, id: NodeId, cell: DVec2) -> Result<DVec2, CallError> {
    let map = map_of(host, id)?;
    let local = map.corner_of(main_layer(map)?.1, cell.floor().as_ivec2()) + map.cell_size / 2.0;
    Ok(host.world_from_node(id)?.transform_point2(local))
}
