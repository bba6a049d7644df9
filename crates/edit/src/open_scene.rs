//! A scene being edited, and how it stands to its files.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use belfry_scene::{
    AssetKind, AssetPath, Document, FileError, Loaded, Origin, Project, Settings,
    tiles::{Tilemap, Tileset},
};

use crate::{
    EditError, History,
    assets::Moved,
    recovery::{Draft, SceneEdits},
};

/// A hash of a file's bytes; `None` if it couldn't be read.
pub(crate) type Stamp = Option<u64>;

#[derive(Clone, Debug)]
pub struct OpenScene {
    pub history: History,
    project: Project,
    /// The document as its files had it when they were last read or written.
    saved: Document,
    stamps: BTreeMap<AssetPath, Stamp>,
    /// Files that it refers to and that couldn't be read.
    errors: Vec<FileError>,
}

/// What came of a file changing on the disk.
#[derive(Clone, Debug, PartialEq)]
pub enum OutsideChange {
    /// It is no file of this scene's, or is as the editor left it.
    Nothing,
    Reloaded,
    /// It was edited here too. Someone must choose [`OpenScene::reload`] or [`OpenScene::keep_mine`].
    Conflict,
    /// The last good version stays.
    Unreadable(FileError),
}

/// What a save does about a scene whose own file has been deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfDeleted {
    Recreate,
    RecreateIfEdited,
    /// Its edits stay unsaved. Its maps, prefabs and settings are still written.
    Leave,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    /// Nothing was written. [`OpenScene::keep_mine`] allows it.
    #[error("{0} was changed outside the editor")]
    ChangedOutside(AssetPath),
    #[error(transparent)]
    File(#[from] FileError),
}

impl OpenScene {
    pub fn open(project: &Project, path: &AssetPath) -> Result<Self, FileError> {
        let Loaded { document, errors } = project.load(path)?;
        let stamps = document
            .files()
            .into_iter()
            .map(|path| (path.clone(), stamp(project, &path)))
            .collect();
        Ok(Self {
            history: History::new(document.clone()),
            project: project.clone(),
            saved: document,
            stamps,
            errors,
        })
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    pub fn errors(&self) -> &[FileError] {
        &self.errors
    }

    pub fn is_unsaved(&self) -> bool {
        *self.document() != self.saved && !self.document().changed_files(&self.saved).is_empty()
    }

    /// What [`Recovery`](crate::recovery::Recovery) needs to keep its edits, if it may have any.
    pub fn edits(&self) -> Option<SceneEdits> {
        (*self.document() != self.saved).then(|| SceneEdits {
            document: self.document().clone(),
            saved: self.saved.clone(),
            stamps: self.stamps.clone(),
        })
    }

    /// Brings back edits that were never saved, as one undoable step.
    pub fn restore(&mut self, drafts: &[Draft]) -> Result<(), FileError> {
        let own = self.document().path.clone();
        let (scene, others): (Vec<_>, Vec<_>) = drafts.iter().partition(|draft| draft.path == own);
        // A prefab's overrides are read against the prefabs inside it, which may come later.
        let prefabs = others.iter().filter(|draft| draft.path.kind() == Some(AssetKind::Scene));
        let mut in_order = others.iter().chain(prefabs).chain(&scene);
        self.history.commit();
        self.history.change("Restore unsaved edits", |now| {
            in_order.try_for_each(|draft| {
                put_text(&self.project, &mut now.document, &draft.path, &draft.text)
            })
        })?;
        self.load_references();
        self.history.commit();
        // So that Save asks before it replaces a file that has changed since.
        self.stamps.extend(drafts.iter().map(|draft| (draft.path.clone(), draft.base)));
        Ok(())
    }

    /// Gives one of its files an earlier text, as an undoable step. Nothing is written.
    pub fn restore_backup(&mut self, path: &AssetPath, text: &str) -> Result<(), FileError> {
        self.history.commit();
        self.history.change(&format!("Restore {}", path.file_name()), |now| {
            put_text(&self.project, &mut now.document, path, text)
        })?;
        self.load_references();
        self.history.commit();
        Ok(())
    }

    /// Writes the files that were edited, unless one of them has changed on the disk meanwhile.
    pub fn save(&mut self) -> Result<Vec<AssetPath>, SaveError> {
        self.save_with(&[], IfDeleted::Recreate)
    }

    /// Like [`OpenScene::save`], with other files that are written only if the scene's are.
    pub fn save_with(
        &mut self,
        others: &[(AssetPath, String)],
        if_deleted: IfDeleted,
    ) -> Result<Vec<AssetPath>, SaveError> {
        self.history.commit();
        let mut paths = self.document().changed_files(&self.saved);
        let own = &self.document().path;
        let mut unsaved_scene = None;
        if !self.project.has(own) {
            match if_deleted {
                IfDeleted::Recreate if !paths.contains(own) => paths.push(own.clone()),
                IfDeleted::Recreate | IfDeleted::RecreateIfEdited => {}
                IfDeleted::Leave => {
                    unsaved_scene = paths.contains(own).then(|| self.saved.scene.clone());
                    paths.retain(|path| path != own);
                }
            }
        }
        // A file that was also edited as text goes first, and is then a change from outside like any other.
        if let Some((path, _)) = others.iter().find(|(path, _)| paths.contains(path)) {
            self.project.write(others)?;
            return Err(SaveError::ChangedOutside(path.clone()));
        }
        if let Some(path) = paths.iter().find(|path| self.differs_on_disk(path)) {
            return Err(SaveError::ChangedOutside(path.clone()));
        }
        let file = |path: AssetPath| self.document().file_text(&path).map(|text| (path, text));
        let files: Vec<_> = paths.into_iter().filter_map(file).collect();
        let all: Vec<_> =
            files.iter().chain(others).map(|(path, text)| (path.clone(), text)).collect();
        self.project.write(&all)?;
        self.stamps
            .extend(files.iter().map(|(path, text)| (path.clone(), Some(hash(text.as_bytes())))));
        self.saved = self.document().clone();
        if let Some(scene) = unsaved_scene {
            self.saved.scene = scene;
        }
        Ok(all.into_iter().map(|(path, _)| path).collect())
    }

    /// Saves the scene under another name, which it keeps. The old file stays as it is.
    pub fn save_as(&mut self, path: &AssetPath) -> Result<Vec<AssetPath>, SaveError> {
        let mut renamed = self.clone();
        renamed.history.rewrite(|document| document.path = path.clone());
        renamed.keep_mine(path);
        let paths = renamed.save()?;
        *self = renamed;
        Ok(paths)
    }

    /// A file that is gone counts as unchanged: writing it again harms nobody's work.
    fn differs_on_disk(&self, path: &AssetPath) -> bool {
        stamp(&self.project, path)
            .is_some_and(|now| Some(now) != self.stamps.get(path).copied().flatten())
    }

    /// Reloads a file that may have changed on the disk, as an undoable step, unless it was edited here too.
    pub fn notice(&mut self, path: &AssetPath) -> OutsideChange {
        let awaited = self.errors.iter().any(|error| error.file == Project::name_from_top(path));
        if !(awaited || self.document().files().contains(path)) || !self.differs_on_disk(path) {
            return OutsideChange::Nothing;
        }
        if let Err(error) = read_into(&self.project, &mut self.saved.clone(), path) {
            return OutsideChange::Unreadable(error);
        }
        if self.document().changed_files(&self.saved).contains(path) {
            return OutsideChange::Conflict;
        }
        self.reload(path).map_or_else(OutsideChange::Unreadable, |()| OutsideChange::Reloaded)
    }

    /// Takes the disk's version of one file. Undo brings back what was here.
    pub fn reload(&mut self, path: &AssetPath) -> Result<(), FileError> {
        let now = stamp(&self.project, path);
        let mut saved = self.saved.clone();
        read_into(&self.project, &mut saved, path)?;
        self.history.commit();
        self.history.change(&format!("Reload {}", path.file_name()), |now| {
            read_into(&self.project, &mut now.document, path)
        })?;
        self.saved = saved;
        self.stamps.insert(path.clone(), now);
        self.errors.retain(|error| error.file != Project::name_from_top(path));
        self.load_references();
        self.history.commit();
        Ok(())
    }

    /// Takes files that a merge has just rewritten on the disk, as one undoable step. Each comes with
    /// its text for this scene, which has the unsaved edits in it too.
    pub fn take_merged(
        &mut self,
        step: &str,
        files: &[(AssetPath, String)],
    ) -> Result<(), FileError> {
        let own = self.document().path.clone();
        let mut in_order = Vec::from_iter(files);
        // A scene's overrides are read against its prefabs.
        in_order.sort_by_key(|(path, _)| *path == own);
        self.history.commit();
        self.history.change(step, |now| {
            in_order
                .iter()
                .try_for_each(|(path, text)| put_text(&self.project, &mut now.document, path, text))
        })?;
        in_order.iter().for_each(|(path, _)| self.keep_mine(path));
        self.load_references();
        self.history.commit();
        Ok(())
    }

    /// Those of its files that have unsaved edits, with their texts.
    pub fn unsaved_texts(&self) -> Vec<(AssetPath, String)> {
        let text = |path: AssetPath| self.document().file_text(&path).map(|text| (path, text));
        self.document().changed_files(&self.saved).into_iter().filter_map(text).collect()
    }

    /// Lets the next save replace what is on the disk now.
    pub fn keep_mine(&mut self, path: &AssetPath) {
        self.stamps.insert(path.clone(), stamp(&self.project, path));
        // If the disk's version can't be read, what was last read stays the measure of "edited".
        if let Err(error) = read_into(&self.project, &mut self.saved, path) {
            tracing::info!("the next save replaces a file that can't be read: {error}");
        }
    }

    /// Loads the tilemaps and tilesets that edits have named. Files that came in from the disk
    /// since the last save, prefabs too, count as saved.
    pub fn load_references(&mut self) {
        let mut document = self.document().clone();
        let errors = self.project.load_tiles(&mut document);
        self.errors.retain(|error| {
            !error.file.ends_with(".tilemap.ron") && !error.file.ends_with(".tileset.ron")
        });
        self.errors.extend(errors);
        self.history.replace(document);
        for path in self.document().files() {
            if !self.stamps.contains_key(&path) && self.project.has(&path) {
                self.keep_mine(&path);
            }
        }
    }

    /// Follows a move that [`assets::move_entry`](crate::assets::move_entry) made, in every step of the history.
    pub fn follow_move(&mut self, moved: &Moved) {
        let Moved { from, to, rewritten, .. } = moved;
        self.history.rewrite(|document| moved.follow(document));
        moved.follow(&mut self.saved);
        let restamp = |(path, old): (&AssetPath, &Stamp)| {
            let path = path.after_move(from, to).unwrap_or_else(|| path.clone());
            let now = if rewritten.contains(&path) { stamp(&self.project, &path) } else { *old };
            (path, now)
        };
        self.stamps = self.stamps.iter().map(restamp).collect();
    }

    /// Follows a variable's new name in every step of the history. `rewritten` are the files that have it already.
    pub fn follow_rename(&mut self, rename: &crate::VariableRename, rewritten: &[AssetPath]) {
        self.history.rewrite(|document| rename.follow(document));
        rename.follow(&mut self.saved);
        for (path, known) in self.stamps.iter_mut().filter(|(path, _)| rewritten.contains(path)) {
            *known = stamp(&self.project, path);
        }
    }

    /// Writes one of the document's files that is new, so that it shows in Assets at once.
    pub fn write_new(&mut self, path: &AssetPath) -> Result<(), EditError> {
        let text = self.document().file_text(path).unwrap_or_default();
        crate::assets::create(&self.project, path, text.as_bytes())?;
        self.keep_mine(path);
        Ok(())
    }
}

/// Replaces one of a document's files with the disk's version.
fn read_into(
    project: &Project,
    document: &mut Document,
    path: &AssetPath,
) -> Result<(), FileError> {
    put_text(project, document, path, &project.read_text(path)?)
}

fn put_text(
    project: &Project,
    document: &mut Document,
    path: &AssetPath,
    text: &str,
) -> Result<(), FileError> {
    let name = Project::name_from_top(path);
    match path.kind() {
        _ if path.as_str() == Settings::FILE => {
            document.settings = Arc::new(Settings::from_text(text)?)
        }
        Some(AssetKind::Tilemap) => {
            drop(document.tilemaps.insert(path.clone(), Arc::new(Tilemap::from_text(&name, text)?)))
        }
        Some(AssetKind::Tileset) => {
            drop(document.tilesets.insert(path.clone(), Arc::new(Tileset::from_text(&name, text)?)))
        }
        _ => {
            for (_, node) in document.scene_from_text(&name, text)?.nodes() {
                if let Origin::Instance { prefab, .. } = &node.origin {
                    // An instance of a prefab that can't be read keeps its overrides, and Problems lists it.
                    if let Err(error) = project.load_prefab(document, prefab) {
                        tracing::warn!("{error}");
                    }
                }
            }
            let scene = document.scene_from_text(&name, text)?;
            if *path == document.path {
                document.scene = scene;
            } else {
                document
                    .set_prefab(path.clone(), scene)
                    .map_err(|cause| FileError::new(name, cause))?;
            }
        }
    }
    Ok(())
}

fn stamp(project: &Project, path: &AssetPath) -> Stamp {
    project.read(path).ok().map(|bytes| hash(&bytes))
}

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}
