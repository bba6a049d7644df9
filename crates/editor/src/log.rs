//! The log file: warnings and errors from Belfry and its libraries, and panics.

use std::{
    fmt::Display,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use tracing::Level;
use tracing_subscriber::{
    filter::Targets, fmt::writer::OptionalWriter, layer::SubscriberExt as _,
    util::SubscriberInitExt as _,
};

/// Past this the file becomes `NAME.old`, in place of the one before.
const MAX_BYTES: u64 = 1 << 20;

static FILE: OnceLock<PathBuf> = OnceLock::new();

pub fn standard_file() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "belfry")?.data_local_dir().join("belfry.log"))
}

/// `None` until the log is started.
pub fn file() -> Option<&'static Path> {
    FILE.get().map(PathBuf::as_path)
}

/// Sends all of this process's logs and panics to `file`. It can be done only once.
pub fn start_log(file: PathBuf) -> io::Result<()> {
    open(&file)?;
    let file = FILE.get_or_init(|| file);
    // Opened for each line, so that several editors can share it. Its own failure has nowhere to go.
    let writer = || OptionalWriter::from(open(file).ok());
    let levels = Targets::new().with_default(Level::WARN).with_target("belfry", Level::INFO);
    let lines = tracing_subscriber::fmt::layer().with_writer(writer);
    tracing_subscriber::registry().with(lines).with(levels).try_init().map_err(io::Error::other)?;

    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
        print(panic);
    }));
    tracing::info!("Belfry {} started on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    Ok(())
}

fn open(file: &Path) -> io::Result<File> {
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    if fs::metadata(file).is_ok_and(|it| it.len() >= MAX_BYTES) {
        fs::rename(file, file.with_added_extension("old"))?;
    }
    File::options().create(true).append(true).open(file)
}

/// For a failure that costs the user nothing, but that someone looking for a fault would want to know of.
pub trait Logged<T>: Sized {
    fn or_log(self, what: impl Display) -> Option<T>;

    fn log_error(self, what: impl Display) {
        self.or_log(what);
    }
}

impl<T, E: Display> Logged<T> for Result<T, E> {
    fn or_log(self, what: impl Display) -> Option<T> {
        self.inspect_err(|error| tracing::warn!("{what}: {error}")).ok()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;

    use super::*;

    #[test]
    fn the_newest_lines_are_kept_in_two_bounded_files() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new folder/belfry.log");
        for number in 0..500 {
            open(&file).unwrap().write_all(format!("{number:10000}\n").as_bytes()).unwrap();
        }
        let files = fs::read_dir(file.parent().unwrap()).unwrap();
        let sizes: Vec<_> = files.map(|it| it.unwrap().metadata().unwrap().len()).collect();
        assert!(
            sizes.len() == 2 && sizes.iter().all(|size| *size <= MAX_BYTES + 10_001),
            "{sizes:?}"
        );
        assert!(fs::read_to_string(file).unwrap().ends_with("499\n"));
    }
}
