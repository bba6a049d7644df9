//! The text files that are open: scripts, and any file that must be mended by hand.

mod completion;
mod find;
pub mod highlight;
mod page;
mod recovering;

use belfry_edit::{OutsideChange, SaveError};
use belfry_scene::{AssetKind, AssetPath, FileError, Position, Project};
use belfry_script::Scripts;
use egui::Ui;
use lucide_icons::Icon;

use crate::{
    commands::Command,
    saving::Keep,
    session::{Request, Session},
    widgets,
};

/// Larger files would make every keystroke slow.
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Code {
    buffers: Vec<Buffer>,
    current: usize,
    find: find::Find,
    completion: completion::Completion,
}

struct Buffer {
    path: AssetPath,
    /// Lines end in `\n` alone here, whatever the file has.
    text: String,
    /// The file as it was last read or written.
    on_disk: String,
    /// The text that was last checked, and what was wrong with it.
    checked: (String, Vec<FileError>),
    /// Characters to select and scroll to.
    go_to: Option<std::ops::Range<usize>>,
    wants_keyboard: bool,
}

impl Buffer {
    fn take(&mut self, on_disk: String) {
        (self.text, self.on_disk) = (on_disk.replace("\r\n", "\n"), on_disk);
    }

    fn is_unsaved(&self) -> bool {
        self.text != self.on_disk.replace("\r\n", "\n")
    }

    /// The file's text, if it is no longer what was last read or written.
    fn changed_on_disk(&self, project: &Project) -> Option<String> {
        project.read_text(&self.path).ok().filter(|now| *now != self.on_disk)
    }

    /// How many characters come before a place.
    fn index_of(&self, Position { line, column }: Position) -> usize {
        let before: usize = self
            .text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(|line| line.chars().count())
            .sum();
        (before + column.saturating_sub(1)).min(self.text.chars().count())
    }

    fn jump_to(&mut self, position: Option<Position>) {
        if let Some(index) = position.map(|position| self.index_of(position)) {
            self.go_to = Some(index..index);
        }
        self.wants_keyboard = true;
    }
}

impl Code {
    pub fn open(
        &mut self,
        session: &Session,
        path: &AssetPath,
        position: Option<Position>,
    ) -> Result<(), FileError> {
        if self.buffer(path).is_none() {
            let text = session.project.read_text(path)?;
            if text.len() > MAX_BYTES {
                return Err(FileError::new(
                    path,
                    "it is past Code's limit of 1 MiB; open it in a text editor",
                ));
            }
            let mut buffer = Buffer {
                path: path.clone(),
                text: String::new(),
                on_disk: String::new(),
                checked: Default::default(),
                go_to: Some(0..0),
                wants_keyboard: true,
            };
            buffer.take(text);
            self.buffers.push(buffer);
        }
        self.current =
            self.buffers.iter().position(|buffer| buffer.path == *path).unwrap_or_default();
        self.buffer(path).into_iter().for_each(|buffer| buffer.jump_to(position));
        Ok(())
    }

    fn buffer(&mut self, path: &AssetPath) -> Option<&mut Buffer> {
        self.buffers.iter_mut().find(|buffer| buffer.path == *path)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&AssetPath, &str)> {
        self.buffers
            .iter()
            .filter(|buffer| buffer.is_unsaved())
            .map(|buffer| (&buffer.path, buffer.text.as_str()))
    }

    /// The scripts as they are being edited, which is how Play runs them.
    pub fn with_unsaved(&self, scripts: &Scripts) -> Scripts {
        let edited = self.unsaved().filter(|(path, _)| path.kind() == Some(AssetKind::Script));
        edited.fold(scripts.clone(), |scripts, (path, text)| scripts.with_source(path, text))
    }

    /// The edited files, with the line ends that they had.
    pub fn files_to_save(&self, project: &Project) -> Result<Vec<(AssetPath, String)>, SaveError> {
        let file = |buffer: &Buffer| {
            if buffer.changed_on_disk(project).is_some() {
                return Err(SaveError::ChangedOutside(buffer.path.clone()));
            }
            let line_end = if buffer.on_disk.contains("\r\n") { "\r\n" } else { "\n" };
            Ok((buffer.path.clone(), buffer.text.replace('\n', line_end)))
        };
        self.buffers.iter().filter(|buffer| buffer.is_unsaved()).map(file).collect()
    }

    /// Counts as saved those of [`Code::files_to_save`] that have reached the disk.
    pub fn notice_saved(&mut self, project: &Project, files: &[(AssetPath, String)]) {
        for (path, text) in files {
            if let Some(buffer) = self.buffer(path)
                && project.read(path).is_ok_and(|bytes| bytes == text.as_bytes())
            {
                buffer.take(text.clone());
            }
        }
    }

    pub fn notice(&mut self, project: &Project, path: &AssetPath) -> OutsideChange {
        let Some((now, buffer)) =
            self.buffer(path).and_then(|buffer| Some((buffer.changed_on_disk(project)?, buffer)))
        else {
            return OutsideChange::Nothing;
        };
        if buffer.is_unsaved() {
            return OutsideChange::Conflict;
        }
        buffer.take(now);
        OutsideChange::Reloaded
    }

    pub fn settle(&mut self, project: &Project, path: &AssetPath, keep: Keep) {
        if let Some((buffer, now)) = self.buffer(path).zip(project.read_text(path).ok()) {
            match keep {
                Keep::Mine => buffer.on_disk = now,
                Keep::Theirs => buffer.take(now),
            }
        }
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for buffer in &mut self.buffers {
            buffer.path = buffer.path.after_move(from, to).unwrap_or_else(|| buffer.path.clone());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.buffers.retain(|buffer| {
            buffer.is_unsaved()
                || session.has_file(&buffer.path)
                || session.project.file(&buffer.path).exists()
        });
        self.current = self.current.min(self.buffers.len().saturating_sub(1));
        if self.buffers.is_empty() {
            widgets::empty_note(ui, "No script is open. Double-click one in Assets, or make one.");
            ui.add_space(8.0);
            let make = ui.vertical_centered(|ui| {
                widgets::button(ui, "Make a script", &Command::NewScript.tip(ui.ctx())).clicked()
            });
            return session.requests.extend(make.inner.then_some(Request::Run(Command::NewScript)));
        }
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| tabs(ui, session, &mut self.buffers, &mut self.current),
            |ui| self.find.button(ui),
        );
        let Some(buffer) = self.buffers.get_mut(self.current) else { return };
        self.find.show(ui, buffer);
        if buffer.checked.0 != buffer.text && buffer.path.kind() == Some(AssetKind::Script) {
            buffer.checked = (
                buffer.text.clone(),
                session.scripts.check(&buffer.path, &buffer.text, &session.document().settings),
            );
        }
        page::show(ui, session, buffer, self.find.query(), &mut self.completion);
    }
}

fn tabs(ui: &mut Ui, session: &Session, buffers: &mut Vec<Buffer>, current: &mut usize) {
    let mut closed = None;
    egui::ScrollArea::horizontal().id_salt("open files").show(ui, |ui| {
        for (index, buffer) in buffers.iter().enumerate() {
            let state = widgets::FileState {
                unsaved: buffer.is_unsaved(),
                deleted: session.is_deleted(&buffer.path),
            };
            if widgets::file_tab(ui, &buffer.path, state, index == *current).clicked() {
                *current = index;
            }
            if index == *current {
                let tip = if buffer.is_unsaved() {
                    "It has unsaved edits: save it or undo them first."
                } else {
                    "Closes this file."
                };
                let close = ui.add_enabled_ui(!buffer.is_unsaved(), |ui| {
                    widgets::icon_button(ui, Icon::X, "Close this file", tip)
                });
                closed = close.inner.clicked().then_some(index);
            }
        }
    });
    closed.into_iter().for_each(|index| drop(buffers.remove(index)));
}

/// Where the character with that number starts.
fn byte_at(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(byte, _)| byte)
}
