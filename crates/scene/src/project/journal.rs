//! What a save is about to do, and how to take back as much of it as was done.

use std::{io, path::PathBuf, time::SystemTime};

use belfry_reflect::AssetPath;
use serde::{Deserialize, Serialize};

use super::{DiskChange, read_bytes};
use crate::Project;

/// While this file is in `.belfry`, the save that wrote it doesn't count.
pub(super) const JOURNAL: &str = "saving/journal";

/// A length and a checksum.
pub(super) type Checksum = (usize, u32);

pub(super) fn checksum(bytes: &[u8]) -> Checksum {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    (bytes.len(), sum.sum())
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Journal {
    /// The project that wrote it. One that came along in a copy or a download is ignored.
    pub root: String,
    /// New folders, from the project's top, outer ones first.
    pub folders: Vec<String>,
    /// A file or folder that moves, from and to, before the files are written.
    pub moved: Option<(String, String)>,
    pub files: Vec<Written>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Written {
    pub path: String,
    pub new: Checksum,
    pub replaces: bool,
}

/// Which version of a file waits in `.belfry/saving`.
#[derive(Clone, Copy)]
pub(super) enum Version {
    Old,
    New,
}

impl Project {
    pub(super) fn staged_file(&self, index: usize, version: Version) -> io::Result<PathBuf> {
        self.local_file(&match version {
            Version::Old => format!("saving/{index}.old"),
            Version::New => format!("saving/{index}.new"),
        })
    }

    /// A place that a journal names.
    pub(super) fn place(&self, path: &str) -> io::Result<PathBuf> {
        let path = AssetPath::new(path).map_err(io::Error::other)?;
        self.file_inside(&path).map_err(io::Error::other)
    }

    /// The journal that a save of this very project left behind.
    pub(super) fn leftover_journal(&self) -> Option<Journal> {
        let journal: Journal =
            ron::de::from_bytes(&read_bytes(&self.local_file(JOURNAL).ok()?).ok()?).ok()?;
        let moved = journal.moved.iter().flat_map(|(from, to)| [from, to]);
        let plain =
            (journal.files.iter().map(|file| &file.path).chain(moved).chain(&journal.folders)).all(
                |path| {
                    !path.split(['/', '\\']).any(|part| part.starts_with('.'))
                        && self.place(path).is_ok()
                },
            );
        (plain && journal.root == self.root().to_string_lossy()).then_some(journal)
    }

    /// Takes back a save that was cut short, and says whether there was one. The caller holds the lock.
    pub(super) fn undo_leftover_save(&self) -> io::Result<bool> {
        let Some(journal) = self.leftover_journal() else { return Ok(false) };
        // What it was saving may be nowhere else, so it goes among the backups.
        let now = SystemTime::now();
        for (index, written) in journal.files.iter().enumerate() {
            let new = self.staged_file(index, Version::New)?;
            if let Some(bytes) = self.as_written(written).filter(|_| !new.exists()) {
                self.disk.apply(DiskChange::Write {
                    file: &new,
                    bytes: &bytes,
                    permissions: None,
                })?;
            }
            if let Some(path) = AssetPath::new(&written.path).ok().filter(|_| new.is_file()) {
                self.keep_backup(&path, &new, now).ok();
            }
        }
        self.undo(&journal).map(|()| true)
    }

    /// The file's bytes, if they are the ones that the save wrote.
    fn as_written(&self, written: &Written) -> Option<Vec<u8>> {
        read_bytes(&self.place(&written.path).ok()?)
            .ok()
            .filter(|bytes| checksum(bytes) == written.new)
    }

    /// Can itself be cut short, and run again. A file that has changed since is left as it is.
    pub(super) fn undo(&self, journal: &Journal) -> io::Result<()> {
        for (index, written) in journal.files.iter().enumerate() {
            let (file, old) = (self.place(&written.path)?, self.staged_file(index, Version::Old)?);
            match self.as_written(written) {
                Some(_) if !written.replaces => self.disk.apply(DiskChange::Remove(&file))?,
                Some(_) if old.is_file() => {
                    self.disk.apply(DiskChange::Rename { from: &old, to: &file })?
                }
                _ => {}
            }
        }
        if let Some((from, to)) = &journal.moved {
            let (from, to) = (self.place(from)?, self.place(to)?);
            // Where letter case doesn't count, both names can lead to the one file.
            let is_free =
                !from.exists() || dunce::canonicalize(&from).ok() == dunce::canonicalize(&to).ok();
            if to.exists() && is_free {
                self.disk.apply(DiskChange::Rename { from: &to, to: &from })?;
            }
        }
        for folder in journal.folders.iter().rev() {
            let folder =
                self.root().join(AssetPath::new(folder).map_err(io::Error::other)?.as_str());
            if self.leads_inside(&folder) {
                self.disk.apply(DiskChange::RemoveFolder(&folder)).ok();
            }
        }
        self.close(journal)
    }

    /// Once what was done is on the disk, removes the journal.
    pub(super) fn close(&self, journal: &Journal) -> io::Result<()> {
        let moved = journal.moved.iter().flat_map(|(from, to)| [from, to]);
        let mut folders = std::collections::BTreeSet::new();
        for path in journal.files.iter().map(|file| &file.path).chain(moved) {
            let file = self.place(path)?;
            let above = file.ancestors().skip(1).take_while(|up| up.starts_with(self.root()));
            folders.extend(above.filter(|up| up.is_dir()).map(PathBuf::from));
        }
        folders.iter().try_for_each(|folder| self.disk.apply(DiskChange::SyncFolder(folder)))?;
        let file = self.local_file(JOURNAL)?;
        self.disk.apply(DiskChange::Remove(&file))?;
        // Nothing can be taken back now, and the files are whole either way.
        self.disk.apply(DiskChange::SyncFolder(file.parent().unwrap_or(&file))).ok();
        Ok(())
    }
}
