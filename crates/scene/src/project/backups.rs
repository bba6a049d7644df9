//! The versions of a file that saves have replaced.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use belfry_reflect::AssetPath;

use super::DiskChange;
use crate::Project;

/// How many are kept of each file.
const KEPT: usize = 5;

/// An earlier version of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub file: PathBuf,
    /// When a save replaced it. Files that were saved together have the same time.
    pub replaced: SystemTime,
}

impl Backup {
    /// `4 minutes ago`
    pub fn age(&self) -> String {
        let seconds = self.replaced.elapsed().unwrap_or_default().as_secs();
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
        match units.into_iter().find(|(length, _)| seconds >= *length) {
            Some((length, unit)) if seconds < 2 * length => format!("1 {unit} ago"),
            Some((length, unit)) => format!("{} {unit}s ago", seconds / length),
            None => "just now".into(),
        }
    }
}

impl Project {
    /// Newest first.
    pub fn backups(&self, path: &AssetPath) -> Vec<Backup> {
        let listed = self.local_file(&folder_for(path)).and_then(fs::read_dir);
        let backup = |entry: fs::DirEntry| {
            entry.file_type().ok().filter(fs::FileType::is_file)?;
            let micros = entry.file_name().to_str()?.split('.').next()?.parse().ok()?;
            let replaced = UNIX_EPOCH.checked_add(Duration::from_micros(micros))?;
            Some(Backup { file: entry.path(), replaced })
        };
        let mut found: Vec<_> = listed.into_iter().flatten().flatten().filter_map(backup).collect();
        found.sort_by_key(|backup| Reverse(backup.replaced));
        found
    }

    /// Those of every file, deleted ones too. Newest first.
    pub fn all_backups(&self) -> Vec<(AssetPath, Backup)> {
        let Ok(top) = self.local_file("backups") else { return Vec::new() };
        let of_folder = |entry: walkdir::DirEntry| {
            let path = self.asset_path(&self.root().join(entry.path().strip_prefix(&top).ok()?))?;
            Some(self.backups(&path).into_iter().map(move |backup| (path.clone(), backup)))
        };
        let folders = walkdir::WalkDir::new(&top).min_depth(1).sort_by_file_name().into_iter();
        let mut all: Vec<_> = folders.flatten().filter_map(of_folder).flatten().collect();
        all.sort_by_key(|(_, backup)| Reverse(backup.replaced));
        all
    }

    /// Moves `version` in among the backups of `path`, and drops the oldest.
    pub(super) fn keep_backup(
        &self,
        path: &AssetPath,
        version: &Path,
        now: SystemTime,
    ) -> io::Result<()> {
        let micros = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let to =
            self.make_room_for_local(&format!("{}/{micros}{}", folder_for(path), path.ending()))?;
        self.disk.apply(DiskChange::Rename { from: version, to: &to })?;
        // The new one stays even if the clock has been set back.
        let others = self.backups(path).into_iter().filter(|backup| backup.file != to);
        others.skip(KEPT - 1).try_for_each(|old| self.disk.apply(DiskChange::Remove(&old.file)))
    }
}

fn folder_for(path: &AssetPath) -> String {
    format!("backups/{}", Project::name_from_top(path))
}
