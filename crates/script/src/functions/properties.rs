//! The properties of nodes, tiles and layers.

use belfry_reflect::{Unknown, Value};
use belfry_scene::{
    NodeId,
    components::{Properties, Property},
};
use glam::DVec2;
use rhai::{Dynamic, Engine};

use super::tiles::{in_map, map_of};
use crate::{
    CallError, Host,
    convert::{dynamic_of, pair},
};

pub(super) fn register(engine: &mut Engine) {
    node_function!(engine, "property", |host, node, name: &str| {
        let properties = host.node(node)?.get::<Properties>();
        Ok(or_nothing(properties.and_then(|it| Property::find(&it.values, name))))
    });
    function!(engine, "tile_property", |host, _, x: Dynamic, y: Dynamic, name: &str| {
        tile_property(host, &host.tilemaps(), pair(&x, &y)?, name)
    });
    function!(engine, "tile_property", |host,
                                        _,
                                        map: NodeId,
                                        x: Dynamic,
                                        y: Dynamic,
                                        name: &str| {
        tile_property(host, &[map], pair(&x, &y)?, name)
    });
    function!(engine, "layer_property", |host, _, layer: &str, name: &str| {
        layer_property(host, &host.tilemaps(), layer, name)
    });
    function!(engine, "layer_property", |host, _, map: NodeId, layer: &str, name: &str| {
        layer_property(host, &[map], layer, name)
    });
}

fn or_nothing(value: Option<&Value>) -> Dynamic {
    value.map_or(Dynamic::UNIT, |value| dynamic_of(value.clone(), &[]))
}

fn tile_property(
    host: &dyn Host,
    maps: &[NodeId],
    point: DVec2,
    name: &str,
) -> Result<Dynamic, CallError> {
    let mut found = Vec::new();
    for &id in maps {
        let (map, local) = (map_of(host, id)?, in_map(host, id, point)?);
        found.extend(map.layers.iter().filter_map(|layer| {
            let (index, number) = layer.cells.get(map.cell_at(layer, local)).tile()?;
            let tileset = host.document().tilesets.get(map.tilesets.get(index)?)?;
            let own = Property::find(&tileset.tile(number).properties, name);
            Some((layer.sort_layer, own.or_else(|| Property::find(&tileset.properties, name))?))
        }));
    }
    Ok(or_nothing(found.into_iter().max_by_key(|(sort_layer, _)| *sort_layer).map(|it| it.1)))
}

fn layer_property(
    host: &dyn Host,
    maps: &[NodeId],
    layer: &str,
    name: &str,
) -> Result<Dynamic, CallError> {
    let maps = maps.iter().map(|id| map_of(host, *id)).collect::<Result<Vec<_>, _>>()?;
    let layers = || maps.iter().flat_map(|map| &map.layers);
    let found = layers().find(|it| it.name == layer);
    let found = found.ok_or_else(|| Unknown::new("layer", layer, layers().map(|it| &it.name)))?;
    Ok(or_nothing(Property::find(&found.properties, name)))
}
