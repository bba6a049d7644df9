//! Making a scene a level of a world, and placing it there.

use belfry_scene::{
    AssetPath, Document, Node, NodeId, Scene,
    components::{Camera, Confiner, Edges, Level},
};
use glam::DVec2;

use crate::{EditError, nodes};

/// Gives the scene Edges that name the world, or no world. They go on its largest Confiner, or else round its tiles.
pub fn set_world(document: &mut Document, world: Option<AssetPath>) -> Result<(), EditError> {
    let scene = &document.scene;
    let area = |confiner: &Confiner| confiner.bounds.element_product();
    let largest =
        scene.all::<Confiner>().max_by(|a, b| area(a.1).total_cmp(&area(b.1))).map(|it| it.0);
    let found = scene.all::<Edges>().map(|it| it.0).next().or(largest);
    let id = match found {
        Some(id) => id,
        None => {
            let ([min, max], root) = (tile_box(document), scene.root());
            let id = nodes::add(
                &mut document.scene,
                root,
                Node::new("edges").with(Confiner { bounds: max - min }),
            )?;
            document.scene.set_world_position(id, min.midpoint(max));
            id
        }
    };
    if let Some(node) = document.scene.node_mut(id) {
        node.put(Edges { world, ..node.get().cloned().unwrap_or_default() });
    }
    Ok(())
}

/// With no tiles, it is one screen.
fn tile_box(document: &Document) -> [DVec2; 2] {
    let maps = document.scene.nodes().filter_map(|(id, _)| Some((id, document.tilemap_of(id)?.1)));
    let corners = maps.flat_map(|(id, map)| {
        let corners = map.painted_corners();
        corners.map(move |it| [document.scene.world_from_node(id).transform_point2(it); 2])
    });
    corners
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or([DVec2::ZERO, Camera::default().view_size])
}

/// Puts a level's origin at a place in a world. It is added if the world lacks it.
pub fn place(world: &mut Scene, level: &AssetPath, origin: DVec2) -> Result<NodeId, EditError> {
    let (known, root) = (world.levels().find(|it| it.1 == level).map(|it| it.0), world.root());
    let new = || Node::new(level.stem()).with(Level { scene: Some(level.clone()) });
    let id = known.map_or_else(|| nodes::add(world, root, new()), Ok)?;
    world.set_world_position(id, origin);
    Ok(id)
}
