//! Projects as a chapter begins or ends.

use std::{collections::BTreeSet, path::Path};

use belfry_import::new_project_of;
use belfry_scene::{AssetPath, Document, FileError, MemoryFiles, Origin, Project, Settings};

use crate::{
    Bookmark, ChapterNumber, Part, Tutorial, chapter::take_path, game_path, stages::Stage,
};

impl Tutorial {
    /// Makes a project as `chapter` begins. The editor opens it at that chapter's page.
    pub fn new_project(&self, dir: &Path, chapter: ChapterNumber) -> Result<Project, FileError> {
        let part = chapter.part();
        let mut files =
            self.files_of(part, self.stages(part)?.before(chapter), chapter.index_in_part())?;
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
        let (part, done) = (chapter.part(), chapter.index_in_part() + 1);
        let mut stage = self.stages(part)?.after(chapter).clone();
        self.chapters_of(part)[..done]
            .iter()
            .rev()
            .try_for_each(|it| stage.remove_trimmings(it))?;
        new_project_of(dir, &self.files_of(part, &stage, done)?)
    }

    /// The scenes, what they use, and what came with the part's first `done` chapters.
    fn files_of(&self, part: Part, stage: &Stage, done: usize) -> Result<MemoryFiles, FileError> {
        let (game, (done, to_do)) = (self.finished(part), self.chapters_of(part).split_at(done));
        let is_given = |path: &AssetPath| {
            is_art(&Project::name_from_top(path)) && !to_do.iter().any(|it| it.adds.brings(path))
        };
        let files = game.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        let mut paths: BTreeSet<_> = files.map(|(path, _)| path).filter(is_given).collect();
        paths.extend(Settings::path());
        for chapter in done {
            let takes = self.takes_of(chapter.number)?.into_iter().map(|name| take_path(name));
            for name in takes.chain(chapter.adds.files.clone()) {
                paths.insert(game_path(&name)?);
            }
        }
        for document in stage.scenes() {
            paths.extend(self.used_by(part, document)?);
            paths.extend(document.tilemaps.keys().chain([&document.path]).cloned());
        }
        let mut files = MemoryFiles::default();
        for path in paths {
            let undone = stage.scenes().iter().find_map(|it| it.file_text(&path));
            let bytes = undone.map_or_else(|| game.read(&path), |text| Ok(text.into_bytes()))?;
            files.insert(Project::name_from_top(&path), bytes);
        }
        Ok(files)
    }

    /// The tilesets, prefabs and scripts that a scene needs.
    fn used_by(&self, part: Part, document: &Document) -> Result<BTreeSet<AssetPath>, FileError> {
        let tables = self.stages(part)?.scripts.tables();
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

/// Pictures and sounds, which every starting point has unless a later chapter brings them.
fn is_art(path: &str) -> bool {
    path.starts_with("assets/") && !path.ends_with(".ron")
}
