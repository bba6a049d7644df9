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

/// UTF-8, or UTF-16 with a byte-order mark. A general decoder would add its tables to the web player.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let units = Vec::from_iter(pairs.iter().copied().map(unit));
        String::from_utf16(&units)
            .ok()
            .filter(|_| odd.is_empty())
            .ok_or_else(|| String::from_utf16_lossy(&units))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            String::from_utf8(rest.into()).map_err(|_| String::from_utf8_lossy(rest).into_owned())
        }
    };
    text.map_err(|lossy| {
        ReadError::NotText(
            lossy.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count()
                + 1,
        )
    })
}
