//! Keeping the editor and the disk in step: opening, moving, and what changes outside.

use std::{collections::BTreeSet, path::Path};

use belfry_edit::{EditError, OutsideChange, assets};
use belfry_scene::{AssetKind, AssetPath, Position, Settings, carry_over};

use super::{
    Message, Notice, PanelId, Question, Request, Session, Severity,
    watcher::{FileEvents, Watcher},
};
use crate::widgets;

impl Session {
    pub(crate) fn poll_watcher(&mut self, ctx: &egui::Context) {
        if self.watcher.is_none() {
            let started = Watcher::start(&self.project, ctx.clone()).inspect_err(|error| {
                let text = format!("Files changed outside won't reload by themselves: {error}");
                self.report(Message::new(Severity::Warning, text));
            });
            self.watcher = Some(started);
        }
        let Some(Ok(watcher)) = &mut self.watcher else { return };
        let FileEvents { mut changed, rescan, errors } = watcher.poll(&self.project, ctx);
        for error in errors {
            let text = format!("Some files changed outside may not reload by themselves: {error}");
            self.report(Message::new(Severity::Warning, text));
        }
        if rescan {
            let now = self.project.entries().into_iter().map(|(path, _)| path);
            changed.extend(self.entries.keys().cloned().chain(now).chain(Settings::path()));
        }
        if !changed.is_empty() {
            self.files_changed(&changed);
        }
    }

    pub(crate) fn open_file(&mut self, path: &AssetPath, position: Option<Position>) {
        if position.is_none() && !self.merge_marked([path.clone()]).is_empty() {
            return;
        }
        // A place in a file is only ever wanted in order to mend it, so it opens as text.
        let (opened, tab) = match path.kind() {
            Some(AssetKind::Scene) if position.is_none() => {
                (self.open_scene(path), PanelId::VIEWPORT)
            }
            Some(AssetKind::Tilemap | AssetKind::Tileset) if position.is_none() => {
                self.notify(Notice::OpenTiles(path.clone()));
                (Ok(()), PanelId::TILEMAP)
            }
            Some(AssetKind::Sound) => return self.audition(path),
            Some(AssetKind::Picture | AssetKind::Font) | None => return,
            Some(
                AssetKind::Scene
                | AssetKind::Tilemap
                | AssetKind::Tileset
                | AssetKind::Script
                | AssetKind::Table
                | AssetKind::Take,
            ) => (self.texts.open(&self.project, path, position), PanelId::CODE),
        };
        if self.checked(opened).is_some() {
            self.request(Request::Show(tab));
        }
    }

    /// Reloads whatever has changed in these files and folders.
    pub(crate) fn files_changed(&mut self, changed: &BTreeSet<AssetPath>) {
        let before: Vec<AssetPath> = self.files().cloned().collect();
        self.list_files();
        for tab in &self.scenes {
            let path = &tab.open.document().path;
            if before.contains(path) && self.is_deleted(path) {
                let text =
                    format!("{path} was deleted. It stays open here, and Save writes it again.");
                self.console.push(Message::new(Severity::Warning, text));
            }
        }
        let known = before.iter().chain(self.files()).cloned().chain(Settings::path());
        let paths = known
            .filter(|path| {
                std::iter::successors(Some(path.clone()), AssetPath::folder)
                    .any(|it| changed.contains(&it))
            })
            .collect::<BTreeSet<_>>();
        let unmerged = self.merge_marked(paths.iter().cloned());
        for path in paths {
            match path.kind() {
                _ if unmerged.contains(&path) => {}
                Some(AssetKind::Picture | AssetKind::Font | AssetKind::Table) => {
                    self.pictures.reload(&path)
                }
                Some(AssetKind::Sound) => self.devices.speaker.reload(&path),
                Some(AssetKind::Script) => self.script_changed(&path),
                Some(
                    AssetKind::Scene | AssetKind::Tilemap | AssetKind::Tileset | AssetKind::Take,
                )
                | None => {
                    (0..self.scenes.len()).for_each(|index| self.scene_file_changed(index, &path))
                }
            }
            if self.texts.notice(&self.project, &path) == OutsideChange::Conflict {
                self.ask(Question::Conflict { path, save: None });
            }
        }
    }

    fn script_changed(&mut self, path: &AssetPath) {
        self.scripts_version += 1;
        let known = self.scripts.errors();
        match self.project.read_text(path) {
            Ok(text) => self.scripts = self.scripts.with_source(path, &text),
            Err(_) if !self.entries.contains_key(path) => self.scripts = self.scripts.without(path),
            Err(error) => self.report(error.into()),
        }
        self.scripts
            .errors()
            .into_iter()
            .filter(|error| !known.contains(error))
            .for_each(|error| self.report(error.into()));
        let scripts = self.texts.with_unsaved(&self.scripts);
        if let Some(play) = &mut self.play {
            play.set_scripts(scripts);
        }
    }

    fn scene_file_changed(&mut self, index: usize, path: &AssetPath) {
        match self.reloading(index, |open| open.notice(path)) {
            Some(OutsideChange::Reloaded) => {
                self.report(Message::new(Severity::Info, format!("Reloaded {path}.")))
            }
            Some(OutsideChange::Conflict) => {
                self.ask(Question::Conflict { path: path.clone(), save: None })
            }
            Some(OutsideChange::Unreadable(error)) => {
                self.report(Message {
                    detail: "The last good version stays.".into(),
                    ..error.into()
                });
            }
            Some(OutsideChange::Nothing) | None => {}
        }
    }

    /// Runs something that may reload an open scene's files, and lets its running game follow.
    pub(crate) fn reloading<T>(
        &mut self,
        index: usize,
        reload: impl FnOnce(&mut belfry_edit::OpenScene) -> T,
    ) -> Option<T> {
        let is_current = index == self.current();
        let open = &mut self.scenes.get_mut(index)?.open;
        let before = open.document().clone();
        let result = reload(open);
        if let Some(play) = self.play.as_mut().filter(|_| is_current && before != *open.document())
        {
            let mut running = play.view().clone();
            let mut reloaded = open.document().clone();
            // A scene that the game has gone on to shares this one's maps and settings, not its nodes.
            if !play.edits.is_in_first_scene(&running) {
                reloaded.scene = before.scene.clone();
            }
            carry_over(&before, &reloaded, &mut running);
            play.adopt(running);
        }
        Some(result)
    }

    pub(crate) fn move_entry(&mut self, from: &AssetPath, to: &AssetPath) -> Result<(), EditError> {
        if from == to {
            return Ok(());
        }
        // Changes that the watcher hasn't reported yet must be loaded first, or the move would hide them.
        self.files_changed(
            &self.scenes.iter().flat_map(|tab| tab.open.document().files()).collect(),
        );
        let moved = assets::move_entry(&self.project, from, to)?;
        if let Err(error) = belfry_import::Link::follow_move(&self.project, from, to) {
            self.report(Message {
                detail: format!("An import may still look for {from}."),
                ..error.into()
            });
        }
        for index in 0..self.scenes.len() {
            self.reloading(index, |open| open.follow_move(&moved));
        }
        self.follow_move_in_play(from, to);
        self.texts.follow_move(from, to);
        self.assets.follow_move(from, to);
        // The old name goes first, so that a moved script doesn't clash with itself.
        self.files_changed(&[from.clone()].into());
        self.files_changed(&moved.rewritten.iter().cloned().chain([to.clone()]).collect());
        let followed = widgets::counted(moved.rewritten.len(), "other file");
        self.say(Severity::Info, format!("Moved {from} to {to}; {followed} followed."));
        for error in moved.unfollowed {
            self.report(Message { detail: format!("It may still name {from}."), ..error.into() });
        }
        Ok(())
    }

    /// A file from outside is imported if it is a map, and otherwise copied into the folder that
    /// Assets shows.
    pub(crate) fn add_file(&mut self, file: &Path) {
        if belfry_import::can_import(file) {
            return self.import_file(file);
        }
        let copied =
            self.assets.folder().and_then(|folder| assets::copy_in(&self.project, file, &folder));
        if let Some(path) = self.checked(copied) {
            self.created(&path);
            self.say(Severity::Info, format!("Copied in as {path}."));
        }
    }

    /// Shows a new file in Assets at once, rather than when the system tells of it.
    pub(crate) fn created(&mut self, path: &AssetPath) {
        self.files_changed(&[path.clone()].into());
        self.assets.reveal(path);
    }
}
