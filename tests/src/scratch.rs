//! Projects for tests to change.

use std::{fs, path::PathBuf};

use belfry_scene::{AssetPath, Document, Project};

/// A copy of the repository's own project, which is removed when it is dropped.
pub struct Scratch {
    pub project: Project,
    _folder: tempfile::TempDir,
}

impl Scratch {
    pub fn tower() -> Self {
        Self::of(belfry_import::Template::Tower)
    }

    /// As `belfry new` makes it, with the rest of the tower's art and sounds.
    pub fn empty() -> Self {
        let scratch = Self::of(belfry_import::Template::Empty);
        add_tower_art(&scratch.project);
        scratch
    }

    pub fn of(template: belfry_import::Template) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("la tour à moi");
        belfry_import::new_project(&root, template).unwrap();
        Self { project: Project::find(&root).unwrap(), _folder: folder }
    }

    /// Where a file is, by its name in Assets.
    pub fn file(&self, path: &str) -> PathBuf {
        self.project.file(&asset(path))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.file(path)).unwrap()
    }

    pub fn load(&self, scene: &str) -> Document {
        self.project.load(&asset(scene)).unwrap().whole().unwrap()
    }

    /// Changes a scene on the disk, as another program would.
    pub fn change(&self, scene: &str, change: impl FnOnce(&mut Document)) {
        let before = self.load(scene);
        let mut after = before.clone();
        change(&mut after);
        self.project.save(&after, Some(&before)).unwrap();
    }
}

pub const TOWER: &str = "scenes/tower.ron";

pub fn asset(path: &str) -> AssetPath {
    AssetPath::new(path).unwrap()
}

/// Gives a project those of the tower's pictures and sounds that it lacks.
pub fn add_tower_art(project: &Project) {
    let tower = Project::in_memory(belfry_import::tower_files());
    for (path, is_folder) in tower.entries() {
        let is_shared = path.folder().is_some_and(|it| matches!(it.as_str(), "art" | "sounds"));
        if is_shared
            && !is_folder
            && !path.as_str().ends_with(".tilemap.ron")
            && !project.has(&path)
        {
            project.write(&[(path.clone(), tower.read(&path).unwrap())]).unwrap();
        }
    }
}
