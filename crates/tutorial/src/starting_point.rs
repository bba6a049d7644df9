//! Projects as a chapter begins or ends.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use belfry_scene::{AssetPath, Document, FileError, Origin, Project, Settings};

use crate::{Bookmark, ChapterNumber, Tutorial, chapter::take_path};

impl Tutorial {
    /// Makes a project as `chapter` begins. The editor opens it at that chapter's page.
    pub fn new_project(&self, dir: &Path, chapter: ChapterNumber) -> Result<Project, FileError> {
        let done = ChapterNumber::all().filter(|earlier| *earlier < chapter);
        self.write(dir, self.stages()?.before(chapter), done, chapter)
    }

    /// Makes a project as `chapter` ends.
    pub fn finished_project(
        &self,
        dir: &Path,
        chapter: ChapterNumber,
    ) -> Result<Project, FileError> {
        let done = ChapterNumber::all().filter(|earlier| *earlier <= chapter);
        self.write(dir, self.stages()?.after(chapter), done, chapter)
    }

    fn write(
        &self,
        dir: &Path,
        document: &Document,
        done: impl Iterator<Item = ChapterNumber>,
        open_at: ChapterNumber,
    ) -> Result<Project, FileError> {
        let mut copied: Vec<String> = self.tower.paths().filter(is_art).map(Into::into).collect();
        copied.push(Settings::FILE.into());
        copied.extend(self.used_by(document)?.iter().map(Project::name_from_top));
        for chapter in done {
            copied.extend(self.takes_of(chapter)?.into_iter().map(|name| take_path(name)));
            copied.extend(self.chapter(chapter).iter().flat_map(|it| it.adds.files.clone()));
        }
        let mut files = BTreeMap::new();
        for path in copied {
            files.insert(path.clone(), Cow::Borrowed(self.tower.bytes(&path)?));
        }
        for path in document.tilemaps.keys().chain([&document.path]) {
            let text = document.file_text(path).unwrap_or_default();
            files.insert(Project::name_from_top(path), text.into_bytes().into());
        }
        let bookmark = Bookmark { chapter: open_at, scroll: 0.0, is_new: true };
        let bookmark = ron::to_string(&bookmark).unwrap_or_default();
        files.insert(format!(".belfry/{}", Bookmark::FILE), bookmark.into_bytes().into());
        belfry_import::new_project_of(dir, files.iter().map(|(path, bytes)| (&**path, &**bytes)))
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
fn is_art(path: &&str) -> bool {
    path.starts_with("assets/") && !path.ends_with(".ron")
}
