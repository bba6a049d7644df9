//! Taking one chapter's work out of a game.

use std::sync::Arc;

use belfry_reflect::{Record, Value};
use belfry_scene::{Document, Origin, Scene, Settings, tiles::Cell};
use belfry_script::Scripts;

use crate::chapter::{Adds, Changes, Region};

/// `scenes` has the main one first.
pub fn undo(adds: &Adds, scenes: &mut Vec<Document>, scripts: &Scripts) -> Result<(), String> {
    for (path, changes) in adds.changes(&scenes[0].path) {
        match scenes.iter_mut().find(|it| it.path.as_str() == path) {
            Some(document) => undo_in_scene(&changes, document, scripts)?,
            None => undo_in_prefab(&changes, &path, scenes, scripts)?,
        }
    }
    let settings = Arc::new(settings_before(adds, &scenes[0])?);
    scenes.retain(|document| !adds.brings(&document.path));
    for document in scenes {
        document.settings = settings.clone();
        forget_files(adds, document);
    }
    Ok(())
}

fn undo_in_prefab(
    changes: &Changes,
    path: &str,
    scenes: &mut [Document],
    scripts: &Scripts,
) -> Result<(), String> {
    let mut prefabs = scenes.iter().flat_map(|it| it.prefabs());
    let (path, prefab) = (prefabs.find(|(it, _)| it.as_str() == path))
        .ok_or_else(|| format!("the game has no scene or prefab `{path}`"))?;
    let mut prefab = Document::new(path.clone(), prefab.clone(), scenes[0].settings.clone());
    undo_in_scene(changes, &mut prefab, scripts)?;
    let mut users = scenes.iter_mut().filter(|it| it.prefabs().contains_key(&prefab.path));
    (users.try_for_each(|it| it.set_prefab(prefab.path.clone(), prefab.scene.clone())))
        .map_err(|error| error.to_string())
}

fn settings_before(adds: &Adds, main: &Document) -> Result<Settings, String> {
    let (mut settings, schema) = (Settings::clone(&main.settings), Settings::schema());
    for (path, before) in &adds.settings {
        (schema.parse_at(path, before, main).and_then(|it| schema.set(&mut settings, path, it)))
            .map_err(|error| format!("can't set `{path}`: {error}"))?;
    }
    adds.variables.iter().for_each(|name| settings.variables.remove(name));
    settings.actions.retain(|action| !adds.actions.contains(&action.name));
    Ok(settings)
}

/// An instance of a prefab that the chapter makes was a plain node before.
fn forget_files(adds: &Adds, document: &mut Document) {
    let whole = document.clone();
    for (id, _) in whole.scene.nodes() {
        if whole.source_of(id).is_some_and(|(_, prefab, _)| adds.brings(prefab))
            && let Some(node) = document.scene.node_mut(id)
        {
            node.origin = Origin::Own;
        }
    }
    for path in whole.files().iter().filter(|path| adds.brings(path)) {
        document.tilemaps.remove(path);
        document.tilesets.remove(path);
    }
}

fn undo_in_scene(
    changes: &Changes,
    document: &mut Document,
    scripts: &Scripts,
) -> Result<(), String> {
    for (field, before) in &changes.fields {
        (document.set_typed(field, before, scripts.tables()))
            .map_err(|error| format!("can't set `{field}`: {error}"))?;
    }
    let painted = document.clone();
    changes.tiles.iter().try_for_each(|region| unpaint(region, &painted, document))?;

    remove(&changes.components, &mut document.scene)?;
    remove(&changes.nodes, &mut document.scene)
}

/// Each entry is a node, or `NODE.COMPONENT`.
pub fn remove(entries: &[String], scene: &mut Scene) -> Result<(), String> {
    for entry in entries {
        match entry.rsplit_once('.') {
            Some((node, component)) => {
                if let Some(node) = scene.node_mut(scene.find(node)?) {
                    node.remove(&node.owner_named(component).map_err(|error| error.to_string())?);
                }
            }
            None => {
                scene.remove(scene.find(entry)?).map_err(|error| format!("`{entry}`: {error}"))?
            }
        }
    }
    forget_missing_nodes(scene);
    Ok(())
}

fn unpaint(region: &Region, painted: &Document, document: &mut Document) -> Result<(), String> {
    let no_map = || format!("`{}` shows no tilemap", region.map);
    let (path, source) = painted.tilemap_of(painted.scene.find(&region.map)?).ok_or_else(no_map)?;
    let layers = document.tilemap_mut(path).ok_or_else(no_map)?.layers.iter_mut();
    let is_meant = |name: &String| region.layer.as_ref().is_none_or(|layer| layer == name);
    if !source.layers.iter().any(|layer| is_meant(&layer.name)) {
        return Err(format!("`{}` has no such layer", region.map));
    }
    let cells = region.cells();
    for (layer, source) in layers.zip(&source.layers).filter(|(layer, _)| is_meant(&layer.name)) {
        for at in cells.cells() {
            let like = region.was_like.map(|corner| source.cells.get(at - cells.min + corner));
            layer.cells.set(at, like.unwrap_or(Cell::EMPTY));
        }
    }
    Ok(())
}

/// Empties fields that name a node that has gone, and drops list items that do, such as Signal rows.
fn forget_missing_nodes(scene: &mut Scene) {
    let present = scene.clone();
    let dangles = |value: &Value| matches!(value, Value::Node(id) if present.node(*id).is_none());
    let row_dangles = |row: &Value| matches!(row, Value::Group(fields) if fields.iter().any(|(_, value)| dangles(value)));
    for (id, _) in present.nodes() {
        let components = scene.node_mut(id).into_iter().flat_map(|node| &mut node.components);
        for builtin in components.filter_map(|component| component.builtin_mut()) {
            let Value::Group(mut fields) = builtin.record().to_value() else { continue };
            for (_, value) in &mut fields {
                if let Value::List(rows) = value {
                    rows.retain(|row| !row_dangles(row));
                }
            }
            builtin.record_mut().assign(&Value::Group(fields));
        }
    }
    scene.visit_references(&mut |value| {
        if dangles(value) {
            *value = Value::None;
        }
    });
}
