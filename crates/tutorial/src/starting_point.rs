//! Projects as a chapter begins or ends.

use std::{collections::BTreeSet, path::Path};

use belfry_import::new_project_of;
use belfry_scene::{AssetPath, Document, FileError, MemoryFiles, Origin, Project, Settings};

use crate::{
    Bookmark, Chapter, ChapterNumber, Tutorial, chapter::take_path, stages::remove, tower_path,
};

impl Tutorial {
    /// Makes a project as `chapter` begins. The editor opens it at that chapter's page.
    pub fn new_project(&self, dir: &Path, chapter: ChapterNumber) -> Result<Project, FileError> {
        let done = &self.chapters[..chapter.index()];
        let mut files = self.files_of(self.stages()?.before(chapter), done)?;
        let bookmark = Bookmark { chapter, scroll: 0.0, is_new: true };
        let bookmark =
            ron::to_string(&bookmark).map_err(|it| FileError::new(Bookmark::FILE, it))?;
        files.insert(format!(".belfry/{}", Bookmark::FILE), bookmark.into_bytes());
        new_project_of(dir, &files)
    }

    /// Makes the project of a reader who has built every chapter up to the end of `chapter`, and so
    /// has no trimmings.
    pub fn finished_project(
        &self,
        dir: &Path,
        chapter: ChapterNumber,
    ) -> Result<Project, FileError> {
        let done = &self.chapters[..=chapter.index()];
        let mut document = self.stages()?.after(chapter).clone();
        for chapter in done.iter().rev() {
            remove(&chapter.adds.trimmings, &mut document.scene).map_err(|it| chapter.error(it))?;
        }
        new_project_of(dir, &self.files_of(&document, done)?)
    }

    /// The scene, what it uses, and what came with the chapters that are `done`.
    fn files_of(&self, document: &Document, done: &[Chapter]) -> Result<MemoryFiles, FileError> {
        let files = self.tower.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        let mut copied: Vec<_> =
            files.map(|(path, _)| Project::name_from_top(&path)).filter(|it| is_art(it)).collect();
        copied.push(Settings::FILE.into());
        copied.extend(self.used_by(document)?.iter().map(Project::name_from_top));
        for chapter in done {
            copied.extend(self.takes_of(chapter.number)?.into_iter().map(|name| take_path(name)));
            copied.extend(chapter.adds.files.clone());
        }
        let mut files = MemoryFiles::default();
        for path in copied {
            files.insert(&path, self.tower.read(&tower_path(&path)?)?);
        }
        for path in document.tilemaps.keys().chain([&document.path]) {
            let text = document.file_text(path).unwrap_or_default();
            files.insert(Project::name_from_top(path), text.into_bytes());
        }
        Ok(files)
    }

    /// The tilesets, prefabs and scripts that a scene needs.
    fn used_by(&self, document: &Document) -> Result<BTreeSet<AssetPath>, FileError> {
        let tables = self.stages()?.scripts.tables();
        let mut used: BTreeSet<_> = document.tilesets.keys().cloned().collect();
        let mut waiting = vec![&document.scene];
        while let Some(scene) = waiting.pop() {
            for (_, node) in scene.nodes() {
                let scripts = node.components.iter().filter_map(|it| tables.get(it.owner().name()));
                used.extend(scripts.map(|script| script.file.clone()));
                if let Origin::Instance { prefab, .. } = &node.origin
                    && used.insert(prefab.clone())
                {
                    waiting.extend(document.prefabs().get(prefab));
                }
            }
        }
        Ok(used)
    }
}

/// Pictures and sounds, which every starting point has.
fn is_art(path: &str) -> bool {
    path.starts_with("assets/") && !path.ends_with(".ron")
}
