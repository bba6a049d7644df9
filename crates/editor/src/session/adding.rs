//! Adding and renaming nodes, adding components, and placing files in the scene.

use std::sync::Arc;

use belfry_edit::{EditError, assets, clips, fields, nodes, prefabs, ready::Ready};
use belfry_scene::{
    AssetKind, AssetPath, Document, Node, NodeId, Origin, Owner,
    components::{Animation, ComponentKind, Sprite, TilemapComponent},
    tiles::{TileLayer, Tilemap},
};
use glam::DVec2;
use heck::ToSnakeCase;

use super::{Command, Request, Session};

pub enum NewNode {
    /// [`Owner::Node`] gives one with no component.
    With(Owner),
    Instance(AssetPath),
    Ready(Ready),
}

/// Adds a child of the selection, selects it and starts renaming it.
pub fn add_node(session: &mut Session, new: NewNode) {
    let (parent, project, scripts) =
        (session.target(), session.project.clone(), session.scripts.clone());
    let tileset = session
        .document()
        .tilesets
        .keys()
        .chain(session.files())
        .find(|path| path.kind() == Some(AssetKind::Tileset))
        .cloned();
    let in_view = session.viewport.canvas.map(|canvas| canvas.center.round());
    let writes_files = matches!(new, NewNode::Ready(_));
    let added = session.edit_selecting("Add node", |document| {
        let owner = match new {
            NewNode::Instance(path) => {
                return Ok(vec![prefabs::place(document, &project, &path, parent)?]);
            }
            NewNode::Ready(ready) => {
                let id = ready.add(document, &project, parent)?;
                // A level's corner is mostly inside a wall. What is on the screen has a place of its own.
                let is_on_screen = document.scene.screen_shift(id, DVec2::ZERO).is_some();
                let place = in_view.filter(|_| !is_on_screen);
                place.into_iter().for_each(|at| document.scene.set_world_position(id, at));
                return Ok(vec![id]);
            }
            NewNode::With(owner) => owner,
        };
        let mut node = Node::new(owner.label().to_snake_case());
        fields::add_component(&mut node, &owner, scripts.tables());
        let id = nodes::add(&mut document.scene, parent, node)?;
        give_new_map(document, &project, id, tileset)?;
        Ok(vec![id])
    });
    if writes_files {
        session.list_files();
    }
    if added {
        session.request(Request::Run(Command::Rename));
    }
}

/// A new Tilemap gets a map of its own to paint on, which is written with the scene's next save.
fn give_new_map(
    document: &mut Document,
    project: &belfry_scene::Project,
    id: NodeId,
    tileset: Option<AssetPath>,
) -> Result<(), EditError> {
    let Some(node) = document
        .scene
        .node(id)
        .filter(|node| node.get::<TilemapComponent>().is_some_and(|shown| shown.map.is_none()))
    else {
        return Ok(());
    };
    let (name, path) = (node.name.clone(), free_map_path(document, project, &node.name)?);
    let layers = vec![TileLayer { name, solid: true, ..TileLayer::default() }];
    document.tilemaps.insert(
        path.clone(),
        Arc::new(Tilemap { layers, tilesets: Vec::from_iter(tileset), ..Tilemap::default() }),
    );
    if let Some(shown) = document.scene.node_mut(id).and_then(Node::get_mut::<TilemapComponent>) {
        shown.map = Some(path);
    }
    Ok(())
}

fn free_map_path(
    document: &Document,
    project: &belfry_scene::Project,
    name: &str,
) -> Result<AssetPath, EditError> {
    let folder = AssetPath::new(assets::home(AssetKind::Tilemap))?;
    let wanted = assets::named(&folder, name, ".tilemap.ron")
        .or_else(|_| assets::named(&folder, "tilemap", ".tilemap.ron"))?;
    Ok(assets::free_path(&wanted, |path| {
        document.tilemaps.contains_key(path) || project.file(path).exists()
    }))
}

/// Renames a node. A map that was made for it and has no file yet takes the name too.
pub fn rename(session: &mut Session, id: NodeId, name: &str) {
    let (project, old) = (session.project.clone(), session.describe(&[id]));
    session.edit(&format!("Rename {old}"), |document| {
        nodes::rename(&mut document.scene, id, name)?;
        if let Some(from) = document
            .tilemap_of(id)
            .map(|(path, _)| path.clone())
            .filter(|path| old != name.trim() && !project.file(path).exists())
        {
            let layers = document.tilemap_mut(&from).into_iter().flat_map(|map| &mut map.layers);
            layers
                .filter(|layer| layer.name == old)
                .for_each(|layer| layer.name = name.trim().into());
            document.follow_move(&from, &free_map_path(document, &project, name)?);
        }
        Ok(())
    });
}

/// What is placed in the Viewport goes beside the selected node, or into it if that is a group.
pub fn parent_for_placed(session: &Session) -> NodeId {
    let (scene, target) = (&session.document().scene, session.target());
    let is_group = scene
        .node(target)
        .is_some_and(|node| node.components.is_empty() && matches!(node.origin, Origin::Own));
    scene.parent(target).filter(|_| !is_group).unwrap_or(target)
}

/// Makes a Sprite of a picture, an instance of a scene or a Tilemap of a map, at a place in the world.
pub fn place_file(session: &mut Session, path: &AssetPath, parent: NodeId, at: Option<DVec2>) {
    let (project, size) = (session.project.clone(), session.picture_size(path));
    session.edit_selecting(&format!("Place {}", path.file_name()), |document| {
        let node = Node::new(path.stem().replace(['-', ' '], "_"));
        let id = match (path.kind(), size) {
            (Some(AssetKind::Scene), _) => prefabs::place(document, &project, path, parent)?,
            (Some(AssetKind::Picture), Some(size)) => nodes::add(
                &mut document.scene,
                parent,
                node.with(Sprite { texture: Some(path.clone()), size, ..Sprite::default() }),
            )?,
            (Some(AssetKind::Tilemap), _) => nodes::add(
                &mut document.scene,
                parent,
                node.with(TilemapComponent { map: Some(path.clone()), ..Default::default() }),
            )?,
            _ => {
                return Err(EditError::Refused(format!(
                    "{path} is not a picture, scene or map that can be placed"
                )));
            }
        };
        at.into_iter().for_each(|at| document.scene.set_world_position(id, at));
        Ok(vec![id])
    });
}

pub fn add_component(session: &mut Session, owner: &Owner) {
    let (ids, scripts, project) =
        (session.selection(), session.scripts.clone(), session.project.clone());
    let pictures = session.picture_reader();
    session.edit(&format!("Add {} to {}", owner.label(), session.describe(&ids)), |document| {
        for id in ids {
            let Some(node) = document.scene.node_mut(id) else { continue };
            let was_still = node.get::<Animation>().is_none();
            fields::add_component(node, owner, scripts.tables());
            let sheet = node.get::<Sprite>().and_then(|it| it.texture.as_ref());
            let sheet = sheet.filter(|_| was_still && node.get::<Animation>().is_some());
            if let Some(picture) = sheet.and_then(&pictures) {
                clips::fit_to_sheet(node, &picture);
            }
            if *owner == ComponentKind::Tilemap.into() {
                give_new_map(document, &project, id, None)?;
            }
        }
        Ok(())
    });
}
