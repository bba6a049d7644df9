//! The few calls by which a save changes the disk.

use std::{
    fmt::Debug,
    fs::{self, File, Permissions},
    io::{self, Write},
    path::Path,
};

/// What a [`Project`](super::Project) saves through. Another one can watch these calls, or fail them.
pub trait Disk: Debug + Send + Sync {
    fn apply(&self, change: DiskChange<'_>) -> io::Result<()>;
}

#[derive(Clone, Copy, Debug)]
pub enum DiskChange<'a> {
    /// Makes a file that must be new, and waits until its bytes are on the disk.
    Write {
        file: &'a Path,
        bytes: &'a [u8],
        permissions: Option<&'a Permissions>,
    },
    /// Waits until a folder's list of names is on the disk.
    SyncFolder(&'a Path),
    Rename {
        from: &'a Path,
        to: &'a Path,
    },
    Remove(&'a Path),
    MakeFolder(&'a Path),
    /// Fails unless it is empty.
    RemoveFolder(&'a Path),
}

/// The system's own files.
#[derive(Clone, Copy, Debug)]
pub struct RealDisk;

impl Disk for RealDisk {
    fn apply(&self, change: DiskChange<'_>) -> io::Result<()> {
        match change {
            DiskChange::Write { file, bytes, permissions } => {
                let mut file = File::create_new(file)?;
                file.write_all(bytes)?;
                // Some file systems have no permissions to keep.
                permissions.map(|permissions| file.set_permissions(permissions.clone()));
                file.sync_all()
            }
            // Windows can't open a folder, and some shared drives can't sync one.
            DiskChange::SyncFolder(_) if cfg!(windows) => Ok(()),
            DiskChange::SyncFolder(folder) => {
                File::open(folder)?.sync_all().or_else(|error| match error.kind() {
                    io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported => Ok(()),
                    _ => Err(error),
                })
            }
            DiskChange::Rename { from, to } => fs::rename(from, to),
            DiskChange::Remove(file) => fs::remove_file(file),
            DiskChange::MakeFolder(folder) => fs::create_dir(folder),
            DiskChange::RemoveFolder(folder) => fs::remove_dir(folder),
        }
    }
}
