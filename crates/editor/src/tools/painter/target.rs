//! The map and layer being painted.

use std::sync::Arc;

use belfry_edit::{
    EditError,
    tiles::{Paint, Surface, TerrainId, layers, rules},
};
use belfry_scene::{
    AssetPath, Document, NodeId,
    tiles::{Cell, CellRect, Grid, Terrain, TileLayer, Tilemap, Tileset},
};
use glam::{DAffine2, DVec2, IVec2};

use crate::session::Session;

/// As they were when it was made, so panels can read it while they edit.
pub struct Target {
    pub node: NodeId,
    pub path: AssetPath,
    pub map: Arc<Tilemap>,
    pub layer: usize,
    tilesets: Vec<Option<Arc<Tileset>>>,
    world_from_node: DAffine2,
}

/// The nodes that show a map, as the Hierarchy lists them.
pub fn maps(document: &Document) -> impl Iterator<Item = NodeId> {
    document.scene.subtree(document.scene.root()).filter(|id| document.tilemap_of(*id).is_some())
}

/// The front one of those that are solid and seen; or else the one that most rules look at; or else the front one.
pub fn usual_layer(layers: &[TileLayer]) -> usize {
    let is_ground =
        |it: &TileLayer| it.solid && it.visible && it.rules.is_none() && it.stacked_on.is_empty();
    let rules = layers.iter().filter_map(|it| it.rules.as_ref()).max_by_key(|it| it.list.len());
    let source = || layers.iter().position(|it| Some(&it.name) == rules.map(|rules| &rules.source));
    layers.iter().rposition(is_ground).or_else(source).unwrap_or(usize::MAX)
}

impl Target {
    pub fn new(document: &Document, node: NodeId) -> Option<Self> {
        let (path, map) = document.tilemap_of(node)?;
        Some(Self {
            node,
            path: path.clone(),
            map: document.tilemaps.get(path)?.clone(),
            layer: 0,
            tilesets: map
                .tilesets
                .iter()
                .map(|path| document.tilesets.get(path).cloned())
                .collect(),
            world_from_node: document.scene.world_from_node(node),
        })
    }

    pub fn layer(&self) -> Option<&TileLayer> {
        self.map.layers.get(self.layer)
    }

    pub fn cells(&self) -> Grid {
        self.layer().map(|layer| layer.cells.clone()).unwrap_or_default()
    }

    pub fn tileset(&self, index: usize) -> Option<&Tileset> {
        self.tilesets.get(index)?.as_deref()
    }

    pub fn tilesets(&self) -> Vec<Option<&Tileset>> {
        self.tilesets.iter().map(Option::as_deref).collect()
    }

    pub fn terrain(&self, id: TerrainId) -> Option<&Terrain> {
        self.tileset(id.tileset)?.terrains.get(id.index)
    }

    /// "tile 58 (ladder)", or "empty".
    pub fn describe(&self, cell: Cell) -> String {
        let Some((index, number)) = cell.tile() else { return "empty".into() };
        match self.tileset(index).map_or("", |tileset| &tileset.tile(number).name) {
            "" => format!("tile {number}"),
            name => format!("tile {number} ({name})"),
        }
    }

    /// `None` if the map has no layer, or its node is scaled to nothing.
    pub fn cell_at(&self, world: DVec2) -> Option<IVec2> {
        let point = self.world_from_node.inverse().transform_point2(world);
        Some(self.map.cell_at(self.layer()?, point)).filter(|_| point.is_finite())
    }

    /// A cell's top left corner in the world.
    pub fn corner(&self, cell: IVec2) -> DVec2 {
        let point = self.layer().map_or(DVec2::ZERO, |layer| self.map.corner_of(layer, cell));
        self.world_from_node.transform_point2(point)
    }

    pub fn corners(&self, CellRect { min, max }: CellRect) -> [DVec2; 4] {
        let end = max + 1;
        [min, min.with_x(end.x), end, min.with_y(end.y)].map(|cell| self.corner(cell))
    }

    pub fn edit_map<T>(
        &self,
        session: &mut Session,
        name: &str,
        edit: impl FnOnce(&mut Tilemap) -> Result<T, EditError>,
    ) -> Option<T> {
        session.edit(name, |document| {
            let map = document.tilemap_mut(&self.path).ok_or_else(gone)?;
            let (before, result) = (map.clone(), edit(map)?);
            rules::redraw(map, &before).map(|()| result)
        })
    }

    pub fn edit_layer(
        &self,
        session: &mut Session,
        name: &str,
        index: usize,
        edit: impl FnOnce(&mut TileLayer),
    ) {
        self.edit_map(session, name, |map| map.layers.get_mut(index).map(edit).ok_or_else(gone));
    }

    pub fn edit_tileset<T>(
        &self,
        session: &mut Session,
        name: &str,
        index: usize,
        edit: impl FnOnce(&mut Tileset) -> T,
    ) -> Option<T> {
        let path = self.map.tilesets.get(index)?;
        session.edit(name, |document| document.tileset_mut(path).map(edit).ok_or_else(gone))
    }

    /// Changes the layer's cells as they are now, unless it is locked.
    pub fn paint<T>(
        &self,
        session: &mut Session,
        name: &str,
        paint: &Paint,
        act: impl FnOnce(&mut Surface<'_>) -> Result<T, EditError>,
    ) -> Option<T> {
        self.edit_map(session, name, |map| {
            let layer = map.layers.get_mut(self.layer).ok_or_else(gone)?;
            layers::refuse_unpaintable(layer)?;
            let mut surface = Surface::new(layer.cells.clone(), &self.tilesets(), paint);
            let result = act(&mut surface)?;
            layer.cells = surface.cells;
            Ok(result)
        })
    }
}

fn gone() -> EditError {
    EditError::Refused("That is no longer part of the map.".into())
}
