//! Saved games as files in a folder.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use belfry_scene::{Disk, DiskChange, FileError, Project, RealDisk};

use crate::SaveStorage;

/// It is made with the first save.
pub struct SaveFolder(pub PathBuf);

impl SaveFolder {
    /// The game's own, in the user's data folder.
    pub fn of_user(project: &Project) -> Result<Self, FileError> {
        let no_home =
            || FileError::new("the saved games", "there is no home folder to keep them in");
        let folders = directories::BaseDirs::new().ok_or_else(no_home)?;
        Ok(Self(folders.data_dir().join("belfry-games").join(folder_name(&project.game_id()?))))
    }
}

/// Any id gives a plain name of its own, on file systems that ignore letter case too.
fn folder_name(id: &str) -> String {
    let plain = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
        _ => format!("_{byte:02x}"),
    };
    // With a prefix, it is none of the names that Windows keeps for devices.
    format!("game-{}", id.bytes().map(plain).collect::<String>())
}

fn unless_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound { Ok(T::default()) } else { Err(error) }
    })
}

impl SaveStorage for SaveFolder {
    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let name =
            |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
        unless_missing(fs::read_dir(&self.0).and_then(|entries| entries.map(name).collect()))
    }

    fn read(&self, name: &str) -> io::Result<String> {
        belfry_scene::read_text(&self.0.join(name)).map_err(|error| io::Error::other(error.cause))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut aside = tempfile::NamedTempFile::new_in(&self.0)?;
        aside.write_all(text.as_bytes())?;
        aside.as_file().sync_all()?;
        aside.persist(self.0.join(name))?;
        RealDisk.apply(DiskChange::SyncFolder(&self.0))
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.0.join(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::folder_name;

    #[test]
    fn no_id_leads_out_of_the_folder_or_shares_another_ids() {
        assert_eq!(folder_name("../A_é"), "game-_2e_2e_2f_41_5f_c3_a9");
        assert_ne!(folder_name("Cave").to_lowercase(), folder_name("cave"));
    }
}
