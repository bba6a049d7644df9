//! Keeping the editor and the disk in step: opening, moving, and what changes outside.

use std::{collections::BTreeSet, path::Path};

use belfry_edit::{EditError, OutsideChange, assets};
use belfry_scene::{AssetKind, AssetPath, Position, Settings, carry_over};

use crate::{
    console::{Message, Severity},
    dialogs::Dialog,
    editor::Editor,
    layout::Tab,
    session::Request,
};

impl Editor {
    pub fn open_file(&mut self, path: &AssetPath, position: Option<Position>) {
        let session = &mut self.session;
        // A place in a file is only ever wanted in order to mend it, so it opens as text.
        let (opened, tab) = match path.kind() {
            Some(AssetKind::Scene) if position.is_none() => {
                (session.open_scene(path), Tab::Viewport)
            }
            Some(AssetKind::Tilemap | AssetKind::Tileset) if position.is_none() => {
                self.panels.painter.open(session, path);
                (Ok(()), Tab::Tilemap)
            }
            Some(AssetKind::Sound) => return session.audition(path),
            Some(AssetKind::Picture) | None => return,
            _ => (self.panels.code.open(session, path, position), Tab::Code),
        };
        if session.checked(opened).is_some() {
            session.request(Request::Show(tab));
        }
    }

    /// Takes up whatever has changed in these files and folders.
    pub fn files_changed(&mut self, changed: &BTreeSet<AssetPath>) {
        let before: Vec<AssetPath> = self.session.files().cloned().collect();
        self.session.list_files();
        for tab in &self.session.scenes {
            let path = &tab.open.document().path;
            if before.contains(path) && self.session.is_deleted(path) {
                let text =
                    format!("{path} was deleted. It stays open here, and Save writes it again.");
                self.session.console.push(Message::new(Severity::Warning, text));
            }
        }
        let known = before.iter().chain(self.session.files()).cloned().chain(Settings::path());
        for path in known
            .filter(|path| {
                std::iter::successors(Some(path.clone()), AssetPath::folder)
                    .any(|it| changed.contains(&it))
            })
            .collect::<BTreeSet<_>>()
        {
            match path.kind() {
                Some(AssetKind::Picture) => self.session.pictures.reload(&path),
                Some(AssetKind::Sound) => self.session.devices.speaker.reload(&path),
                Some(AssetKind::Script) => self.script_changed(&path),
                _ => (0..self.session.scenes.len())
                    .for_each(|index| self.scene_file_changed(index, &path)),
            }
            if self.panels.code.notice(&self.session.project, &path) == OutsideChange::Conflict {
                self.dialogs.push(Dialog::Conflict { path, save: None });
            }
        }
    }

    fn script_changed(&mut self, path: &AssetPath) {
        let session = &mut self.session;
        session.scripts_version += 1;
        let known = session.scripts.errors();
        match session.project.read_text(path) {
            Ok(text) => session.scripts = session.scripts.with_source(path, &text),
            Err(_) if !session.entries.contains_key(path) => {
                session.scripts = session.scripts.without(path)
            }
            Err(error) => session.report(error.into()),
        }
        session
            .scripts
            .errors()
            .into_iter()
            .filter(|error| !known.contains(error))
            .for_each(|error| session.report(error.into()));
        let scripts = self.panels.code.with_unsaved(&session.scripts);
        if let Some(play) = &mut session.play {
            play.set_scripts(scripts);
        }
    }

    fn scene_file_changed(&mut self, index: usize, path: &AssetPath) {
        match self.reloading(index, |open| open.notice(path)) {
            Some(OutsideChange::Reloaded) => {
                self.session.report(Message::new(Severity::Info, format!("Reloaded {path}.")))
            }
            Some(OutsideChange::Conflict) => {
                self.dialogs.push(Dialog::Conflict { path: path.clone(), save: None })
            }
            Some(OutsideChange::Unreadable(error)) => {
                self.session.report(Message {
                    detail: "The last good version stays.".into(),
                    ..error.into()
                });
            }
            Some(OutsideChange::Nothing) | None => {}
        }
    }

    /// Runs something that may reload an open scene's files, and lets its running game follow.
    pub fn reloading<T>(
        &mut self,
        index: usize,
        reload: impl FnOnce(&mut belfry_edit::OpenScene) -> T,
    ) -> Option<T> {
        let is_current = index == self.session.current();
        let open = &mut self.session.scenes.get_mut(index)?.open;
        let before = open.document().clone();
        let result = reload(open);
        if let Some(play) =
            self.session.play.as_mut().filter(|_| is_current && before != *open.document())
        {
            let mut running = play.view().clone();
            carry_over(&before, open.document(), &mut running);
            play.adopt(running);
        }
        Some(result)
    }

    pub fn move_entry(&mut self, from: &AssetPath, to: &AssetPath) -> Result<(), EditError> {
        if from == to {
            return Ok(());
        }
        // What is still unheard of must be taken up first, or the move would hide it.
        self.files_changed(
            &self.session.scenes.iter().flat_map(|tab| tab.open.document().files()).collect(),
        );
        let moved = assets::move_entry(&self.session.project, from, to)?;
        for index in 0..self.session.scenes.len() {
            self.reloading(index, |open| open.follow_move(&moved));
        }
        self.session.follow_move_in_play(from, to);
        self.panels.code.follow_move(from, to);
        self.panels.assets.follow_move(from, to);
        // The old name goes first, so that a moved script doesn't clash with itself.
        self.files_changed(&[from.clone()].into());
        self.files_changed(&moved.rewritten.iter().cloned().chain([to.clone()]).collect());
        let followed = crate::widgets::counted(moved.rewritten.len(), "other file");
        self.session.say(Severity::Info, format!("Moved {from} to {to}; {followed} followed."));
        for error in moved.unfollowed {
            self.session
                .report(Message { detail: format!("It may still name {from}."), ..error.into() });
        }
        Ok(())
    }

    pub fn ask_for_files(&mut self) {
        let picked = rfd::FileDialog::new().set_title("Add files to the project").pick_files();
        picked.into_iter().flatten().for_each(|file| self.add_file(&file));
    }

    /// A file from outside is imported if it is a map, and otherwise copied into the folder that
    /// Assets shows.
    pub fn add_file(&mut self, file: &Path) {
        if belfry_import::can_import(file) {
            return self.import_file(file);
        }
        let copied = self
            .panels
            .assets
            .folder()
            .and_then(|folder| assets::copy_in(&self.session.project, file, &folder));
        if let Some(path) = self.session.checked(copied) {
            self.created(&path);
            self.session.say(Severity::Info, format!("Copied in as {path}."));
        }
    }

    /// Shows a new file in Assets at once, rather than when the system tells of it.
    pub fn created(&mut self, path: &AssetPath) {
        self.files_changed(&[path.clone()].into());
        self.panels.assets.reveal(path);
    }
}
