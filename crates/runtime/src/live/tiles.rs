//! Keeps the physics' tile layers true to the scene's tilemaps.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_scene::{
    AssetPath, Document, NodeId,
    components::TilemapComponent,
    tiles::{CHUNK_SIDE, Cell, Grid, Tilemap},
};
use belfry_script::CallError;
use glam::IVec2;
use rustc_hash::FxHashMap;

use super::{
    ComponentSet, LiveScene, NODE_WORK,
    map_collider::{MapCollider, MapShape, layer_id},
};
use crate::hash::Unhashed;

/// How many chunks scripts may add to a scene's maps: 128 MiB or so.
const MAX_CHUNKS_ADDED: isize = 16_384;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct TileColliders {
    maps: Unhashed<Arc<FxHashMap<NodeId, Arc<MapCollider>>>>,
    /// The sum over `maps`, which would be slow to add up for each new one.
    chunk_count: usize,
    /// By scripts.
    chunks_added: isize,
    /// While the scene starts, the last node to have had each map converted. Others share its tiles.
    pub models: Unhashed<Option<BTreeMap<AssetPath, NodeId>>>,
}

impl LiveScene {
    /// The active nodes that show a tilemap, in order of name.
    pub fn tilemaps(&self) -> Vec<NodeId> {
        let mut maps = Vec::from_iter(self.tiles.maps.keys().copied());
        maps.sort_unstable_by_key(|id| (self.name_of(*id), *id));
        maps
    }

    /// Adds, replaces or removes an active node's tile layers, unless they are as they should be.
    pub(super) fn sync_tile_layers(&mut self, id: NodeId) {
        let shape = self.map_shape(id);
        if shape.as_ref() == self.tiles.maps.get(&id).map(|collider| &collider.shape) {
            return;
        }
        self.remove_tile_layers(id);
        let (Some(shape), Some((_, map))) = (shape, self.document.tilemap_of(id)) else { return };
        let chunks = count_chunks(map);
        // Loading has checked this, but scripts can have more nodes show a map.
        let most = Document::MAX_CHUNKS_SHOWN;
        if self.tiles.chunk_count + chunks > most {
            let cause = format!(
                "the scene's maps are past the limit of {most} blocks of {CHUNK_SIDE}×{CHUNK_SIDE} cells"
            );
            return self.faults.push((id, cause));
        }
        self.tiles.chunk_count += chunks;
        let model = self.tiles.models.as_ref().and_then(|models| models.get(&shape.path).copied());
        let alike =
            model.and_then(|model| self.tiles.maps.get(&model)).filter(|it| it.shape == shape);
        if let Some((model, collider)) = model.zip(alike.cloned()) {
            collider.share_layers(&mut self.space, model, id);
            Arc::make_mut(&mut self.tiles.maps).insert(id, collider);
            return;
        }
        if let Some(models) = &mut *self.tiles.models {
            models.insert(shape.path.clone(), id);
        }
        let mut collider = MapCollider::new(shape, chunks);
        let solid_chunks = collider.add_layers(&mut self.space, &self.document, id);
        self.spend(solid_chunks * belfry_physics::CHUNK_SIDE.pow(2));
        Arc::make_mut(&mut self.tiles.maps).insert(id, Arc::new(collider));
    }

    pub(super) fn remove_tile_layers(&mut self, id: NodeId) {
        if self.tiles.maps.contains_key(&id)
            && let Some(collider) = Arc::make_mut(&mut self.tiles.maps).remove(&id)
        {
            self.tiles.chunk_count -= collider.chunks;
            collider.remove_layers(&mut self.space, id);
        }
    }

    fn map_shape(&self, id: NodeId) -> Option<MapShape> {
        let (path, map) = self.document.tilemap_of(id)?;
        Some(MapShape {
            path: path.clone(),
            layer: self.get::<TilemapComponent>(id)?.layer,
            basis: self.world_from_node(id).matrix2,
            cell_size: map.cell_size,
            tilesets: map.tilesets.clone(),
            layers: map.layers.iter().map(|layer| (layer.solid, layer.offset)).collect(),
        })
    }

    /// Has the differences in maps and tilesets act.
    pub(super) fn follow_tile_edits(&mut self, before: &Document) {
        let after = self.document.clone();
        let tilesets_changed = after.tilesets != before.tilesets;
        if !tilesets_changed && after.tilemaps.ptr_eq(&before.tilemaps) {
            return;
        }
        for (id, _) in after.scene.all::<TilemapComponent>() {
            let shape = self.tiles.maps.get(&id).map(|collider| &collider.shape);
            let only_cells_differ = !tilesets_changed && shape == self.map_shape(id).as_ref();
            match (before.tilemap_of(id), after.tilemap_of(id)) {
                (Some((_, old)), Some((_, new))) if only_cells_differ => {
                    for (index, (old, new)) in old.layers.iter().zip(&new.layers).enumerate() {
                        self.sync_chunks(id, index, new.cells.changed_chunks(&old.cells));
                    }
                }
                _ => {
                    self.remove_tile_layers(id);
                    self.sync(id, ComponentSet::EVERYTHING);
                }
            }
        }
    }

    /// Every node that shows the same map changes too.
    pub fn set_cell(
        &mut self,
        id: NodeId,
        index: usize,
        at: IVec2,
        cell: Cell,
    ) -> Result<(), CallError> {
        let Some((path, map)) = self.document.tilemap_of(id) else { return Ok(()) };
        let Some(cells) = map.layers.get(index).map(|it| &it.cells).filter(|it| it.get(at) != cell)
        else {
            return Ok(());
        };
        let (path, chunks, chunk) = (path.clone(), cells.chunks().len(), Grid::chunk_of(at));
        if cells.chunk(chunk).is_none() && self.tiles.chunks_added >= MAX_CHUNKS_ADDED {
            return Err(CallError::TooManyChunks(MAX_CHUNKS_ADDED.cast_unsigned()));
        }
        if let Some(map) = self.document.tilemap_mut(&path) {
            let cells = &mut map.layers[index].cells;
            cells.set(at, cell);
            self.tiles.chunks_added += cells.chunks().len().cast_signed() - chunks.cast_signed();
        }
        let showing = self.tiles.maps.iter().filter(|(_, collider)| collider.shape.path == path);
        for id in showing.map(|(id, _)| *id).collect::<BTreeSet<_>>() {
            self.spend(NODE_WORK);
            self.sync_chunks(id, index, [chunk].into_iter());
        }
        Ok(())
    }

    fn sync_chunks(&mut self, id: NodeId, index: usize, chunks: impl Iterator<Item = IVec2>) {
        if let Some(collider) = Arc::make_mut(&mut self.tiles.maps).get_mut(&id).map(Arc::make_mut)
        {
            collider.copy_chunks(&mut self.space, &self.document, layer_id(id, index), chunks);
            let now = self.document.tilemap_of(id).map_or(0, |(_, map)| count_chunks(map));
            self.tiles.chunk_count += now;
            self.tiles.chunk_count -= std::mem::replace(&mut collider.chunks, now);
        }
    }
}

fn count_chunks(map: &Tilemap) -> usize {
    map.layers.iter().map(|layer| layer.cells.chunks().len()).sum()
}
