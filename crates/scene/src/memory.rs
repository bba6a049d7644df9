//! Estimates of the memory that one version of a document holds and an earlier one doesn't share.
//!
//! They go by which parts are the same allocation, not by which are equal, and err on the high side.

use std::sync::Arc;

use belfry_reflect::{AssetPath, Name, PathValue, Value};
use imbl::OrdMap;

use crate::{
    Document, Node, Scene,
    scene::Shared,
    tiles::{Chunk, Tile, TileLayer, Tilemap, Tileset},
};

/// Changing one entry of a persistent map copies the branches above it.
const BRANCH_BYTES: usize = 6 << 10;
/// The same, in the map of nodes and the links to their children.
const NODE_BRANCH_BYTES: usize = 4 << 10;
/// The most that all the branches come to, for each entry.
const ENTRY_BYTES: usize = 400;
const ALLOCATION_BYTES: usize = 32;

impl Document {
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let prefabs = unshared(&self.prefabs, &earlier.prefabs, Scene::bytes_beyond);
        let maps = unshared(&self.tilemaps, &earlier.tilemaps, |map, old| match old {
            Some(old) if Arc::ptr_eq(map, old) => 0,
            old => map.bytes_beyond(old.map(|old| &**old)),
        });
        let tilesets = unshared(&self.tilesets, &earlier.tilesets, |tileset, old| match old {
            Some(old) if Arc::ptr_eq(tileset, old) => 0,
            _ => tileset.bytes(),
        });
        let settings =
            if Arc::ptr_eq(&self.settings, &earlier.settings) { 0 } else { BRANCH_BYTES };
        self.scene.bytes_beyond(Some(&earlier.scene))
            + prefabs
            + maps
            + tilesets
            + settings
            + self.variables.bytes_beyond(&earlier.variables)
    }
}

fn unshared<T: Clone>(
    files: &OrdMap<AssetPath, T>,
    earlier: &OrdMap<AssetPath, T>,
    bytes_beyond: impl Fn(&T, Option<&T>) -> usize,
) -> usize {
    if files.ptr_eq(earlier) {
        return 0;
    }
    let each = files.iter().map(|(path, file)| bytes_beyond(file, earlier.get(path)));
    branches(1, files.len()) + each.sum::<usize>()
}

fn branches(changed: usize, all: usize) -> usize {
    (changed * BRANCH_BYTES).min(all * ENTRY_BYTES + changed.min(1) * BRANCH_BYTES)
}

impl Scene {
    fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        if earlier.is_some_and(|earlier| self.shares_all_nodes_with(earlier)) {
            return 0;
        }
        let mut old = earlier.into_iter().flat_map(Self::entries).peekable();
        let (mut changed, mut bytes) = (0, 0);
        for (id, entry) in self.entries() {
            while old.next_if(|(old, _)| *old < id).is_some() {
                changed += 1;
            }
            let same = old.next_if(|(old, _)| *old == id).map(|(_, old)| old);
            if !same.is_some_and(|old| Shared::ptr_eq(old, entry)) {
                (changed, bytes) = (changed + 1, bytes + entry.node.bytes());
            }
        }
        let changed = changed + old.count();
        bytes
            + (changed * NODE_BRANCH_BYTES).min(self.node_count() * ENTRY_BYTES + NODE_BRANCH_BYTES)
    }
}

impl Node {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let components = self.components.iter().map(|component| {
            let record = component.builtin().map(|builtin| builtin.record());
            size_of_val(component)
                + ALLOCATION_BYTES
                + record.map_or(0, |it| size_of_val(it) + heap_bytes(&it.to_value()))
                + extra_bytes(&component.extra_fields)
        });
        size_of::<Self>()
            + 3 * ALLOCATION_BYTES
            + self.name.len()
            + extra_bytes(&self.extra_fields)
            + components.sum::<usize>()
    }
}

fn extra_bytes(fields: &[PathValue]) -> usize {
    let each = fields.iter().map(|(path, value)| ALLOCATION_BYTES + path.len() + heap_bytes(value));
    size_of_val(fields) + each.sum::<usize>()
}

fn heap_bytes(value: &Value) -> usize {
    match value {
        Value::Text(text) | Value::Raw(text) => ALLOCATION_BYTES + text.len(),
        Value::List(items) => size_of_val(&items[..]) + items.iter().map(heap_bytes).sum::<usize>(),
        Value::Group(fields) => {
            // Only a script's map has names of its own.
            let own = |name: &Name| {
                matches!(name, Name::Owned(_))
                    .then_some(size_of::<PathValue>() + ALLOCATION_BYTES + name.len())
            };
            fields.iter().map(|(name, value)| own(name).unwrap_or(0) + heap_bytes(value)).sum()
        }
        _ => 0,
    }
}

impl Tilemap {
    fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let layers = self.layers.iter().enumerate().map(|(index, layer)| {
            let old = earlier.and_then(|map| map.layers.get(index)).map(|layer| &layer.cells);
            let is_shared = |(at, chunk): &(_, &Arc<Chunk>)| {
                old.and_then(|it| it.chunk(*at)).is_some_and(|it| Arc::ptr_eq(it, chunk))
            };
            let changed = layer.cells.chunks().filter(|chunk| !is_shared(chunk)).count();
            size_of::<TileLayer>()
                + changed * size_of::<Chunk>()
                + branches(changed, layer.cells.chunks().len())
        });
        size_of::<Self>() + size_of_val(&self.stamps[..]) + layers.sum::<usize>()
    }
}

impl Tileset {
    fn bytes(&self) -> usize {
        let corners =
            |tile: &Tile| tile.outlines.iter().map(|it| size_of_val(&it[..])).sum::<usize>();
        let tiles = self.tiles.values().map(|tile| 2 * size_of::<Tile>() + corners(tile));
        let terrains = self.terrains.iter().map(|terrain| size_of_val(&terrain.tiles[..]));
        size_of::<Self>() + tiles.chain(terrains).sum::<usize>()
    }
}
