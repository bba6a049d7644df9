//! Scenes, prefabs, tilemaps and projects, through their files.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod comments;
mod files;
mod options;
mod prefabs;
mod project;
mod tiles;
mod tree;

use std::fs;

use belfry_scene::{AssetPath, Document, FileError, Loaded, Node, Project, ScriptTables};

const SCENE: &str = "scenes/a.ron";

fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

/// A project in a temporary folder.
struct Folder {
    _temporary: tempfile::TempDir,
    project: Project,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let temporary = tempfile::Builder::new().prefix("Zoë's game ").tempdir().unwrap();
        fs::write(
            temporary.path().join("project.ron"),
            "(version: 1, layers: [\"World\", \"Knight\"])",
        )
        .unwrap();
        let folder =
            Self { project: Project::find(temporary.path()).unwrap(), _temporary: temporary };
        files.iter().for_each(|(name, text)| folder.put(name, text));
        folder
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.project.write(&[(path(name), bytes)]).unwrap();
    }

    fn text(&self, name: &str) -> String {
        self.project.read_text(&path(name)).unwrap()
    }

    fn try_load(&self) -> Result<Loaded, FileError> {
        self.project.load(&path(SCENE))
    }

    fn load(&self) -> Document {
        self.try_load().unwrap().whole().unwrap()
    }

    /// Saves the scene, and checks that loading gives it back.
    #[track_caller]
    fn save(&self, document: &Document) {
        self.project.save(document, None).unwrap();
        assert_eq!(self.try_load().unwrap().document.scene, document.scene, "{}", self.text(SCENE));
    }
}

/// A scene's file, from each node's id and fields.
fn scene_file(nodes: &[(&str, &str)]) -> String {
    let nodes = nodes.iter().map(|(id, fields)| format!("\"{id}\": ({fields}),\n"));
    format!("(version: 1, nodes: {{\n{}}})", nodes.collect::<String>())
}

fn node<'a>(document: &'a Document, name: &str) -> &'a Node {
    document.scene.node(document.scene.find(name).unwrap()).unwrap()
}

fn node_mut<'a>(document: &'a mut Document, name: &str) -> &'a mut Node {
    document.scene.node_mut(document.scene.find(name).unwrap()).unwrap()
}

#[track_caller]
fn set(document: &mut Document, assignment: &str) {
    let (target, typed) = assignment.split_once('=').unwrap();
    document.set_typed(target, typed, &ScriptTables::new()).unwrap();
}
