//! Making the same changes to another document: a reloaded scene's to a running game, for one.

use glam::IVec2;

use crate::{
    Document, Scene,
    tiles::{CHUNK_SIDE, CellRect, Grid, Tilemap},
};

/// Does to `onto` what was done between `before` and `after`, and leaves the rest of it alone.
/// A change to a node that `onto` no longer has is dropped.
pub fn carry_over(before: &Document, after: &Document, onto: &mut Document) {
    for (path, prefab) in
        after.prefabs().iter().filter(|(path, _)| !before.prefabs().contains_key(*path))
    {
        onto.set_prefab(path.clone(), prefab.clone()).ok();
    }
    carry_nodes(&before.scene, &after.scene, &mut onto.scene);
    for (path, map) in
        after.tilemaps.iter().filter(|(path, map)| before.tilemaps.get(*path) != Some(*map))
    {
        match before.tilemaps.get(path).zip(onto.tilemap_mut(path)) {
            Some((was, target)) => carry_map(was, map, target),
            None => drop(onto.tilemaps.insert(path.clone(), map.clone())),
        }
    }
    for (path, tileset) in
        after.tilesets.iter().filter(|(path, tileset)| before.tilesets.get(*path) != Some(*tileset))
    {
        onto.tilesets.insert(path.clone(), tileset.clone());
    }
    for (name, value) in
        after.variables.iter().filter(|(name, value)| before.variables.get(name) != Some(*value))
    {
        onto.variables.put(name, value.clone());
    }
    if after.settings != before.settings {
        onto.settings = after.settings.clone();
    }
}

fn carry_nodes(before: &Scene, after: &Scene, onto: &mut Scene) {
    let mut changed: Vec<_> = after.changed_since(before).collect();
    // Parents come before their children, and removals last, once what moved out of them has gone.
    changed.sort_by_cached_key(|id| {
        (after.node(*id).is_none(), after.lineage(*id).count(), after.order(*id))
    });
    for id in changed {
        let parent = after.parent(id);
        match (before.node(id), after.node(id)) {
            (Some(was), Some(now)) => {
                if let Some(node) = onto.node_mut(id) {
                    now.differences(was)
                        .into_iter()
                        .for_each(|(address, value)| drop(node.apply(&address, value)));
                    node.origin = now.origin.clone();
                }
                if let Some(parent) = parent
                    .filter(|_| (parent, after.order(id)) != (before.parent(id), before.order(id)))
                {
                    onto.move_ordered(id, parent, after.order(id)).ok();
                }
            }
            (None, Some(now)) => drop(onto.insert_ordered(
                id,
                parent.unwrap_or(onto.root()),
                after.order(id),
                now.clone(),
            )),
            (_, None) => drop(onto.remove(id)),
        }
    }
}

fn carry_map(before: &Tilemap, after: &Tilemap, onto: &mut Tilemap) {
    let old = std::mem::replace(onto, after.clone());
    for (index, layer) in onto.layers.iter_mut().enumerate() {
        let same = |map: &'_ Tilemap| {
            map.layers
                .get(index)
                .filter(|other| other.name == layer.name)
                .map(|other| other.cells.clone())
        };
        if let Some((was, mut cells)) = same(before).zip(same(&old)) {
            carry_cells(&was, &layer.cells, &mut cells);
            layer.cells = cells;
        }
    }
}

fn carry_cells(before: &Grid, after: &Grid, onto: &mut Grid) {
    for chunk in after.changed_chunks(before) {
        let cells =
            CellRect::between(chunk * CHUNK_SIDE, (chunk + IVec2::ONE) * CHUNK_SIDE - 1).cells();
        cells
            .filter(|at| after.get(*at) != before.get(*at))
            .for_each(|at| onto.set(at, after.get(at)));
    }
}
