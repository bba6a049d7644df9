//! The text files that are open: scripts, and any file that must be mended by hand.

use belfry_edit::{OutsideChange, SaveError, recovery::Draft};
use belfry_scene::{AssetKind, AssetPath, FileError, Position, Project};
use belfry_script::Scripts;

use super::Keep;

/// Larger files would make every keystroke slow.
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Texts {
    pub buffers: Vec<Buffer>,
    pub current: usize,
}

pub struct Buffer {
    pub path: AssetPath,
    /// Lines end in `\n` alone here, whatever the file has.
    pub text: String,
    /// The file as it was last read or written.
    on_disk: String,
    /// The text that was last checked, and what was wrong with it.
    pub checked: (String, Vec<FileError>),
    /// Characters to select and scroll to.
    pub go_to: Option<std::ops::Range<usize>>,
    pub wants_keyboard: bool,
    /// The text that a restore replaced, until Code has put it in its undo history.
    pub replaced: Option<String>,
}

impl Buffer {
    fn load(&mut self, on_disk: String) {
        (self.text, self.on_disk) = (on_disk.replace("\r\n", "\n"), on_disk);
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.on_disk.replace("\r\n", "\n")
    }

    /// The file's text, if it is no longer what was last read or written.
    fn changed_on_disk(&self, project: &Project) -> Option<String> {
        project.read_text(&self.path).ok().filter(|now| *now != self.on_disk)
    }

    /// How many characters come before a place.
    pub fn index_of(&self, Position { line, column }: Position) -> usize {
        let before: usize = self
            .text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(|line| line.chars().count())
            .sum();
        (before + column.saturating_sub(1)).min(self.text.chars().count())
    }

    pub fn jump_to(&mut self, position: Option<Position>) {
        if let Some(index) = position.map(|position| self.index_of(position)) {
            self.go_to = Some(index..index);
        }
        self.wants_keyboard = true;
    }
}

impl Texts {
    pub fn open(
        &mut self,
        project: &Project,
        path: &AssetPath,
        position: Option<Position>,
    ) -> Result<(), FileError> {
        if self.buffer(path).is_none() {
            let text = project.read_text(path)?;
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
                replaced: None,
            };
            buffer.load(text);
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

    /// Counts as saved those of [`Texts::files_to_save`] that have reached the disk.
    pub fn notice_saved(&mut self, project: &Project, files: &[(AssetPath, String)]) {
        for (path, text) in files {
            if let Some(buffer) = self.buffer(path)
                && project.read(path).is_ok_and(|bytes| bytes == text.as_bytes())
            {
                buffer.load(text.clone());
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
        buffer.load(now);
        OutsideChange::Reloaded
    }

    pub fn settle(&mut self, project: &Project, path: &AssetPath, keep: Keep) {
        if let Some((buffer, now)) = self.buffer(path).zip(project.read_text(path).ok()) {
            match keep {
                Keep::Mine => buffer.on_disk = now,
                Keep::Theirs => buffer.load(now),
            }
        }
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for buffer in &mut self.buffers {
            buffer.path = buffer.path.after_move(from, to).unwrap_or_else(|| buffer.path.clone());
        }
    }

    pub fn drafts(&self) -> Vec<Draft> {
        let edited = self.buffers.iter().filter(|buffer| buffer.is_unsaved());
        edited.map(|buffer| Draft::of_text(&buffer.path, &buffer.text, &buffer.on_disk)).collect()
    }

    /// Opens the file with another text, which Undo takes away again.
    pub fn restore(
        &mut self,
        project: &Project,
        path: &AssetPath,
        text: &str,
    ) -> Result<(), FileError> {
        self.open(project, path, None)?;
        if let Some(buffer) = self.buffer(path) {
            let before = std::mem::replace(&mut buffer.text, text.replace("\r\n", "\n"));
            buffer.replaced.get_or_insert(before);
        }
        Ok(())
    }
}
