//! What editors that died left behind.

use std::{fs, io};

use belfry_scene::{AssetPath, FileError, Project};

use super::side_file::{Draft, Drafts, FOLDER, SideFile};
use crate::open_scene::hash;

/// One dead editor's unsaved edits. While this lives, no other editor is offered them; dropping it
/// leaves them for the next start.
pub struct LostWork {
    file: SideFile,
    pub drafts: Drafts,
    /// Each edited file, and whether the real one has changed since.
    pub files: Vec<(AssetPath, bool)>,
}

impl LostWork {
    /// Newest first. A recovery file that can't be read is an error, and is left alone.
    pub fn find(project: &Project) -> Vec<Result<Self, FileError>> {
        let listed = match project.local_file(FOLDER).and_then(fs::read_dir) {
            Ok(listed) => listed,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Vec::new(),
            Err(error) => return vec![Err(FileError::new(format!(".belfry/{FOLDER}"), error))],
        };
        let dated = |entry: fs::DirEntry| {
            let name = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            Some((entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok(), name))
        };
        let mut names: Vec<_> = listed.flatten().filter_map(dated).collect();
        names.sort();
        let claimed = names.iter().rev().filter_map(|(_, name)| SideFile::claim(project, name));
        claimed.filter_map(|file| Self::read(project, file).transpose()).collect()
    }

    fn read(project: &Project, mut file: SideFile) -> Result<Option<Self>, FileError> {
        let drafts = file.read()?;
        let all = drafts.scenes.iter().flat_map(|scene| &scene.files).chain(&drafts.texts);
        let mut files: Vec<_> = all.filter_map(|draft| compare(project, draft)).collect();
        files.sort();
        files.dedup();
        if files.is_empty() {
            file.remove();
            return Ok(None);
        }
        Ok(Some(Self { file, drafts, files }))
    }

    pub fn discard(mut self) {
        self.file.remove();
    }
}

/// `None` if the draft was saved after all.
fn compare(project: &Project, draft: &Draft) -> Option<(AssetPath, bool)> {
    let (bytes, text) = (project.read(&draft.path).ok(), project.read_text(&draft.path).ok());
    if text.as_ref().is_some_and(|text| text.replace("\r\n", "\n") == draft.text) {
        return None;
    }
    // A scene knows its files by their bytes, and Code by their text.
    let stamps = [bytes.map(|bytes| hash(&bytes)), text.map(|text| hash(text.as_bytes()))];
    Some((draft.path.clone(), !stamps.contains(&draft.base)))
}
