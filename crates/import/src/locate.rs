//! Finding the files that a map names, wherever it was made.
//!
//! A path is followed a part at a time, exactly if that exists and otherwise by a name that differs
//! only in case or accents. If it leads nowhere, its leading parts are dropped one by one.

use std::{
    fs,
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use crate::batch::Batch;

/// The file that `written`, a path found in the file `naming`, means. Letter case, the way its
/// slashes lean and how its accents are stored don't count. If it leads nowhere, as another
/// computer's does, its end is tried.
pub fn locate(naming: &Path, written: &str, batch: &mut Batch<'_>) -> Option<PathBuf> {
    let folder = naming.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let parts: Vec<_> = written.split(['/', '\\']).filter(|part| !part.is_empty()).collect();
    let (start, below) = match root_of(written) {
        Some(root) => (root, &parts[usize::from(!written.starts_with(['/', '\\']))..]),
        None => (folder.into(), &parts[..]),
    };
    let found = follow(&start, below).or_else(|| {
        let found = (0..parts.len()).find_map(|skipped| follow(folder, &parts[skipped..]))?;
        batch.warn(format!("`{written}` is missing, so `{}` was used", found.display()));
        Some(found)
    });
    found.inspect(|file| batch.note_source(file))
}

/// The last part of a path that may be another system's.
pub fn file_name(written: &str) -> &Path {
    Path::new(written.rsplit(['/', '\\']).next().unwrap_or_default())
}

/// `/` or `C:\`, if a path starts from there. Joining `C:` to a name would give `C:Users`.
fn root_of(written: &str) -> Option<PathBuf> {
    match written.as_bytes() {
        [b'/' | b'\\', ..] => Some("/".into()),
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => {
            Some(format!("{}:\\", char::from(*drive)).into())
        }
        _ => None,
    }
}

fn follow(start: &Path, parts: &[&str]) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: &&str| {
        Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let wanted = folded(part);
            let entries = fs::read_dir(&folder).ok()?.flatten();
            let alike = entries.filter(|it| folded(&it.file_name().to_string_lossy()) == wanted);
            alike.map(|entry| entry.path()).min()
        })
    };
    parts.iter().try_fold(start.to_owned(), step).filter(|file| file.is_file())
}

/// macOS may store `é` as `e` and an accent, in a file's name or in a map.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_drive_is_a_root_whichever_way_its_slash_leans() {
        let roots =
            ["C:/Users/a.png", r"d:\a.png", "/a.png", "art/a.png", "C:a.png"].map(super::root_of);
        let wanted = [Some(r"C:\"), Some(r"d:\"), Some("/"), None, None];
        assert_eq!(roots, wanted.map(|it| it.map(Into::into)));
    }
}
