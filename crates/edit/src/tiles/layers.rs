//! Adding and moving a map's layers.

use belfry_scene::tiles::{Rules, TileLayer, Tilemap};

use crate::EditError;

/// `stem`, or the first of `stem 2`, `stem 3` and so on that isn't `taken`.
pub fn free_name<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
    names.find(|name| !taken.clone().any(|other| other == name)).unwrap_or_default()
}

/// Adds an empty layer just in front of `behind`, and returns its place. A map's first layer is solid.
pub fn add(map: &mut Tilemap, behind: usize) -> usize {
    let layer = TileLayer {
        name: free_name("layer", map.layers.iter().map(|layer| &layer.name)),
        sort_layer: map.layers.get(behind).map_or(0, |layer| layer.sort_layer),
        solid: map.layers.is_empty(),
        ..TileLayer::default()
    };
    let index = (behind + 1).min(map.layers.len());
    map.layers.insert(index, layer);
    index
}

/// Moves a layer to another place in the list, and returns that place.
pub fn reorder(map: &mut Tilemap, from: usize, to: usize) -> usize {
    if from >= map.layers.len() {
        return from;
    }
    let layer = map.layers.remove(from);
    let to = to.min(map.layers.len());
    map.layers.insert(to, layer);
    to
}

/// Refuses a layer that is locked, that rules draw, or on which nothing would show. A solid one shows its collision.
pub fn refuse_unpaintable(layer: &TileLayer) -> Result<(), EditError> {
    let name = &layer.name;
    if layer.locked {
        Err(format!("The layer {name} is locked. Unlock it to change its cells.").into())
    } else if let Some(Rules { source, .. }) = &layer.rules {
        Err(format!("Rules draw the layer {name}. Paint on {source} instead.").into())
    } else if !layer.stacked_on.is_empty() {
        Err(format!("The rules of {} draw this layer. Paint on their source.", layer.stacked_on)
            .into())
    } else if !layer.visible && !layer.solid {
        Err(format!("The layer {name} is hidden. Show it to change its cells.").into())
    } else {
        Ok(())
    }
}
