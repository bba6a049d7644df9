//! Where a project's files are kept. All reading and listing goes through [`Storage`].

use std::{fmt::Debug, io, path::Path};

/// No file that Belfry reads may be larger.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A folder, or files in memory. A name is a path from the project's top, with `/` between its parts.
pub(super) trait Storage: Debug + Send + Sync {
    fn read(&self, name: &str) -> Result<Vec<u8>, ReadError>;

    fn kind(&self, name: &str) -> Option<EntryKind>;

    /// The folder `top` and all that is below it, but for hidden files and folders.
    fn list(&self, top: &str) -> Vec<(String, EntryKind)>;

    /// The folder that saves go to. Files in memory have none.
    fn folder(&self) -> Option<&Path>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EntryKind {
    File,
    Folder,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum ReadError {
    #[error("the file is missing")]
    Missing,
    #[error("not a file")]
    NotAFile,
    #[error("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("a link leads out of the project; copy the file in instead")]
    LeadsOutside,
    #[error("line {0} is not UTF-8 text; save the file as UTF-8")]
    NotText(usize),
    #[error(transparent)]
    System(#[from] io::Error),
}

pub(super) fn check_size(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let sound = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
            Err(ReadError::NotText(sound.count() + 1))
        }
    }
}
