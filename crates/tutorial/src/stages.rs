//! The tower as each chapter finds it, made by undoing chapters from the last one down.

use belfry_reflect::Value;
use belfry_runtime::Take;
use belfry_scene::{AssetKind, Document, FileError, Node, Project, Scene, tiles::Cell};
use belfry_script::Scripts;

use crate::{
    Chapter, ChapterNumber,
    chapter::{Adds, Region, TAKES_FOLDER},
};

pub struct Stages {
    /// As each chapter begins, and then the finished tower.
    scenes: Vec<Document>,
    /// As each chapter ends, without its trimmings.
    asked: Vec<Document>,
    pub scripts: Scripts,
    pub unclaimed_nodes: Vec<String>,
    pub unclaimed_takes: Vec<String>,
}

impl Stages {
    pub fn derive(tower: &Project, chapters: &[Chapter]) -> Result<Self, FileError> {
        let mut document = tower.load(&tower.first_scene()?)?.whole()?;
        let scripts = Scripts::load(tower);
        let (mut scenes, mut asked) = (vec![document.clone()], Vec::new());
        for chapter in chapters.iter().rev() {
            remove(&chapter.adds.trimmings, &mut document.scene).map_err(|it| chapter.error(it))?;
            asked.push(document.clone());
            undo(&chapter.adds, &mut document, &scripts).map_err(|it| chapter.error(it))?;
            scenes.push(document.clone());
        }
        asked.reverse();
        scenes.reverse();

        let (left, root) = (&document.scene, document.scene.root());
        let unclaimed_nodes = left.children(root).map(|id| left.path(id)).collect();
        let name = left.node(root).map_or("", |root| &root.name);
        scenes[0].scene = Scene::with_root(root, Node::new(name));

        let mut unclaimed_takes = Vec::new();
        for path in tower.files_of(AssetKind::Take) {
            let name =
                path.as_str().trim_start_matches(TAKES_FOLDER).trim_end_matches(".ron").to_owned();
            if Take::load(tower, &path)?.scene == document.path
                && chapters.iter().all(|chapter| !chapter.adds.takes.contains(&name))
            {
                unclaimed_takes.push(name);
            }
        }
        Ok(Self { scenes, asked, scripts, unclaimed_nodes, unclaimed_takes })
    }

    pub fn before(&self, chapter: ChapterNumber) -> &Document {
        &self.scenes[chapter.index()]
    }

    pub fn after(&self, chapter: ChapterNumber) -> &Document {
        &self.scenes[chapter.index() + 1]
    }

    pub fn asked(&self, chapter: ChapterNumber) -> &Document {
        &self.asked[chapter.index()]
    }

    /// What the chapter asks, and the tower as it and each later chapter ends.
    pub fn accepted(&self, chapter: ChapterNumber) -> Vec<&Document> {
        [self.asked(chapter)].into_iter().chain(&self.scenes[chapter.index() + 1..]).collect()
    }
}

fn undo(adds: &Adds, document: &mut Document, scripts: &Scripts) -> Result<(), String> {
    for (field, before) in &adds.fields {
        (document.set_typed(field, before, scripts.tables()))
            .map_err(|error| format!("can't set `{field}`: {error}"))?;
    }
    let painted = document.clone();
    adds.tiles.iter().try_for_each(|region| unpaint(region, &painted, document))?;

    remove(&adds.components, &mut document.scene)?;
    remove(&adds.nodes, &mut document.scene)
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
