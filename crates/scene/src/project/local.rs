//! `.belfry`: the folder for what belongs to one person's copy of a project, and not in git.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
};

use crate::Project;

const LOCAL_FOLDER: &str = ".belfry";

impl Project {
    /// Where `name`, such as `trash/1`, is in `.belfry`. A project can come from anyone with that
    /// folder in it, so all on the way must be plain files and folders, or not there yet.
    pub fn local_file(&self, name: &str) -> io::Result<PathBuf> {
        let mut place = self.folder()?.to_owned();
        for part in [LOCAL_FOLDER].into_iter().chain(name.split('/')) {
            place.push(part);
            if place.symlink_metadata().is_ok_and(|about| !about.is_dir() && !about.is_file()) {
                let name = place.strip_prefix(self.root()).unwrap_or(&place).display();
                return Err(io::Error::other(format!("{name} is a link or a device; remove it")));
            }
        }
        Ok(place)
    }

    /// Like [`Project::local_file`], and makes the folders that it lies in.
    pub fn make_room_for_local(&self, name: &str) -> io::Result<PathBuf> {
        let (file, ignore) = (self.local_file(name)?, self.local_file(".gitignore")?);
        // A project that has been deleted meanwhile must not come back.
        self.root().metadata()?;
        fs::create_dir_all(file.parent().unwrap_or(&file))?;
        if !ignore.metadata().is_ok_and(|about| about.len() > 0) {
            fs::write(ignore, "*\n")?;
        }
        Ok(file)
    }

    /// Opens a file of `.belfry` that is there to be locked. The system lets go of a lock when its
    /// program ends, however it ends.
    pub fn local_lock(&self, name: &str) -> io::Result<File> {
        File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.make_room_for_local(name)?)
    }
}
