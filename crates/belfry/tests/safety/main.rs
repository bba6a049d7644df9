//! No work is lost, and bad files do no harm.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "other test targets use the rest")]
#[path = "../desktop/mod.rs"]
mod desktop;
mod fixtures;
mod fuzz;
mod limits;
mod merges;
mod nested_prefabs;
mod read_only;
mod recovery;
mod saves;
#[cfg(unix)]
mod strangers;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use belfry_scene::{
    AssetPath, Document, Project,
    tiles::{Cell, Tilemap},
};
use belfry_tests::{Driver, Scratch, TOWER, asset};
use glam::IVec2;

/// Each file's bytes, and `None` for each folder, by their paths below the top.
type Contents = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// All that is in a folder, but for what is hidden at its top.
fn contents(top: &Path) -> Contents {
    let (mut found, mut waiting) = (Contents::new(), vec![top.to_owned()]);
    while let Some(folder) = waiting.pop() {
        for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(top).unwrap().to_owned();
            if !name.to_string_lossy().starts_with('.') {
                found.insert(name, fs::read(&path).ok());
                waiting.extend(path.is_dir().then_some(path));
            }
        }
    }
    found
}

fn put(top: &Path, contents: &Contents) {
    fs::create_dir_all(top).unwrap();
    for (name, bytes) in contents {
        match bytes {
            Some(bytes) => fs::write(top.join(name), bytes).unwrap(),
            None => fs::create_dir_all(top.join(name)).unwrap(),
        }
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A copy of the project that was saved in format 1.
fn small_project() -> (tempfile::TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("petit jeu é");
    put(&root, &contents(&in_repository("tests/fixtures/format-1")));
    (folder, Project::find(&root).unwrap())
}

/// The small project's scene and map.
const ROOM: &str = "scenes/room.ron";
const MAP: &str = "art/room.tilemap.ron";

/// Runs the program in a project, and returns its exit code and all that it printed.
fn belfry(project: &Project, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_belfry"));
    let output = command.args(arguments).current_dir(project.root()).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

fn first_map(document: &mut Document) -> &mut Tilemap {
    let path: AssetPath = document.tilemaps.keys().next().unwrap().clone();
    document.tilemap_mut(&path).unwrap()
}

fn paint(document: &mut Document, layer: usize, x: i32, y: i32) {
    first_map(document).layers[layer].cells.set(IVec2::new(x, y), Cell::new(0, 3).unwrap());
}
