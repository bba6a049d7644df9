//! Finding a built player.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{BUILD_ID, BUILD_ID_FILE, Target};

/// The folders that may hold players, each in a folder named after its target.
#[derive(Clone, Debug)]
pub struct Players {
    /// The running `belfry`, which can stand in for its own system's player.
    pub belfry: PathBuf,
    folders: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MissingPlayer {
    #[error("the {0} player isn't installed; `belfry players {0}` makes it")]
    Absent(Target),
    #[error(
        "the {0} player is of another version of Belfry; `belfry players {0}` makes this one's"
    )]
    Stale(Target),
}

impl Players {
    /// Those that `belfry` can use. If `BELFRY_PLAYERS` names a folder, that is the only one.
    pub fn of(belfry: PathBuf) -> Self {
        // In the Windows zip, in the packages, and in a checkout's `target`.
        let near = ["players", "../lib/belfry/players", "../players"];
        let near = near.map(|place| belfry.with_file_name("").join(place));
        let near = near.into_iter().filter(|_| chosen_folder().is_none());
        Self { folders: near.chain(Self::users_folder()).collect(), belfry }
    }

    /// Where `belfry players` puts them.
    pub fn users_folder() -> Option<PathBuf> {
        chosen_folder().or_else(|| Some(project_dirs()?.data_local_dir().join("players")))
    }

    /// Where `belfry players` builds them.
    pub fn workshop() -> Option<PathBuf> {
        Some(project_dirs()?.cache_dir().join("players"))
    }

    /// The player's folder.
    pub fn find(&self, target: Target) -> Result<PathBuf, MissingPlayer> {
        let folders = self.folders.iter().map(|it| it.join(target.to_string()));
        let mut built = folders.filter(|it| it.join(target.program()).is_file()).peekable();
        let missing =
            if built.peek().is_some() { MissingPlayer::Stale } else { MissingPlayer::Absent };
        built.find(|folder| is_current(folder)).ok_or(missing(target))
    }
}

fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os("BELFRY_PLAYERS").filter(|it| !it.is_empty()).map(PathBuf::from)
}

fn project_dirs() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "belfry")
}

fn is_current(folder: &Path) -> bool {
    fs::read_to_string(folder.join(BUILD_ID_FILE)).is_ok_and(|id| id.trim() == BUILD_ID)
}
