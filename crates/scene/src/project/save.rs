//! Saves that happen wholly or not at all.
//!
//! The old and the new version of every file go to `.belfry/saving`, and then a journal that lists
//! them. Only then are the new ones renamed into place, and removing the journal ends the save. A
//! failure before that puts the old ones back: at once or, after a kill, when the project is next opened.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use belfry_reflect::{
    AssetPath,
    ron_file::{FileError, check_limits},
};

use super::{
    DiskChange, check_size, error,
    journal::{JOURNAL, Journal, Version, Written, checksum},
    read_bytes,
};
use crate::Project;

impl Project {
    /// Writes all of the files, or none.
    pub fn write<B: AsRef<[u8]>>(&self, files: &[(AssetPath, B)]) -> Result<(), FileError> {
        self.change(None, files)
    }

    /// Moves a file or folder and then writes files, or does none of it.
    pub fn move_and_write<B: AsRef<[u8]>>(
        &self,
        from: &AssetPath,
        to: &AssetPath,
        files: &[(AssetPath, B)],
    ) -> Result<(), FileError> {
        self.change(Some((from, to)), files)
    }

    /// Says whether there was a save to take back. It waits for one that is still going on.
    pub(super) fn roll_back_interrupted_save(&self) -> io::Result<bool> {
        if self.leftover_journal().is_none() {
            return Ok(false);
        }
        self.lock().and_then(|_lock| self.undo_leftover_save())
    }

    fn lock(&self) -> io::Result<File> {
        let file = self.local_lock("saving.lock")?;
        // A shared drive with no locks must still take a save.
        file.lock().ok();
        Ok(file)
    }

    fn change<B: AsRef<[u8]>>(
        &self,
        moved: Option<(&AssetPath, &AssetPath)>,
        files: &[(AssetPath, B)],
    ) -> Result<(), FileError> {
        let Some(first) = moved.map(|(from, _)| from).or(files.first().map(|(path, _)| path))
        else {
            return Ok(());
        };
        let failed = not_saved(first);
        let _lock = self.lock().map_err(failed)?;
        self.undo_leftover_save().and_then(|_| self.clear_staged()).map_err(failed)?;

        let outcome = self.prepare(moved, files, first).and_then(|journal| {
            let done = self.carry_out(&journal, files, first);
            // If this fails too, the journal stays for the next save or the next start.
            done.inspect_err(|_| drop(self.undo(&journal)))
        });
        if outcome.is_ok() {
            let now = SystemTime::now();
            for (index, (path, _)) in files.iter().enumerate() {
                if let Some(old) =
                    self.staged_file(index, Version::Old).ok().filter(|old| old.exists())
                {
                    self.keep_backup(path, &old, now).ok();
                }
            }
        }
        if self.leftover_journal().is_none() {
            self.clear_staged().ok();
        }
        outcome
    }

    fn clear_staged(&self) -> io::Result<()> {
        match fs::remove_dir_all(self.local_file("saving")?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    /// Puts all that a save needs on the disk, and touches no file of the project.
    fn prepare<B: AsRef<[u8]>>(
        &self,
        moved: Option<(&AssetPath, &AssetPath)>,
        files: &[(AssetPath, B)],
        first: &AssetPath,
    ) -> Result<Journal, FileError> {
        let file = self.make_room_for_local(JOURNAL).map_err(not_saved(first))?;
        let mut journal =
            Journal { root: self.root().to_string_lossy().into(), ..Journal::default() };
        let mut places = Vec::new();
        if let Some((from, to)) = moved {
            self.file_inside(from)?;
            places.push(self.file_inside(to)?);
            journal.moved = Some((from.to_string(), to.to_string()));
        }
        for (index, (path, bytes)) in files.iter().enumerate() {
            let (bytes, moves_here) =
                (bytes.as_ref(), moved.and_then(|(from, to)| path.after_move(to, from)));
            check_readable(path, bytes)
                .map_err(|cause| not_saved(path)(io::Error::other(cause)))?;
            let old = self.file_inside(moves_here.as_ref().unwrap_or(path))?;
            let replaces = self.set_aside(index, &old, bytes).map_err(not_saved(path))?;
            journal.files.push(Written { path: path.to_string(), new: checksum(bytes), replaces });
            places.extend(moves_here.is_none().then_some(old));
        }
        let missing =
            places.iter().flat_map(|place| place.ancestors().skip(1).take_while(|up| !up.exists()));
        journal.folders = (missing.collect::<BTreeSet<_>>().into_iter())
            .filter_map(|folder| Some(folder.strip_prefix(self.root()).ok()?.to_str()?.into()))
            .collect();

        let text = ron::to_string(&journal).unwrap_or_default();
        let write = DiskChange::Write { file: &file, bytes: text.as_bytes(), permissions: None };
        let folders = file.ancestors().skip(1).take(2).map(DiskChange::SyncFolder);
        if let Err(cause) =
            [write].into_iter().chain(folders).try_for_each(|change| self.disk.apply(change))
        {
            self.disk.apply(DiskChange::Remove(&file)).ok();
            return Err(not_saved(first)(cause));
        }
        Ok(journal)
    }

    /// Says whether there is an old version.
    fn set_aside(&self, index: usize, old: &Path, bytes: &[u8]) -> io::Result<bool> {
        refuse_read_only(old)?;
        let permissions = old.metadata().ok().map(|about| about.permissions());
        let write = |version, bytes| {
            let file = &self.staged_file(index, version)?;
            self.disk.apply(DiskChange::Write { file, bytes, permissions: permissions.as_ref() })
        };
        write(Version::New, bytes)?;
        let old =
            permissions.is_some().then(|| read_bytes(old)).transpose().map_err(io::Error::other)?;
        old.as_ref().map_or(Ok(false), |old| write(Version::Old, old).map(|()| true))
    }

    fn carry_out<B>(
        &self,
        journal: &Journal,
        files: &[(AssetPath, B)],
        first: &AssetPath,
    ) -> Result<(), FileError> {
        let rename = |from: io::Result<PathBuf>, to: &str| {
            self.disk.apply(DiskChange::Rename { from: &from?, to: &self.place(to)? })
        };
        for folder in &journal.folders {
            self.disk
                .apply(DiskChange::MakeFolder(&self.root().join(folder)))
                .map_err(not_saved(first))?;
        }
        if let Some((from, to)) = &journal.moved {
            rename(self.place(from), to)
                .map_err(|cause| error(first, format!("not moved: {cause}")))?;
        }
        for (index, (path, _)) in files.iter().enumerate() {
            rename(self.staged_file(index, Version::New), path.as_str())
                .map_err(not_saved(path))?;
        }
        self.close(journal).map_err(not_saved(first))
    }
}

/// A rename replaces a file whatever its permissions, and so does any write by root.
pub fn refuse_read_only(file: &Path) -> io::Result<()> {
    if file.metadata().is_ok_and(|about| about.is_file() && about.permissions().readonly()) {
        let cause = "the file is read-only; make it writable first";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}

/// Writes a file that may be in no project, with any folders that it needs. One that is there is replaced wholly or
/// not at all, with no backup.
pub fn replace_file(file: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let replace = || {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        refuse_read_only(file)?;
        // A new file is made first, so that it gets the permissions that new files do.
        fs::OpenOptions::new().append(true).create(true).open(file)?;
        let real = dunce::canonicalize(file)?;
        let mut aside = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        aside.write_all(bytes)?;
        // Some file systems have no permissions to keep.
        aside.as_file().set_permissions(real.metadata()?.permissions()).ok();
        aside.as_file().sync_all()?;
        aside.persist(&real).map(drop).map_err(io::Error::from)
    };
    replace().map_err(|cause| FileError::new(file.display(), format!("not saved: {cause}")))
}

/// A file that couldn't be opened again must not replace one that can.
fn check_readable(path: &AssetPath, bytes: &[u8]) -> Result<(), String> {
    check_size(bytes.len() as u64).map_err(|error| error.to_string())?;
    match str::from_utf8(bytes) {
        Ok(text) if path.ending().ends_with(".ron") => {
            check_limits("", text).map_err(|error| error.cause)
        }
        _ => Ok(()),
    }
}

fn not_saved(path: &AssetPath) -> impl Fn(io::Error) -> FileError + Copy {
    move |cause| error(path, format!("not saved: {cause}"))
}
