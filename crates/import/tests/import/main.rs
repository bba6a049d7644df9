//! Imports of small files, each made by its test.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod aseprite;
mod collision;
mod ldtk;
mod ldtk_roles;
mod ldtk_rules;
mod maps;
mod object_roles;
mod playable;
mod properties;
mod safety;
mod templates;
mod text;
mod tiled;
mod tiled_objects;
mod updating;
mod worlds;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use belfry_import::{ImportOptions, Imported, import};
use belfry_scene::{
    Document, FileError, Node, Project, Settings,
    components::IsComponent,
    tiles::{TileLayer, Tilemap},
};
use image::{Rgba, RgbaImage};

/// A bare project, and beside it a folder of files to import.
struct Bench {
    folder: tempfile::TempDir,
    project: Project,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("my game é");
        fs::create_dir(&root).unwrap();
        fs::write(root.join(Settings::FILE), Settings::default().to_text()).unwrap();
        Self { project: Project::find(&root).unwrap(), folder }
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let file = self.folder.path().join("files").join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        file
    }

    /// Each pixel's red and green are its x and y.
    fn put_picture(&self, name: &str, width: u32, height: u32) {
        let image = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 0, 255]));
        image.save(self.put(name, "")).unwrap();
    }

    fn import(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, FileError> {
        import(&self.put(name, bytes), &self.project, &ImportOptions::default(), &mut drop)
    }

    fn load(&self, imported: &Imported, index: usize) -> Document {
        self.project.load(&imported.scenes[index]).unwrap().whole().unwrap()
    }

    /// The first scene, and the warnings, one a line.
    fn open(&self, name: &str, bytes: impl AsRef<[u8]>) -> (Document, String) {
        let imported = self.import(name, bytes).unwrap();
        (self.load(&imported, 0), imported.warnings.join("\n"))
    }

    /// The message of an import that must fail, and change nothing.
    fn refusal(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let before = contents(self.project.root());
        let error = self.import(name, bytes).expect_err("the import should fail");
        assert_eq!(contents(self.project.root()), before);
        error.to_string()
    }
}

/// Every file and folder below `folder`.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

fn node<'a>(document: &'a Document, name: &str) -> &'a Node {
    document.scene.node(document.scene.find(name).unwrap()).unwrap()
}

fn part<'a, T: IsComponent>(document: &'a Document, name: &str) -> &'a T {
    node(document, name).get().unwrap()
}

fn tilemap<'a>(document: &'a Document, name: &str) -> &'a Tilemap {
    document.tilemap_of(document.scene.find(name).unwrap()).unwrap().1
}

/// `x,y=cell` for each tile, in reading order.
fn cells(layer: &TileLayer) -> String {
    let mut tiles: Vec<_> = layer.cells.tiles().collect();
    tiles.sort_by_key(|(at, _)| (at.y, at.x));
    let words: Vec<_> =
        tiles.iter().map(|(at, cell)| format!("{},{}={cell}", at.x, at.y)).collect();
    words.join(" ")
}

#[track_caller]
fn assert_says(message: &str, wanted: &str) {
    assert!(message.contains(wanted), "`{message}` should say `{wanted}`");
}
