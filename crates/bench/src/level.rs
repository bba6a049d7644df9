//! The makings of generated levels.

use std::sync::Arc;

use belfry_scene::{
    Document, Node, NodeId, Scene,
    components::TilemapComponent,
    tiles::{Cell, TileLayer, Tilemap, Tileset},
};
use belfry_tests::asset;
use glam::IVec2;

pub const MAP: &str = "art/level.tilemap.ron";

/// The side of a cell.
pub const CELL: f64 = 16.0;

/// A scene with a map of solid `bricks`, and these nodes, whose ids it returns too.
pub fn document(
    bricks: impl Iterator<Item = IVec2>,
    nodes: impl Iterator<Item = Node>,
) -> anyhow::Result<(Document, Vec<NodeId>)> {
    let (map, tileset) = (asset(MAP), asset("art/level.tileset.ron"));
    let mut layer = TileLayer { solid: true, ..TileLayer::default() };
    bricks.for_each(|at| layer.cells.set(at, Cell::new(0, 0).unwrap_or(Cell::EMPTY)));

    let shown = TilemapComponent { map: Some(map.clone()), ..TilemapComponent::default() };
    let mut scene = Scene::new(Node::new("level").with(shown));
    let ids = nodes.map(|node| scene.add(scene.root(), node)).collect::<Result<_, _>>()?;
    let mut document = Document::new(asset("scenes/level.ron"), scene, Arc::default());
    let (tilesets, layers) = (vec![tileset.clone()], vec![layer]);
    document.tilemaps.insert(map, Arc::new(Tilemap { tilesets, layers, ..Tilemap::default() }));
    document.tilesets.insert(tileset, Arc::new(Tileset::default()));
    Ok((document, ids))
}
